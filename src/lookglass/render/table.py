"""Tables for a terminal. No figure is ever cut or wrapped."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from lookglass.render.cells import cells, head, padded, wrap
from lookglass.render.inert import one_line
from lookglass.render.pen import Pen

_GAP = "  "
_SHORTEST_CUT = 24
_SHORTEST_FOLD = 6
_LONGEST_WORD = 32
"""A word up to this wide is broken only when no column has a space left to fold at."""


class Table(NamedTuple):
    headings: Sequence[str]
    """One that starts with `>` is over figures, which are aligned right."""
    rows: Sequence[Sequence[str]]


def folded(table: Table, pen: Pen) -> Iterator[str]:
    """The whole table within the pen's width. Long text takes more lines."""
    grid = _Grid(table)
    grid.narrow_to(pen.width)
    for number, row in enumerate(grid.rows):
        for line in zip_longest(*map(wrap, row, grid.widths), fillvalue=""):
            yield pen(grid.aligned(line), "" if number else "dim")


def listed(table: Table, pen: Pen, *, cut: bool) -> Iterator[str]:
    """A line for each row, so that ids can be copied. `cut` fits a last column of text."""
    grid = _Grid(table)
    room = grid.widths[-1]
    if cut and not grid.figures[-1]:
        room = max(_SHORTEST_CUT, room + pen.width - grid.width)
    for number, (*row, last) in enumerate(grid.rows):
        yield pen(grid.aligned([*row, head(last, room)]), "" if number else "dim")


class _Grid:
    def __init__(self, table: Table) -> None:
        self.figures = [heading.startswith(">") for heading in table.headings]
        headings = [heading.lstrip(">").upper() for heading in table.headings]
        self.rows = [headings, *([*map(one_line, row)] for row in table.rows)]
        self.widths = [max(map(cells, column)) for column in zip(*self.rows, strict=True)]

    @property
    def width(self) -> int:
        return sum(self.widths) + len(_GAP) * (len(self.widths) - 1)

    def aligned(self, line: Sequence[str]) -> str:
        columns = zip(line, self.widths, self.figures, strict=True)
        return _GAP.join(padded(text, room, right=right) for text, room, right in columns).rstrip()

    def narrow_to(self, room: int) -> None:
        """Take cells from the widest column of text, one at a time."""
        texts = [column for column, figures in enumerate(self.figures) if not figures]
        for column in texts:
            self.widths[column] = min(self.widths[column], max(room, _LONGEST_WORD))
        words = {column: min(self._widest_word(column), _LONGEST_WORD) for column in texts}
        for least in (words, dict.fromkeys(texts, _SHORTEST_FOLD)):
            while self.width > room and (wide := [c for c in texts if self.widths[c] > least[c]]):
                self.widths[max(wide, key=self.widths.__getitem__)] -= 1

    def _widest_word(self, column: int) -> int:
        return max(cells(word) for row in self.rows for word in row[column].split(" "))
