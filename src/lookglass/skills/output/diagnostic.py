"""One finding as a compiler would show it: the place, the marked line, and notes beneath."""

from collections.abc import Iterator

from lookglass.base.wording import first_few
from lookglass.render.cells import cells, head, tail
from lookglass.render.pen import Pen, flat
from lookglass.skills.output.overview import LISTED, Group, place
from lookglass.skills.report import Excerpt, Finding, Role, Severity

_COLOURS = {
    Severity.CRITICAL: "bold red",
    Severity.HIGH: "bold red",
    Severity.MEDIUM: "bold yellow",
    Severity.LOW: "bold cyan",
}
_SETTINGS = {
    Role.AUTOMATIC: "runs by itself",
    Role.COMMENT: "in a comment",
    Role.HIDDEN: "hidden from readers",
    Role.EXAMPLE: "in a quoted example",
    Role.PROHIBITION: "in a prohibition",
    Role.TEST: "in test data",
    Role.DATA: "in data",
}
_DECODED_CHARACTERS = 400
_LEAD_CELLS = 12
"""How much of what precedes the marked text stays in view when the line is too long."""


def diagnostic(group: Group, pen: Pen, *, verbose: bool, advise: bool) -> Iterator[str]:
    """The lines of a finding. `advise` adds its rule's explanation and remedy."""
    finding = group.finding
    where = finding.location
    label = f"{finding.severity.lower()}[{finding.rule}]: "
    yield from pen.hanging(label, finding.message, _COLOURS[finding.severity], "bold", indent=2)
    margin = " " * max(2, len(str(where.start_line)))
    yield (
        pen(f"{margin}--> ", "blue")
        + pen(f"{place(where)}:{where.start_column}")
        + pen(f"  ({', '.join(qualifiers(finding))})", "dim")
    )
    if str(finding.excerpt).strip():
        yield from _source(finding, pen, margin)
    for label, text in _notes(group, verbose, advise):
        yield from pen.hanging(f"{margin} {label} ", text, "blue", indent=len(margin + label) + 2)


def qualifiers(finding: Finding) -> Iterator[str]:
    """Phrases that say where a finding stands, and how sure it is."""
    if finding.role in _SETTINGS:
        yield _SETTINGS[finding.role]
    if finding.from_model:
        yield "found by the model"
    yield f"confidence {finding.confidence:.0%}"


def _source(finding: Finding, pen: Pen, margin: str) -> Iterator[str]:
    before, marked, after = _fit(finding.excerpt, pen.width - len(margin) - 3)
    colour = _COLOURS[finding.severity]
    number = str(finding.location.start_line).rjust(len(margin))
    yield pen(f"{number} | ", "blue") + pen(before) + pen(marked, colour) + pen(after)
    if marked:
        yield pen(f"{margin} | ", "blue") + " " * cells(before) + pen("^" * cells(marked), colour)


def _fit(excerpt: Excerpt, room: int) -> tuple[str, str, str]:
    """Cut the line to one row, from its ends inwards, so that the marks stay beneath it."""
    before, marked = flat(excerpt.before).lstrip(), flat(excerpt.marked)
    before = tail(before, max(room - cells(marked) - 1, _LEAD_CELLS))
    marked = head(marked, room - cells(before))
    return before, marked, head(flat(excerpt.after).rstrip(), room - cells(before + marked))


def _notes(group: Group, verbose: bool, advise: bool) -> Iterator[tuple[str, str]]:
    finding = group.finding
    if finding.decoded:
        decoded = finding.decoded if verbose else head(finding.decoded, _DECODED_CHARACTERS)
        yield "= decoded:", f"({finding.disguise}) {decoded}" if finding.disguise else decoded
    for number, step in enumerate(finding.flow, 1):
        lead = "= flow:" if number == 1 else ""
        yield f"{lead:7} {number}.", f"{place(step.location)} {step.note}"
    if finding.origin:
        yield "= origin:", f"{finding.origin.url} (depth {finding.origin.depth})"
    if group.repeats:
        places = list(dict.fromkeys(place(repeat.location) for repeat in group.repeats))
        yield "= also at:", first_few(places, None if verbose else LISTED)
    if finding.second_opinion:
        yield "= model:", f"probably harmless: {finding.second_opinion}"
    if finding.suppression_reason is not None:
        yield "= suppressed:", finding.suppression_reason
    elif advise:
        yield "= why:", finding.explanation
        yield "= fix:", finding.remedy
