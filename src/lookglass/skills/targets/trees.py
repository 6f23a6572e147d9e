"""Folders on disk and unpacked entries, behind the few questions that are asked of them."""

import os
import stat
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable
from enum import Enum, auto

from lookglass.skills.bundle import Content
from lookglass.skills.formats import limits
from lookglass.skills.formats.entry import Entry
from lookglass.skills.targets.folders import is_link, read_folder


class Node(Enum):
    FILE = auto()
    FOLDER = auto()
    LINK = auto()


class Tree(ABC):
    """Paths are relative, with forward slashes. The root is the empty path."""

    @abstractmethod
    def children(self, folder: str) -> dict[str, Node]:
        """May raise `OSError`."""

    @abstractmethod
    def entry(self, path: str, budget: limits.Budget) -> Entry:
        """A file or a link, as far as the budget goes."""

    def node(self, path: str) -> Node | None:
        folder, _, name = path.rpartition("/")
        return self.children(folder).get(name)

    def read(self, path: str) -> bytes:
        """A file's bytes or a link's target, or as much of them as can be had."""
        return self.entry(path, limits.Budget()).data


def join(folder: str, name: str) -> str:
    return f"{folder}/{name}" if folder and name else folder or name


class DiskTree(Tree):
    def __init__(self, root: str) -> None:
        self.root = root

    def children(self, folder: str) -> dict[str, Node]:
        with os.scandir(f"{self.root}/{folder}") as listing:
            return {item.name: _node(item) for item in listing}

    def entry(self, path: str, budget: limits.Budget) -> Entry:
        own = limits.Budget(size=max(0, budget.size))
        entry = next(read_folder(self.root, [path], own, lambda _path: None), Entry(path))
        budget.size = own.size
        return entry

    def node(self, path: str) -> Node | None:
        try:
            status = os.lstat(f"{self.root}/{path}")
        except (OSError, ValueError):
            return None
        if is_link(status):
            return Node.LINK
        return Node.FOLDER if stat.S_ISDIR(status.st_mode) else Node.FILE


def _node(item: os.DirEntry[str]) -> Node:
    if item.is_symlink() or (os.name == "nt" and is_link(item.stat(follow_symlinks=False))):
        return Node.LINK
    return Node.FOLDER if item.is_dir() else Node.FILE


class EntryTree(Tree):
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

    def entry(self, path: str, budget: limits.Budget) -> Entry:
        return within_budget(self._entries[path], budget)


def within_budget(entry: Entry, budget: limits.Budget) -> Entry:
    wanted, gap = budget.grant(len(entry.data))
    return Entry(entry.path, entry.data[:wanted], entry.size, gap=gap) if gap else entry
