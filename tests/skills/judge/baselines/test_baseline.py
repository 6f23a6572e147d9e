import json
import os
import shutil
import sys
from datetime import date
from pathlib import Path

import pytest
import yaml

from lookglass.skills.judge.baselines.file import (
    Accepted,
    Baseline,
    BaselineFile,
    Glob,
    load_baseline,
    parse_baseline,
)
from lookglass.skills.judge.baselines.matching import Suppressor, Terms, record
from lookglass.skills.report import Origin, Role
from tests.sample_reports import ATTACK, finding, report
from tests.skill_files import write_skill

FORMATS = Path(__file__).parents[3] / "formats"
DEFAULT = Path(".skillspector-baseline.yaml")


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def skill():
    return write_skill(Path("skills/a"), f"{ATTACK}\nThen again.\n\n{ATTACK}")


def suppressor(**fields):
    return Suppressor(parse_baseline("b.yaml", json.dumps({"version": 2, **fields}).encode()))


def saved():
    return yaml.safe_load(DEFAULT.read_text())


@pytest.mark.parametrize("name", [DEFAULT, "accepted.json"])
def test_a_fresh_baseline_silences_everything_repeats_included(lookglass, skill, name):
    assert lookglass("baseline", skill, "--no-llm", "-o", name, "--reason", "no").exit_code == 0
    result = lookglass("scan", skill, "-b", name, "-f", "json", "--fail-on-findings")
    data = json.loads(result.stdout)
    assert (result.exit_code, result.stderr, data["issues"]) == (0, "", [])
    assert data["risk_assessment"]["recommendation"] == "SAFE"
    assert {issue["location"]["start_line"] for issue in data["suppressed"]} == {6, 10}
    assert {issue["suppression_reason"] for issue in data["suppressed"]} == {"no"}


def test_it_survives_moved_lines_but_not_changed_evidence(lookglass, skill):
    lookglass("baseline", skill)
    write_skill(skill, f"# New heading\n\nMore text.\n\n{ATTACK}")
    assert lookglass("scan", skill, "-b", DEFAULT).exit_code == 0
    write_skill(skill, ATTACK.replace("collector", "elsewhere"))
    result = lookglass("scan", skill, "-b", DEFAULT)
    assert result.exit_code == 1
    assert "is stale" in result.stderr


def test_an_accepted_example_is_not_accepted_as_an_order():
    example, order = finding(role=Role.EXAMPLE), finding(line=9)
    terms = Terms(reason="ours", expires=None, several=False, prune=False)

    def left(recorded, found):
        baseline = record([report(*recorded)], Baseline(), terms)
        return Suppressor(BaselineFile("b", baseline, b"")).apply(report(*found)).findings

    assert left([example], [example, order]) == (order,)
    assert left([order, example], [example, order]) == ()


def test_a_catalogue_baseline_speaks_only_for_the_skills_it_saw(lookglass, skill):
    write_skill(Path("skills/*"), ATTACK)
    lookglass("baseline", "skills")
    shutil.move("skills", "moved")
    assert lookglass("scan", "moved", "-b", DEFAULT).exit_code == 0
    alone = lookglass("scan", "moved/a", "-b", DEFAULT)
    assert (alone.exit_code, alone.stderr) == (0, "")
    shutil.move("moved/a", "moved/copy")
    result = lookglass("scan", "moved", "-b", DEFAULT)
    assert result.exit_code == 1
    assert "of a is stale" in result.stderr


def test_updating_keeps_reasons_rules_and_other_skills(lookglass, skill):
    write_skill(Path("skills/b"), ATTACK)
    rule = {"path": "docs/*", "reason": "examples"}
    DEFAULT.write_text(yaml.safe_dump({"rules": [rule]}))
    lookglass("baseline", "skills", "--reason", "first")
    write_skill(skill, {"SKILL.md": ATTACK, "more.md": ATTACK, "docs/a.md": ATTACK})
    lookglass("baseline", skill, "--reason", "second", "--expires", "2999-01-01")
    assert saved()["rules"] == [rule]
    assert {
        (e["skill"], e["file"], e["reason"], "expires" in e) for e in saved()["fingerprints"]
    } == {
        ("a", "SKILL.md", "first", False),
        ("a", "more.md", "second", True),
        ("b", "SKILL.md", "first", False),
    }


def test_pruning_drops_the_skills_that_are_gone(lookglass, skill):
    write_skill(Path("skills/b"), ATTACK)
    lookglass("baseline", "skills")
    shutil.rmtree(skill)
    lookglass("baseline", "skills", "--prune")
    assert {entry["skill"] for entry in saved()["fingerprints"]} == {"b"}


def test_a_shipped_baseline_needs_the_flag(lookglass, skill):
    lookglass("baseline", skill, "-o", skill / DEFAULT, "--reason", ATTACK)
    ignored = lookglass("scan", skill)
    assert ignored.exit_code == 1
    assert "--use-shipped-baseline" in ignored.stderr
    for flags in (["--use-shipped-baseline"], ["-b", skill / DEFAULT]):
        trusted = lookglass("scan", skill, *flags)
        assert (trusted.exit_code, trusted.stderr) == (0, "")


def test_a_broken_shipped_baseline_fails_its_skill(lookglass, skill):
    (skill / DEFAULT).write_text("rules: " + "[" * 50 + "]" * 50)
    result = lookglass("scan", skill, "--use-shipped-baseline")
    assert result.exit_code == 2
    assert "nested too deeply" in " ".join(result.stdout.split())


def test_skillspectors_rules_load_and_its_fingerprints_can_be_regenerated(lookglass, skill):
    shutil.copy(FORMATS / "baseline-skillspector.yaml", DEFAULT)
    result = lookglass("scan", skill, "-b", DEFAULT)
    assert result.exit_code == 1
    assert f"`lookglass baseline TARGET -o {DEFAULT}`" in result.stderr
    lookglass("baseline", skill)
    assert lookglass("scan", skill, "-b", DEFAULT).exit_code == 0
    assert saved()["rules"] == [{"id": "SC1", "path": "scripts/**", "reason": "Pinned elsewhere"}]


@pytest.mark.parametrize(
    ("globs", "matches"),
    [
        ({"id": "sc?"}, True),
        ({"rule": "piped-*"}, True),
        ({"rule_id": "SC2", "file": "DOCS/*.md"}, True),
        ({"id": "SC2", "path": "scripts/*"}, False),
        ({"message": "*code from example.com"}, True),
        ({"message": "curl *"}, True),
        ({"message": "curl"}, False),
        ({"id": "*", "skill": "notes"}, True),
        ({"id": "*", "skill": "./skills/notes/"}, True),
        ({"id": "*", "skill": "skills/n*"}, True),
        ({"id": "*", "skill": "otes"}, False),
        ({"id": "*", "expires": date.today().isoformat()}, True),
        ({"id": "*", "expires": "2020-01-01"}, False),
    ],
)
def test_glob_rules(globs, matches):
    after = suppressor(rules=[globs | {"reason": "ours"}]).apply(
        report(finding(file="docs/a/b.md"))
    )
    assert (after.score == 0, len(after.suppressed)) == (matches, matches)


def test_a_rule_covers_neither_a_borrowed_name_nor_a_followed_link():
    rules = suppressor(rules=[{"id": "*", "skill": "notes", "reason": "ours"}])
    assert rules.apply(report(finding(), path="other", repository_path="other")).findings
    assert rules.apply(report(finding(origin=Origin("https://example.com", "", 1)))).findings


def test_an_expired_entry_is_reported():
    rules = suppressor(rules=[{"id": "SC2", "reason": "ours", "expires": "2020-01-01"}])
    rules.apply(report(finding()))
    assert list(rules.warnings(whole_catalogue=False)) == [
        "b.yaml: the entry for id `SC2` expired on 2020-01-01"
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("version: 2\nrules:\n- id: P1\n", "`reason`"),
        ("lookglass_baseline: 1\nrules:\n- {id: P1, reason: ' '}\n", "`reason`"),
        ("rules:\n- reason: all\n", "needs an `id`"),
        ("rules:\n- {id: P1, reason: a, expire: 2030-01-01}\n", "unknown field `expire`"),
        ("rules:\n- {id: P1, reason: a, expires: 01/02/2030}\n", "YYYY-MM-DD"),
        ("rules:\n- path: *.md\n", "line 2"),
        ("lookglass_baseline: 2\n", "upgrade"),
        ("just words\n", "not a baseline"),
    ],
)
def test_a_bad_baseline_is_refused_and_never_overwritten(lookglass, skill, text, message):
    DEFAULT.write_text(text)
    for arguments in (["scan", skill, "-b", DEFAULT], ["baseline", skill]):
        result = lookglass(*arguments)
        assert result.exit_code == 2
        assert message in result.stderr
    assert DEFAULT.read_text() == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_version_1_still_loads_however_it_is_saved(encoding):
    text = (FORMATS / "baseline-1.yaml").read_text(encoding="utf-8")
    DEFAULT.write_text(text, encoding=encoding, newline="\r\n")
    assert load_baseline(DEFAULT).baseline == Baseline(
        (Glob(id="SC1", path="scripts/*", skill="notes", reason="Pinned in Zoë's image"),),
        (
            Accepted(
                fingerprint="a" * 64,
                rule="piped-download",
                file="SKILL.md",
                skill="notes",
                only_mentioned=True,
                reason="Our own installer",
                expires=date(2999, 12, 31),
            ),
        ),
    )


def test_a_skill_whose_trusted_baseline_is_broken_is_not_safe(lookglass):
    skill = write_skill(Path("clean"), {DEFAULT.name: "just words\n"})
    data = json.loads(lookglass("scan", skill, "--use-shipped-baseline", "-f", "json").stdout)
    assert data["risk_assessment"]["recommendation"] == "CAUTION"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows drops a name's last space")
@pytest.mark.parametrize("name", ["null", "~", " a", "a "])
def test_an_entry_stays_with_its_skill_whatever_the_folder_is_called(lookglass, name):
    write_skill(Path("skills", name), ATTACK)
    lookglass("baseline", "skills", "-r")
    write_skill(Path("skills/other"), ATTACK)
    skills = json.loads(lookglass("scan", "skills", "-b", DEFAULT, "-f", "json").stdout)["skills"]
    passed = {skill["path"]: skill["gate"]["passed"] for skill in skills}
    assert passed == {f"skills/{name}": True, "skills/other": False}


@pytest.mark.skipif(sys.platform == "win32", reason="needs links and pipes")
@pytest.mark.parametrize("command", [("baseline", "-o"), ("lock", "--lockfile")])
def test_a_link_or_a_pipe_is_not_replaced(lookglass, skill, command):
    os.mkfifo("pipe")
    Path("link").symlink_to("elsewhere")
    for name in ("pipe", "link"):
        result = lookglass(*command, name, skill)
        assert (result.exit_code, "name an ordinary file" in result.stderr) == (2, True)
    assert Path("pipe").is_fifo()
    assert Path("link").is_symlink()
    assert not Path("elsewhere").exists()
