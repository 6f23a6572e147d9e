"""Sends a scan's reports where the user asked, in one format or several."""

import sys
from collections.abc import Iterable
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from lookglass.cli.output import destination
from lookglass.render.pen import standard_output_pen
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
    pen = standard_output_pen(presentation.width)
    return replace(presentation, colour=pen.colour, width=min(pen.width, _WIDEST))


def _encodable(text: str, encoding: str) -> str:
    return text.encode(encoding, "replace").decode(encoding)
