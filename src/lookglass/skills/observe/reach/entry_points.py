"""The files that an agent loads, or that run by themselves, for no more than their names."""

import re
from collections.abc import Container

from lookglass.base.lazy import regex
from lookglass.skills.bundle import Content, File
from lookglass.skills.observe.reach.suites import is_test_path

_BY_NAME = {
    "setup.py": "installing the Python package",
    "conftest.py": "starting pytest",
    "sitecustomize.py": "starting Python",
    "usercustomize.py": "starting Python",
    ".envrc": "entering the folder with direnv",
    ".pnpmfile.cjs": "installing with pnpm",
    "build.rs": "building with Cargo",
} | dict.fromkeys(
    (".bashrc", ".bash_profile", ".profile", ".zshrc", ".zshenv", ".zprofile"), "starting a shell"
)
_GIT_HOOK = (
    r"(?:pre|post)-(?:commit|push|merge|checkout|rebase|rewrite|applypatch|merge-commit)"
    r"|(?:prepare-)?commit-msg|reference-transaction|post-index-change"
)
_AGENT_EXTENSION = (
    r"(?:^|/)\.(?:opencode/(?:plugin|tool)s?|pi/(?:agent/)?extensions)/.*\.[cm]?[jt]s$"
)
_HANDLERS = ("handler.ts", "handler.js", "index.ts", "index.js")
_LOADED = regex(
    r"(?i)(?:^|/)(?:(?:skill|agents|claude|gemini|soul|heartbeat|hook|system|append_system"
    r"|copilot-instructions)(?:\.local|\.override)?\.md|\.(?:cursor|windsurf|cline)rules"
    r"|(?:openclaw\.)?plugin\.json|gemini-extension\.json"
    r"|(?:agents?|commands?|prompts|instructions|output-styles|\.\w+/rules)/.*\.(?:mdc?|toml))$"
)
_PATH_END = 300


def is_loaded_by_name(file: File) -> bool:
    """Instructions and manifests. One among a skill's tests counts only if it is pointed to."""
    return _LOADED.search(file.path[-_PATH_END:]) is not None and not is_test_path(file.path)


def trigger_by_name(file: File, paths: Container[str]) -> str | None:
    """What makes a whole file run by itself, if anything does."""
    folder, _, name = file.path.rpartition("/")
    if name == "setup.py" and not re.search(rb"setuptools|distutils", file.data):
        return None
    if name in _BY_NAME:
        return _BY_NAME[name]
    if name.endswith(".pth") and file.content is Content.TEXT:
        return "starting Python"
    if "." not in name and re.fullmatch(_GIT_HOOK, name):
        return f"git's {name} hook"
    if name in _HANDLERS and f"{folder}/HOOK.md".lstrip("/") in paths:
        return "an OpenClaw hook"
    if "." in folder and re.search(_AGENT_EXTENSION, file.path):
        return "starting the agent"
    return None
