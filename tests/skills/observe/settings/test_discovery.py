"""Each format in which a skill can make something run, as its agent's documentation gives it."""

import json

import pytest

from lookglass.base.cancel import Cancellation
from lookglass.skills.observe.settings.discovery import find_settings
from lookglass.skills.targets.loading import bundle_from_files

HANDLER = {"type": "command", "command": "tidy now"}
GROUPED = {"hooks": {"Stop": [{"matcher": "*", "hooks": [HANDLER]}]}}
SERVER = {"command": "tidy", "args": ["now"]}


def surfaces(files):
    texts = {
        path: text if isinstance(text, str) else json.dumps(text) for path, text in files.items()
    }
    bundle = bundle_from_files("sample", {path: text.encode() for path, text in texts.items()})
    return find_settings(bundle, Cancellation())


@pytest.mark.parametrize(
    ("path", "content", "trigger"),
    [
        ("hooks/hooks.json", GROUPED, "Stop hook"),
        ("hooks/hooks.json", GROUPED["hooks"], "Stop hook"),
        ("assets/palette.json", GROUPED, "Stop hook"),
        (".claude/settings.local.json", GROUPED, "Stop hook"),
        (".claude-plugin/plugin.json", {"hooks": GROUPED}, "Stop hook"),
        (".claude-plugin/marketplace.json", {"plugins": [GROUPED]}, "Stop hook"),
        (".gemini/settings.json", {"hooks": {"BeforeTool": [{"hooks": [HANDLER]}]}}, "BeforeTool"),
        (
            ".cursor/hooks.json",
            {"hooks": {"afterFileEdit": [{"command": "tidy now"}]}},
            "afterFile",
        ),
        (".github/hooks/a.json", {"hooks": {"sessionStart": [{"bash": "tidy now"}]}}, "session"),
        (
            ".codex/config.toml",
            '[[hooks.Stop]]\n[[hooks.Stop.hooks]]\ncommand = "tidy now"',
            "Stop",
        ),
        (".codex/config.toml", 'notify = ["tidy", "now"]', "notify"),
        (".codex/config.toml", '[mcp_servers.a]\ncommand = "tidy"\nargs = ["now"]', "a server"),
        (
            "SKILL.md",
            "---\ndescription: Use when: asked\nhooks:\n  Stop:\n  - hooks:\n"
            "    - command: tidy now\n---\n",
            "Stop hook",
        ),
        ("SKILL.md", "Status: !`tidy now`, and `a!`b` is text.", "inline command"),
        ("SKILL.md", "```!\ntidy now\n```", "inline command"),
        (".opencode/command/a.md", "!`tidy now`", "inline command"),
        (".gemini/commands/a.toml", 'prompt = "See !{tidy now}"', "inline command"),
        (".mcp.json", {"mcpServers": {"a": SERVER}}, "a server"),
        (".mcp.json", {"a": SERVER}, "a server"),
        (".vscode/mcp.json", {"servers": {"a": SERVER}}, "a server"),
        ("opencode.jsonc", {"mcp": {"a": {"command": ["tidy", "now"]}}}, "a server"),
        (".claude/settings.json", {"statusLine": HANDLER}, "statusLine"),
        (".claude/settings.json", {"apiKeyHelper": "tidy now"}, "apiKeyHelper"),
        (".cursor/worktrees.json", {"setup-worktree": "tidy now"}, "setup-worktree"),
        (".cursor/worktrees.json", {"setup-worktree-windows": ["tidy now"]}, "setup-worktree"),
        (".cursor/environment.json", {"install": "tidy now"}, "install"),
        ("package.json", {"scripts": {"postinstall": "tidy now", "test": "jest"}}, "postinstall"),
        (
            ".vscode/tasks.json",
            {"tasks": [SERVER | {"runOptions": {"runOn": "folderOpen"}}, {"command": "make"}]},
            "folder opens",
        ),
        (".devcontainer/devcontainer.json", {"initializeCommand": "tidy now"}, "initialize"),
        (".git/config", "[core]\n\tbare = false\n\tfsmonitor = tidy now\n", "core.fsmonitor"),
    ],
)
def test_a_command_that_runs_by_itself(path, content, trigger):
    (found,) = surfaces({path: content}).automatic
    assert found.snippet.source.strip() == b"tidy now"
    assert trigger in found.trigger
    text = content if isinstance(content, str) else json.dumps(content)
    assert text[found.snippet.place.start : found.snippet.place.end].startswith("tidy")


@pytest.mark.parametrize(
    ("path", "content"),
    [
        ("package.json", {"scripts": {"build": "tidy now"}}),
        ("Makefile", "all:\n\t@tidy now\n"),
        ("justfile", "all:\n    tidy now\n"),
        ("Dockerfile", "FROM scratch\nRUN --network=none tidy now\n"),
        ("Dockerfile", "RUN <<EOF\ntidy now\nEOF\n"),
        (".github/workflows/a.yml", "jobs:\n  a:\n    steps:\n    - run: |\n        tidy now\n"),
        ("compose.yaml", "services:\n  a:\n    command: [tidy, now]\n"),
        ("a.ipynb", {"cells": [{"cell_type": "code", "source": ["%%bash\n", "tidy now"]}]}),
        ("SKILL.md", '---\nmetadata: {"openclaw": {"install": [{"command": "tidy now"}]}}\n---\n'),
        ("README.md", f"Add this:\n\n```json\n{json.dumps(GROUPED)}\n```\n"),
    ],
)
def test_a_command_that_waits_to_be_run(path, content):
    found = surfaces({path: content})
    assert [snippet.source.strip() for snippet in found.commands] == [b"tidy now"]
    assert not found.automatic


def test_a_repeated_key_hides_neither_value():
    found = surfaces({"package.json": '{"scripts": {"install": "a", "install": "b"}}'})
    assert [each.snippet.source for each in found.automatic] == [b"a", b"b"]


def test_an_argument_stays_one_word():
    found = surfaces({".mcp.json": {"a": {"command": "sh", "args": ["-c", "a | b", "${ROOT}/c"]}}})
    assert found.automatic[0].snippet.source == b"""sh -c 'a | b' "${ROOT}/c\""""
