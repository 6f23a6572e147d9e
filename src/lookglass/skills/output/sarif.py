"""SARIF 2.1.0. All skills share one run, because code scanning takes one run per category."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from hashlib import sha256
from urllib.parse import quote

from lookglass.base.version import VERSION
from lookglass.render.inert import one_line
from lookglass.skills.judge.verdict import SAFE_UP_TO, strength
from lookglass.skills.output import json_text, overview
from lookglass.skills.output.completeness import completeness, completeness_of_batch
from lookglass.skills.output.json_report import Json, evidence_json, finding_id
from lookglass.skills.output.places import in_repository, main_file, true_place
from lookglass.skills.output.presentation import Presentation
from lookglass.skills.report import Finding, Impact, Location, Report, Severity

SCHEMA = (
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
)

_LEVELS = {
    Severity.CRITICAL: "error",
    Severity.HIGH: "error",
    Severity.MEDIUM: "warning",
    Severity.LOW: "note",
}
# GitHub names its bands by CVSS score.
_SECURITY_SEVERITIES = dict(zip(Severity, ("3.0", "5.5", "8.0", "9.5"), strict=True))
# In a message, brackets make a link and braces a placeholder.
_MESSAGE_ESCAPES = str.maketrans({"\\": "\\\\", "[": "\\[", "]": "\\]", "{": "{{", "}": "}}"})


def render(reports: Iterable[Report], presentation: Presentation) -> Iterator[str]:
    everything = list(reports)
    strongest: dict[str, Finding] = {}
    results = []
    for report in everything:
        findings = report.findings + (report.suppressed if presentation.show_suppressed else ())
        results += _results(findings, report)
        for finding in findings:
            if finding.severity.rank >= strongest.get(finding.rule, finding).severity.rank:
                strongest[finding.rule] = finding
    rules = [_rule(strongest[name]) for name in sorted(strongest)]
    run = {
        "tool": {"driver": {"name": "lookglass", "semanticVersion": VERSION, "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "results": results,
        "invocations": [_invocation(everything, presentation)],
        "properties": {"skills": [_verdict(report) for report in everything]},
    }
    yield json_text.indented({"$schema": SCHEMA, "version": "2.1.0", "runs": [run]})


def _rule(finding: Finding) -> Json:
    return {
        "id": finding.rule,
        "shortDescription": _message(finding.title),
        "fullDescription": _message(finding.explanation),
        "help": _message(finding.remedy),
        "defaultConfiguration": {"level": _LEVELS[finding.severity]},
        "properties": {
            "tags": ["security", finding.category],
            "security-severity": _SECURITY_SEVERITIES[finding.severity],
        },
    }


def _results(findings: Iterable[Finding], report: Report) -> list[Json]:
    """Repeats share a fingerprint, so each also gets its number, counted down the file."""
    seen: Counter[str] = Counter()
    results = []
    for finding in sorted(findings, key=_position):
        seen[finding.fingerprint] += 1
        digest = sha256(ascii((report.repository_path, finding.fingerprint)).encode()).hexdigest()
        fingerprint = f"{digest}:{seen[finding.fingerprint]}"
        results.append(
            _result(finding, report) | {"partialFingerprints": {"lookglass/v1": fingerprint}}
        )
    return results


def _position(finding: Finding) -> tuple[str, int, int]:
    return finding.location.file, finding.location.start_line, finding.location.start_column


def _result(finding: Finding, report: Report) -> Json:
    text = finding.message + true_place(report, finding.location, finding.origin)
    if finding.decoded:
        text += f". Decoded: {finding.decoded}"
    result: Json = {
        "ruleId": finding.rule,
        "level": _LEVELS[finding.severity] if strength(finding) > SAFE_UP_TO else "note",
        "message": _message(text),
        "locations": [_location(in_repository(report, finding.location, finding.origin))],
        "properties": {
            "id": finding.id,
            "findingId": finding_id(finding, report),
            "skill": report.name,
            "severity": finding.severity,
            "category": finding.category,
            "pattern": finding.title,
            "confidence": finding.confidence,
            "finding": finding.matched,
            "explanation": finding.explanation,
            "remediation": finding.remedy,
            "code_snippet": str(finding.excerpt),
            "tags": [finding.category],
            "evidence": evidence_json(finding),
        },
    }
    if finding.flow:
        steps = [
            _location(in_repository(report, step.location, finding.origin))
            | {"message": _message(step.note)}
            for step in finding.flow
        ]
        result["codeFlows"] = [{"threadFlows": [{"locations": [{"location": s} for s in steps]}]}]
    if finding.suppression_reason is not None:
        result["suppressions"] = [{"kind": "external", "justification": finding.suppression_reason}]
    return result


def _location(where: Location) -> Json:
    region = {"startLine": where.start_line, "endLine": where.end_line}
    if (where.end_line, where.end_column) > (where.start_line, where.start_column):
        region |= {"startColumn": where.start_column, "endColumn": where.end_column}
    artifact = {"uri": quote(where.file, errors="surrogateescape"), "uriBaseId": "%SRCROOT%"}
    return {"physicalLocation": {"artifactLocation": artifact, "region": region}}


def _message(text: str) -> Json:
    return {"text": one_line(text).translate(_MESSAGE_ESCAPES)}


def _invocation(reports: list[Report], presentation: Presentation) -> Json:
    coverage = completeness_of_batch(reports) if presentation.several else completeness(reports[0])
    return {
        "executionSuccessful": all(report.error is None for report in reports),
        "toolExecutionNotifications": [note for r in reports for note in _notifications(r)],
        "properties": {
            "analysisCompleteness": {
                re.sub("_(.)", lambda letter: letter[1].upper(), key): value
                for key, value in coverage.items()
            },
            "model": overview.model_use(reports),
        },
    }


def _notifications(report: Report) -> Iterator[Json]:
    main = main_file(report)
    problems = [("error", report.error, Location(main))] if report.error else []
    of_scripts = {script.gap for script in report.absent_scripts}
    for gap, files in overview.gaps(report):
        if gap.impact is not Impact.NONE and gap not in of_scripts:
            problems += [("warning", gap.message, Location(file)) for file in files or [main]]
    for script in report.absent_scripts:
        level = "note" if script.gap.impact is Impact.NONE else "warning"
        problems.append((level, f"{script.path}: {script.gap.message}", script.location))
    for level, text, location in problems:
        where = in_repository(report, location)
        yield {"level": level, "message": _message(text), "locations": [_location(where)]}


def _verdict(report: Report) -> Json:
    return {
        "name": report.name,
        "path": report.repository_path,
        "score": report.score,
        "recommendation": report.recommendation,
    }
