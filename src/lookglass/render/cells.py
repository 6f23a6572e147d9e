"""Measures, cuts and wraps a line of text by the cells that a terminal gives it."""

import re
import unicodedata
from collections.abc import Iterator

from lookglass.base.lazy import regex

_SYMBOL = "[\u2190-\u2bff\U0001f000-\U0001faff]"
# A symbol in emoji style, with a skin tone or joined to others is drawn as one wide picture.
_GLYPH = regex(f"{_SYMBOL}(?:[\ufe0f\U0001f3fb-\U0001f3ff]|\u200d{_SYMBOL}){{1,8}}|.", re.S)
_WORD = regex("( *)([^ ]+)")


def cells(text: str) -> int:
    """How wide a terminal draws the text."""
    return len(text) if text.isascii() else sum(map(_glyph_cells, _GLYPH.findall(text)))


def head(text: str, room: int) -> str:
    """The start of the text, in at most `room` cells."""
    if cells(text) <= room:
        return text
    text = text[: max(room - 1, 0)]
    while text and cells(text) >= room:
        text = text[:-1]
    return text + "…" if room > 0 else ""


def tail(text: str, room: int) -> str:
    """The end of the text, in at most `room` cells."""
    if cells(text) <= room:
        return text
    text = text[1 - room :] if room > 1 else ""
    while text and cells(text) >= room:
        text = text[1:]
    return "…" + text if room > 0 else ""


def padded(text: str, room: int, *, right: bool = False) -> str:
    """The text in `room` cells, at their left or their right."""
    blank = " " * (room - cells(text))
    return blank + text if right else text + blank


def wrap(text: str, room: int, first_room: int | None = None) -> Iterator[str]:
    """At least one line. A word is broken only if it is wider than a line."""
    line: list[str] = []
    left = room if first_room is None else first_room
    for gap, word in _WORD.findall(text.strip(" ")):
        whole = cells(word) <= (room if line else left)
        for piece in [word] if whole else _GLYPH.findall(word):
            size = cells(piece)
            if line and len(gap) + size > left:
                yield "".join(line)
                line, left, gap = [], room, ""
            line.append(gap + piece)
            left -= len(gap) + size
            gap = ""
    yield "".join(line)


def _glyph_cells(glyph: str) -> int:
    if len(glyph) > 1:
        return 2
    # The vowels and final consonants of decomposed Hangul join the letter before them.
    if unicodedata.category(glyph) in ("Mn", "Me", "Cf") or "\u1160" <= glyph <= "\u11ff":
        return 0
    return 2 if unicodedata.east_asian_width(glyph) in "WF" else 1
