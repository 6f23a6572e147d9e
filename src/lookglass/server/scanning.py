"""Scans a client's target, and answers in the shape of SkillSpector's `scan_skill`."""

import json
from collections.abc import Sequence

from msgspec.structs import replace

from lookglass.base.cancel import Cancellation
from lookglass.base.errors import LookglassError
from lookglass.base.version import VERSION
from lookglass.server.results import Json, as_json, fitted, halvings, size_of, with_inert_texts
from lookglass.server.settings import ScanAccess
from lookglass.skills.batches.batch import BatchSettings, open_batch
from lookglass.skills.judge.gate import Gate
from lookglass.skills.judge.verdict import severity_of, strength
from lookglass.skills.output.completeness import completeness, completeness_of_batch
from lookglass.skills.output.formats import render
from lookglass.skills.output.json_report import batch_json, issue_json, report_json
from lookglass.skills.output.overview import ranked, worst_recommendation
from lookglass.skills.output.presentation import Presentation
from lookglass.skills.report import Report
from lookglass.skills.targets.remote_targets import without_credentials

_FRAME_CHARS = 100
"""Room for the keys that join the report to the rest of the result."""


def scan(
    access: ScanAccess,
    target: str,
    use_llm: bool,
    output_format: str,
    room: int,
    cancel: Cancellation,
) -> Json:
    """The verdict is that of the worst skill, and is taken before anything is cut to fit."""
    if not target.strip() or "\0" in target:
        raise LookglassError("that is no target", "pass a path, a URL or owner/repo")
    place, untrusted = access.locate(target)
    models = access.models if use_llm else None
    settings = BatchSettings(options=access.options, untrusted=untrusted, models=models)
    with open_batch([place], settings, cancel) as batch:
        for item in batch.items:
            access.confine(item)
        reports = ranked(batch.reports())
    presentation = Presentation(
        several=batch.several, gate=access.gate, other_files=batch.other_files
    )
    llm_used = any(r.model and r.model.answered + r.model.reused for r in reports)
    summary = {
        "target": without_credentials(target),
        **_verdict(reports, access.gate),
        "llm_requested": use_llm,
        "llm_available": access.models is not None,
        "llm_used": llm_used,
        "scan_mode": "static+llm" if llm_used else "static-only",
        "version": VERSION,
        "skills": [_skill(report, access.gate) for report in reports],
        "findings": _findings(reports),
        "analysis_completeness": (
            completeness_of_batch(reports) if batch.several else completeness(reports[0])
        ),
    }
    result = fitted(summary, room // 2)
    left = room - size_of(result) - _FRAME_CHARS
    text, whole = _report(output_format, reports, presentation, left)
    return result | {"report": text, "report_complete": whole}


def _verdict(reports: Sequence[Report], gate: Gate) -> Json:
    score = max(report.score for report in reports)
    return {
        "risk_score": score,
        "severity": severity_of(score),
        "recommendation": worst_recommendation(reports),
        "safe_to_install": all(r.complete and not gate.objections(r) for r in reports),
        "execution_successful": all(report.error is None for report in reports),
    }


def _skill(report: Report, gate: Gate) -> Json:
    return {"name": report.name, "path": report.path, **_verdict([report], gate)}


def _findings(reports: Sequence[Report]) -> list[Json]:
    found = [(finding, report) for report in reports for finding in report.findings]
    found.sort(key=lambda pair: -strength(pair[0]))
    return [issue_json(finding, report) | {"skill": report.path} for finding, report in found]


def _report(
    name: str, reports: Sequence[Report], presentation: Presentation, room: int
) -> tuple[str, bool]:
    """The text, and whether it is whole. JSON and SARIF stay valid when they are not."""
    if name == "json":
        return _json_report(reports, presentation, room)
    if name == "sarif":
        return _sarif_report(reports, presentation, room)
    text = "".join(render(name, reports, presentation))
    start = text[:room]
    while size_of(start) > room:
        start = start[: len(start) * 9 // 10]
    return (text, True) if start == text else (start[: start.rfind("\n") + 1], False)


def _json_report(
    reports: Sequence[Report], presentation: Presentation, room: int
) -> tuple[str, bool]:
    if presentation.several:
        whole = batch_json(reports, presentation)
    else:
        whole = report_json(reports[0], presentation)
    for allowed in (room * 4 // 5, room // 2):  # As a string, its quotes need escapes.
        document = fitted(whole, allowed)
        text = as_json(document)
        if size_of(text) <= room:
            return text, not document["omitted"]
    return "", False


def _sarif_report(
    reports: Sequence[Report], presentation: Presentation, room: int
) -> tuple[str, bool]:
    """Its lists refer to each other, so it is made from fewer findings instead of being cut."""
    most = max(len(reports), *(len(report.findings) for report in reports))
    for count in halvings(most):
        fewer = [replace(report, findings=report.findings[:count]) for report in reports[:count]]
        document = json.loads("".join(render("sarif", fewer, presentation)))
        text = as_json(with_inert_texts(document))
        if size_of(text) <= room:
            return text, count == most
    return "", False
