"""Colour and line breaking for every command's terminal output."""

import os
import shutil
import sys
from collections.abc import Iterable, Iterator

from lookglass.render.cells import cells, wrap
from lookglass.render.inert import abridged

_CODES = {
    "bold": "1",
    "dim": "2",
    "underline": "4",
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
        lead = cells(flat(label))
        width = max(self.width, lead + 20)
        first, *rest = wrap(flat(text).strip(), width - indent, width - lead)
        yield self(label, label_style) + self(first, style)
        yield from (" " * indent + self(line, style) for line in rest)

    def paragraph(self, text: str, style: str = "", *, indent: int = 0) -> Iterator[str]:
        """Wrap text, and indent all of its lines alike."""
        return self.hanging(" " * indent, text, style=style, indent=indent)


def standard_output_pen(width: int) -> Pen:
    """As wide as the terminal, or failing one `width`, and in colour where that is wanted."""
    on_screen = sys.stdout.isatty()
    # On Windows, only these terminals are sure to have escape codes switched on.
    able = sys.platform != "win32" or bool({"WT_SESSION", "TERM_PROGRAM"} & os.environ.keys())
    wanted = (on_screen and able and os.environ.get("TERM") != "dumb") or os.getenv("FORCE_COLOR")
    colour = bool(wanted and not os.getenv("NO_COLOR"))
    return Pen(colour, shutil.get_terminal_size().columns if on_screen else width)


def finished(lines: Iterable[str]) -> Iterator[str]:
    """End each line. GitHub's runner would take one that starts with `::` for a command."""
    for line in lines:
        yield (line.replace("::", "…::", 1) if line.lstrip().startswith("::") else line) + "\n"


def flat(text: str) -> str:
    return abridged(text).replace("\n", "⏎").replace("\t", "    ")
