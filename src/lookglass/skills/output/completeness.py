"""The coverage record, as the `analysis_completeness` object of JSON reports."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from lookglass.skills.report import AbsentScript, Coverage, Gap, Impact, Report


def completeness(report: Report) -> dict[str, Any]:
    files = Counter(file.coverage for file in report.relevant_files)
    of_scripts = {script.gap for script in report.absent_scripts}
    gaps = [
        *((gap, None, Coverage.PARTIAL) for gap in report.gaps if gap not in of_scripts),
        *((file.gap, file.path, file.coverage) for file in report.files if file.gap),
        *((script.gap, script.path, Coverage.UNREAD) for script in report.absent_scripts),
    ]
    records = [_ledger_record(*gap) for gap in gaps]
    limitations = [gap.message for gap in report.all_gaps if gap.impact is not Impact.NONE]
    if report.error:
        limitations.append(report.error)
    return {
        **_counts(files, report.coverage_percent, [report]),
        "limitations": list(dict.fromkeys(limitations)),
        "findings_before_filtering": len(report.findings) + len(report.suppressed),
        "findings_after_filtering": len(report.findings),
        "ledger_exceptions": [record for record in records if record["impact"] != Impact.NONE],
        "scope_exclusions": [record for record in records if record["impact"] == Impact.NONE],
        "analyzer_statuses": [],
        "references": [_reference(script) for script in report.absent_scripts],
    }


def completeness_of_batch(reports: Sequence[Report]) -> dict[str, Any]:
    """The same keys, counting skills instead of files."""
    skills = Counter(
        Coverage.READ if report.complete else Coverage.UNREAD if report.error else Coverage.PARTIAL
        for report in reports
    )
    percent = 1000 * skills[Coverage.READ] // max(1, len(reports)) / 10
    return {
        "scope": "recursive_skills",
        **_counts(skills, percent, reports),
        "limitations": [
            f"{report.path}: {report.error or 'not read in full'}"
            for report in reports
            if not report.complete
        ],
    }


def _counts(parts: Counter[Coverage], percent: float, reports: Sequence[Report]) -> dict[str, Any]:
    complete = all(report.complete for report in reports)
    failed = any(report.error for report in reports)
    return {
        "total_components": parts.total(),
        "scanned_components": parts[Coverage.READ],
        "coverage_percent": percent,
        "is_complete": complete,
        "status": "failed" if failed else "complete" if complete else "partial",
        "execution_successful": not failed,
        "fully_inspected_files": parts[Coverage.READ],
        "partially_inspected_files": parts[Coverage.PARTIAL],
        "entirely_uninspected_files": parts[Coverage.UNREAD],
    }


def _reference(script: AbsentScript) -> dict[str, Any]:
    return {
        "source_path": script.location.file,
        "line": script.location.start_line,
        "column": script.location.start_column,
        "evidence": script.path,
        "target_path": script.path,
        "status": script.gap.code.removeprefix("script_"),
        "disposition": "out_of_scope" if script.gap.impact is Impact.NONE else "partial",
    }


def _ledger_record(gap: Gap, path: str | None, coverage: Coverage) -> dict[str, Any]:
    outcome = "skipped" if coverage is Coverage.UNREAD else "partial"
    return {
        "outcome": "out_of_scope" if gap.impact is Impact.NONE else outcome,
        "phase": "static",
        "reason_code": gap.code,
        "message": gap.message,
        "path": path,
        "start_line": None,
        "end_line": None,
        "fatal": gap.impact is Impact.FAILS_GATE,
        "analyzers": [],
        "impact": gap.impact,
    }
