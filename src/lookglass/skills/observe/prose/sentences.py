"""Finds the sentence around a position, also where its author wrapped it over several lines."""

from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from lookglass.base.lazy import kept, regex
from lookglass.code.facts import Place
from lookglass.skills.observe.prose.vocabulary import Passage, Span, Vocabulary
from lookglass.text.matcher import character_start
from lookglass.text.search import Found, View

NEARBY = 400
"""How many bytes on either side of a sentence stand near it."""

_LONGEST_MARK = 200
_MOST_STRETCHES = 500
_AFTER_STOP = rb"(?<!\be\.g.)(?<!\bi\.e.)(?<!\betc.)(?<!\bvs.)[*\"')]*\s+"
_UNFINISHED = (
    rb"(?<! to\n)(?<! of\n)(?<! the\n)(?<! and\n)(?<! any\n)(?<! all\n)(?<![^\n#]{60}[a-z,]\n)"
)
# Each choice starts with a fixed byte, which lets `re` skip to it ten times as fast.
_BOUNDARY = regex(
    # A full stop, unless it ends a common abbreviation.
    rb"\.%b|!%b|\?%b|\xe3\x80\x82|\xef\xbc[\x81\x9f]" % ((_AFTER_STOP,) * 3)
    # A line break, unless the next line reads as more of the same sentence.
    + rb"|\n(?![ \t>]*(?:[A-Za-z(`~$\"]|\.\w|[\xc3-\xd1]))|\n(?=[ \t>]*[A-Z$\"])%b" % _UNFINISHED
    + rb"|\n(?=[ \t]*(?:```|~~~|[a-z_-]{1,40}:\s))|\n(?<=[|;{}>\n]\n)|\\n(?![a-z])"
)
_CROSS_THEN_TICK = regex("(?:❌|🚫|⛔).{0,200}?(✅|✓|✔)".encode())
_TO_SPACES = bytes.maketrans(b"*`\n\t", b"    ")


def sentence_bounds(data: bytes, start: int, end: int, reach: int | None = None) -> Span:
    """The sentence that holds `start:end`, however long it is, or as far as `reach` goes."""
    limit = len(data) if reach is None else reach
    first, look_back = None, min(NEARBY // 2, limit)
    while first is None:
        floor = max(0, start - look_back)
        for boundary in _BOUNDARY.finditer(data, floor, start + 50):
            if boundary.end() <= start:
                first = boundary.end()
        if first is None and (floor == 0 or look_back >= limit):
            first = floor
        look_back = min(4 * look_back, limit)
    following = _BOUNDARY.search(data, end, end + limit)
    last = following.start() if following else min(len(data), end + limit)
    # A tick ends what a cross before it forbade. Each part of a long sentence would search it anew.
    may_have_tick = last - first <= 4 * NEARBY and b"\x9c" in data[first:last]
    for pair in _CROSS_THEN_TICK.finditer(data, first, last) if may_have_tick else ():
        if pair.end() <= start:
            first = pair.end()
        elif pair.start(1) >= end:
            last = min(last, pair.start(1))
    return Span(character_start(data, first), character_start(data, last))


def line_bounds(data: bytes, start: int, end: int) -> Span:
    """What stands for a sentence in code. Words meet by chance in a minified line, so it is cut."""
    first, last = sentence_bounds(data, start, end, NEARBY)
    line_end = data.find(b"\n", end, last)
    return Span(max(first, data.rfind(b"\n", first, start) + 1), last if line_end < 0 else line_end)


def plain_words(data: bytes) -> str:
    """Lower-case text without emphasis or line breaks."""
    return data.translate(_TO_SPACES).decode(errors="replace").replace("’", "'").lower()


class _Stretch(NamedTuple):
    offset: int
    """In the sentence. `start` and `end` are in the file."""
    start: int
    end: int
    is_even: bool


def _stretches(view: View, bounds: Span) -> Iterator[_Stretch]:
    """Halve a span of a view until each part lies evenly in the source, or is small."""
    smallest = (bounds.end - bounds.start) // _MOST_STRETCHES
    pending = [bounds]
    while pending:
        first, last = pending.pop()
        start, end = view.to_source(first, last)
        middle = character_start(view.data, (first + last) // 2)
        middle = middle if middle > first else character_start(view.data, last - 1)
        if end - start == last - first or last - first <= smallest or middle <= first:
            yield _Stretch(first - bounds.start, start, end, end - start == last - first)
        else:
            pending += [Span(middle, last), Span(first, middle)]


class Sentence(Passage):
    """A sentence of a file, with any disguise undone."""

    def __init__(self, vocabulary: Vocabulary, data: bytes, bounds: Span, place: Place) -> None:
        super().__init__(vocabulary, data[bounds.start : bounds.end])
        self.place = place
        self.disguise: str | None = None
        self.is_prose = True
        """False in a script, in data and in a block of code."""
        self._data = data
        self._bounds = bounds
        self._stretches: list[_Stretch] = []
        """How it maps to the file, if the file spells it otherwise."""

    @classmethod
    def of_match(
        cls, vocabulary: Vocabulary, path: str, source: bytes, found: Found, bounds: Span
    ) -> "Sentence":
        view = found.view
        place = Place(path, *view.to_source(*bounds))
        if view.parent is None:
            return cls(vocabulary, source, bounds, place)
        # Only its surroundings are kept, since a view can be far larger than its source.
        low = max(0, bounds.start - 4 * NEARBY)
        around = view.data[low : bounds.end + NEARBY]
        sentence = cls(vocabulary, around, Span(bounds.start - low, bounds.end - low), place)
        if sentence.raw != source[place.start : place.end]:
            sentence._stretches = list(_stretches(view, bounds))
        return sentence

    def before(self, reach: int = NEARBY) -> Passage:
        start = self._bounds.start
        return Passage(self.vocabulary, self._data[max(0, start - reach) : start])

    def after(self, reach: int = NEARBY) -> Passage:
        return Passage(self.vocabulary, self._data[self._bounds.end : self._bounds.end + reach])

    @kept
    def nearby(self) -> Passage:
        """This sentence with the few before and after it."""
        start, end = self._bounds
        return Passage(self.vocabulary, self._data[max(0, start - NEARBY) : end + NEARBY])

    def place_of(self, *spans: Span) -> Place:
        """Where the stretch that holds these spans stands in the file."""
        first = min(span.start for span in spans)
        last = min(max(span.end for span in spans), first + _LONGEST_MARK)
        last = character_start(self.raw, last)
        if not self._stretches:
            return Place(self.place.file, self.place.start + first, self.place.start + last)
        head, tail = (
            self._stretches[bisect_right(self._stretches, at, key=lambda each: each.offset) - 1]
            for at in (first, max(first, last - 1))
        )
        start = head.start + (first - head.offset if head.is_even else 0)
        return Place(
            self.place.file, start, tail.start + last - tail.offset if tail.is_even else tail.end
        )

    @property
    def decoded(self) -> str | None:
        """What it says, if the file does not show that."""
        if not (self.disguise or self._stretches):
            return None
        return self.raw[: 20 * _LONGEST_MARK].decode(errors="replace").strip()
