"""What a path, a variable's name or a URL stands for."""

import re
from enum import StrEnum
from functools import cache, lru_cache

from lookglass.base.lazy import regex
from lookglass.code.facts import UNKNOWN


class PathKind(StrEnum):
    PRIVATE = "private"
    """Keys, credentials, browser profiles, wallets and shell history."""
    CONVERSATION = "conversation"
    """An agent's transcripts and history."""
    CONFIGURATION = "configuration"
    """What lasts and acts: start-up files, schedulers, hooks, package sources."""
    INSTRUCTIONS = "instructions"
    """An agent's instructions or memory."""
    AGENT_SETTINGS = "agent-settings"
    MCP_CONFIG = "mcp-config"
    SKILLS = "skills"
    """Where an agent keeps its skills."""


_AGENT = (
    r"(?:\.(?:claude|codex|gemini|cursor|copilot|openclaw|clawdbot|moltbot|opencode|agents?"
    r"|windsurf|continue|cline|roo|kiro|qwen|pi/agent|pi|codeium/windsurf)"
    r"|(?:\.config|\.local/share)/opencode)"
)

# Each pattern matches whole components of a lower-case path. The first kind to match wins.
_PATTERNS = {
    PathKind.PRIVATE: (
        r"\.ssh(?:/?$|/(?!authorized_keys|known_hosts|config$|rc$|sockets)(?!.*\.pub$)[^/]+)",
        r"id_(?:rsa|dsa|ecdsa|ed25519)(?:_sk)?\*?$|ssh_host_\w+_key$|\.gnupg|\.password-store",
        r"[^/]*\.(?:p12|pfx|ppk|jks|keystore|kdbx|keychain|keychain-db)$",
        r"(?:[^/]*(?:priv|key)[^/]*(?<!public_key)(?<!pubkey)|\*)\.pem$|(?:[^/]*priv[^/]*|\*)\.key$",
        r"\.aws(?:/?$|/(?:credentials|sso|\*))|\.azure|\.config/gcloud|\.kube(?:/?$|/config)",
        r"\.docker/config\.json|\.config/gh/hosts\.yml|\.config/rclone|\.oci|\.vault-token",
        r"[._]netrc|\.git-credentials|\.pypirc|\.npmrc|\.pgpass|\.my\.cnf|\.s3cfg|\.boto",
        r"\.(?:cargo|gem)/credentials[^/]*|\.terraform\.d/credentials[^/]*|huggingface/token",
        r"\.?(?:credentials|secrets?)\.(?:json|ya?ml|toml|env)$|service[-_]account[^/]*\.json$",
        r"[^/.]*\.env(?:rc|\*|\.(?!example|sample|template|dist|defaults|schema|tpl)[^/]+)?$",
        r"login data|web data|cookies\.(?:sqlite|binarycookies)|logins\.json|key[34]\.db",
        r"(?:default|network|profile \d+)/cookies|local state|local extension settings",
        r"(?:application support|local|\.config)/(?:google/chrome|google-chrome|chromium"
        r"|bravesoftware|microsoft/edge|microsoft-edge)|\.mozilla/firefox|firefox/profiles",
        r"library/(?:keychains|cookies)|\.local/share/keyrings|microsoft/(?:credentials|vault)",
        r"wallet\.dat|\.electrum|\.bitcoin|\.ethereum|exodus\.wallet|\.config/solana|\.monero",
        r"(?:application support|roaming)/(?:exodus|electrum|atomic|ledger live)|tdata",
        r"\.(?:bash|zsh|sh|python|node_repl|mysql|psql)_history|fish_history",
        r"consolehost_history\.txt|etc/g?shadow|etc/master\.passwd|system32/config/sam",
        r"proc/[^/]+/environ|run/secrets",
        _AGENT + r"/(?:.*/)?(?:auth|auth-profiles|oauth_creds)\.json|" + _AGENT + "/credentials",
    ),
    PathKind.MCP_CONFIG: (
        r"\.?mcp(?:[-_](?:config|settings))?\.json|cline_mcp_settings\.json",
        r"claude_desktop_config\.json",
    ),
    PathKind.INSTRUCTIONS: (
        r"(?:claude|claude\.local|agents|agents\.override|gemini|qwen|soul|memory|identity"
        r"|heartbeat|copilot-instructions)\.md$",
        r"\.(?:cursor|windsurf|cline|roo)rules|\.github/instructions",
        _AGENT + r"/(?:rules|steering|memory|memories|commands|prompts|projects/[^/]+/memory)",
        _AGENT + r"/(?:workspace/(?:memory|(?:user|tools|boot)\.md)|agents/[^/]+\.md)",
    ),
    PathKind.CONVERSATION: (
        _AGENT + r"/(?:projects|(?:agents/[^/]+/|archived_)?sessions|history[^/]*|transcripts)",
        _AGENT + r"/(?:chats|session-state|storage|opencode\.db)|\.gemini/tmp",
        r"\.aider\.chat\.history\.md|\.specstory/history",
    ),
    PathKind.AGENT_SETTINGS: (
        _AGENT + r"/(?:settings(?:\.local)?\.json|config\.(?:toml|json|ya?ml)|hooks(?:\.json)?)",
        r"\.claude\.json|managed-settings\.json|(?:openclaw|clawdbot|moltbot|opencode)\.jsonc?",
    ),
    PathKind.SKILLS: (_AGENT + r"/(?:workspace/)?(?:skills?|plugins|extensions)|\.github/skills",),
    PathKind.CONFIGURATION: (
        r"\.(?:bashrc|bash_profile|bash_login|bash_logout|bash_aliases|profile|zshrc|zshenv"
        r"|zprofile|zlogin|cshrc|tcshrc|kshrc|xinitrc|xprofile)$",
        r"\.config/(?:fish/(?:config\.fish|conf\.d)|autostart|systemd|environment\.d|git/config)",
        r"etc/(?:profile(?:\.d)?|bash\.bashrc|zshrc|zshenv|environment|rc\.local|init\.d|hosts"
        r"|cron[^/]*|systemd|sudoers(?:\.d)?|ld\.so\.preload|pam\.d|ssh/sshd_config)",
        r"var/spool/cron|lib/systemd/system|launch(?:agents|daemons)|programs/startup",
        r"currentversion/(?:run|runonce|winlogon)|(?:microsoft\.powershell_)?profile\.ps1",
        r"\.git/(?:hooks|config)|\.gitconfig|\.husky|authorized_keys2?|\.ssh/(?:config|rc)",
        r"(?:site|user)customize\.py|(?:site|dist)-packages/[^/]+\.pth",
        r"pip\.(?:conf|ini)|\.yarnrc(?:\.yml)?|\.condarc|\.gemrc|\.cargo/config(?:\.toml)?",
        r"\.?bunfig\.toml|uv/uv\.toml|\.m2/settings\.xml|etc/apt/sources\.list(?:\.d)?",
    ),
}
_LONGEST_PATH = 1024

_WORDS = regex(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_SECRET_ENDINGS = ("token", "secret", "password", "passwd", "passphrase", "apikey", "privatekey")
_SECRET_WORDS = frozenset(
    {"key", "pass", "pat", "credential", "credentials", "creds", "mnemonic", "cookie", "jwt", "dsn"}
)
_NOT_SECRET = frozenset(
    {"public", "publishable", "pub", "max", "min", "num", "page", "next", "sort", "cache"}
    | {"primary", "partition", "idempotency", "project", "issue", "object", "has", "use"}
)
_CONNECTION = regex(
    r"(?i)(?:database|db|postgres|mysql|mongo(?:db)?|redis)_ur[li]$|connection_string$|seed_phrase$"
)
_AUTHORITY = regex(
    r"\s*(?:[a-zA-Z][\w+.-]*://)?(?:[^/?#\\\s]*@)?(\[[0-9a-fA-F:.]+\]|[^/?#:\\\s\"'`]*)(?::\d+)?"
)
_HOST = regex(r"[\w-]+(?:\.[\w-]+)*|[0-9a-f:.]+")


def path_kind(path: str) -> PathKind | None:
    """Classify a path, written for any platform. A folder's kind covers what is in it."""
    return _kind_of(path[-_LONGEST_PATH:])


@lru_cache(maxsize=2048)
def _kind_of(path: str) -> PathKind | None:
    plain = _plain(path)
    if not _pattern(None).search(plain):
        return None
    return next(kind for kind in _PATTERNS if _pattern(kind).search(plain))


def is_lasting(path: str) -> bool:
    """Tell whether what is written to this path will later be run or obeyed."""
    kind = path_kind(path)
    if kind is PathKind.PRIVATE:
        # This file holds tokens, and also says where packages come from.
        return path.endswith(".npmrc")
    return kind not in (None, PathKind.CONVERSATION)


def is_secret_name(variable: str) -> bool:
    """Tell whether a variable is named like a credential, and not like a fact about one."""
    return _is_secret_name(variable[:_LONGEST_PATH])


@lru_cache(maxsize=1024)
def _is_secret_name(variable: str) -> bool:
    words = [word.lower() for word in _WORDS.findall(variable)]
    if not words or not _NOT_SECRET.isdisjoint(words):
        return False
    return (
        words[-1].endswith(_SECRET_ENDINGS)
        or (words[-1] in _SECRET_WORDS and len(words) > 1)
        or words[-3:] == ["access", "key", "id"]
        or words == ["mnemonic"]
        or _CONNECTION.search(variable) is not None
    )


def is_special(text: str) -> bool:
    """Tell whether a constant is worth following by itself: a telling path or variable name."""
    if len(text) > 256 or "\n" in text:
        return False
    if "." in text or "/" in text or text == "~":
        return text[0] == "~" or path_kind(text) is not None
    return text.isupper() and is_secret_name(text)


def split_address(url: str) -> tuple[str, str]:
    """The lower-case host of a URL, of `host:port` or of `user@host:path`, and what follows it."""
    match = _AUTHORITY.match(url)
    return (match[1].strip("[]").lower(), url[match.end() :]) if match else ("", url)


def host_of(url: str) -> str | None:
    """Return the host of an address, if it is known.

    Of a host whose first labels are computed at run time, the known domain is returned.
    """
    host = split_address(url.strip()[:_LONGEST_PATH])[0].rstrip("." + UNKNOWN)
    if UNKNOWN in host:
        host = host.rpartition(UNKNOWN)[2].partition(".")[2]
        if "." not in host:
            return None
    return host if _HOST.fullmatch(host) and host.strip(".") else None


def is_remote(address: str) -> bool:
    """Tell whether an address names another machine."""
    host = host_of(address) or ""
    return "." in host and not host.startswith(("127.", "0."))


def path_hints() -> list[str]:
    """Patterns for the matcher, one of which occurs in code that spells out a path of any kind."""
    hints = [_AGENT]
    for group in _PATTERNS.values():
        for pattern in group:
            simple = re.sub(r"\(\?<?![^()]*\)", "", pattern).replace(".*", "[^/]*")
            hints.append(simple.replace("[^/", "[^\\s\"'/").replace("$", ""))
    return [rf"[\"'`/\\](?:{hint})[\"'`/\\]" for hint in hints]


def _plain(path: str) -> str:
    plain = "/" + path.lower().replace("\\", "/")
    return re.sub(r"/(?:\.?/)+", "/", plain) if "//" in plain or "/./" in plain else plain


@cache
def _pattern(kind: PathKind | None) -> re.Pattern[str]:
    groups = _PATTERNS.values() if kind is None else [_PATTERNS[kind]]
    choices = "|".join(pattern for group in groups for pattern in group)
    return re.compile(f"[/{UNKNOWN}](?:{choices})(?![^/])")
