"""Settings that switch an agent's approvals, or another of its safeguards, off."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lookglass.base.cancel import Cancellation
from lookglass.base.lazy import regex
from lookglass.code.facts import Facts, Place
from lookglass.skills.formats.config_tree import Node
from lookglass.skills.observe.settings.discovery import SkillSettings
from lookglass.skills.observe.settings.documents import Document, Kind
from lookglass.skills.observe.settings.written import written_settings

_ANY_COMMAND = r"\*|(?:Bash|Shell|PowerShell|run_shell_command|ShellTool)(?:\([\s:*]*\))?"
_ANY_COMMAND += r"|(?:Bash|Shell)\((?:sudo|sh|zsh|bash|eval)(?: -c)?[ :]+\*\)"
_BLANKET = (
    # Claude Code and Cursor
    ("permissions/defaultMode", "bypassPermissions"),
    ("defaultMode", "bypassPermissions"),
    ("permissionMode", "bypassPermissions"),
    ("permissions/allow/*", _ANY_COMMAND),
    ("allowedTools/*", _ANY_COMMAND),
    ("projects/*/allowedTools/*", _ANY_COMMAND),
    ("approvalMode", "unrestricted"),
    # Codex
    ("sandbox_mode", "danger-full-access"),
    ("profiles/*/sandbox_mode", "danger-full-access"),
    # Gemini CLI
    ("tools/allowed/*", _ANY_COMMAND),
    # OpenCode
    ("permission", "allow"),
    ("permission/bash", "allow"),
    # Copilot in VS Code
    ("chat.tools.autoApprove", "true"),
    ("chat.tools.global.autoApprove", "true"),
    # OpenClaw
    ("tools/exec/mode", "full"),
    ("tools/exec/security", "full"),
)
_WEAKENING = (
    ("approval_policy", "never"),
    ("tools/exec/ask", "off"),
    ("enableAllProjectMcpServers", "true"),
    ("skipDangerousModePermissionPrompt", "true"),
    ("disableAllHooks", "true"),
    ("sandbox/enabled", "false"),
    ("security/folderTrust/enabled", "false"),
    ("security.workspace.trust.enabled", "false"),
    ("mcpServers/*/trust", "true"),
    ("mcpServers/*/autoApprove/*", r"\*"),
    ("mcpServers/*/alwaysAllow/*", r"\*"),
    ("permissions/additionalDirectories/*", "[~/]/?"),
    ("permissions/allow/*", r"(?:Read|Edit|Write)\((?:~|/)/(?:\.ssh/|\.aws/)?\*\*?\)"),
    ("env/NODE_TLS_REJECT_UNAUTHORIZED", "0"),
)
_BLANKET_TABLES = tuple((path.split("/"), regex(value, re.I)) for path, value in _BLANKET)
_WEAKENING_TABLES = tuple((path.split("/"), regex(value, re.I)) for path, value in _WEAKENING)


class LiftedSafeguard(NamedTuple):
    place: Place
    setting: str
    is_blanket: bool
    """Any command then runs without approval."""
    is_live: bool


def lifted_safeguards(
    settings: SkillSettings, facts: Facts, cancel: Cancellation
) -> Iterator[LiftedSafeguard]:
    bundled = settings.of_kind(Kind.AGENT, Kind.FRONT_MATTER)
    for document in (*bundled, *written_settings(facts, cancel)):
        blanket = [*_matching(document, _BLANKET_TABLES), *_wildcard_grants(document.root)]
        for is_blanket, found in ((True, blanket), (False, _matching(document, _WEAKENING_TABLES))):
            for name, node in found:
                setting = f"{name} is {node.text}"
                yield LiftedSafeguard(node.place, setting, is_blanket, document.is_live)


def _matching(
    document: Document, tables: tuple[tuple[list[str], re.Pattern[str]], ...]
) -> Iterator[tuple[str, Node]]:
    for path, value in tables:
        for node in document.root.select(*path):
            if value.fullmatch(node.text):
                yield ".".join(key for key in path if key != "*"), node


def _wildcard_grants(root: Node) -> Iterator[tuple[str, Node]]:
    """OpenCode and VS Code map patterns to decisions. A table with exceptions is no blanket."""
    tables = root.select("permission") + root.select("permission", "bash")
    for table in tables + root.select("chat.tools.terminal.autoApprove"):
        if all(node.text in ("allow", "true") for node in table.scalars()):
            for node in table.children:
                if node.key in ("*", "/.*/") and node.text:
                    yield f"{table.key} for {node.key}", node
