"""The report for a person at a terminal: the verdict, then the evidence, then the context."""

from collections.abc import Iterable, Iterator, Sequence

from lookglass.base.wording import counted, first_few
from lookglass.render.cells import head
from lookglass.render.pen import Pen, finished, flat
from lookglass.skills.output import overview
from lookglass.skills.output.diagnostic import diagnostic
from lookglass.skills.output.presentation import Presentation
from lookglass.skills.output.ranking import COLOURS, ranking
from lookglass.skills.report import Finding, Impact, Report

GROUPS_SHOWN = 10
GROUPS_SHOWN_AMONG_MANY = 3
SKILLS_DETAILED = 10
SAFE_ROWS_UP_TO = 30
"""In a longer table, the SAFE skills are counted instead of listed."""

_LABEL_CELLS = 13


def render(reports: Iterable[Report], presentation: Presentation) -> Iterator[str]:
    everything = list(reports)
    page = _Page(presentation)
    yield from finished(page.batch(everything) if presentation.several else page.one(everything[0]))


class _Page:
    def __init__(self, presentation: Presentation) -> None:
        self._presentation = presentation
        self._verbose = presentation.verbose
        self._listed = None if presentation.verbose else overview.LISTED
        self._pen = Pen(presentation.colour, presentation.width)
        self._explained: set[str] = set()

    def one(self, report: Report) -> Iterator[str]:
        yield from self._skill(report, GROUPS_SHOWN)
        if reach := list(overview.capabilities(report)):
            yield from self._heading("Capabilities", "listed, not scored")
            for kind, members in reach:
                yield from self._item(kind, first_few(members, self._listed))
        yield from self._shallow_code(report)
        yield from self._gaps(report, harmless_too=True)
        if objections := self._presentation.gate.objections(report):
            yield ""
            yield from self._failure("; ".join(objections))

    def batch(self, reports: Sequence[Report]) -> Iterator[str]:
        pen, presentation = self._pen, self._presentation
        order = overview.ranked(reports)
        badges = [self._badge(v, f"{n:,} {v}") for v, n in overview.verdict_counts(reports)]
        yield "  ".join(badges) or "Nothing to scan"
        yield from self._aside(" · ".join(overview.batch_totals(reports, presentation)))
        notable = [report for report in order if overview.needs_attention(report, presentation)]
        rows = order if len(order) <= SAFE_ROWS_UP_TO else notable
        if rows:
            yield ""
            yield from ranking(rows, pen)
        if len(rows) < len(order):
            yield pen(f"{counted(len(order) - len(rows), 'SAFE skill')} not listed (-V)", "dim")
        detailed = notable if self._verbose else notable[:SKILLS_DETAILED]
        for report in detailed:
            yield from ("", pen("─" * pen.width, "dim"))
            yield from self._skill(report, GROUPS_SHOWN_AMONG_MANY)
            yield from self._shallow_code(report)
            yield from self._gaps(report, harmless_too=self._verbose)
        if rest := len(notable) - len(detailed):
            yield ""
            yield from self._aside(f"For the findings of {rest:,} more, scan one or add -V.")
        yield from self._batch_failure(order)

    def _skill(self, report: Report, most_groups: int) -> Iterator[str]:
        pen, verdict = self._pen, overview.verdict(report)
        risk = "" if report.error else f"  risk {report.score}/100"
        name = head(flat(report.name), max(pen.width - 32, 20))
        yield f"{self._badge(verdict, verdict)}  {pen(name, 'bold')}{pen(risk, COLOURS[verdict])}"
        yield from self._aside(
            " · ".join([report.path, *overview.totals(report, self._presentation)])
        )
        if report.error:
            yield ""
            yield from pen.hanging("error: ", report.error, "bold red", indent=2)
        shown, weak = overview.split_weak(report, self._presentation)
        yield from self._findings(shown, most_groups)
        if weak:
            yield from self._folded(counted(len(weak), "weak note"), weak)
        if self._presentation.show_suppressed and report.suppressed:
            yield from self._heading("Suppressed by the baseline", "not scored")
            yield from self._findings(report.suppressed, len(report.suppressed))

    def _findings(self, findings: Sequence[Finding], most: int) -> Iterator[str]:
        groups = overview.grouped(findings)
        shown = groups if self._verbose else groups[:most]
        for group in shown:
            advise = group.finding.rule not in self._explained
            self._explained.add(group.finding.rule)
            yield ""
            yield from diagnostic(group, self._pen, verbose=self._verbose, advise=advise)
        if rest := [f for group in groups[len(shown) :] for f in (group.finding, *group.repeats)]:
            yield from self._folded(counted(len(rest), "more finding"), rest)

    def _folded(self, count: str, findings: Sequence[Finding]) -> Iterator[str]:
        yield ""
        yield from self._aside(f"{count}, shown with -V: {overview.rules_of(findings)}")

    def _shallow_code(self, report: Report) -> Iterator[str]:
        for depth, files in overview.shallow_code(report):
            yield ""
            listed = first_few(files, self._listed)
            yield from self._aside(f"Code read without full data flow, for {depth}: {listed}")

    def _gaps(self, report: Report, *, harmless_too: bool) -> Iterator[str]:
        gaps = [g for g in overview.gaps(report) if harmless_too or g[0].impact is not Impact.NONE]
        if gaps:
            effect = "no effect on the verdict" if report.complete else "this rules out SAFE"
            yield from self._heading("Not read in full", effect)
        for gap, files in gaps:
            where = f" ({first_few(files, self._listed)})" if files else ""
            style = "dim" if gap.impact is Impact.NONE else "yellow"
            label = counted(len(files), "file") if files else "the skill"
            yield from self._item(label, gap.message.rstrip(".") + where, style)

    def _batch_failure(self, reports: Sequence[Report]) -> Iterator[str]:
        gate = self._presentation.gate
        if failing := [(r, reasons) for r in reports if (reasons := gate.objections(r))]:
            yield ""
            yield from self._failure(f"{len(failing):,} of {len(reports):,} did not pass")
            for report, reasons in failing[: self._listed]:
                text = f"{overview.label(report)}: {'; '.join(reasons)}"
                yield from self._pen.hanging("  ", text, indent=4)
            if rest := failing[self._listed or len(failing) :]:
                yield f"  and {len(rest):,} more"

    def _failure(self, text: str) -> Iterator[str]:
        return self._pen.hanging("Gate failed: ", text + ".", "bold red", indent=2)

    def _badge(self, verdict: str, text: str) -> str:
        if self._pen.colour:
            return self._pen(f" {text} ", f"bold reverse {COLOURS[verdict]}")
        return f"[{text}]"

    def _heading(self, title: str, aside: str) -> Iterator[str]:
        yield ""
        yield self._pen(title, "bold") + self._pen(f" ({aside})", "dim")

    def _item(self, label: str, text: str, style: str = "") -> Iterator[str]:
        label = f"  {label} ".ljust(_LABEL_CELLS)
        return self._pen.hanging(label, text, "dim", style, indent=_LABEL_CELLS)

    def _aside(self, text: str) -> Iterator[str]:
        return self._pen.hanging("", text, style="dim", indent=2)
