"""Decides whether a report passes, and so the exit code."""

from enum import IntEnum
from typing import Annotated, Literal

from msgspec import Meta, Struct

from lookglass.base.wording import counted
from lookglass.skills.judge.verdict import CAUTION_UP_TO
from lookglass.skills.report import Finding, Recommendation, Report, Severity


class Outcome(IntEnum):
    """Each value is an exit code. A batch ends with its highest."""

    PASSED = 0
    FAILED = 1
    ERROR = 2


class Gate(Struct, frozen=True, kw_only=True):
    """The `[gate]` settings. DO_NOT_INSTALL fails whatever they say."""

    fail_on: Literal["low", "medium", "high", "critical"] | None = None
    fail_on_findings: bool = False
    fail_on_incomplete: bool = False
    allow_incomplete: bool = False
    min_coverage: Annotated[float, Meta(ge=0, le=100)] = 0

    def outcome(self, report: Report) -> Outcome:
        if report.error:
            return Outcome.ERROR
        return Outcome.FAILED if self.objections(report) else Outcome.PASSED

    def objects_to(self, finding: Finding) -> bool:
        """Whether this finding fails the gate whatever the score."""
        if self.fail_on_findings:
            return True
        return bool(self.fail_on and finding.severity.rank >= Severity(self.fail_on.upper()).rank)

    def objections(self, report: Report) -> list[str]:
        """Every reason why the report does not pass."""
        if report.error:
            return ["the scan failed"]
        reasons = []
        if report.recommendation is Recommendation.DO_NOT_INSTALL:
            reasons.append(f"the score is above {CAUTION_UP_TO}")
        if count := sum(map(self.objects_to, report.findings)):
            flag = "--fail-on-findings" if self.fail_on_findings else f"--fail-on {self.fail_on}"
            reasons.append(f"{counted(count, 'finding')} under {flag}")
        if self.fail_on_incomplete and not report.complete:
            reasons.append("the scan is incomplete under --fail-on-incomplete")
        elif report.cut_short and not self.allow_incomplete:
            reasons.append("a limit or deadline cut the scan short (see --allow-incomplete)")
        if report.coverage_percent < self.min_coverage:
            reasons.append(
                f"coverage is {report.coverage_percent:g}% "
                f"under --min-coverage {self.min_coverage:g}"
            )
        return reasons
