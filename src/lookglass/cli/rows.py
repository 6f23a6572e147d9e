"""Prints rows as aligned text or as CSV. No figure or id is ever cut or wrapped."""

import csv
import shutil
import sys
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from pathlib import Path

from lookglass.cli.output import destination, write_text
from lookglass.render.inert import one_line, sheet_cell

_SHORTEST_LAST_COLUMN = 24


def write_table(
    headings: Sequence[str], rows: Iterable[Sequence[str]], output: Path | None, *notes: str
) -> None:
    """A heading that starts with `>` is aligned right. A last column of text fits the terminal."""
    from rich.cells import cell_len

    right = [heading.startswith(">") for heading in headings]
    table = [[h.lstrip(">").upper() for h in headings], *([*map(one_line, row)] for row in rows)]
    widths = [max(map(cell_len, column)) for column in zip(*table, strict=True)]
    room = None
    if output is None and sys.stdout.isatty() and not right[-1]:
        taken = sum(width + 2 for width in widths[:-1])
        room = max(_SHORTEST_LAST_COLUMN, shutil.get_terminal_size().columns - taken)
    lines = []
    for *cells, last in table:
        padded = (
            " " * (width - cell_len(cell)) + cell
            if to_right
            else cell + " " * (width - cell_len(cell))
            for cell, width, to_right in zip(
                [*cells, one_line(last, room)], widths, right, strict=True
            )
        )
        lines.append("  ".join(padded).rstrip())
    write_text("\n".join([*lines, *([""] if notes else []), *map(one_line, notes)]), output)


def write_csv(
    columns: Sequence[str], rows: Iterable[Mapping[str, object]], output: Path | None
) -> None:
    """Numbers stay numbers, no text is taken for a formula, and None is an empty cell."""
    with destination(output) as stream:
        writer = csv.writer(stream, lineterminator="\n")
        writer.writerow(columns)
        writer.writerows([_cell(row[column]) for column in columns] for row in rows)


def _cell(value: object) -> object:
    if isinstance(value, float):
        return f"{Decimal(repr(value)):f}"
    return sheet_cell(value) if isinstance(value, str) else value
