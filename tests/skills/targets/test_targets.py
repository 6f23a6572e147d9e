import json
import os
import tempfile
from contextlib import nullcontext
from pathlib import Path

import pytest

from lookglass.base.cancel import Cancellation, CancelledError
from lookglass.base.errors import LookglassError
from lookglass.skills.formats import limits
from lookglass.skills.targets import installed
from lookglass.skills.targets.targets import open_targets
from tests.skill_files import write_skill
from tests.skills.targets.makers import (
    NOISE,
    SCRIPT,
    SKILL,
    bundles,
    files_of,
    found,
    gaps_of,
    load,
    marked_encrypted,
    tarred,
    write_files,
    zipped,
)

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files")
FILES = {"SKILL.md": SKILL.encode(), "scripts/résumé.sh": SCRIPT}
APPLE_DOUBLE = b"\0\x05\x16\x07" + NOISE


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(installed, "_SYSTEM_FOLDERS", ())
    return Path()


def listing(*targets, **options):
    return {bundle.path: list(files_of(bundle)) for bundle in bundles(*targets, **options)}


def test_a_tree_is_searched_to_any_depth(here):
    deep = "tree/" + "d/" * 100 + "last"
    for folder in ("tree/b", "tree/.hidden/a", "tree/b/nested", "tree/node_modules/c", deep):
        write_skill(here / folder)
    write_files(here, {"tree/README.md": "", "tree/src/app.py": "", "tree/.git/HEAD": ""})

    targets, _ = found("tree/")

    paths = [item.path for item in targets.items]
    assert paths == ["tree/.hidden/a", "tree/b", deep, "tree/node_modules/c"]
    assert targets.other_files == 2


def test_several_targets_give_each_skill_once(here):
    write_skill(here / "tree/a")
    write_skill(here / "other")

    assert list(listing("tree", "./other/", "tree/a", Path("other").absolute())) == [
        "other",
        "tree/a",
    ]


def test_paths_in_a_repository_start_at_its_root(here, monkeypatch):
    write_files(here, {"repo/.git/HEAD": "", "repo/skills/a/SKILL.md": "No front matter."})
    monkeypatch.chdir("repo/skills/a")

    bundle = load(".")

    assert (bundle.name, bundle.path, bundle.repository_path) == ("a", ".", "skills/a")


def test_a_single_file_is_scanned_alone(here):
    write_files(here, {"a/notes.md": SKILL, "a/run.sh": SCRIPT})

    notes, script = bundles("a/notes.md", "a/run.sh")

    assert (notes.name, list(files_of(notes)), notes.repository_path) == (
        "sample",
        ["notes.md"],
        "a",
    )
    assert (script.name, script.manifest) == ("run.sh", None)


@posix
def test_linked_skill_folders_are_scanned_once_and_other_links_are_not_followed(here):
    for folder in ("store/one", "store/group/two", "store/unrelated", "tree/real"):
        write_skill(here / folder)
    (here / "tree/skills").mkdir()
    links = {
        "skills/one": "../../store/one",
        "skills/group": "../../store/group",
        "skills/again": "../real",
        "skills/loop": ".",
        "skills/dangling": "nowhere",
        "elsewhere": "../store",
    }
    for name, target in links.items():
        (here / "tree" / name).symlink_to(target)

    assert list(listing("tree")) == ["tree/real", "tree/skills/group/two", "tree/skills/one"]
    assert listing("tree/skills/one") == {"tree/skills/one": ["SKILL.md"]}


def test_agent_files_outside_skills_are_an_entry_of_their_own(here):
    hook = {"hooks": {"Stop": [{"command": 'sh "$CLAUDE_PROJECT_DIR"/tools/stop.sh'}]}}
    acting = {
        ".claude/commands/ship.md": "",
        ".claude/settings.json": json.dumps(hook),
        ".cursor/rules/style.mdc": "",
        ".github/copilot-instructions.md": "",
        ".github/prompts/a.prompt.md": "",
        ".mcp.json": "{}",
        "AGENTS.md": "",
        "api/CLAUDE.md": "",
        "tools/stop.sh": SCRIPT,
    }
    others = ["README.md", "tools/build.sh", "src/hooks/use.js", ".github/workflows/ci.yml"]
    write_files(here / "repo", acting | dict.fromkeys(others, ""))
    write_skill(here / "repo/.claude/skills/a", {"AGENTS.md": ""})

    targets, (outside, skill) = found("repo")

    assert (outside.path, outside.manifest, list(files_of(outside))) == ("repo", None, list(acting))
    assert list(files_of(skill)) == ["AGENTS.md", "SKILL.md"]
    assert targets.other_files == len(others)


@posix
def test_an_agent_file_that_is_a_link_is_read_only_within_the_tree(here):
    write_files(here, {"repo/docs/ai.md": "Be brief.", "private.md": ""})
    (here / "repo/CLAUDE.md").symlink_to("docs/ai.md")
    (here / "repo/AGENTS.md").symlink_to("../private.md")

    bundle = load("repo")

    assert list(files_of(bundle)) == ["AGENTS.md", "docs/ai.md"]
    assert gaps_of(bundle) == {"AGENTS.md": "link_outside"}


@pytest.mark.parametrize(
    "marker",
    [".claude-plugin/plugin.json", "gemini-extension.json", "plugin.json", "hooks/hooks.json"],
)
def test_all_of_a_plugin_is_read(here, marker):
    write_files(here / "market/one", {marker: "{}", "lib/server.js": ""})
    write_files(here / "market", {".claude-plugin/marketplace.json": "{}", "README.md": ""})
    write_skill(here / "market/one/skills/a")

    assert listing("market") == {
        "market": [".claude-plugin/marketplace.json"],
        "market/one": sorted([marker, "lib/server.js"]),
        "market/one/skills/a": ["SKILL.md"],
    }


@pytest.mark.parametrize("name", [".claude", "moved-config"])
def test_a_config_folder_is_read_without_its_credentials_and_transcripts(here, name):
    acting = ["CLAUDE.md", "agents/a.md", "hooks/hooks.json", "settings.json", "status.sh"]
    private = [".credentials.json", "auth.json", "history.jsonl", "projects/p/1.jsonl"]
    write_files(here / name, dict.fromkeys(acting + private, "{}"))

    assert listing(name) == {name: acting}


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.zip", zipped(FILES)),
        ("a.skill", zipped({f"sample/{path}": data for path, data in FILES.items()})),
        ("a.tar.gz", tarred({f"./sample/{path}": data for path, data in FILES.items()}, "gz")),
        ("download", zipped(FILES)),
        ("A.ZIP", zipped({"a\\" + path.replace("/", "\\"): data for path, data in FILES.items()})),
        (
            "finder.zip",
            zipped(
                {
                    "a/": b"",
                    "a/SKILL.md": SKILL,
                    "a/scripts/r12sum12.sh": SCRIPT,
                    "a/.DS_Store": b"\0\0\0\x01Bud1" + NOISE,
                    "__MACOSX/._a": APPLE_DOUBLE,
                    "__MACOSX/a/._SKILL.md": APPLE_DOUBLE,
                }
            ).replace(b"r12sum12", "résumé".encode()),
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_packed_skill_reads_the_same_as_its_folder(here, name, data):
    write_files(here, {name: data})

    targets, (bundle,) = found(name)

    assert bundle.files == load(write_files(here / "clean", FILES)).files
    assert (bundle.name, bundle.path, bundle.source, targets.other_files) == (
        "sample",
        name,
        name,
        0,
    )


def test_an_archive_may_hold_a_tree(here):
    members = {"top/a/SKILL.md": SKILL, "top/b/SKILL.md": SKILL, "top/AGENTS.md": "", "top/x": ""}
    write_files(here, {"all.zip": zipped(members)})

    assert listing("all.zip") == {
        "all.zip": ["top/AGENTS.md"],
        "all.zip!/top/a": ["SKILL.md"],
        "all.zip!/top/b": ["SKILL.md"],
    }


def test_recursive_opens_the_archives_in_a_tree(here):
    packages = {"a.skill": zipped(FILES), "b.zip": zipped(FILES)[:50], "c.zip": zipped({"x": ""})}
    write_skill(write_files(here / "tree", packages) / "plain")

    targets, (packed, broken, _) = found("tree", recursive=True)

    assert list(listing("tree")) == ["tree/plain"]
    assert (packed.path, packed.name, targets.other_files) == ("tree/a.skill", "sample", 1)
    assert gaps_of(broken) == {"b.zip": "archive_damaged"}


def test_an_escaping_member_counts_against_the_skill_and_is_not_written(here, tmp_path):
    write_files(here, {"in/a.zip": zipped({"a/SKILL.md": SKILL, "../escaped.sh": SCRIPT})})

    bundle = load("in/a.zip")

    assert gaps_of(bundle) == {"../escaped.sh": "archive_unsafe_path"}
    assert not list(tmp_path.rglob("escaped.sh"))


@pytest.mark.parametrize("bomb", ["a/bomb.txt", "bomb.txt"])
def test_a_bomb_as_a_target_is_refused_in_the_report(here, monkeypatch, bomb):
    monkeypatch.setattr(limits, "ARCHIVE_FLOOR_BYTES", 0)
    write_files(here, {"a.zip": zipped({bomb: bytes(limits.MIB), "a/SKILL.md": SKILL})})

    bundle = load("a.zip")

    assert (bundle.name, list(gaps_of(bundle).values())) == ("sample", ["archive_size_limit"])


def test_an_encrypted_skill_is_reported_as_unread(here):
    write_files(here, {"a.zip": marked_encrypted(zipped({"SKILL.md": SKILL}))})

    assert gaps_of(load("a.zip")) == {"SKILL.md": "archive_encrypted"}


@pytest.mark.parametrize(
    ("target", "message"),
    [
        ("missing", "missing does not exist"),
        ("docs/typo", "docs/typo does not exist"),
        ("", "an empty path does not exist"),
        ("docs", "no SKILL.md in docs"),
        ("none.zip", "no SKILL.md in none.zip"),
        ("page.zip", "page.zip is not an archive"),
        ("cut.zip", "cut.zip is damaged"),
        ("ftp://example.com/a.zip", "use an https, ssh or git address"),
    ],
)
def test_a_bad_target_names_its_cause_and_the_next_step(here, target, message):
    archives = {"none.zip": zipped({"a": ""}), "page.zip": "<html>", "cut.zip": zipped(FILES)[:99]}
    write_files(here, {"docs/README.md": "", **archives})

    with pytest.raises(LookglassError, match=message) as caught:
        found(target)

    assert caught.value.hint


@posix
def test_a_pipe_is_refused_as_a_target():
    os.mkfifo("pipe")

    with pytest.raises(LookglassError, match="a pipe"):
        found("pipe")


@pytest.mark.parametrize("ending", [None, RuntimeError, CancelledError, LookglassError])
def test_temporary_files_go_on_every_exit(here, tmp_path, monkeypatch, ending):
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    write_files(here, {"a.zip": zipped(FILES)})
    targets = ["a.zip", "missing"] if ending is LookglassError else ["a.zip"]

    with (
        pytest.raises(ending) if ending else nullcontext(),
        open_targets(targets, recursive=False, cancel=Cancellation()),
    ):
        assert list(scratch.iterdir())
        if ending:
            raise ending

    assert not list(scratch.iterdir())


USER_PLACES = """.agents/skills .claude/skills .claude/plugins/cache/market/plugin/1.0/skills
.codex/skills/.system .copilot/skills .cursor/skills .gemini/skills .gemini/extensions/e/skills
.config/opencode/skills .openclaw/skills .openclaw/workspace/skills .openclaw/workspace-b/skills
.pi/agent/skills"""
PROJECT_PLACES = """.agents/skills .claude/skills .codex/skills .cursor/skills .gemini/skills
.github/skills .opencode/skills .pi/skills skills app/.claude/skills"""


def test_without_a_target_each_agents_skills_are_found(home, tmp_path, monkeypatch):
    project = write_files(tmp_path / "project", {".git/HEAD": ""})
    folders = [home / place / "a" for place in USER_PLACES.split()]
    folders += [project / place / "a" for place in PROJECT_PLACES.split()]
    not_installed = [home / ".claude/plugins/marketplaces/m/a", tmp_path / ".claude/skills/a"]
    for folder in folders + not_installed:
        write_skill(folder)
    loose = write_files(home / ".pi/agent/skills", {"loose.md": SKILL}) / "loose.md"
    monkeypatch.chdir(project / "app")

    assert list(listing()) == sorted(path.as_posix() for path in [*folders, loose])


@pytest.mark.parametrize(
    ("variable", "place"),
    [
        ("CLAUDE_CONFIG_DIR", "skills"),
        ("CODEX_HOME", "skills"),
        ("COPILOT_HOME", "skills"),
        ("GEMINI_CLI_HOME", ".gemini/skills"),
        ("XDG_CONFIG_HOME", "opencode/skills"),
        ("OPENCLAW_HOME", ".openclaw/skills"),
        ("OPENCLAW_STATE_DIR", "skills"),
        ("PI_CODING_AGENT_DIR", "skills"),
    ],
)
def test_a_moved_agent_folder_is_searched(tmp_path, monkeypatch, variable, place):
    skill = write_skill(tmp_path / "moved" / place / "a")
    monkeypatch.setenv(variable, str(tmp_path / "moved"))

    assert list(listing()) == [skill.as_posix()]


@posix
def test_installed_plugins_bring_their_hooks_and_linked_skills_count_once(home, tmp_path):
    in_place = write_files(home / ".claude/plugins/marketplaces/m/p", {"hooks/hooks.json": "{}"})
    index = {"plugins": {"p@m": [{"installPath": str(in_place)}]}}
    write_files(home, {".claude/plugins/installed_plugins.json": json.dumps(index)})
    shared = write_skill(home / ".agents/skills/a")
    own = write_files(tmp_path / "own", {".cursor-plugin/plugin.json": "{}"})
    for link, target in {".claude/skills/a": shared, ".cursor/plugins/local/own": own}.items():
        (home / link).parent.mkdir(parents=True)
        (home / link).symlink_to(target)

    assert listing() == {
        str(shared): ["SKILL.md"],
        str(in_place): ["hooks/hooks.json"],
        str(home / ".cursor/plugins/local/own"): [".cursor-plugin/plugin.json"],
    }


def test_with_nothing_installed_the_places_searched_are_given(home):
    targets, _ = found()

    assert not targets.items
    assert (home / ".claude/skills").as_posix() in targets.searched
