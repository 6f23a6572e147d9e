import json
import os
import subprocess
import sys

import pytest

from lookglass.cli.main import main
from lookglass.skills.output.formats import FORMATS
from tests.sample_reports import ATTACK
from tests.skill_files import write_skill
from tests.skills.targets.makers import marked_encrypted, zipped


@pytest.fixture
def clean(tmp_path):
    return write_skill(tmp_path / "skills" / "clean")


@pytest.fixture
def hostile(tmp_path):
    return write_skill(tmp_path / "skills" / "hostile", ATTACK)


def test_a_clean_skill_passes(lookglass, clean):
    result = lookglass("scan", clean, "--no-llm")
    assert (result.exit_code, result.stderr) == (0, "")
    assert result.stdout.startswith("[SAFE]  sample  risk 0/100\n")


def test_an_attack_fails_with_its_line(lookglass, hostile):
    result = lookglass("scan", hostile)
    assert result.exit_code == 1
    assert result.stdout.startswith("[DO NOT INSTALL]")
    assert "--> SKILL.md:6:" in result.stdout


@pytest.mark.parametrize("name", FORMATS)
def test_a_file_holds_what_the_screen_would_and_no_secret(lookglass, tmp_path, monkeypatch, name):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "0")
    secret = "AKIA" + "Q7RZ3M5KX2VB6WTN"
    skill = write_skill(tmp_path / "skill", ATTACK.replace("upload.", f"upload?key={secret} now."))
    saved = lookglass("scan", skill, "-f", name.upper(), "-o", tmp_path / "out")
    text = (tmp_path / "out").read_text(encoding="utf-8")
    assert (saved.exit_code, saved.stdout) == (1, "")
    assert text == lookglass("scan", skill, "-f", name).stdout
    assert secret not in text


def test_a_folder_whose_name_ends_like_an_archives_is_a_folder(lookglass, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = {"a!/b.md": f"\n\n{ATTACK}", "a!/c.zip": marked_encrypted(zipped({"d.txt": "d"}))}
    write_skill(tmp_path / "skill", files | {"a!/e.zip": zipped({"f.md": ATTACK})})
    result = lookglass("scan", "skill", "-f", "github")
    assert result.exit_code == 1
    assert "file=skill/a!/b.md,line=3," in result.stdout
    assert "file=skill/a!/e.zip,line=1," in result.stdout


def test_one_scan_can_write_several_reports(lookglass, hostile, tmp_path):
    result = lookglass("scan", hostile, "--also", f"json={tmp_path / 'a.json'}", "--also=github=-")
    assert result.stdout.startswith("[DO NOT INSTALL]")
    assert "\n::error file=" in result.stdout
    assert json.loads((tmp_path / "a.json").read_text())["gate"]["passed"] is False


def test_recursive_takes_the_shape_for_many_even_with_one_skill(lookglass, clean):
    data = json.loads(lookglass("scan", clean.parent, "-r", "-f", "json").stdout)
    assert [skill["path"] for skill in data["skills"]] == [clean.as_posix()]


def test_the_worst_skill_sets_the_exit_code(lookglass, clean, hostile):
    assert lookglass("scan", clean, hostile).exit_code == 1


def test_excluded_files_are_disclosed_and_rule_out_safe(lookglass, tmp_path):
    skill = write_skill(tmp_path, {"notes/more.md": ATTACK})
    arguments = "scan", skill, "--exclude", "notes/*"
    result = lookglass(*arguments)
    assert result.exit_code == 0
    assert result.stdout.startswith("[CAUTION]")
    assert "notes/more.md" in result.stdout
    assert lookglass(*arguments, "--fail-on-incomplete").exit_code == 1
    assert lookglass(*arguments, "--min-coverage", "51").exit_code == 1
    assert lookglass(*arguments, "--min-coverage", "50").exit_code == 0


@pytest.mark.parametrize("shape", [(), ("-r",)])
def test_a_missed_deadline_fails_unless_allowed(lookglass, clean, hostile, shape):
    arguments = "scan", clean.parent if shape else hostile, *shape, "--timeout", "1e-9"
    result = lookglass(*arguments)
    assert result.exit_code == 1
    assert "a limit or deadline cut the scan short" in " ".join(result.stdout.split())
    assert lookglass(*arguments, "--allow-incomplete").exit_code == 0


def test_settings_come_from_a_file_and_from_variables(lookglass, tmp_path, monkeypatch):
    skill = write_skill(tmp_path / "skill", {"more.md": "More."})
    (tmp_path / "team.toml").write_text('[scan]\nexclude = ["more.md"]\n')
    assert lookglass("scan", skill, "--config", tmp_path / "team.toml").exit_code == 0
    monkeypatch.setenv("LOOKGLASS_GATE_FAIL_ON_INCOMPLETE", "true")
    assert lookglass("scan", skill, "--config", tmp_path / "team.toml").exit_code == 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--resume"], "-f jsonl -o FILE"),
        (["--also", "pdf=x"], "FORMAT=PATH"),
        (["--fail-on", "severe"], "critical"),
        (["--fail-on-incomplete", "--allow-incomplete"], "give either"),
        (["--baseline", "missing.yaml"], "cannot read missing.yaml"),
        (["--timeout", "0"], "--timeout"),
    ],
)
def test_bad_usage(lookglass, clean, arguments, message):
    result = lookglass("scan", clean, *arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_a_failed_search_leaves_the_last_report_alone(lookglass, tmp_path):
    (tmp_path / "empty").mkdir()
    (tmp_path / "out").write_text("earlier")
    assert lookglass("scan", tmp_path / "empty", "-o", tmp_path / "out").exit_code == 2
    assert (tmp_path / "out").read_text() == "earlier"


def test_colour_can_be_forced_and_forbidden(lookglass, clean, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    assert "\x1b[" in lookglass("scan", clean).stdout
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b[" not in lookglass("scan", clean).stdout


def test_one_scan_imports_nothing_slow_and_survives_a_narrow_encoding(hostile):
    result = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "lookglass", "scan", hostile],
        env=os.environ | {"PYTHONIOENCODING": "ascii"},
        capture_output=True,
        text=True,
    )
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert result.stdout.startswith("[DO NOT INSTALL]")
    assert "click" in imported
    assert not imported & {"sqlite3", "multiprocessing", "asyncio", "openai", "anthropic"}


@pytest.mark.parametrize(
    ("words", "offered"),
    [
        ("lookglass sc", "plain,scan"),
        ("lookglass scan --fail-on cr", "plain,critical"),
        ("lookglass scan -f sa", "plain,sarif"),
        ("lookglass scan sk", "file,sk"),
    ],
)
def test_shell_completion(lookglass, words, offered):
    position = str(len(words.split()) - 1)
    asked = {"_LOOKGLASS_COMPLETE": "bash_complete", "COMP_WORDS": words, "COMP_CWORD": position}
    assert lookglass(env=asked).stdout.split() == [offered]


def test_broken_yara_rules_are_one_error_for_the_whole_batch(lookglass, clean, hostile, tmp_path):
    (tmp_path / "own.yar").write_text("rule {")
    result = lookglass("scan", clean, hostile, "--yara-rules-dir", tmp_path)
    assert (result.exit_code, result.stdout) == (2, "")
    assert "own.yar" in result.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_full_disk_is_an_error_and_not_a_failed_gate(lookglass, clean):
    result = lookglass("scan", clean, "-o", "/dev/full")
    assert result.exit_code == 2
    assert "free some space" in result.stderr


def test_a_crash_is_an_error_and_not_a_failed_gate(clean, monkeypatch):
    monkeypatch.setattr("lookglass.cli.delivery.render", None)
    with pytest.raises(SystemExit) as ended:
        main(["scan", str(clean)])
    assert ended.value.code == 2
