"""Colour and line breaking for the terminal, without the 35 ms that importing rich costs."""

import textwrap
import unicodedata
from collections.abc import Iterable, Iterator

from lookglass.render.inert import abridged

_CODES = {
    "bold": "1",
    "dim": "2",
    "reverse": "7",
    "red": "31",
    "green": "32",
    "yellow": "33",
    "blue": "34",
    "magenta": "35",
    "cyan": "36",
}


class Pen:
    """Every method makes its text inert, so nothing else may put text in a terminal report."""

    def __init__(self, colour: bool, width: int) -> None:
        self.colour = colour
        self.width = width

    def __call__(self, text: str, style: str = "") -> str:
        """The text on one line, in styles such as `bold red`."""
        text = flat(text)
        if not (self.colour and style and text):
            return text
        return f"\x1b[{';'.join(_CODES[word] for word in style.split())}m{text}\x1b[0m"

    def hanging(
        self, label: str, text: str, label_style: str = "", style: str = "", *, indent: int
    ) -> Iterator[str]:
        """Wrap text behind a label, and indent the lines after the first."""
        lead = " " * cells(flat(label))
        first, *rest = textwrap.wrap(
            flat(text).strip(),
            max(self.width, len(lead) + 20),
            initial_indent=lead,
            subsequent_indent=" " * indent,
            break_on_hyphens=False,
        ) or [""]
        yield self(label, label_style) + self(first.lstrip(), style)
        yield from (self(line, style) for line in rest)


def finished(lines: Iterable[str]) -> Iterator[str]:
    """End each line. GitHub's runner would take one that starts with `::` for a command."""
    for line in lines:
        yield (line.replace("::", "…::", 1) if line.lstrip().startswith("::") else line) + "\n"


def flat(text: str) -> str:
    return abridged(text).replace("\n", "⏎").replace("\t", "    ")


def cells(text: str) -> int:
    """How wide a terminal draws the text."""
    if text.isascii():
        return len(text)
    return sum(
        2 if unicodedata.east_asian_width(character) in "WF" else 1
        for character in text
        if unicodedata.category(character) not in ("Mn", "Me", "Cf")
    )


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
    return head(text[::-1], room)[::-1]
