"""Folders on disk and unpacked entries, behind the few questions that are asked of them."""

import os
import stat
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable
from enum import Enum, auto

from lookglass.skills.bundle import Content
from lookglass.skills.formats import limits
from lookglass.skills.formats.file_entry import FileEntry
from lookglass.skills.targets.folders import is_link, read_folder


class EntryType(Enum):
    FILE = auto()
    FOLDER = auto()
    LINK = auto()


class FileTree(ABC):
    """Paths are relative, with forward slashes. The root is the empty path."""

    @abstractmethod
    def children(self, folder: str) -> dict[str, EntryType]:
        """May raise `OSError`."""

    @abstractmethod
    def entry(self, path: str, budget: limits.Budget) -> FileEntry:
        """A file or a link, as far as the budget goes."""

    def type_of(self, path: str) -> EntryType | None:
        folder, _, name = path.rpartition("/")
        return self.children(folder).get(name)

    def read(self, path: str) -> bytes:
        """A file's bytes or a link's target, or as much of them as can be had."""
        return self.entry(path, limits.Budget()).data


def join(folder: str, name: str) -> str:
    return f"{folder}/{name}" if folder and name else folder or name


class DiskTree(FileTree):
    def __init__(self, root: str) -> None:
        self.root = root

    def children(self, folder: str) -> dict[str, EntryType]:
        with os.scandir(f"{self.root}/{folder}") as listing:
            return {item.name: _type_of(item) for item in listing}

    def entry(self, path: str, budget: limits.Budget) -> FileEntry:
        own = limits.Budget(size=max(0, budget.size))
        entry = next(read_folder(self.root, [path], own, lambda _path: None), FileEntry(path))
        budget.size = own.size
        return entry

    def type_of(self, path: str) -> EntryType | None:
        try:
            status = os.lstat(f"{self.root}/{path}")
        except (OSError, ValueError):
            return None
        if is_link(status):
            return EntryType.LINK
        return EntryType.FOLDER if stat.S_ISDIR(status.st_mode) else EntryType.FILE


def _type_of(item: os.DirEntry[str]) -> EntryType:
    if item.is_symlink() or (os.name == "nt" and is_link(item.stat(follow_symlinks=False))):
        return EntryType.LINK
    return EntryType.FOLDER if item.is_dir() else EntryType.FILE


class EntryTree(FileTree):
    def __init__(self, entries: Iterable[FileEntry]) -> None:
        self._entries = {entry.path: entry for entry in entries}
        self._folders: defaultdict[str, dict[str, EntryType]] = defaultdict(dict)
        for path, entry in self._entries.items():
            folder, _, name = path.rpartition("/")
            entry_type = EntryType.LINK if entry.content is Content.LINK else EntryType.FILE
            self._folders[folder].setdefault(name, entry_type)
            while folder:
                folder, _, name = folder.rpartition("/")
                self._folders[folder][name] = EntryType.FOLDER

    def children(self, folder: str) -> dict[str, EntryType]:
        return self._folders.get(folder, {})

    def entry(self, path: str, budget: limits.Budget) -> FileEntry:
        return within_budget(self._entries[path], budget)


def within_budget(entry: FileEntry, budget: limits.Budget) -> FileEntry:
    wanted, gap = budget.grant(len(entry.data))
    return FileEntry(entry.path, entry.data[:wanted], entry.size, gap=gap) if gap else entry
