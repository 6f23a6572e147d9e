"""Which files outside a skill an agent loads or runs.

These are lists of what to read, not of what to skip, because an agent's config folder also holds
its credentials and transcripts.
"""

from collections.abc import Callable, Collection

from lookglass.skills.formats.file_types import is_script_name


def _names(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


_CONFIG_FOLDERS = _names(
    ".agents .claude .codex .copilot .cursor .gemini .openclaw .opencode .pi .windsurf"
)
_NESTED_CONFIG_FOLDERS = (".pi/agent", ".config/opencode")
_SIGNS_OF_CONFIG = _names("settings.json settings.local.json opencode.json opencode.jsonc")

_PLUGIN_FOLDERS = _names(".claude-plugin .codex-plugin .cursor-plugin .plugin")
_PLUGIN_MANIFESTS = _names("gemini-extension.json openclaw.plugin.json")
_PLUGIN_COMPONENTS = _names("agents commands hooks")

_ANYWHERE = _names(
    """agents.md agents.override.md claude.md claude.local.md gemini.md copilot-instructions.md
    soul.md heartbeat.md .cursorrules .windsurfrules .clinerules .mcp.json mcp.json .lsp.json
    hooks.json opencode.json opencode.jsonc"""
)
_SETTINGS = _names(
    """settings.json settings.local.json managed-settings.json config.toml mcp-config.json
    lsp-config.json permissions-config.json system.md append_system.md cli.json permissions.json
    environment.json worktrees.json"""
)
_COMPONENTS = _names(
    """agents command commands hooks instructions output-styles plugin prompts rules scripts skills
    tool tools"""
)
# In another agent's folder, these names hold an editor's extensions or an agent's own state.
_COMPONENTS_OF_ONE = {
    ".opencode": _names("agent plugins"),
    "opencode": _names("agent plugins"),
    ".pi": _names("extensions"),
    "agent": _names("extensions"),
}
_STATE = _names("projects sessions memory memories history plans todos tmp")
_GITHUB_COMPONENTS = _names("agents hooks instructions prompts")


def is_config_folder(folder: str) -> bool:
    """`folder` is a path with forward slashes."""
    return folder.rpartition("/")[2] in _CONFIG_FOLDERS or folder.endswith(_NESTED_CONFIG_FOLDERS)


def looks_like_config(names: Collection[str]) -> bool:
    """Whether a target with these children is a config folder, moved or under another name."""
    return not _SIGNS_OF_CONFIG.isdisjoint(names) or (
        "config.toml" in names and ("skills" in names or "sessions" in names)
    )


def is_plugin(folder: str, names: Collection[str], holds: Callable[[str, str], bool]) -> bool:
    """`names` are the folder's children, and `holds` says whether one of them has a given file."""
    name = folder.rpartition("/")[2]
    if is_config_folder(folder) or name in _PLUGIN_FOLDERS or name == ".github":
        return False
    return (
        not _PLUGIN_MANIFESTS.isdisjoint(names)
        or any(holds(marker, "plugin.json") for marker in _PLUGIN_FOLDERS.intersection(names))
        or ("plugin.json" in names and not (_PLUGIN_COMPONENTS | {"skills"}).isdisjoint(names))
        or (holds("hooks", "hooks.json") and not looks_like_config(names))
    )


def plugin_components(names: Collection[str]) -> frozenset[str]:
    """The folders to read of a target that is laid out as a plugin but has no manifest."""
    found = _PLUGIN_COMPONENTS.intersection(names)
    return found if "skills" in names or len(found) > 1 else frozenset()


def is_agent_file(name: str, *, in_config: bool) -> bool:
    name = name.lower()
    return name in _ANYWHERE or (in_config and (name in _SETTINGS or is_script_name(name)))


def is_agent_folder(name: str, parent_name: str, *, in_config: bool) -> bool:
    """Whether all that is in this folder, and in no skill, is read."""
    if in_config and (name in _COMPONENTS or name in _COMPONENTS_OF_ONE.get(parent_name, ())):
        return True
    return name in _PLUGIN_FOLDERS or (parent_name == ".github" and name in _GITHUB_COMPONENTS)


def is_agent_state(path: str, *, in_config: bool) -> bool:
    """Whether a file lies in a config folder, but not among what an agent loads or runs there."""
    parts = path.split("/")
    starts = [n for n in range(1, len(parts)) if is_config_folder("/".join(parts[:n]))]
    if not starts and not in_config:
        return False
    first, *deeper = parts[max(starts, default=0) :]
    if is_script_name(path) or (path.endswith(".md") and first not in _STATE):
        return False
    return not deeper or first not in _COMPONENTS | {"plugins", "extensions"}
