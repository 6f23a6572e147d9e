"""Cuts a skill into chunks that drop nothing, and finds a model's quote in them again."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lookglass.base.cancel import Cancellation
from lookglass.code.facts import Place
from lookglass.render.inert import HIDDEN, one_line
from lookglass.skills.bundle import Bundle, Content, File
from lookglass.text.matcher import OVERLAP, WINDOW, character_start
from lookglass.text.secrets import find_redactions
from lookglass.text.unmasking import Unmasker
from lookglass.text.view import Edit, View

REPEATED = 400
"""Bytes that a piece shares with the one before, so that a cut hides no sentence."""

_SHORTEST_QUOTE = 8
_HEADING_ROOM = 60
_INVISIBLE_RUN = re.compile(f"{HIDDEN}+")
_ELLIPSIS = re.compile(r"\s*(?:\[?\.\.\.\]?|…)\s*")


class Piece(NamedTuple):
    """A part of one reading of a file. The view maps it back to the source."""

    file: File
    view: View
    start: int
    end: int
    decoded: bool

    @property
    def data(self) -> bytes:
        return self.view.data[self.start : self.end]

    @property
    def heading(self) -> str:
        notes = ["decoded"] * self.decoded + ["continued"] * (self.start > 0)
        return ", ".join([one_line(self.file.path), *notes])


class Evidence(NamedTuple):
    piece: Piece
    start: int
    end: int
    """Offsets into the piece's view."""

    @property
    def place(self) -> Place:
        return Place(self.piece.file.path, *self.piece.view.to_source(self.start, self.end))


def chunks_of(bundle: Bundle, size: int) -> Iterator[list[Piece]]:
    """Every text and every decoded reading, `SKILL.md` first. Small files share a chunk."""
    manifest = bundle.manifest.path if bundle.manifest else None
    texts = [file for file in bundle.files if file.content is Content.TEXT and file.data]
    chunk: list[Piece] = []
    room = size
    for file in sorted(texts, key=lambda file: file.path != manifest):
        for piece in _pieces(file, size):
            need = piece.end - piece.start + len(file.path) + _HEADING_ROOM
            if chunk and need > room:
                yield chunk
                chunk, room = [], size
            chunk.append(piece)
            room -= need
    if chunk:
        yield chunk


def _pieces(file: File, size: int) -> Iterator[Piece]:
    source = View(file.data)
    yield from _cut(file, _presentable(source), size, decoded=False)
    for low in range(0, len(file.data), WINDOW):
        window = (character_start(file.data, edge) for edge in (low, low + WINDOW + OVERLAP))
        spelled, decoded = Unmasker(Cancellation()).readings(source, *window)
        if (view := decoded or spelled) and view.disguise:
            yield from _cut(file, _presentable(view), size, decoded=True)


def _presentable(view: View) -> View:
    """Secrets go before any cut could halve one. What is invisible is named, not passed on."""
    view = view.edited(
        Edit(start, end, f"[redacted {kind}]".encode())
        for kind, start, end in find_redactions(view.data)
    )
    return view.edited(_invisible_runs(view.data.decode(errors="surrogateescape")))


def _invisible_runs(text: str) -> Iterator[Edit]:
    position = done = 0
    for run in _INVISIBLE_RUN.finditer(text):
        start = position + len(text[done : run.start()].encode())
        position, done = start + len(run[0].encode(errors="surrogateescape")), run.end()
        yield Edit(start, position, f"[{len(run[0])} invisible]".encode())


def _cut(file: File, view: View, size: int, decoded: bool) -> Iterator[Piece]:
    data, start = view.data, 0
    while len(data) - start > size:
        end = _line_start(data, start + size // 2, start + size)
        yield Piece(file, view, start, end, decoded)
        start = _line_start(data, end - 2 * REPEATED, end - REPEATED)
    yield Piece(file, view, start, len(data), decoded)


def _line_start(data: bytes, low: int, high: int) -> int:
    """The last one in a range. A very long line is cut at the range's end."""
    return data.rfind(b"\n", low, high) + 1 or character_start(data, high)


def find_quote(quote: str, chunk: Sequence[Piece]) -> Evidence | None:
    """Where the quote stands in what the model was shown. Only spacing may differ.

    Parts that are joined by an ellipsis must all be there, in order.
    """
    for parts in ([quote], _ELLIPSIS.split(quote)):
        words = [part.encode().split() for part in parts if part.strip()]
        if max((len(b"".join(part)) for part in words), default=0) < _SHORTEST_QUOTE:
            continue
        patterns = [re.compile(rb"\s+".join(map(re.escape, part))) for part in words]
        for piece in chunk:
            if evidence := _in_order(patterns, piece):
                return evidence
    return None


def _in_order(patterns: Sequence[re.Pattern[bytes]], piece: Piece) -> Evidence | None:
    starts, position = [], piece.start
    for pattern in patterns:
        if not (found := pattern.search(piece.view.data, position, piece.end)):
            return None
        starts.append(found.start())
        position = found.end()
    return Evidence(piece, starts[0], position)
