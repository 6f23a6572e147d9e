"""The report for a pull request or a job summary. Text from a skill appears only as code."""

from collections.abc import Iterable, Iterator, Sequence

from lookglass.base.wording import counted, first_few
from lookglass.render.inert import markdown_block, markdown_code, markdown_text
from lookglass.render.pen import Pen, finished
from lookglass.skills.output import overview
from lookglass.skills.output.diagnostic import diagnostic
from lookglass.skills.output.presentation import Presentation
from lookglass.skills.report import Finding, Report

_PEN = Pen(colour=False, width=110)
_LISTED = 20


def render(reports: Iterable[Report], presentation: Presentation) -> Iterator[str]:
    everything = list(reports)
    if presentation.several:
        blocks = _batch(everything, presentation)
    else:
        blocks = _skill(everything[0], presentation, "#")
    yield "\n\n".join(blocks) + "\n"


def _batch(reports: Sequence[Report], presentation: Presentation) -> Iterator[str]:
    order = overview.ranked(reports)
    counts = [f"{n:,} {verdict}" for verdict, n in overview.verdict_counts(reports)]
    yield f"# {', '.join(counts) or 'Nothing to scan'}"
    yield markdown_text(" · ".join(overview.batch_totals(reports, presentation)))
    yield "\n".join(["| Verdict | Risk | Skill | Why |", "|---|--:|---|---|", *map(_row, order)])
    for report in order:
        if overview.needs_attention(report, presentation):
            yield from _skill(report, presentation, "##")


def _row(report: Report) -> str:
    why = overview.main_reason(report)
    columns = (
        overview.verdict(report),
        "" if report.error else str(report.score),
        markdown_code(overview.label(report)),
        markdown_code(why) if report.error or not report.complete else markdown_text(why),
    )
    return f"| {' | '.join(columns)} |"


def _skill(report: Report, presentation: Presentation, level: str) -> Iterator[str]:
    yield f"{level} {overview.verdict(report)}: {markdown_code(report.name)}"
    risk = [] if report.error else [f"risk {report.score}/100"]
    totals = markdown_text(" · ".join(risk + overview.totals(report, presentation)))
    yield f"{markdown_code(report.path)} · {totals}"
    if objections := presentation.gate.objections(report):
        yield f"**Gate failed:** {markdown_text('; '.join(objections))}."
    if report.error:
        yield markdown_code(report.error)
    shown, weak = overview.split_weak(report, presentation)
    yield from _findings(shown, level + "#", presentation)
    if weak:
        yield f"<details><summary>{counted(len(weak), 'weak note')}</summary>"
        yield from _findings(weak, level + "#", presentation)
        yield "</details>"
    if presentation.show_suppressed and report.suppressed:
        yield f"{level}# Suppressed by the baseline"
        yield from _findings(report.suppressed, level + "##", presentation)
    if reach := list(overview.capabilities(report)):
        yield f"{level}# Capabilities"
        yield "\n".join(f"- {kind.title()}: {_codes(names, presentation)}" for kind, names in reach)
    for depth, files in overview.shallow_code(report):
        yield f"Code read without full data flow, for {depth}: {_codes(files, presentation)}"
    if gaps := overview.gaps(report):
        yield f"{level}# Not read in full"
        yield "\n".join(
            f"- {_codes(files, presentation) or 'The skill'}: {markdown_code(gap.message)}"
            for gap, files in gaps
        )


def _findings(findings: Sequence[Finding], level: str, presentation: Presentation) -> Iterator[str]:
    for group in overview.grouped(findings):
        finding = group.finding
        lines = diagnostic(group, _PEN, verbose=presentation.verbose, advise=False)
        yield f"{level} {finding.severity.title()}: {markdown_text(finding.title)}"
        yield markdown_block("".join(finished(lines)).rstrip())
        yield f"{markdown_text(finding.explanation)} **Fix:** {markdown_text(finding.remedy)}"


def _codes(names: Sequence[str], presentation: Presentation) -> str:
    return first_few(list(map(markdown_code, names)), None if presentation.verbose else _LISTED)
