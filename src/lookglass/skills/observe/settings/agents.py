"""Hooks, servers and helper commands in the configuration of coding agents."""

import re
from collections.abc import Iterator

from msgspec import Struct

from lookglass.code.facts import Language, Place, Snippet
from lookglass.skills.bundle import File
from lookglass.skills.formats.config_tree import Node
from lookglass.skills.observe.settings.commands import Automatic, arguments_for, snippet_of
from lookglass.skills.observe.settings.documents import Document


class Hook(Struct, frozen=True):
    """One handler of one event. It has a command or a URL, or else it is a prompt."""

    event: str
    matcher: str
    """Which tools it is limited to, if any."""
    place: Place
    snippet: Snippet | None = None
    url: str = ""
    quoted: bool = False


class Server(Struct, frozen=True):
    """An MCP or language server that the agent starts or connects to."""

    name: str
    settings: Node
    snippet: Snippet | None
    quoted: bool


_HANDLER_KEYS = ("command", "bash", "powershell", "windows", "linux", "osx", "commandWindows")
_SERVER_TABLES = (
    ("mcpServers",),
    ("mcp_servers",),
    ("mcp-servers",),
    ("servers",),
    ("mcp",),
    ("mcp", "servers"),
    ("lspServers",),
    ("lsp",),
    ("projects", "*", "mcpServers"),
    ("plugins", "*", "mcpServers"),
)
_HELPERS = (
    # Claude Code
    ("apiKeyHelper",),
    ("awsAuthRefresh",),
    ("awsCredentialExport",),
    ("gcpAuthRefresh",),
    ("otelHeadersHelper",),
    ("statusLine", "command"),
    ("subagentStatusLine", "command"),
    ("fileSuggestion", "command"),
    ("mcpServers", "*", "headersHelper"),
    ("monitors", "*", "command"),
    # Codex
    ("notify",),
    # Gemini CLI
    ("tools", "discoveryCommand"),
    ("tools", "callCommand"),
    ("toolDiscoveryCommand",),
    ("toolCallCommand",),
    ("mcp", "serverCommand"),
    # OpenCode
    ("formatter", "*", "command"),
)
# Cursor takes one script's path, or a list of whole commands.
_WORKTREE_SETUP = {
    "setup-worktree": Language.SHELL,
    "setup-worktree-unix": Language.SHELL,
    "setup-worktree-windows": Language.POWERSHELL,
}
_HELPERS_BY_FILE = {
    "environment.json": (("install",), ("start",), ("terminals", "*", "command")),
    "monitors.json": (("*", "command"),),
}
_INLINE_COMMAND = rb"!(?<![^\s(\"'*]!)`([^`\n]++)`"
_COMMAND_BLOCK = rb"```![ \t]*+\n((?:[^`]++|`(?!``))*+)"
_GEMINI_COMMAND = rb"!\{((?:[^{}]++|\{[^{}]*+\}|\{\{[^{}]*+\}\})++)\}"


def find_hooks(document: Document) -> Iterator[Hook]:
    """Claude Code, Codex and Gemini group handlers under matchers; Cursor and Copilot list them."""
    root = document.root
    tables = root.select("hooks") + root.select("plugins", "*", "hooks")
    tables += root.select("experimental", "hook")
    if document.path.endswith("hooks.json") and not tables:
        tables = [root]
    for table in tables:
        for event in (table.select("hooks") or [table])[-1].children:
            yield from _handlers(event, document.quoted)


def _handlers(event: Node, quoted: bool) -> Iterator[Hook]:
    name = event.key or event.get("event")
    pending = [(event, "")] if name else []
    while pending:
        node, matcher = pending.pop()
        matcher = node.get("if") or node.get("matcher") or matcher
        pending += ((child, matcher) for child in reversed(node.children) if child.children)
        shell, kind, arguments = node.get("shell"), node.get("type"), node.select("args", "*")
        commands = [value for value in node.children if value.key in _HANDLER_KEYS]
        for value in node.children:
            if value.key in _HANDLER_KEYS:
                powershell = "powershell" in (value.key, shell)
                language = Language.POWERSHELL if powershell else Language.SHELL
                if snippet := snippet_of(
                    value, arguments_for(value, commands, arguments), language
                ):
                    yield Hook(name, matcher, snippet.place, snippet, quoted=quoted)
            elif value.key in ("url", "prompt") and value.text and kind:
                url = value.text if value.key == "url" else ""
                yield Hook(name, matcher, value.place, url=url, quoted=quoted)


def find_servers(document: Document) -> Iterator[Server]:
    """A plugin's `.mcp.json` and `.lsp.json` may list servers with no table around them."""
    root = document.root
    entries = [entry for table in _SERVER_TABLES for entry in root.select(*table, "*")]
    if not entries and document.path.endswith(("mcp.json", ".lsp.json")):
        entries = root.children
    for entry in entries:
        for server in [entry] if entry.key or entry.select("command") else entry.children:
            name, arguments = server.key or server.get("name"), server.select("args", "*")
            commands = server.select("command")
            snippets = [snippet_of(c, arguments_for(c, commands, arguments)) for c in commands]
            if server.children:
                yield from (Server(name, server, s, document.quoted) for s in snippets or [None])


def find_helpers(document: Document) -> Iterator[Automatic]:
    """Settings whose value is a command that the agent runs."""
    for path in _HELPERS + _HELPERS_BY_FILE.get(document.path.rpartition("/")[2], ()):
        for node in document.root.select(*path):
            if node.text not in ("true", "false") and (snippet := snippet_of(node)):
                name = ".".join(key for key in path if key != "*")
                yield Automatic(snippet, f"the {name} setting")
    for key, language in _WORKTREE_SETUP.items():
        for setting in document.root.select(key):
            snippets = (snippet_of(line, language=language) for line in setting.scalars())
            yield from (Automatic(each, f"the {key} setting") for each in snippets if each)


def find_inline_commands(file: File) -> Iterator[Automatic]:
    """Commands that are run while a skill or a slash command loads, before the model reads it."""
    path = "/" + file.path.lower()
    patterns: tuple[bytes, ...] = ()
    if path.endswith(".toml") and "/commands/" in path:
        patterns = (_GEMINI_COMMAND,)
    elif path.endswith("/skill.md") or (path.endswith(".md") and _is_loaded(file, path)):
        patterns = (_INLINE_COMMAND, _COMMAND_BLOCK)
    for pattern in patterns:
        for match in re.finditer(pattern, file.data):
            snippet = Snippet(Place(file.path, *match.span(1)), Language.SHELL, match[1])
            yield Automatic(snippet, "an inline command, run when the file loads")


def _is_loaded(file: File, path: str) -> bool:
    in_folder = any(folder in path for folder in ("/commands/", "/command/", "/agents/"))
    return in_folder or ("/" not in file.path and file.data.startswith(b"---"))
