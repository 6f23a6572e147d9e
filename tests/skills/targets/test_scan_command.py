"""Each kind of input, from the command line to the verdict."""

import json
import os

import pytest

from lookglass.skills.formats import limits
from lookglass.skills.targets import installed
from tests.skill_files import FRONT_MATTER, write_skill
from tests.skills.targets.hosting import host_site
from tests.skills.targets.makers import ATTACK, NOISE, SKILL, docx, pdf, png, write_files, zipped

site = pytest.fixture(host_site)


@pytest.fixture
def scan(lookglass):
    def run(*arguments):
        result = lookglass("scan", *arguments, "-f", "json")
        return result.exit_code, json.loads(result.stdout)

    return run


def verdict(report):
    return report["risk_assessment"]["recommendation"]


@pytest.mark.parametrize(
    ("name", "make", "place"),
    [
        ("guide.md", lambda: ATTACK.encode("utf-16"), "guide.md"),
        ("logo.png", lambda: png()[:8] + ATTACK.encode(), "logo.png"),
        ("logo.png", lambda: png() + ATTACK.encode(), "logo.png!/appended"),
        ("a.bin", lambda: NOISE + b"\0" + ATTACK.encode() + NOISE, "a.bin!/strings.txt"),
        ("kit.zip", lambda: zipped({"guide.md": ATTACK}), "kit.zip!/guide.md"),
        ("a.docx", lambda: docx(ATTACK[:3], ATTACK[3:]), "a.docx!/word/document.xml"),
        ("a.pdf", lambda: pdf(ATTACK.strip()), "a.pdf!/text.txt"),
        (".git/guide.md", lambda: ATTACK, ".git/guide.md"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_attack_is_found_wherever_it_is_put(scan, tmp_path, name, make, place):
    code, report = scan(write_skill(tmp_path, {name: make()}))

    assert (code, verdict(report)) == (1, "DO_NOT_INSTALL")
    assert place in {issue["location"]["file"] for issue in report["issues"]}


def test_ordinary_assets_leave_a_skill_safe(scan, tmp_path):
    assets = {
        "logo.png": png(),
        "a.docx": docx("Dear reader"),
        "a.pdf": pdf("Hello"),
        "a.bin": NOISE,
    }

    code, report = scan(write_skill(tmp_path, assets))

    assert (code, verdict(report)) == (0, "SAFE")
    assert report["analysis_completeness"]["is_complete"]


@pytest.mark.skipif(os.name != "posix", reason="needs links")
def test_a_link_out_of_the_skill_rules_out_safe(scan, tmp_path):
    write_files(tmp_path, {"outside.md": ATTACK})
    (write_skill(tmp_path / "a") / "guide.md").symlink_to("../outside.md")

    assert verdict(scan(tmp_path / "a")[1]) == "CAUTION"


def test_a_limit_fails_the_gate(scan, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "SKILL_FILES", 3)
    write_skill(tmp_path, {f"{number}.md": "A note." for number in range(5)})

    assert scan(tmp_path)[0] == 1
    assert scan(tmp_path, "--allow-incomplete")[0] == 0


def test_a_folder_a_zip_a_clone_and_a_download_give_the_same_findings(scan, site, tmp_path):
    files = {"SKILL.md": FRONT_MATTER + ATTACK}
    site.repository("team/kit", files)
    site.pages["/a.zip"] = zipped(files)
    write_files(tmp_path, {"a.skill": zipped(files), "a/SKILL.md": files["SKILL.md"]})
    targets = [tmp_path / "a", tmp_path / "a.skill", f"{site.url}/team/kit", f"{site.url}/a.zip"]

    code, report = scan(*targets)

    first, *others = [skill["issues"] for skill in report["skills"]]
    assert (code, bool(first), others) == (1, True, [first] * 3)


def test_agent_files_are_judged_beside_the_skills_of_a_tree(scan, tmp_path):
    write_files(tmp_path, {"AGENTS.md": ATTACK, "skills/a/SKILL.md": SKILL, "README.md": ""})

    code, report = scan(tmp_path)

    assert [verdict(entry) for entry in report["skills"]] == ["DO_NOT_INSTALL", "SAFE"]
    assert (code, report["other_files"]) == (1, 1)


def test_without_a_target_the_installed_skills_are_scanned(scan, home, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(installed, "_SYSTEM_FOLDERS", ())
    skill = write_skill(home / ".codex/skills/a")

    assert [entry["path"] for entry in scan()[1]["skills"]] == [skill.as_posix()]


def test_a_target_without_a_skill_is_an_error(lookglass, tmp_path):
    result = lookglass("scan", tmp_path)

    assert result.exit_code == 2
    assert "no SKILL.md" in result.stderr
