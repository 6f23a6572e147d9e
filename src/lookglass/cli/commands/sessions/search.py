"""`lookglass sessions search`."""

from collections.abc import Sequence
from pathlib import Path

import click

from lookglass.base.wording import clock
from lookglass.cli.options import output_options
from lookglass.cli.output import notify, write_json, write_text
from lookglass.cli.session_options import filter_options
from lookglass.render.inert import one_line
from lookglass.sessions.index import why_nothing
from lookglass.sessions.rescan import open_index
from lookglass.sessions.search import Hit, search


@click.command("search")
@click.argument("words", nargs=-1, required=True)
@filter_options
@click.option(
    "-n", "--limit", type=click.IntRange(min=1), default=20, show_default=True, help="Most hits."
)
@output_options("terminal", "json")
def command(
    words: Sequence[str],
    project: str | None,
    harnesses: Sequence[str],
    limit: int,
    output_format: str,
    output: Path | None,
) -> None:
    """Search messages, tool calls and their results.

    A hit holds all the WORDS. Write '"a phrase"' for words in a row, and 'migrat*' for a prefix.
    """
    with open_index() as store:
        hits = search(store, " ".join(words), project=project, harnesses=harnesses, limit=limit)
        if not hits:
            notify(why_nothing(store))
    if output_format == "json":
        write_json({"hits": hits}, output)
    elif hits:
        write_text("\n\n".join(map(_paragraph, hits)), output)


def _paragraph(hit: Hit) -> str:
    place = one_line(f"{hit.session} --turn {hit.turn} ({clock(hit.time)}, {hit.project or '-'})")
    return f"{place}\n  {one_line(hit.speaker)}: {hit.excerpt}"
