"""Keeps what was unpacked in temporary files until it is loaded."""

import os
from pathlib import Path
from typing import BinaryIO

import msgspec

from lookglass.skills.formats import limits
from lookglass.skills.formats.entry import Entry
from lookglass.skills.report import Gap
from lookglass.skills.targets.trees import Node, Tree, join, within_budget

_Listing = dict[str, tuple[Node, int]]
"""What each child of a folder is, and where its record starts."""
_NUMBER_BYTES = 8


class Unpacked(msgspec.Struct):
    """What an archive, a repository or a download holds."""

    entries: list[Entry]
    gaps: list[Gap] = []
    """Why there may be more."""


def write_spool(path: Path, unpacked: Unpacked) -> None:
    path.write_bytes(msgspec.msgpack.encode(unpacked))


def read_spool(path: Path) -> Unpacked:
    return msgspec.msgpack.decode(path.read_bytes(), type=Unpacked)


def write_tree(path: Path, tree: Tree) -> None:
    """A record for each file and folder, so that a skill can look one up and not read them all."""
    folders = [""]
    for folder in folders:
        children = tree.children(folder).items()
        folders += (join(folder, name) for name, node in children if name and node is Node.FOLDER)
    starts: dict[str, int] = {}
    with path.open("wb") as stream:
        for folder in reversed(folders):
            listing: _Listing = {}
            for name, node in tree.children(folder).items():
                child = join(folder, name)
                if name and node is Node.FOLDER:
                    listing[name] = node, starts[child]
                elif name:
                    listing[name] = node, _write(stream, tree.entry(child, limits.Budget()))
            starts[folder] = _write(stream, listing)
        stream.write(starts[""].to_bytes(_NUMBER_BYTES))


def _write(stream: BinaryIO, value: object) -> int:
    start, record = stream.tell(), msgspec.msgpack.encode(value)
    stream.write(len(record).to_bytes(_NUMBER_BYTES) + record)
    return start


class SpooledTree(Tree):
    def __init__(self, path: Path) -> None:
        self._path = path
        self._listings: dict[str, _Listing] = {}

    def children(self, folder: str) -> dict[str, Node]:
        return {name: node for name, (node, _) in self._listing(folder).items()}

    def node(self, path: str) -> Node | None:
        folder, _, name = path.rpartition("/")
        return self._listing(folder).get(name, (None,))[0]

    def entry(self, path: str, budget: limits.Budget) -> Entry:
        return within_budget(msgspec.msgpack.decode(self._record(path), type=Entry), budget)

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
