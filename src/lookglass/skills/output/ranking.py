"""The terminal's table of many skills."""

from collections.abc import Iterator, Sequence

from lookglass.render.cells import cells, head, padded, tail
from lookglass.render.pen import Pen, flat
from lookglass.skills.output import overview
from lookglass.skills.report import Report

COLOURS = dict(zip(overview.VERDICTS, ("red", "magenta", "yellow", "green"), strict=True))

_LEAD = "{:14}  {:>4}  "


def ranking(reports: Sequence[Report], pen: Pen) -> Iterator[str]:
    """A row per skill. Names get a column only where they say more than the paths do."""
    heading = _LEAD.format("Verdict", "Risk")
    room = max(pen.width - len(heading), 40)
    named = any(r.is_skill and r.name != r.path.rpartition("/")[2] for r in reports)
    paths = ["Skill", *(flat(overview.label(report)) for report in reports)]
    paths = _padded([tail(path, room * 2 // 5 if named else room // 2) for path in paths])
    names = ["Name", *(flat(report.name) for report in reports)]
    names = _padded([head(name, room // 5) for name in names]) if named else [""] * len(names)
    room -= cells(paths[0] + names[0])
    yield pen(f"{heading}{paths[0]}{names[0]}Why", "dim")
    for report, path, name in zip(reports, paths[1:], names[1:], strict=True):
        verdict = overview.verdict(report)
        lead = _LEAD.format(verdict, "-" if report.error else report.score)
        why = head(flat(overview.main_reason(report)), room)
        yield (pen(lead, COLOURS[verdict]) + pen(path, "bold") + pen(name + why)).rstrip()


def _padded(column: list[str]) -> list[str]:
    width = max(map(cells, column)) + 2
    return [padded(text, width) for text in column]
