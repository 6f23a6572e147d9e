import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from lookglass.skills.judge.verdict import judge, score_of, severity_of, strength
from lookglass.skills.report import Excerpt, Finding, Gap, Impact, Location, Report, Severity
from lookglass.skills.rules.rule import Category

PLAIN = Finding(
    **dict.fromkeys(("rule", "id", "title", "message", "explanation", "remedy", "matched"), "x"),
    category="a",
    severity=Severity.LOW,
    confidence=1.0,
    location=Location("SKILL.md"),
    excerpt=Excerpt(),
    fingerprint="0",
)


def finding(severity, confidence, category="a"):
    return replace(PLAIN, severity=Severity(severity), confidence=confidence, category=category)


def verdict(*findings, gaps=()):
    return judge(Report(name="n", source="s", path="p", findings=findings, gaps=gaps))


findings = st.builds(
    finding, st.sampled_from(Severity), st.floats(0, 1), st.sampled_from(list(Category))
)


def test_one_decisive_finding_blocks():
    assert verdict(finding("HIGH", 0.9)).recommendation == "DO_NOT_INSTALL"


def test_independent_evidence_raises_the_score_and_repeats_do_not():
    download, secrecy = finding("HIGH", 0.65, "code"), finding("HIGH", 0.6, "secrecy")
    assert verdict(download, download, download).score == 39
    assert verdict(download, secrecy).score == 53


@given(st.lists(findings))
def test_no_pile_of_weak_findings_rules_out_safe(pile):
    weak = [each for each in pile if strength(each) <= 20]
    assert verdict(*weak).recommendation == "SAFE"


@given(st.lists(findings), findings)
def test_another_finding_never_lowers_the_score(pile, extra):
    assert score_of(pile) <= score_of([extra, *pile]) <= 100


@pytest.mark.parametrize(
    ("impact", "expected"),
    [(Impact.NONE, "SAFE"), (Impact.NOT_SAFE, "CAUTION"), (Impact.FAILS_GATE, "CAUTION")],
)
def test_unread_code_rules_out_safe_and_leaves_the_score(impact, expected):
    report = verdict(gaps=(Gap("binary_content", "not read", impact),))
    assert (report.recommendation, report.score) == (expected, 0)


@pytest.mark.parametrize(
    ("score", "band"), [(20, "LOW"), (21, "MEDIUM"), (50, "MEDIUM"), (51, "HIGH"), (81, "CRITICAL")]
)
def test_bands(score, band):
    assert severity_of(score) == band
