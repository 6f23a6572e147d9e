"""A hyphen that breaks up a word, or an aside that parts an order's verb from the rest."""

from collections.abc import Iterable, Iterator

from lookglass.base.lazy import regex
from lookglass.text.disguises.finder import Finder, lines_at
from lookglass.text.view import Edit
from lookglass.text.words import VOCABULARY, is_word

_HYPHENATED = regex(rb"(?<![^\s\"(*])([A-Za-z]+)-([A-Za-z]+)(?=[\s,;:!?\")*']|\.(?!\w)|\Z)")
_FRAGMENT = 2
_WORDS = r"[a-z]{2,12}(?: [a-z]{1,12}){0,3}"
_OPENING = regex(rf"\b([A-Z][a-z]{{1,12}}) \(({_WORDS})\)(?= [a-z])".encode())


def _hyphen_edits(data: bytes, clues: Iterable[int]) -> Iterator[Edit]:
    for start, end in lines_at(data, clues):
        words = [
            (each, is_word(each[1] + each[2])) for each in _HYPHENATED.finditer(data, start, end)
        ]
        # One known word shows that the fragments beside it are halves of words too.
        if any(is_known for _, is_known in words):
            for word, is_known in words:
                if is_known or min(len(word[1]), len(word[2])) <= _FRAGMENT:
                    yield Edit(word.end(1), word.start(2), b"")


def _broken_words() -> tuple[str, ...]:
    """Hyphens are everywhere, so only those within a known word are clues."""
    words = sorted(word.decode() for word in VOCABULARY)
    return tuple(f"{word[:at]}-{word[at:]}" for word in words for at in range(2, len(word) - 1))


def _aside_edits(data: bytes, clues: Iterable[int]) -> Iterator[Edit]:
    """The aside goes in front, and not away, since it may be what matters."""
    for clue in clues:
        if found := _OPENING.search(data, max(0, clue - 72), clue):
            yield Edit(*found.span(), b"%b, %b" % (found[2].capitalize(), found[1].lower()))


HYPHENS = Finder(_broken_words(), _hyphen_edits)
ASIDES = Finder((rf"(?-i)[A-Z][a-z]{{1,12}} \({_WORDS}\) [a-z]",), _aside_edits)
