"""The summary, and proposals by themselves, for a terminal."""

from collections.abc import Iterator
from datetime import tzinfo

from lookglass.render.inert import one_line, printable
from lookglass.render.pen import Pen
from lookglass.render.table import Table, folded
from lookglass.sessions.proposals.proposal import Proposal
from lookglass.sessions.reports.layout import facts, sections
from lookglass.sessions.reports.summary import Summary


def summary_lines(summary: Summary, pen: Pen, zone: tzinfo | None = None) -> Iterator[str]:
    """The whole report."""
    for section in sections(summary, zone):
        yield from pen.paragraph(one_line(section.title), "bold underline")
        for part in section.parts:
            match part:
                case Proposal():
                    yield from proposal_lines(part, pen)
                case Table():
                    yield from folded(part, pen)
                case _:
                    yield from pen.paragraph(one_line(part))
        if not isinstance(section.parts[-1] if section.parts else None, Proposal):
            yield ""


def proposal_lines(proposal: Proposal, pen: Pen) -> Iterator[str]:
    """The path and the text are never wrapped, so that they can be copied."""
    yield from pen.paragraph(f"{proposal.id}  {one_line(proposal.title)}", "bold")
    yield from pen.paragraph(facts(proposal), "dim", indent=2)
    files = " and ".join(map(one_line, (proposal.target, *proposal.also)))
    yield pen(f"  Add to {files}:")
    yield from (pen(f"    {line}", "green") for line in printable(proposal.text).split("\n"))
    yield ""
