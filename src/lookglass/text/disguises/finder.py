"""What every disguise provides, and the helpers for looking around a clue."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator

from msgspec import Struct

from lookglass.text.matcher import character_start
from lookglass.text.view import Edit

_WIDTHS = bytes([1] * 0xC0 + [2] * 0x20 + [3] * 0x10 + [4] * 0x10)
"""The length of a character, by its first byte."""


class Finder(Struct, frozen=True, eq=False):
    clues: tuple[str, ...]
    """Matcher patterns, rare in honest text. One that is not ASCII is never run on ASCII text."""
    edits: Callable[[bytes, Iterable[int]], Iterator[Edit]]
    """Given a text and where clues end in it, the edits in order.

    Taking the next clue checks for cancellation, so the work for one clue has to be bounded.
    """


def lines_at(data: bytes, clues: Iterable[int], reach: int = 1024) -> Iterator[tuple[int, int]]:
    """The span of each line that has a clue, once. A long line comes in parts."""
    done = 0
    for clue in clues:
        if clue > done:
            start, end = bounds(data, clue - 1, clue, b"\n", reach)
            yield max(start, done), end
            done = end


def bounds(data: bytes, start: int, end: int, divider: bytes, reach: int) -> tuple[int, int]:
    """Widen a span to the nearest divider on each side, but by no more than `reach`."""
    floor = max(0, start - reach)
    before = data.rfind(divider, floor, start)
    after = data.find(divider, end, end + reach)
    return (
        before + len(divider) if before >= 0 else character_start(data, floor),
        after if after >= 0 else character_start(data, end + reach),
    )


def runs_at(
    run: re.Pattern[bytes], data: bytes, clues: Iterable[int], reach: int
) -> Iterator[re.Match[bytes]]:
    """The matches of `run` that hold a clue and begin at most `reach` before its end."""
    done = 0
    for clue in clues:
        if clue <= done:
            continue
        # The search for a start is kept short, since it fails at nearly every offset.
        for opening in run.finditer(data, max(done, clue - reach), clue + 16):
            if opening.start() < clue <= opening.end() + 4:
                found = run.match(data, opening.start(), clue + 4000) or opening
                done = found.end()
                yield found
                break


def character_before(data: bytes, offset: int) -> str:
    return data[max(0, offset - 4) : offset].decode(errors="ignore")[-1:]


def character_at(data: bytes, offset: int) -> str:
    return data[offset : offset + 4].decode(errors="ignore")[:1]


def character_runs(
    data: bytes, clues: Iterable[int], longest: int = sys.maxsize
) -> Iterator[tuple[int, int]]:
    """Join clues that are one character each into runs of neighbours."""
    start = end = 0
    for clue in clues:
        is_next = end > 0 and clue - end == _WIDTHS[data[end]]
        if not is_next or clue - start > longest:
            if end:
                yield start, end
            start = character_start(data, clue - 1)
        end = clue
    if end:
        yield start, end
