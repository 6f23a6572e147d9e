"""Undoes disguises, layer by layer, in the parts of a text that have any."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lookglass.base.cancel import Cancellation
from lookglass.text.disguises import (
    ciphers,
    encodings,
    escapes,
    forms,
    gaps,
    interruptions,
    invisible_text,
    look_alikes,
    markup,
    pieces,
    spacing,
)
from lookglass.text.disguises.finder import Finder, bounds
from lookglass.text.matcher import Matcher, paced
from lookglass.text.view import MESSAGES, Edit, View

DEPTH = 4
"""How many disguises may lie inside each other."""

PARAGRAPH = 2048
"""How far a paragraph is followed on each side of an edit."""

CONTEXT = 400
"""What an excerpt keeps beyond the paragraph, for rules that look at nearby sentences."""

# Each stage sees the result of the one before: spaced look-alikes are closed up, then folded.
_SPELLING = (
    gaps.FINDER,
    forms.FORMS,
    forms.MARKS,
    forms.PUNCTUATION,
    escapes.FINDER,
    spacing.BLANKS,
    spacing.SIGNS,
    look_alikes.FINDER,
    markup.SPACERS,
    markup.WRAPPED_QUOTES,
    markup.EMPHASIS,
    markup.LINKS,
    interruptions.HYPHENS,
    interruptions.ASIDES,
)
_INVISIBLE = (invisible_text.TAGS, invisible_text.SELECTORS, invisible_text.BITS)
_ENCODED = (
    encodings.BINARY,
    encodings.DECIMAL,
    encodings.HEX,
    encodings.BASE64,
    pieces.SUMS,
    pieces.JOINS,
    pieces.STRIPS,
    ciphers.REVERSED,
    ciphers.ROT13,
)
_FINDERS = _SPELLING + _INVISIBLE + _ENCODED


class _Clues:
    """The clues of all finders that are, or are not, ASCII."""

    def __init__(self, name: str, is_ascii: bool) -> None:
        owned = [(f, clue) for f in _FINDERS for clue in f.clues if clue.isascii() == is_ascii]
        self.finders = [finder for finder, _ in owned]
        self.matcher = Matcher(name, [clue for _, clue in owned])


ASCII_CLUES = _Clues("ascii-clues", is_ascii=True)
UNICODE_CLUES = _Clues("unicode-clues", is_ascii=False)


def prepare() -> None:
    """Compile or load the clues now."""
    ASCII_CLUES.matcher.prepare()
    UNICODE_CLUES.matcher.prepare()


class Readings(NamedTuple):
    """The two ways to read a disguised text. Either is None where it would add nothing."""

    spelled: View | None = None
    """The visible words, spelled plainly."""
    decoded: View | None = None
    """The same, with each encoded or invisible message in the place of its carrier."""

    def layers(self) -> set[View]:
        """Both, and the views that they were made from, without the source."""
        return {layer for view in self if view for layer in view.layers()}


class Unmasker:
    """Works on one text at a time, and remembers the clues of the last one it looked at."""

    def __init__(self, cancel: Cancellation) -> None:
        self._cancel = cancel
        self._data = b""
        self._clues: dict[Finder, list[int]] = {}

    def readings(self, source: View, start: int, end: int) -> Readings:
        """Read one window of a text. The views hold only the paragraphs that change."""
        kept = self._changing_parts(source.data[start:end])
        if not kept:
            return Readings()
        excerpt = source.excerpt((start + first, start + last) for first, last in kept)
        spelled, decoded = self.unmask(excerpt)
        return Readings(
            None if spelled is excerpt else spelled, None if decoded is spelled else decoded
        )

    def unmask(self, view: View) -> tuple[View, View]:
        """A whole view spelled plainly, and decoded. Each is its forerunner if nothing changes."""
        spelled = decoded = self._settled(view, _INVISIBLE + _SPELLING)
        edits = (edit for layer in decoded.layers() for edit in paced(layer.edits, self._cancel))
        if any(edit.disguise in MESSAGES for edit in edits):
            spelled = self._settled(view, _SPELLING)
        for _ in range(DEPTH):
            opened = self._apply(decoded, _ENCODED)
            if opened is decoded:
                break
            decoded = self._settled(opened, _INVISIBLE + _SPELLING)
        return spelled, decoded

    def _settled(self, view: View, finders: Sequence[Finder]) -> View:
        for _ in range(DEPTH):
            before, view = view, self._apply(view, finders)
            if view is before:
                break
        return view

    def _apply(self, view: View, finders: Sequence[Finder]) -> View:
        for finder in finders:
            if finder in self._clues_in(view.data):
                view = view.edited(self._edits(finder, view.data))
        return view

    def _changing_parts(self, data: bytes) -> list[list[int]]:
        spans = [edit[:2] for each in self._clues_in(data) for edit in self._edits(each, data)]
        parts: list[list[int]] = []
        covered = -1
        for start, end in paced(sorted(spans), self._cancel):
            if end <= covered:
                continue
            start, paragraph_end = bounds(data, start, end, b"\n\n", PARAGRAPH)
            covered = min(paragraph_end, end + PARAGRAPH // 2)
            start, end = bounds(data, max(0, start - CONTEXT), paragraph_end + CONTEXT, b" ", 40)
            if parts and start <= parts[-1][1]:
                parts[-1][1] = max(end, parts[-1][1])
            else:
                parts.append([start, end])
        return parts

    def _edits(self, finder: Finder, data: bytes) -> Iterator[Edit]:
        return finder.edits(data, self._checked(self._clues_in(data)[finder]))

    def _checked(self, clues: list[int]) -> Iterator[int]:
        for clue in clues:
            self._cancel.check()
            yield clue

    def _clues_in(self, data: bytes) -> dict[Finder, list[int]]:
        if data != self._data:
            found = defaultdict(list)
            for clues in (ASCII_CLUES,) if data.isascii() else (ASCII_CLUES, UNICODE_CLUES):
                for pattern, end in paced(clues.matcher.ends(data, self._cancel), self._cancel):
                    found[clues.finders[pattern]].append(end)
            self._data = data
            self._clues = {finder: sorted(set(ends)) for finder, ends in found.items()}
        return self._clues
