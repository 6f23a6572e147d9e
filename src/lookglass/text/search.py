"""Searches a text and every other reading of it, and locates each match in the source."""

from bisect import bisect_left
from collections.abc import Hashable, Iterator, Set
from operator import attrgetter
from typing import NamedTuple, Self

from lookglass.base.cancel import Cancellation
from lookglass.text.disguises.finder import bounds
from lookglass.text.matcher import OVERLAP, WINDOW, Matcher, character_start, paced
from lookglass.text.oddities import Oddity, OddityKind, oddity_of
from lookglass.text.phrases import PhraseMatcher
from lookglass.text.unmasking import CONTEXT, Readings, Unmasker
from lookglass.text.view import MESSAGES, Disguise, Edit, View
from lookglass.text.view_cache import ViewCache
from lookglass.text.words import is_language, is_record

__all__ = ["Disguise", "Found", "Hidden", "Oddity", "OddityKind", "TextSearch", "View"]

DEFAULT_BUDGET = 32 << 20

_START = attrgetter("start")
_HIDING = MESSAGES | {Disguise.ESCAPES}
_ODD = frozenset({Disguise.INVISIBLE, Disguise.LOOK_ALIKES})
_SHORTEST_HIDDEN = 8


class Found(NamedTuple):
    pattern: int
    start: int
    end: int
    view: View
    view_start: int
    view_end: int
    disguise: Disguise | None
    """What hid the match, or a word on its line. None if it stands there in plain sight."""


class Hidden(NamedTuple):
    """A run of the source that decodes to readable text."""

    disguise: Disguise
    start: int
    end: int
    text: str


class TextSearch:
    """One scan's access to views. `key` names a text, so that its views are built only once."""

    def __init__(self, cancel: Cancellation | None = None, budget: int = DEFAULT_BUDGET) -> None:
        self._cancel = cancel or Cancellation()
        self._cache = ViewCache(budget)
        self._disguises: dict[Hashable, set[Disguise | None]] = {}
        """What each window was seen to hold. It outlasts the views, and saves rebuilding them."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._cache.clear()
        self._disguises.clear()

    @property
    def stored(self) -> int:
        """The bytes that kept views count against the budget."""
        return self._cache.stored

    def find(self, key: str, data: bytes, matcher: Matcher | PhraseMatcher) -> Iterator[Found]:
        """Every match in the text, and those that only another reading of it has.

        Near a respelled word a match comes from the respelled view, in place of the raw one. Near
        an encoded message it comes twice: beside the carrier, and beside the message.
        """
        source = View(data)
        matches = matcher.find(data, self._cancel)
        for low, high, (spelled, decoded) in self._windows(key, source):
            first, last = (bisect_left(matches, edge, key=_START) for edge in (low, high))
            own = matches[first:last]
            found = [Found(p, a, b, source, a, b, None) for p, a, b in paced(own, self._cancel)]
            if spelled:
                found = self._respelled(found, self._matches(spelled, matcher, low, high))
            yield from paced(found, self._cancel)
            if decoded:
                seen = {each[:3] for each in found}
                for each in self._matches(decoded, matcher, low, high):
                    yield from _from_message(each, is_new=each[:3] not in seen)

    def hidden(self, key: str, data: bytes) -> list[Hidden]:
        """The encoded and invisible messages, each decoded as far as it goes."""
        found: list[Hidden] = []
        for _, edit, start, end in self._edits(key, data, _HIDING, decoded=True):
            if not edit.disguise or not edit.odd or len(edit.text) < _SHORTEST_HIDDEN:
                continue
            if edit.disguise is Disguise.TAGS or not is_record(edit.text):
                text = self._unmasked(edit.text).strip()
                if edit.disguise is Disguise.TAGS or is_language(text):
                    found.append(Hidden(edit.disguise, start, end, text))
        outermost: list[Hidden] = []
        for each in sorted(found, key=_START):
            if not outermost or each.start >= outermost[-1].end:
                outermost.append(each)
        return outermost

    def oddities(self, key: str, data: bytes) -> list[Oddity]:
        """Suspicious characters. Those of one kind in one word are reported together."""
        edits = self._edits(key, data, _ODD, decoded=False)
        found = (oddity_of(edit, view) for view, edit, *_ in edits)
        merged: list[Oddity] = []
        for each in paced(sorted(filter(None, found), key=_START), self._cancel):
            last = merged[-1] if merged else None
            if last and last.kind is each.kind and _in_one_word(data, last.end, each.start):
                merged[-1] = last._replace(end=each.end)
            else:
                merged.append(each)
        return merged

    def plain(self, key: str, data: bytes) -> str:
        """The whole text as a reader would take it, with every disguise undone."""
        if not any(any(readings) for *_, readings in self._windows(key, View(data))):
            return data.decode(errors="replace")
        parts, start = [], 0
        while start < len(data):
            end = bounds(data, start, start + WINDOW, b"\n\n", OVERLAP)[1]
            parts.append(self._unmasked(data[start:end]))
            start = end
        return "".join(parts)

    def _windows(
        self, key: str, source: View, holding: Set[Disguise] | None = None
    ) -> Iterator[tuple[int, int, Readings]]:
        """The span that each window answers for, with the readings of it and its overlap.

        Windows that are known to have none of the disguises in `holding` are left out.
        """
        data = source.data
        for low in range(0, len(data), WINDOW):
            self._cancel.check()
            entry = key, hash(data), low
            if holding and holding.isdisjoint(self._disguises.get(entry, holding)):
                continue
            readings = self._cache.get(entry)
            if readings is None:
                start = character_start(data, low - OVERLAP)
                end = character_start(data, low + WINDOW + OVERLAP)
                readings = Unmasker(self._cancel).readings(source, start, end)
                self._cache.keep(entry, readings)
                self._disguises[entry] = {
                    edit.disguise
                    for layer in readings.layers()
                    for edit in paced(layer.edits, self._cancel)
                }
            yield low, low + WINDOW, readings

    def _matches(
        self, view: View, matcher: Matcher | PhraseMatcher, low: int, high: int
    ) -> Iterator[Found]:
        for pattern, first, last in paced(matcher.find(view.data, self._cancel), self._cancel):
            start, end = view.to_source(first, last)
            if low <= start < high:
                yield Found(pattern, start, end, view, first, last, None)

    def _respelled(self, raw: list[Found], respelled: Iterator[Found]) -> list[Found]:
        """Replace raw matches by the same ones in the view, where their paragraph changed."""
        plain = {each[:3] for each in raw}
        found = [
            each._replace(disguise=_spelling_disguise(each, is_new=each[:3] not in plain))
            for each in respelled
            if _around(each, b"\n\n")
        ]
        starts = {(each.pattern, each.start) for each in found}
        ends = {(each.pattern, each.end) for each in found}
        found += (
            each
            for each in paced(raw, self._cancel)
            if (each.pattern, each.start) not in starts and (each.pattern, each.end) not in ends
        )
        return sorted(found, key=_START)

    def _edits(
        self, key: str, data: bytes, disguises: Set[Disguise], decoded: bool
    ) -> Iterator[tuple[View, Edit, int, int]]:
        """Each edit that undid one of these, with the view it was made to and its source span."""
        for low, high, readings in self._windows(key, View(data), disguises):
            result = (readings.decoded if decoded else None) or readings.spelled
            for view, edits in result.history() if result else ():
                for edit in paced(edits, self._cancel):
                    if edit.disguise in disguises:
                        start, end = view.to_source(edit.start, edit.end)
                        if low <= start < high:
                            yield view, edit, start, end

    def _unmasked(self, data: bytes) -> str:
        return Unmasker(self._cancel).unmask(View(data))[1].data.decode(errors="replace")


def _spelling_disguise(found: Found, is_new: bool) -> Disguise | None:
    inside = found.view.edits_within(found.view_start, found.view_end)
    culprits = [edit for edit in inside if edit.disguise and (is_new or edit.odd)]
    culprits = culprits or [edit for edit in _around(found, b"\n") if edit.disguise and edit.odd]
    return culprits[0].disguise if culprits else None


def _from_message(found: Found, is_new: bool) -> Iterator[Found]:
    inside = found.view.edits_within(found.view_start, found.view_end)
    message = next((edit for edit in inside if edit.disguise in MESSAGES), None)
    if message and is_new:
        yield found._replace(disguise=message.disguise)
    elif any(edit.disguise in MESSAGES for edit in _around(found, b"\n")):
        yield found


def _around(found: Found, divider: bytes) -> list[Edit]:
    view = found.view
    return view.edits_within(*bounds(view.data, found.view_start, found.view_end, divider, CONTEXT))


def _in_one_word(data: bytes, start: int, end: int) -> bool:
    return end - start < 32 and b" " not in data[start:end] and b"\n" not in data[start:end]
