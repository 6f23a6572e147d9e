"""Finds many patterns in one pass: Hyperscan says where matches end, and RE2 gives their spans."""

import threading
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from operator import itemgetter
from typing import Any, NamedTuple, TypeVar

import hyperscan

from lookglass.base.cancel import Cancellation
from lookglass.base.lazy import kept
from lookglass.text.databases import Form, load_database

WINDOW = 1 << 18
"""The most bytes that one native call advances by."""

OVERLAP = 1 << 14
"""What neighbouring windows share. A longer match may be cut short or missed at a seam."""

REACH = 1 << 12
"""How far before a hit its start is sought. Only if there is none does the search go further."""

BY_POSITION = itemgetter(1, 0)

_LONGEST_CHARACTER = 4
_PACE = 256

Item = TypeVar("Item")


class Match(NamedTuple):
    pattern: int
    start: int
    end: int


class Matcher:
    """A set of patterns, compiled when first used. Any number of threads may share one.

    Patterns are in the syntax common to Hyperscan and RE2. They ignore case unless they start with
    `(?-i)`, and `^` and `$` hold at each line. In an ASCII pattern `.` and `[^x]` take one byte;
    in any other they take one character. `\\b` and `\\w` know only ASCII letters in both.
    """

    def __init__(self, name: str, patterns: Sequence[str]) -> None:
        self.name = name
        self.patterns = tuple(patterns)
        self._database: hyperscan.Database | None = None
        self._loading = threading.Lock()
        self._thread = threading.local()
        self._exact: dict[int, ExactPattern] = {}

    def find(self, data: bytes, cancel: Cancellation | None = None) -> list[Match]:
        """Each pattern's leftmost matches that do not overlap each other, sorted by start."""
        matches: list[Match] = []
        for pattern, stretches in self.stretches(data, cancel).items():
            matches += self.matches_in(pattern, data, stretches, cancel)
        return sorted(matches, key=BY_POSITION)

    def matches_in(
        self, pattern: int, data: bytes, stretches: list[list[int]], cancel: Cancellation | None
    ) -> list[Match]:
        """The matches of one pattern that end in its stretches."""
        if pattern not in self._exact:
            self._exact[pattern] = ExactPattern(pattern, self.patterns[pattern])
        exact, done = self._exact[pattern], 0
        matches: list[Match] = []
        for first, last in stretches:
            for reach in (REACH, WINDOW - OVERLAP):
                before = len(matches)
                matches += exact.matches(data, max(done, first - reach), last, cancel)
                if len(matches) > before:
                    done = matches[-1].end
                    break
            done = max(done, last - REACH)
        return matches

    def present(self, data: bytes, cancel: Cancellation | None = None) -> set[int]:
        """The patterns that occur."""
        return set(self.stretches(data, cancel))

    def occurs(self, data: bytes) -> bool:
        """Whether any pattern does."""
        return any(self._hits(data, None))

    def prepare(self) -> hyperscan.Database:
        """Compile or load now, so that worker processes started later find the cache warm."""
        with self._loading:
            if self._database is None:
                self._database = self._load()
            return self._database

    def _load(self) -> hyperscan.Database:
        return load_database(self.name, self.patterns)

    def ends(self, data: bytes, cancel: Cancellation | None = None) -> list[tuple[int, int]]:
        """Each pattern with each offset at which a match of it ends, overlapping ones too."""
        return list(chain.from_iterable(self._hits(data, cancel)))

    def stretches(self, data: bytes, cancel: Cancellation | None) -> dict[int, list[list[int]]]:
        """For each pattern that hit, the first and last end of each group of nearby hits."""
        found: dict[int, list[list[int]]] = {}
        for hits in self._hits(data, cancel):
            for pattern, end in paced(hits, cancel):
                stretches = found.get(pattern)
                if stretches is None:
                    found[pattern] = [[end, end]]
                elif end - stretches[-1][1] > REACH:
                    stretches.append([end, end])
                elif end > stretches[-1][1]:
                    stretches[-1][1] = end
        return found

    def _hits(self, data: bytes, cancel: Cancellation | None) -> Iterator[list[tuple[int, int]]]:
        """The pattern and end of each hit, a window at a time."""
        for low in range(0, len(data) if self.patterns else 0, WINDOW):
            if cancel:
                cancel.check()
            if hits := self._scan(data) if len(data) <= WINDOW else self._scan_window(data, low):
                yield hits

    def _scan_window(self, data: bytes, low: int) -> list[tuple[int, int]]:
        high = low + WINDOW
        base = character_start(data, low - OVERLAP)
        # The character after the window decides whether `\b` and `$` hold at its end.
        hits = self._scan(data[base : character_start(data, high + 2 * _LONGEST_CHARACTER)])
        return [(pattern, base + end) for pattern, end in hits if low < base + end <= high]

    def _scan(self, data: bytes) -> list[tuple[int, int]]:
        try:
            database, scratch = self._thread.tools
        except AttributeError:
            database = self.prepare()
            scratch = hyperscan.Scratch(database)
            self._thread.tools = database, scratch
        hits: list[tuple[int, int]] = []
        database.scan(data, _note_hit, 0, hits, scratch)
        return hits


class Literals(Matcher):
    """Each pattern is a set of strings, one to a line. Thousands compile in the time of a few
    patterns. It tells where matches end, and numbers the strings of all sets in one series.
    """

    def _load(self) -> hyperscan.Database:
        return load_database(self.name, self.patterns, form=Form.STRINGS)


class LiteralSets(Matcher):
    """Like `Literals`, but it gives the number of each set, and only once for a window."""

    def _load(self) -> hyperscan.Database:
        return load_database(self.name, self.patterns, form=Form.SETS)


class ExactPattern:
    """One pattern of a matcher, compiled for RE2 when first used."""

    def __init__(self, number: int, pattern: str) -> None:
        self._number = number
        self._pattern = pattern

    def matches(
        self, data: bytes, start: int, end: int, cancel: Cancellation | None
    ) -> Iterator[Match]:
        while start < end:
            if cancel:
                cancel.check()
            limit = min(end, start + WINDOW)
            # A match that begins after this point could be cut short by the limit.
            settled = end if limit == end else limit - OVERLAP
            found = self._compiled.search(data, start, limit)
            first, last = found.span() if found else (settled, settled)
            if first < settled:
                yield Match(self._number, first, last)
                start = max(last, first + 1)
            else:
                start = settled

    @kept
    def _compiled(self) -> Any:
        import re2

        options = re2.Options()
        options.never_capture = True
        options.log_errors = False
        if self._pattern.isascii():
            options.encoding = re2.Options.Encoding.LATIN1
        return re2.compile(f"(?im){self._pattern}".encode(), options)


def _note_hit(pattern: int, _start: int, end: int, _flags: int, hits: Any) -> None:
    hits.append((pattern, end))


def paced(items: Sequence[Item], cancel: Cancellation | None) -> Iterable[Item]:
    """The items, with a look at the stop signal before every few."""
    if cancel is None or len(items) <= _PACE:
        return items
    return chain.from_iterable(_batches(items, cancel))


def _batches(items: Sequence[Item], cancel: Cancellation) -> Iterator[Sequence[Item]]:
    for start in range(0, len(items), _PACE):
        cancel.check()
        yield items[start : start + _PACE]


def character_start(data: bytes, offset: int) -> int:
    """The nearest offset at or before this one that does not split a character."""
    if offset >= len(data):
        return len(data)
    floor = max(0, offset - _LONGEST_CHARACTER + 1)
    while offset > floor and data[offset] & 0xC0 == 0x80:
        offset -= 1
    return max(0, offset)
