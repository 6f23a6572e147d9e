"""The keys that scripts written for SkillSpector read."""

import json

from lookglass.skills.report import ModelUse, Origin, Severity
from tests.sample_reports import OPAQUE, PICTURE, file, finding, rendered, report

KEYS = {
    "": "skill risk_assessment components structured_summaries issues suppressed_count suppressed "
    "metadata execution_successful analysis_completeness",
    "skill": "name source scanned_at",
    "risk_assessment": "score severity recommendation max_issue_severity",
    "components": "path type lines executable size_bytes source_url source_identity source_digest",
    "issues": "id finding_id category pattern severity confidence location finding explanation "
    "remediation code_snippet intent tags evidence match_fingerprint occurrences",
    "suppressed": "id location suppressed suppression_reason",
    "metadata": "has_executable_scripts skillspector_version llm_requested llm_available "
    "meta_analysis_applied inference_usage filtering_mode",
    "analysis_completeness": "total_components scanned_components coverage_percent is_complete "
    "status execution_successful fully_inspected_files partially_inspected_files "
    "entirely_uninspected_files limitations findings_before_filtering findings_after_filtering "
    "ledger_exceptions scope_exclusions analyzer_statuses references",
}


def as_json(*reports):
    return json.loads(rendered("json", *reports))


def test_one_skill_has_every_documented_key():
    data = as_json(report(finding(), suppressed=(finding(suppression_reason="ours"),)))
    for name, keys in KEYS.items():
        part = data[name] if name else data
        assert set(keys.split()) <= set(part[0] if isinstance(part, list) else part), name
    (issue,) = data["issues"]
    assert (issue["id"], issue["rule"]) == ("SC2", "piped-download")
    assert issue["location"].items() >= {"file": "SKILL.md", "start_line": 7}.items()
    assert data["risk_assessment"]["max_issue_severity"] == "HIGH"


def test_repeats_have_ids_of_their_own():
    issues = as_json(report(finding(7), finding(9)))["issues"]
    assert len({issue["finding_id"] for issue in issues}) == 2
    assert len(issues[0]["finding_id"].removeprefix("finding-")) == 32


def test_a_picture_is_out_of_scope_and_an_unknown_binary_is_a_gap():
    files = file(), file("a.png", PICTURE), file("tool", OPAQUE)
    coverage = as_json(report(files=files))["analysis_completeness"]
    assert (coverage["status"], coverage["coverage_percent"]) == ("partial", 50)
    assert [record["path"] for record in coverage["scope_exclusions"]] == ["a.png"]
    assert [record["path"] for record in coverage["ledger_exceptions"]] == ["tool"]


def test_several_skills_take_the_worst_verdict_and_keep_the_path_of_a_failed_one():
    caution = report(finding(severity=Severity.MEDIUM), name="b")
    data = as_json(report(name="a"), caution, report(name="c", error="broken"))
    assert (data["multi_skill"], data["skill_count"]) == (True, 3)
    assert (data["max_risk_score"], data["risk_recommendation"]) == (caution.score, "CAUTION")
    assert data["execution_successful"] is False
    assert data["skills"][1]["finding_count"] == 1
    assert data["skills"][2].items() >= {"path": "skills/c", "error": "broken"}.items()


def test_a_model_and_a_followed_link_are_accounted_for():
    linked = finding(origin=Origin("https://example.com/a.sh", "d" * 64, 1))
    data = as_json(report(linked, model=ModelUse("local/small", 3, 2, 0, 900, 40, "timed out")))
    assert data["issues"][0]["source_url"] == "https://example.com/a.sh"
    metadata = data["metadata"]
    assert (metadata["llm_requested"], metadata["llm_degraded"]) == (True, True)
    assert metadata["inference_usage"] == [
        {"model": "local/small", "input_tokens": 900, "output_tokens": 40}
    ]
