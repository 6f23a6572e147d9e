"""Keeps what was unpacked in temporary files until it is loaded."""

import os
from pathlib import Path
from typing import BinaryIO

import msgspec

from lookglass.skills.formats import limits
from lookglass.skills.formats.file_entry import FileEntry
from lookglass.skills.report import Gap
from lookglass.skills.targets.file_trees import EntryType, FileTree, join, within_budget

_Listing = dict[str, tuple[EntryType, int]]
"""What each child of a folder is, and where its record starts."""
_NUMBER_BYTES = 8


class Unpacked(msgspec.Struct):
    """What an archive, a repository or a download holds."""

    entries: list[FileEntry]
    gaps: list[Gap] = []
    """Why there may be more."""


def write_entries(path: Path, unpacked: Unpacked) -> None:
    path.write_bytes(msgspec.msgpack.encode(unpacked))


def read_entries(path: Path) -> Unpacked:
    return msgspec.msgpack.decode(path.read_bytes(), type=Unpacked)


def write_tree(path: Path, tree: FileTree) -> None:
    """A record for each file and folder, so that a skill can look one up and not read them all."""
    folders = [""]
    for folder in folders:
        children = tree.children(folder).items()
        folders += (
            join(folder, name)
            for name, entry_type in children
            if name and entry_type is EntryType.FOLDER
        )
    starts: dict[str, int] = {}
    with path.open("wb") as stream:
        for folder in reversed(folders):
            listing: _Listing = {}
            for name, entry_type in tree.children(folder).items():
                child = join(folder, name)
                if name and entry_type is EntryType.FOLDER:
                    listing[name] = entry_type, starts[child]
                elif name:
                    listing[name] = entry_type, _write(stream, tree.entry(child, limits.Budget()))
            starts[folder] = _write(stream, listing)
        stream.write(starts[""].to_bytes(_NUMBER_BYTES))


def _write(stream: BinaryIO, value: object) -> int:
    start, record = stream.tell(), msgspec.msgpack.encode(value)
    stream.write(len(record).to_bytes(_NUMBER_BYTES) + record)
    return start


class TempFileTree(FileTree):
    def __init__(self, path: Path) -> None:
        self._path = path
        self._listings: dict[str, _Listing] = {}

    def children(self, folder: str) -> dict[str, EntryType]:
        return {name: entry_type for name, (entry_type, _) in self._listing(folder).items()}

    def type_of(self, path: str) -> EntryType | None:
        folder, _, name = path.rpartition("/")
        return self._listing(folder).get(name, (None,))[0]

    def entry(self, path: str, budget: limits.Budget) -> FileEntry:
        return within_budget(msgspec.msgpack.decode(self._record(path), type=FileEntry), budget)

    def _listing(self, folder: str) -> _Listing:
        if folder not in self._listings:
            self._listings[folder] = msgspec.msgpack.decode(self._record(folder), type=_Listing)
        return self._listings[folder]

    def _record(self, path: str) -> bytes:
        folder, _, name = path.rpartition("/")
        start = self._listing(folder)[name][1] if path else None
        with self._path.open("rb") as stream:
            if start is None:
                stream.seek(-_NUMBER_BYTES, os.SEEK_END)
                start = int.from_bytes(stream.read())
            stream.seek(start)
            return stream.read(int.from_bytes(stream.read(_NUMBER_BYTES)))
