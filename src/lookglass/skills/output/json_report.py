"""JSON in SkillSpector's shape, with further keys for what only Lookglass knows."""

from collections.abc import Iterable, Iterator, Sequence
from hashlib import sha256
from typing import Any

from msgspec import to_builtins

from lookglass.base.version import VERSION
from lookglass.skills.judge.verdict import severity_of
from lookglass.skills.output import json_text
from lookglass.skills.output.completeness import completeness, completeness_of_batch
from lookglass.skills.output.overview import worst_recommendation
from lookglass.skills.output.presentation import Presentation
from lookglass.skills.report import FileRecord, Finding, Location, Origin, Report, Role

Json = dict[str, Any]

_SURFACES = {
    Role.INSTRUCTION: "instructions",
    Role.COMMAND: "instructions",
    Role.HIDDEN: "instructions",
    Role.PROHIBITION: "instructions",
    Role.AUTOMATIC: "config",
    Role.DATA: "config",
    Role.CODE: "code",
    Role.COMMENT: "comments",
    Role.EXAMPLE: "docs",
    Role.TEST: "tests",
}


def render(reports: Iterable[Report], presentation: Presentation) -> Iterator[str]:
    everything = list(reports)
    if presentation.several:
        yield json_text.indented(batch_json(everything, presentation))
    else:
        yield json_text.indented(report_json(everything[0], presentation))


def report_json(report: Report, presentation: Presentation) -> Json:
    """The shape for one skill."""
    strongest = max((f.severity for f in report.findings), key=lambda s: s.rank, default="NONE")
    objections = presentation.gate.objections(report)
    return {
        "skill": {
            "name": report.name,
            "source": report.source,
            "scanned_at": presentation.scanned_at,
            "description": report.description,
            "digest": report.digest,
            "is_skill": report.is_skill,
        },
        "risk_assessment": {
            "score": report.score,
            "severity": severity_of(report.score),
            "recommendation": report.recommendation,
            "max_issue_severity": strongest,
        },
        "gate": {"passed": not objections, "reasons": objections},
        "issues": [issue_json(finding, report) for finding in report.findings],
        "suppressed_count": len(report.suppressed),
        "suppressed": [issue_json(finding, report) for finding in report.suppressed],
        "capabilities": to_builtins(report.capabilities),
        "components": [_component(file) for file in report.files],
        "structured_summaries": [],
        "metadata": _metadata(report),
        "execution_successful": report.error is None,
        "analysis_completeness": completeness(report),
        **({"error": report.error} if report.error else {}),
    }


def entry_json(report: Report, presentation: Presentation) -> Json:
    """The shape for one skill among several."""
    return {
        "name": report.name,
        "path": report.path,
        "risk_score": report.score,
        "risk_severity": severity_of(report.score),
        "finding_count": len(report.findings),
        **_transitive_totals([report]),
        **report_json(report, presentation),
    }


def batch_json(reports: Sequence[Report], presentation: Presentation) -> Json:
    """The shape for several skills."""
    return {
        "multi_skill": True,
        "skill_count": len(reports),
        "max_risk_score": max((report.score for report in reports), default=0),
        "risk_recommendation": worst_recommendation(reports),
        "execution_successful": all(report.error is None for report in reports),
        "analysis_completeness": completeness_of_batch(reports),
        "skills_scanned": len(reports),
        "skills_omitted": 0,
        "other_files": presentation.other_files,
        "public_finding_records": sum(len(report.findings) for report in reports),
        **_transitive_totals(reports),
        "skills": [entry_json(report, presentation) for report in reports],
    }


def issue_json(finding: Finding, report: Report) -> Json:
    place = _place(finding.location)
    issue = {
        "id": finding.id,
        "rule": finding.rule,
        "finding_id": finding_id(finding, report),
        "category": finding.category,
        "pattern": finding.title,
        "severity": finding.severity,
        "confidence": finding.confidence,
        "message": finding.message,
        "location": place,
        "finding": finding.matched,
        "code_snippet": str(finding.excerpt),
        "explanation": finding.explanation,
        "remediation": finding.remedy,
        "intent": None,
        "surface": _SURFACES[finding.role],
        "tags": [finding.category],
        "evidence": evidence_json(finding),
        "match_fingerprint": finding.fingerprint,
        "occurrences": [place],
    }
    if finding.origin:
        issue |= {"transitive_depth": finding.origin.depth, **_source(finding.origin)}
    if finding.suppression_reason is not None:
        issue |= {"suppressed": True, "suppression_reason": finding.suppression_reason}
    return issue


def finding_id(finding: Finding, report: Report) -> str:
    """Derived from the finding and its place, so that it is the same on every run."""
    identity = (report.name, finding.fingerprint, finding.message, _place(finding.location))
    return "finding-" + sha256(ascii(identity).encode()).hexdigest()[:32]


def evidence_json(finding: Finding) -> Json:
    evidence = {
        "role": finding.role,
        "disguise": finding.disguise,
        "decoded": finding.decoded,
        "flow": [
            {**_place(step.location), "note": step.note, "code_snippet": str(step.excerpt)}
            for step in finding.flow
        ],
        "from_model": finding.from_model,
        "second_opinion": finding.second_opinion,
    }
    return {key: value for key, value in evidence.items() if value}


def _place(location: Location) -> Json:
    return {field: getattr(location, field) for field in Location.__struct_fields__}


def _source(origin: Origin | None) -> Json:
    url, digest = (origin.url, origin.digest) if origin else (None, None)
    return {"source_url": url, "source_identity": url, "source_digest": digest}


def _component(file: FileRecord) -> Json:
    return {
        "path": file.path,
        "type": file.format,
        "lines": file.lines,
        "executable": file.executable,
        "size_bytes": file.size,
        "digest": file.digest,
        "coverage": file.coverage,
        "depth": file.depth,
        **_source(None),
    }


def _transitive_totals(reports: Sequence[Report]) -> Json:
    followed = [report.followed for report in reports if report.followed]
    return {
        "transitive_finding_count": sum(bool(f.origin) for r in reports for f in r.findings),
        "transitive_sources": sorted({origin.url for each in followed for origin in each.sources}),
    }


def _metadata(report: Report) -> Json:
    metadata: Json = {
        "has_executable_scripts": any(file.executable for file in report.files),
        "lookglass_version": VERSION,
        "skillspector_version": VERSION,
        "llm_requested": report.model is not None,
    }
    if report.followed:
        reasons = [gap.message for gap in report.gaps if gap.code == "transitive_limit"]
        metadata |= {
            "transitive_targets_scanned": len(report.followed.sources),
            "transitive_bytes_scanned": report.followed.size,
            "transitive_truncated": bool(reasons),
            "transitive_truncation_reasons": reasons,
        }
    use = report.model
    answered = bool(use and use.answered + use.reused)
    metadata |= {"llm_available": answered, "meta_analysis_applied": answered}
    if use is None:
        return metadata | {"inference_usage": [], "filtering_mode": "heuristic"}
    tokens = {"input_tokens": use.input_tokens, "output_tokens": use.output_tokens}
    return metadata | {
        "inference_usage": [{"model": use.model, **tokens}],
        "llm_calls_attempted": use.calls,
        "llm_calls_succeeded": use.answered,
        "llm_answers_reused": use.reused,
        "llm_degraded": use.error is not None,
        "llm_error": use.error,
    }
