"""Finds many long patterns of words, which Hyperscan would take seconds to compile as they are.

It is given clues instead, most of them plain strings, and RE2 looks for a pattern only around its
clues. The strings are sought in a squeezed copy of the text, where spacing and case do not count.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate

from msgspec import Struct

from lookglass.base.cancel import Cancellation
from lookglass.text.matcher import BY_POSITION, ExactPattern, Literals, Match, Matcher

_BLANKS = b" \t\n\r\f\v*_`"
# The bits that are kept of other bytes are the same in both cases of Latin-1 and Cyrillic letters.
_FOLDED = (
    bytes(range(0x80)).lower()
    + bytes(ord("A") + byte % 16 for byte in range(0x80, 0xC0))
    + bytes(ord("Q") + byte // 2 % 10 for byte in range(0xC0, 0x100))
)
_BLOCK = 256
_MARGIN = 512
"""How far from its clue a match may reach. Blanks do not count, so padding hides nothing."""


class Phrase(Struct, frozen=True, array_like=True):
    """A pattern, every match of which holds one of the hints or of the strings."""

    pattern: str
    hints: tuple[str, ...]
    """Patterns, for where no string is rare enough."""
    strings: str
    """Squeezed, and one to a line."""


def squeeze(data: bytes) -> bytes:
    """ASCII that stands for a text, whatever its blanks, emphasis marks and letter case."""
    return data.translate(_FOLDED, _BLANKS)


class PhraseMatcher:
    """Like a `Matcher` of some plain patterns, followed by those of the phrases."""

    def __init__(self, name: str, patterns: Sequence[str], phrases: Sequence[Phrase]) -> None:
        numbered = list(enumerate(phrases, len(patterns)))
        hints = [(number, hint) for number, phrase in numbered for hint in phrase.hints]
        strings = {number: phrase.strings for number, phrase in numbered if phrase.strings}
        self._exact = {number: ExactPattern(number, phrase.pattern) for number, phrase in numbered}
        self._patterns = Matcher(name, [*patterns, *(hint for _, hint in hints)])
        self._hinted = {index: number for index, (number, _) in enumerate(hints, len(patterns))}
        self._strings = Literals(f"{name}-strings", list(strings.values()))
        self._spelt = list(strings)
        self._string_counts = list(accumulate(each.count("\n") + 1 for each in strings.values()))

    def prepare(self) -> None:
        self._patterns.prepare()
        self._strings.prepare()

    def find(self, data: bytes, cancel: Cancellation | None = None) -> list[Match]:
        """Each pattern's leftmost matches that do not overlap each other, sorted by start."""
        blocks = [squeeze(data[at : at + _BLOCK]) for at in range(0, len(data), _BLOCK)]
        starts = [0, *accumulate(map(len, blocks))]
        matches: list[Match] = []
        clues: dict[int, list[Sequence[int]]] = defaultdict(list)
        for index, stretches in self._strings.stretches(b"".join(blocks), cancel).items():
            clues[self._spelt[bisect_right(self._string_counts, index)]] += stretches
        for index, stretches in self._patterns.stretches(data, cancel).items():
            if index in self._hinted:
                clues[self._hinted[index]] += (
                    (starts[first // _BLOCK], starts[(last - 1) // _BLOCK + 1])
                    for first, last in stretches
                )
            else:
                matches += self._patterns.matches_in(index, data, stretches, cancel)
        for number, spans in clues.items():
            for start, end in _surroundings(spans, starts):
                matches += self._exact[number].matches(data, start, min(end, len(data)), cancel)
        return sorted(matches, key=BY_POSITION)


def _surroundings(spans: list[Sequence[int]], starts: list[int]) -> Iterator[tuple[int, int]]:
    """The parts of a text that lie around spans of its squeezed copy, in order and apart.

    `starts` gives where each block of the text starts in the copy.
    """
    start = end = 0
    for first, last in sorted(map(tuple, spans)):
        low = max(0, bisect_right(starts, first - _MARGIN) - 1) * _BLOCK
        if low > end:
            yield start, end
            start = low
        end = max(end, bisect_left(starts, last + _MARGIN) * _BLOCK)
    yield start, end
