"""Sends a scan's reports where the user asked, in one format or several."""

import os
import shutil
import sys
from collections.abc import Iterable
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from lookglass.cli.output import destination
from lookglass.skills.output.formats import FORMATS, render
from lookglass.skills.output.presentation import Presentation
from lookglass.skills.report import Report

_WIDEST = 120


class Delivery(Struct, frozen=True):
    format: str
    path: Path | None
    """None for standard output."""
    append: bool = False

    @property
    def streams_to_screen(self) -> bool:
        return FORMATS[self.format].streams and self.path is None and sys.stdout.isatty()

    def send(self, reports: Iterable[Report], presentation: Presentation) -> None:
        if self.path is None:
            presentation = _for_standard_output(presentation)
        pieces: Iterable[str] = render(self.format, reports, presentation)
        if not FORMATS[self.format].streams:
            # Opened any sooner, an interrupted scan would leave an earlier report emptied.
            pieces = ["".join(pieces)]
        with destination(self.path, append=self.append) as stream:
            encoding = stream.encoding or "utf-8"
            for piece in pieces:
                stream.write(piece if piece.isascii() else _encodable(piece, encoding))
                stream.flush()


def _for_standard_output(presentation: Presentation) -> Presentation:
    on_screen = sys.stdout.isatty()
    # On Windows, only these terminals are sure to have escape codes switched on.
    able = sys.platform != "win32" or bool({"WT_SESSION", "TERM_PROGRAM"} & os.environ.keys())
    wanted = (on_screen and able and os.environ.get("TERM") != "dumb") or os.getenv("FORCE_COLOR")
    width = min(shutil.get_terminal_size().columns, _WIDEST) if on_screen else presentation.width
    return replace(presentation, colour=bool(wanted and not os.getenv("NO_COLOR")), width=width)


def _encodable(text: str, encoding: str) -> str:
    return text.encode(encoding, "replace").decode(encoding)
