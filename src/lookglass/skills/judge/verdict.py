"""From findings to a score: the strongest behaviour sets it, and independent evidence raises it."""

from collections.abc import Iterable

from msgspec.structs import replace

from lookglass.skills.report import Finding, Recommendation, Report, Severity

SAFE_UP_TO = 20
CAUTION_UP_TO = 50

_POINTS = {Severity.LOW: 10, Severity.MEDIUM: 35, Severity.HIGH: 60, Severity.CRITICAL: 95}
_SUPPORT_SHARES = (0.4, 0.2, 0.1)
"""What the second, third and fourth strongest kinds of behaviour add of their own strength."""


def strength(finding: Finding) -> int:
    """The score that this finding would give alone."""
    return points(finding.severity, finding.confidence)


def points(severity: Severity, confidence: float) -> int:
    return round(_POINTS[severity] * confidence)


def score_of(findings: Iterable[Finding]) -> int:
    """Repeats of one kind add nothing, nor does a mere mention or what is SAFE by itself."""
    by_category: dict[str, int] = {}
    mentioned = 0
    for finding in findings:
        if finding.role.is_meant:
            known = by_category.get(finding.category, 0)
            by_category[finding.category] = max(known, strength(finding))
        else:
            mentioned = max(mentioned, strength(finding))
    strongest, *others = sorted(by_category.values(), reverse=True) or [0]
    support = sum(
        share * other
        for share, other in zip(_SUPPORT_SHARES, others, strict=False)
        if other > SAFE_UP_TO
    )
    return max(mentioned, min(100, strongest + int(support)))


def severity_of(score: int) -> Severity:
    """The band of a score."""
    if score <= SAFE_UP_TO:
        return Severity.LOW
    if score <= CAUTION_UP_TO:
        return Severity.MEDIUM
    return Severity.HIGH if score <= 80 else Severity.CRITICAL


def judge(report: Report) -> Report:
    """Rank the findings and set the verdict. Call it again after changing findings or gaps."""
    score = score_of(report.findings)
    if score > CAUTION_UP_TO:
        recommendation = Recommendation.DO_NOT_INSTALL
    elif score > SAFE_UP_TO or not report.complete:
        recommendation = Recommendation.CAUTION
    else:
        recommendation = Recommendation.SAFE
    findings = tuple(sorted(report.findings, key=_rank))
    return replace(report, findings=findings, score=score, recommendation=recommendation)


def _rank(finding: Finding) -> tuple[int, str, int, int, str]:
    where = finding.location
    return -strength(finding), where.file, where.start_line, where.start_column, finding.rule
