"""Prints rows as aligned text or as CSV. No figure or id is ever cut or wrapped."""

import csv
import sys
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from pathlib import Path

from lookglass.cli.output import destination, is_standard_output, pen_for, write_lines
from lookglass.render.inert import one_line, sheet_cell
from lookglass.render.table import Table, listed


def write_table(
    headings: Sequence[str], rows: Iterable[Sequence[str]], output: Path | None, *notes: str
) -> None:
    """A heading that starts with `>` is aligned right. A last column of text fits the terminal."""
    on_screen = is_standard_output(output) and sys.stdout.isatty()
    lines = listed(Table(headings, list(rows)), pen_for(output), cut=on_screen)
    write_lines([*lines, *([""] if notes else []), *map(one_line, notes)], output)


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
