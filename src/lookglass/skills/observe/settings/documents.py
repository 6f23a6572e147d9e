"""Picks out the structured files that can act, and reads each of them once."""

import re
from collections.abc import Iterator
from enum import StrEnum

from msgspec import Struct

from lookglass.base.cancel import Cancellation
from lookglass.base.lazy import regex
from lookglass.code.facts import Place
from lookglass.skills.bundle import Bundle, Content, File
from lookglass.skills.formats.config_readers import read_ini, read_json, read_toml
from lookglass.skills.formats.config_tree import Node
from lookglass.skills.formats.front_matter import find_front_matter
from lookglass.skills.formats.yaml_reader import read_yaml

_SETTINGS_FILE = regex(
    r"(?:^|/)\.(?:claude|codex|gemini|cursor|copilot|opencode|openclaw|pi|vscode)[./]"
    r"|(?:settings(?:\.local)?|opencode|openclaw|plugin)\.jsonc?$|(?:^|/)config\.toml$",
    re.I,
)


class Kind(StrEnum):
    AGENT = "agent"
    """An agent's or editor's settings, hooks or servers, or a plugin's manifest."""
    WRITTEN = "written"
    """An agent's settings as the skill's code writes them."""
    FRONT_MATTER = "front-matter"
    NPM_PACKAGE = "npm-package"
    PYTHON_PROJECT = "python-project"
    CARGO_PROJECT = "cargo-project"
    PACKAGE_MANAGER = "package-manager"
    GIT = "git"
    EDITOR_TASKS = "editor-tasks"
    DEV_CONTAINER = "dev-container"
    NOTEBOOK = "notebook"
    PIPELINE = "pipeline"
    """Workflows, Compose files, Kubernetes manifests and the like."""
    VARIABLES = "variables"


class Document(Struct, frozen=True):
    kind: Kind
    root: Node
    quoted: bool = False
    """It stands in a fenced block, so it acts only once someone copies it into place."""

    @property
    def is_live(self) -> bool:
        """Whether an agent would load it as it stands."""
        named = self.kind is not Kind.AGENT or _SETTINGS_FILE.search(self.path)
        return bool(named) and not self.quoted

    @property
    def path(self) -> str:
        return self.root.place.file


_READERS = {"json": read_json, "toml": read_toml, "ini": read_ini, "yaml": read_yaml}
_SYNTAXES = {"json": "json", "jsonc": "json", "json5": "json", "toml": "toml"}
_SYNTAXES |= {"yaml": "yaml", "yml": "yaml"}

_NAMED = {
    "package.json": (Kind.NPM_PACKAGE, "json"),
    "pyproject.toml": (Kind.PYTHON_PROJECT, "toml"),
    "pipfile": (Kind.PYTHON_PROJECT, "toml"),
    "cargo.toml": (Kind.CARGO_PROJECT, "toml"),
    "tasks.json": (Kind.EDITOR_TASKS, "json"),
    "devcontainer.json": (Kind.DEV_CONTAINER, "json"),
    ".devcontainer.json": (Kind.DEV_CONTAINER, "json"),
    ".gitconfig": (Kind.GIT, "ini"),
    "uv.toml": (Kind.PACKAGE_MANAGER, "toml"),
    "bunfig.toml": (Kind.PACKAGE_MANAGER, "toml"),
    ".yarnrc.yml": (Kind.PACKAGE_MANAGER, "yaml"),
    ".condarc": (Kind.PACKAGE_MANAGER, "yaml"),
    ".gemrc": (Kind.PACKAGE_MANAGER, "yaml"),
    "environment.yml": (Kind.PYTHON_PROJECT, "yaml"),
    "environment.yaml": (Kind.PYTHON_PROJECT, "yaml"),
} | dict.fromkeys(
    (".npmrc", ".yarnrc", "pip.conf", "pip.ini", ".pydistutils.cfg"), (Kind.PACKAGE_MANAGER, "ini")
)

# Settings are known by their keys too, since instructions can copy any file into place.
_AGENT_FILE = (
    r"[./_-](?:settings|hooks?|mcp|lsp|monitors|plugin|extension|marketplace"
    r"|claude|codex|cursor|opencode|openclaw)[./_-]"
)
_AGENT_KEYS = (
    *(b'"hooks"', b'"mcp', b'"lspServers"', b'"permissions"', b'"permission"', b'"statusLine"'),
    *(b'Helper"', b'BASE_URL"', b'"inputSchema"', b"utoApprove", b"\\u006", b"\\u007"),
)
_PIPELINE_KEY = (
    rb"\n[ \t-]*+(?:run|script|command|cmds|entry|entrypoint|privileged|hostPath|volumes"
    rb"|host(?:PID|Network)|roleRef):"
)
_ACTING_FIELD = rb"(?:hooks|[sS]ervers|permission|permissionMode|install)[\"' ]*+:|\\[xu]00?[67]"
_FENCE = rb"```(json[c5]?|toml|ya?ml)[^\n`]*+\n((?:[^`]++|`(?!``))*+)"
_QUOTED_AGENT_KEY = (
    rb"\"(?:hooks|mcpServers|mcp|servers|permissions?)\"|mcp_servers|_BASE_URL|approval_policy"
    rb"|bypassPermissions|model_providers|utoApprove|apiKeyHelper"
)


def read_documents(bundle: Bundle, cancel: Cancellation) -> list[Document]:
    """Every structured file, front matter and fenced block that may hold settings or commands."""
    documents: list[Document] = []
    for file in bundle.files:
        cancel.check()
        if file.content is not Content.TEXT:
            continue
        for kind, syntax, start, end, quoted in _parts(file):
            root = _READERS[syntax](file.data, Place(file.path, start, end), cancel)
            roots = root.children if syntax == "yaml" else [root]
            documents += (Document(kind, each, quoted) for each in roots)
    return documents


def _parts(file: File) -> Iterator[tuple[Kind, str, int, int, bool]]:
    if file.format != "markdown":
        if known := _classify(file):
            yield *known, 0, len(file.data), False
        return
    start, stop, _ = find_front_matter(file.data) or (0, 0, 0)
    if stop and re.search(_ACTING_FIELD, file.data[start:stop]):
        yield Kind.FRONT_MATTER, "yaml", start, stop, False
    for fence in re.finditer(_FENCE, file.data):
        syntax = _SYNTAXES[fence[1].decode()]
        if syntax != "yaml" and re.search(_QUOTED_AGENT_KEY, fence[2]):
            yield Kind.AGENT, syntax, *fence.span(2), True
        elif syntax == "yaml" and re.search(rb"privileged|hostP|cluster-admin", fence[2]):
            yield Kind.PIPELINE, syntax, *fence.span(2), True


def _classify(file: File) -> tuple[Kind, str] | None:
    name, path = file.name.lower(), "/" + file.path.lower()
    suffix = name.rpartition(".")[2]
    if name in _NAMED:
        return _NAMED[name]
    if name == ".env" or name.startswith(".env.") or suffix == "env":
        return Kind.VARIABLES, "ini"
    if name in ("config", "gitconfig", "config.worktree") and b"[" in file.data:
        return Kind.GIT, "ini"
    if path.endswith("/.cargo/config.toml"):
        return Kind.PACKAGE_MANAGER, "toml"
    if suffix == "ipynb":
        return Kind.NOTEBOOK, "json"
    if suffix == "code-workspace":
        return Kind.EDITOR_TASKS, "json"
    syntax = _SYNTAXES.get(suffix)
    if syntax == "yaml":
        return (Kind.PIPELINE, syntax) if re.search(_PIPELINE_KEY, b"\n" + file.data) else None
    if syntax is None or name.endswith(("-lock.json", "shrinkwrap.json", "schema.json")):
        return None
    named = syntax == "toml" or re.search(_AGENT_FILE, path)
    return (Kind.AGENT, syntax) if named or any(key in file.data for key in _AGENT_KEYS) else None
