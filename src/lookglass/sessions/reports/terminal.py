"""The summary, and proposals by themselves, for a terminal."""

from datetime import tzinfo

from rich import table as tables
from rich.console import Console
from rich.padding import Padding

from lookglass.render.inert import one_line, printable
from lookglass.sessions.proposals.proposal import Proposal
from lookglass.sessions.reports.layout import Table, facts, sections
from lookglass.sessions.reports.summary import Summary


def print_summary(console: Console, summary: Summary, zone: tzinfo | None = None) -> None:
    """The whole report."""
    for section in sections(summary, zone):
        console.print(one_line(section.title), style="bold underline")
        for part in section.parts:
            match part:
                case Proposal():
                    print_proposal(console, part)
                case Table():
                    console.print(draw_table(part))
                case _:
                    console.print(one_line(part))
        if not isinstance(section.parts[-1] if section.parts else None, Proposal):
            console.print()


def print_proposal(console: Console, proposal: Proposal) -> None:
    """The path and the text are never wrapped, so that they can be copied."""
    console.print(f"{proposal.id}  {one_line(proposal.title)}", style="bold")
    console.print(Padding(facts(proposal), (0, 0, 0, 2), expand=False), style="dim")
    files = " and ".join(map(one_line, (proposal.target, *proposal.also)))
    console.print(f"  Add to {files}:", soft_wrap=True)
    for line in printable(proposal.text).split("\n"):
        console.print(f"    {line}", style="green", soft_wrap=True)
    console.print()


def draw_table(table: Table) -> tables.Table:
    """Text folds, and figures never do."""
    drawn = tables.Table(box=None, pad_edge=False, header_style="dim")
    for heading in table.headings:
        figures = heading.startswith(">")
        drawn.add_column(
            heading.lstrip(">").upper(),
            justify="right" if figures else "left",
            no_wrap=figures,
            overflow="fold",
        )
    for row in table.rows:
        drawn.add_row(*map(one_line, row))
    return drawn
