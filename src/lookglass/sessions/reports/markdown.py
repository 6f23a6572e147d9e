"""The summary as Markdown. Nothing from a transcript can become a link or markup."""

from collections.abc import Iterator
from datetime import tzinfo

from lookglass.render.inert import markdown_block, markdown_code, markdown_text
from lookglass.render.table import Table
from lookglass.sessions.proposals.proposal import Proposal
from lookglass.sessions.reports.layout import facts, sections
from lookglass.sessions.reports.summary import Summary


def to_markdown(summary: Summary, zone: tzinfo | None = None) -> str:
    """The whole report."""
    blocks = ["# Lookglass session report"]
    for section in sections(summary, zone):
        blocks.append(f"## {markdown_text(section.title)}")
        for part in section.parts:
            match part:
                case Proposal():
                    blocks += _proposal(part)
                case Table():
                    blocks.append(_table(part))
                case _:
                    blocks.append(_prose(part))
    return "\n\n".join(blocks)


def _prose(text: str) -> str:
    """Code spans stay code, and all else is escaped."""
    pieces = text.split("`") if text.count("`") % 2 == 0 else [text]
    return "".join(
        markdown_code(piece) if index % 2 else _spaced(piece) for index, piece in enumerate(pieces)
    ).strip()


def _spaced(text: str) -> str:
    return " " * text.startswith(" ") + markdown_text(text) + " " * text.endswith(" ")


def _proposal(proposal: Proposal) -> Iterator[str]:
    yield f"### {_prose(proposal.title)}"
    files = " and ".join(map(markdown_code, (proposal.target, *proposal.also)))
    yield f"`{proposal.id}`: {markdown_text(facts(proposal))}. Add to {files}:"
    yield markdown_block(proposal.text)


def _table(table: Table) -> str:
    rows = [
        [heading.lstrip(">").capitalize() for heading in table.headings],
        ["--:" if heading.startswith(">") else "---" for heading in table.headings],
        *([*map(_prose, row)] for row in table.rows),
    ]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)
