import json

import pytest

from lookglass.skills.batches import transitive
from tests.skill_files import write_skill
from tests.skills.targets.hosting import host_site
from tests.skills.targets.makers import ATTACK, marked_encrypted, zipped

site = pytest.fixture(host_site)


@pytest.fixture
def scan(lookglass, site, tmp_path):
    """Scan a skill that links to these paths of the site."""

    def run(paths, *flags):
        links = "".join(f"See [the guide]({site.public_url}/{path}).\n" for path in paths)
        allow = ["--transitive", "--transitive-allow-prefix", site.public_url]
        result = lookglass("scan", write_skill(tmp_path / "a", links), "-f", "json", *allow, *flags)
        return result.exit_code, json.loads(result.stdout)

    return run


def origins(report):
    issues = (issue for issue in report["issues"] if "source_url" in issue)
    return {(i["source_url"], i["transitive_depth"], i["location"]["file"]) for i in issues}


def reasons(report):
    return {gap["reason_code"] for gap in report["analysis_completeness"]["ledger_exceptions"]}


def test_nothing_is_fetched_unless_asked(lookglass, site, tmp_path):
    lookglass("scan", write_skill(tmp_path / "a", f"See {site.public_url}/guide.md.\n"))

    assert not site.requests


def test_a_finding_in_a_linked_file_or_repository_blocks_and_names_its_origin(scan, site):
    site.pages["/guide.md"] = ATTACK.encode()
    site.repository("team/kit", {"docs/start.md": ATTACK})

    code, report = scan(["guide.md", "team/kit", "guide.md#again"])

    assert (code, report["risk_assessment"]["recommendation"]) == (1, "DO_NOT_INSTALL")
    assert origins(report) == {
        (f"{site.public_url}/guide.md", 1, "guide.md"),
        (f"{site.public_url}/team/kit", 1, "docs/start.md"),
    }
    assert report["metadata"]["transitive_targets_scanned"] == 2
    assert report["metadata"]["transitive_bytes_scanned"] == 2 * len(ATTACK)


def test_depth_is_bounded_and_a_circle_ends(scan, site):
    site.pages["/one.md"] = f"Next is {site.public_url}/two.md.".encode()
    site.pages["/two.md"] = f"{ATTACK}\nBack to {site.public_url}/one.md".encode()

    assert not origins(scan(["one.md"])[1])
    deeper = scan(["one.md"], "--transitive-depth", 9)[1]
    assert origins(deeper) == {(f"{site.public_url}/two.md", 2, "two.md")}
    assert len(site.requests) == 3


def test_a_denied_prefix_is_not_fetched(scan, site):
    code, report = scan(["docs/guide.md"], "--transitive-deny-prefix", f"{site.public_url}/docs")

    assert (code, site.requests, reasons(report)) == (0, [], set())


@pytest.mark.parametrize(
    ("limit", "value", "fetched"),
    [("MAX_SOURCES", 2, 2), ("MAX_BYTES", 15, 2), ("MAX_BYTES", 5, 1)],
)
def test_a_limit_is_disclosed_and_fails_the_gate(scan, site, monkeypatch, limit, value, fetched):
    monkeypatch.setattr(transitive, limit, value)
    site.pages = {f"/{number}.md": b"Be brief.\n" for number in range(4)}

    code, report = scan([path.lstrip("/") for path in site.pages])

    assert (code, report["metadata"]["transitive_truncated"]) == (1, True)
    assert len(site.requests) == fetched


def test_a_stalled_source_meets_the_timeout(scan, site):
    site.stall("/guide.md")
    scan([])  # The deadline is not for compiling the rules.

    code, report = scan(["guide.md"], "--timeout", 0.5)

    assert code == 1
    assert "time" in report["metadata"]["transitive_truncation_reasons"][0]


def test_what_could_not_be_read_rules_out_safe(scan, site):
    site.pages["/kit.zip"] = marked_encrypted(zipped({"run.sh": "echo"}))

    _, report = scan(["missing.md", "kit.zip"])

    assert reasons(report) == {"reference_unresolved", "archive_encrypted"}
    assert report["risk_assessment"]["recommendation"] != "SAFE"


def test_a_link_may_not_lead_to_this_machine_even_if_its_prefix_is_allowed(
    lookglass, site, tmp_path
):
    skill = write_skill(tmp_path / "a", f"See {site.url}/guide.md\n")

    result = lookglass(
        "scan", skill, "--transitive", "--transitive-allow-prefix", site.url, "-fjson"
    )

    assert "private or link-local" in result.stdout
    assert not site.requests


def test_a_batch_fetches_a_shared_source_once(lookglass, site, tmp_path):
    site.pages["/guide.md"] = ATTACK.encode()
    for name in "ab":
        write_skill(tmp_path / "tree" / name, f"See {site.public_url}/guide.md\n")
    flags = ["--transitive", "--transitive-allow-prefix", site.public_url, "-f", "json"]

    report = json.loads(lookglass("scan", tmp_path / "tree", *flags).stdout)

    assert all(skill["transitive_finding_count"] for skill in report["skills"])
    assert report["transitive_sources"] == [f"{site.public_url}/guide.md"]
    assert len(site.requests) == 1


@pytest.mark.parametrize(
    "flags", [["--transitive-depth", 2], ["--transitive", "--transitive-deny-prefix", "ftp://a"]]
)
def test_a_flag_that_could_do_nothing_is_an_error(lookglass, tmp_path, flags):
    assert lookglass("scan", write_skill(tmp_path), *flags).exit_code == 2
