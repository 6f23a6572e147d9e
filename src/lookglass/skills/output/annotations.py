"""GitHub Actions workflow commands, which show each finding beside its line in a pull request."""

from collections.abc import Iterable, Iterator

from lookglass.render.inert import abridged
from lookglass.skills.output import overview
from lookglass.skills.output.places import in_repository, main_file, true_place
from lookglass.skills.output.presentation import Presentation
from lookglass.skills.report import Finding, Location, Report, Severity

_LEVELS = {
    Severity.CRITICAL: "error",
    Severity.HIGH: "error",
    Severity.MEDIUM: "warning",
    Severity.LOW: "notice",
}
_MESSAGE_ESCAPES = str.maketrans({"%": "%25", "\n": "%0A"})
_PROPERTY_ESCAPES = _MESSAGE_ESCAPES | str.maketrans({":": "%3A", ",": "%2C"})


def render(reports: Iterable[Report], presentation: Presentation) -> Iterator[str]:
    for report in reports:
        summary = " · ".join(overview.totals(report, presentation))
        title = f"{overview.verdict(report)}: {overview.label(report)}"
        if objections := presentation.gate.objections(report):
            top = in_repository(report, Location(main_file(report)))
            yield _command(
                "error", top, title, f"{report.error or '; '.join(objections)}\n{summary}"
            )
        else:
            yield abridged(f"{title} · {summary}").replace("\n", " ") + "\n"
        shown, _ = overview.split_weak(report, presentation)
        yield from (_annotation(finding, report) for finding in shown)


def _annotation(finding: Finding, report: Report) -> str:
    lines = [finding.message + true_place(report, finding.location, finding.origin)]
    if finding.decoded:
        lines.append(f"Decoded: {finding.decoded}")
    lines.append(f"Fix: {finding.remedy}")
    where = in_repository(report, finding.location, finding.origin)
    title = f"{finding.title} [{finding.rule}]"
    return _command(_LEVELS[finding.severity], where, title, "\n".join(lines))


def _command(level: str, where: Location, title: str, message: str) -> str:
    properties = {"file": where.file, "line": where.start_line, "endLine": where.end_line}
    if where.start_line == where.end_line and where.end_column > where.start_column:
        properties |= {"col": where.start_column, "endColumn": where.end_column - 1}
    listed = ",".join(
        f"{key}={abridged(str(value)).translate(_PROPERTY_ESCAPES)}"
        for key, value in (properties | {"title": title}).items()
    )
    return f"::{level} {listed}::{abridged(message).translate(_MESSAGE_ESCAPES)}\n"
