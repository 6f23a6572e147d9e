"""Reads the files of a folder. It follows no link and opens no device or pipe."""

# ruff: noqa: PTH115, PTH208 (a `Path` for each file would cost more than reading it)

import os
import stat
from collections import deque
from collections.abc import Iterator, Sequence

from lookglass.skills.bundle import Content
from lookglass.skills.formats import limits
from lookglass.skills.formats.file_entry import (
    SPECIAL_FILE,
    FileEntry,
    PathFilter,
    clean_name,
    is_manifest,
)
from lookglass.skills.formats.system_files import git_folder_of

# A file may become a link or a pipe between being listed and being opened.
_OPEN_FLAGS = os.O_RDONLY | sum(
    getattr(os, flag, 0) for flag in ("O_BINARY", "O_NOFOLLOW", "O_NONBLOCK")
)
_WINDOWS_JUNCTION = 0xA0000003


def read_folder(
    root: str, members: Sequence[str], budget: limits.Budget, path_filter: PathFilter
) -> Iterator[FileEntry]:
    """Each file at or below `members`, or all. Shallow ones come first, a `SKILL.md` before any."""
    pending = deque(members or ["."])
    while pending and budget.admit_file():
        path = pending.popleft()
        location, shown = f"{root}/{path}", clean_name(path)
        try:
            status = os.lstat(location)
            if git_folder_of(path):
                yield FileEntry(shown)
            elif is_link(status) or not stat.S_ISDIR(status.st_mode):
                yield _read_file(location, shown, status, budget, path_filter)
            elif path.count("/") >= limits.FOLDER_DEPTH:
                yield FileEntry(shown, gap=limits.TOO_DEEP)
            else:
                names = sorted(os.listdir(location), key=lambda name: (not is_manifest(name), name))
                pending.extend(name if path == "." else f"{path}/{name}" for name in names)
        except OSError as error:
            yield FileEntry(shown, gap=limits.unreadable(error))


def is_link(status: os.stat_result) -> bool:
    return stat.S_ISLNK(status.st_mode) or getattr(status, "st_reparse_tag", 0) == _WINDOWS_JUNCTION


def _read_file(
    location: str, path: str, status: os.stat_result, budget: limits.Budget, path_filter: PathFilter
) -> FileEntry:
    if is_link(status):
        target = clean_name(os.readlink(location)).encode()
        return FileEntry(path, target, len(target), content=Content.LINK)
    if not stat.S_ISREG(status.st_mode):
        return FileEntry(path, gap=SPECIAL_FILE, content=Content.SPECIAL)
    size, executable = status.st_size, bool(status.st_mode & stat.S_IXUSR)
    if gap := path_filter(path):
        return FileEntry(path, b"", size, executable, gap)
    wanted, gap = budget.grant(size)
    return FileEntry(path, _read(location, wanted), size, executable, gap)


def _read(location: str, size: int) -> bytes:
    """A buffered file object would take three more system calls."""
    descriptor = os.open(location, _OPEN_FLAGS)
    try:
        data = b""
        while len(data) < size and (more := os.read(descriptor, size - len(data))):
            data += more
        return data
    finally:
        os.close(descriptor)
