"""Where each agent keeps the skills and plugins of the user and of the current project."""

import os
from pathlib import Path

import msgspec

from lookglass.base.decoding import to_utf8
from lookglass.base.paths import expand_home
from lookglass.skills.targets.local import repository_root

_PROJECT_FOLDERS = (
    ".agents/skills",
    ".claude/skills",
    ".codex/skills",
    ".cursor/skills",
    ".gemini/skills",
    ".github/skills",
    ".opencode/skill",
    ".opencode/skills",
    ".pi/git",
    ".pi/npm",
    ".pi/skills",
    "skills",  # An OpenClaw workspace.
)
_SYSTEM_FOLDERS = ("/etc/codex/skills",)


class _Installation(msgspec.Struct, rename="camel"):
    install_path: str = ""


class _InstalledPlugins(msgspec.Struct):
    plugins: dict[str, _Installation | list[_Installation]] = {}


def installed_folders() -> list[Path]:
    """Every folder to search, whether or not it exists."""
    return list(dict.fromkeys([*_user_folders(Path.home()), *_project_folders(Path.cwd())]))


def is_loose_skill(place: Path, path: str) -> bool:
    """Pi also takes each Markdown file at the top of its own skills folders for a skill."""
    is_pi = place.name == "skills" and (place.parent.name == ".pi" or place.parent == _pi_folder())
    return is_pi and "/" not in path and path.endswith(".md") and (place / path).is_file()


def _pi_folder() -> Path:
    return _moved("PI_CODING_AGENT_DIR", Path.home() / ".pi/agent")


def _user_folders(home: Path) -> list[Path]:
    claude = _moved("CLAUDE_CONFIG_DIR", home / ".claude")
    codex = _moved("CODEX_HOME", home / ".codex")
    copilot = _moved("COPILOT_HOME", home / ".copilot")
    gemini = _moved("GEMINI_CLI_HOME", home) / ".gemini"
    opencode = _moved("XDG_CONFIG_HOME", home / ".config") / "opencode"
    openclaw = _moved("OPENCLAW_STATE_DIR", _moved("OPENCLAW_HOME", home) / ".openclaw")
    return [
        home / ".agents/skills",
        claude / "skills",
        *_claude_plugins(_moved("CLAUDE_CODE_PLUGIN_CACHE_DIR", claude / "plugins")),
        *(codex / name for name in ("skills", "plugins/cache")),
        *(copilot / name for name in ("skills", "installed-plugins")),
        *(home / ".cursor" / name for name in ("skills", "plugins/cache", "plugins/local")),
        *(gemini / name for name in ("skills", "extensions")),
        *(
            folder / name
            for folder in (opencode, home / ".opencode", _moved("OPENCODE_CONFIG_DIR", opencode))
            for name in ("skills", "skill")
        ),
        *(openclaw / name for name in ("skills", "extensions")),
        *(
            workspace / name
            for workspace in (openclaw / "workspace", *sorted(openclaw.glob("workspace-*")))
            for name in ("skills", ".agents/skills")
        ),
        *(_pi_folder() / name for name in ("skills", "git", "npm")),
        *map(Path, _SYSTEM_FOLDERS),
    ]


def _moved(variable: str, default: Path) -> Path:
    return expand_home(folder) if (folder := os.environ.get(variable)) else default


def _claude_plugins(folder: Path) -> list[Path]:
    """`marketplaces` also holds plugins that are only on offer, and `data` what plugins saved."""
    cache = folder / "cache"
    others = [
        child
        for child in sorted(folder.glob("*"))
        if child.is_dir() and child.name not in ("marketplaces", "data")
    ]
    try:
        text = to_utf8((folder / "installed_plugins.json").read_bytes())
        listed = msgspec.json.decode(text, type=_InstalledPlugins).plugins.values()
    except (OSError, msgspec.DecodeError):
        return [cache, *others]
    installations = [one for each in listed for one in (each if isinstance(each, list) else [each])]
    paths = [Path(one.install_path) for one in installations if one.install_path]
    return [cache, *others, *(path for path in paths if not path.is_relative_to(cache))]


def _project_folders(here: Path) -> list[Path]:
    """Agents look in each folder from the current one up to the root of its repository."""
    root = repository_root(here) or here
    folders = [folder for folder in (here, *here.parents) if folder.is_relative_to(root)]
    return [folder / place for folder in folders for place in _PROJECT_FOLDERS]
