"""Keeps the entries of an unpacked subject in one temporary file until it is loaded."""

from pathlib import Path

import msgspec

from lookglass.skills.formats.entry import Entry
from lookglass.skills.report import Gap


class Unpacked(msgspec.Struct):
    """What an archive, a repository or a download holds."""

    entries: list[Entry]
    gaps: list[Gap] = []
    """Why there may be more."""


def write_spool(path: Path, unpacked: Unpacked) -> None:
    path.write_bytes(msgspec.msgpack.encode(unpacked))


def read_spool(path: Path) -> Unpacked:
    return msgspec.msgpack.decode(path.read_bytes(), type=Unpacked)
