"""Turns a span of a file into what a report shows: its lines and a redacted excerpt."""

import hashlib
from itertools import pairwise
from typing import NamedTuple

from lookglass.code.facts import Place
from lookglass.skills.bundle import Content, File
from lookglass.skills.report import Excerpt, Location
from lookglass.text.disguises.finder import bounds
from lookglass.text.matcher import character_start
from lookglass.text.secrets import Secret, find_redactions

_MARGIN = 120
_LONGEST_MARK = 600
_SECRET_REACH = 4096
"""A secret that begins this far outside an excerpt is still recognised within it."""
_LINE_REACH = 2 * _SECRET_REACH
_STRIDE = 1 << 14


class _Position(NamedTuple):
    offset: int
    line: int
    column: int


class Locator:
    """Finds lines and columns in one file. It counts from the nearest of its milestones."""

    def __init__(self, file: File) -> None:
        self._file = file
        self._milestones = [_Position(0, 1, 1)]

    def locate(self, place: Place) -> Location:
        if self._file.content is not Content.TEXT:
            return Location(self._file.path)
        data = self._file.data
        start = min(place.start, len(data))
        end = max(start, min(place.end, len(data)))
        if end > start and data[end - 1] == ord("\n"):
            end -= 1
        first, last = self._position(start), self._position(end)
        return Location(self._file.path, first.line, last.line, first.column, last.column)

    def _position(self, offset: int) -> _Position:
        milestones, index = self._milestones, offset // _STRIDE
        while len(milestones) <= index:
            ahead = character_start(self._file.data, len(milestones) * _STRIDE)
            milestones.append(self._advanced(milestones[-1], ahead))
        return self._advanced(milestones[index], offset)

    def _advanced(self, known: _Position, offset: int) -> _Position:
        passed = self._file.data[known.offset : offset]
        _, line_break, rest = passed.rpartition(b"\n")
        column = (1 if line_break else known.column) + len(rest.decode(errors="ignore"))
        return _Position(offset, known.line + passed.count(b"\n"), column)


def excerpt(file: File, place: Place) -> Excerpt:
    """The first line of a span, with a margin on either side."""
    if file.content is not Content.TEXT:
        return Excerpt()
    data = file.data
    start = min(place.start, len(data))
    line_start, line_end = _line_around(data, start)
    end = max(start, min(place.end, line_end, start + _LONGEST_MARK))
    cuts = (max(line_start, start - _MARGIN), start, end, min(line_end, end + _MARGIN))
    before, marked, after = _redacted_parts(data, cuts)
    return Excerpt(
        ("…" if cuts[0] > line_start else "") + before,
        marked,
        after + ("…" if cuts[-1] < line_end else ""),
    )


def matched_text(file: File, place: Place) -> str:
    if file.content is not Content.TEXT:
        return file.path
    end = min(place.end, place.start + _LONGEST_MARK)
    return _redacted_parts(file.data, (place.start, end))[0].strip()


def evidence_digest(file: File, place: Place) -> bytes:
    """Identifies the whole lines of a span, wherever they stand and however they are indented."""
    if file.content is not Content.TEXT or place.end <= place.start:
        return file.digest.encode()
    start, _ = _line_around(file.data, place.start)
    _, end = _line_around(file.data, place.end - 1)
    lines = file.data[max(start, place.start - _SECRET_REACH) : min(end, place.end + _SECRET_REACH)]
    return hashlib.sha256(b" ".join(lines.split())).digest()


def _line_around(data: bytes, position: int) -> tuple[int, int]:
    return bounds(data, position, position, b"\n", _LINE_REACH)


def _redacted_parts(data: bytes, cuts: tuple[int, ...]) -> list[str]:
    """The text between each two cuts. Secrets are sought across them, so none shows in halves."""
    base = max(0, cuts[0] - _SECRET_REACH)
    window = data[base : cuts[-1] + _SECRET_REACH]
    secrets = find_redactions(window)
    edges = [character_start(data, cut) - base for cut in cuts]
    return [_without(secrets, window, *pair) for pair in pairwise(edges)]


def _without(secrets: list[Secret], window: bytes, start: int, end: int) -> str:
    pieces = []
    for secret in secrets:
        if secret.start < end and secret.end > start:
            pieces += [window[start : secret.start], f"[redacted {secret.kind}]".encode()]
            start = secret.end
    return b"".join([*pieces, window[start:end]]).decode(errors="replace")
