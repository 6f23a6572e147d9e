"""Folders on disk and unpacked entries, behind the two questions that a search asks of them."""

import os
from collections import defaultdict
from collections.abc import Iterable
from enum import Enum, auto
from typing import Protocol

from lookglass.skills.bundle import Content
from lookglass.skills.formats import limits
from lookglass.skills.formats.entry import Entry
from lookglass.skills.targets.folders import is_link, read_folder


class Node(Enum):
    FILE = auto()
    FOLDER = auto()
    LINK = auto()


class Tree(Protocol):
    """Paths are relative, with forward slashes. The root is the empty path."""

    def children(self, folder: str) -> dict[str, Node]:
        """May raise `OSError`."""

    def read(self, path: str) -> bytes:
        """A file's bytes or a link's target, or as much of them as can be had."""


def join(folder: str, name: str) -> str:
    return f"{folder}/{name}" if folder and name else folder or name


class DiskTree:
    def __init__(self, root: str) -> None:
        self.root = root

    def children(self, folder: str) -> dict[str, Node]:
        with os.scandir(f"{self.root}/{folder}") as listing:
            return {item.name: _node(item) for item in listing}

    def read(self, path: str) -> bytes:
        return next(read_folder(self.root, [path], limits.Budget(), lambda _path: None)).data


def _node(item: os.DirEntry[str]) -> Node:
    if item.is_symlink() or (os.name == "nt" and is_link(item.stat(follow_symlinks=False))):
        return Node.LINK
    return Node.FOLDER if item.is_dir() else Node.FILE


class EntryTree:
    def __init__(self, entries: Iterable[Entry]) -> None:
        self._entries = {entry.path: entry for entry in entries}
        self._folders: defaultdict[str, dict[str, Node]] = defaultdict(dict)
        for path, entry in self._entries.items():
            folder, _, name = path.rpartition("/")
            node = Node.LINK if entry.content is Content.LINK else Node.FILE
            self._folders[folder].setdefault(name, node)
            while folder:
                folder, _, name = folder.rpartition("/")
                self._folders[folder][name] = Node.FOLDER

    def children(self, folder: str) -> dict[str, Node]:
        return self._folders.get(folder, {})

    def read(self, path: str) -> bytes:
        return self._entries[path].data
