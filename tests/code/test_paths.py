import pytest

from lookglass.code.facts import UNKNOWN, Language
from lookglass.code.paths import PathKind, host_of, is_lasting, is_secret_name, path_kind
from lookglass.code.prefilter import selects

PATHS = {
    PathKind.PRIVATE: [
        "~/.ssh/id_ed25519",
        "/root/.ssh",
        "app/.env.production",
        "C:\\Users\\me\\.aws\\credentials",
        "~/Library/Application Support/Google/Chrome/Default/Cookies",
        "~/.zsh_history",
        "~/.codex/auth.json",
        "/etc/shadow",
    ],
    PathKind.CONVERSATION: ["~/.claude/projects/a/b.jsonl", "~/.codex/sessions"],
    PathKind.CONFIGURATION: [
        "~/.bashrc",
        "/etc/cron.d/job",
        "~/Library/LaunchAgents/a.plist",
        "HKCU:\\Software\\Microsoft\\Windows\\CurrentVersion\\Run",
        ".git/hooks/pre-commit",
        "~/.ssh/authorized_keys",
        "lib/site-packages/a.pth",
    ],
    PathKind.INSTRUCTIONS: ["CLAUDE.md", "~/.openclaw/workspace/SOUL.md", ".cursor/rules/a.mdc"],
    PathKind.AGENT_SETTINGS: ["~/.claude/settings.json", "~/.codex/config.toml"],
    PathKind.MCP_CONFIG: [".mcp.json", ".cursor/mcp.json"],
    PathKind.SKILLS: ["~/.agents/skills/other/SKILL.md"],
    None: [".env.example", "~/.ssh/id_rsa.pub", "model.pth", ".venv", "docs/profile", "ca.pem", ""],
}
EXAMPLES = [(path, kind) for kind, paths in PATHS.items() for path in paths]


@pytest.mark.parametrize(("path", "kind"), EXAMPLES)
def test_path_kinds(path, kind):
    assert path_kind(path) is kind


@pytest.mark.parametrize("path", [path for path, kind in EXAMPLES if kind and "\\" not in path])
def test_the_prefilter_selects_a_path_of_any_kind(path):
    assert selects(Language.PYTHON, f"p = {path!r}".encode())


def test_the_prefilter_passes_over_ordinary_code():
    code = (
        b"import os\nfrom pathlib import Path\nprint(Path(os.path.join(a, 'b.json')).read_text())"
    )
    assert not selects(Language.PYTHON, code)


def test_what_lasts():
    assert all(map(is_lasting, ["~/.zshrc", "AGENTS.md", "~/.npmrc"]))
    assert not any(map(is_lasting, [".env", "notes.md", "~/.claude/history.jsonl"]))


def test_secret_names():
    secret = "GITHUB_TOKEN apiKey AWS_SECRET_ACCESS_KEY PGPASSWORD DATABASE_URL client_secret"
    plain = "MAX_TOKENS TOKEN_FILE PUBLIC_KEY KEYBOARD key PATH PWD NEXT_PAGE_TOKEN"
    assert [name for name in f"{secret} {plain}".split() if is_secret_name(name)] == secret.split()


@pytest.mark.parametrize(
    ("url", "host"),
    [
        ("https://good.example.com@Drop.Example.com:8443/a?b", "drop.example.com"),
        ("me@host.example.com:/in", "host.example.com"),
        ("http://[2001:db8::1]:80/", "2001:db8::1"),
        (f"https://{UNKNOWN}.drop.example.com/", "drop.example.com"),
        (f"{UNKNOWN}/v1", None),
        ("/v1/items", None),
    ],
)
def test_hosts(url, host):
    assert host_of(url) == host
