"""A file as its folder, archive or repository holds it, before its content is looked at."""

from collections.abc import Callable, Container

from msgspec import Struct

from lookglass.skills.bundle import Content
from lookglass.skills.report import Gap, Impact

MANIFEST_NAME = "skill.md"
SPECIAL_FILE = Gap("special_file", "a device, a pipe or a socket; not opened", Impact.NOT_SAFE)

PathFilter = Callable[[str], Gap | None]
"""Gives the reason to leave a path unread, if there is one."""


class FileEntry(Struct, frozen=True, gc=False):
    path: str
    data: bytes = b""
    size: int = 0
    executable: bool = False
    gap: Gap | None = None
    """Why `data` is not all of it."""
    content: Content | None = None
    """Where it is known already: a link, whose `data` is its target, or extracted text."""


class UnopenedError(Exception):
    """An archive or a document gives no more members."""

    def __init__(self, gap: Gap) -> None:
        super().__init__(gap.message)
        self.gap = gap


def is_manifest(name: str) -> bool:
    return name.lower() == MANIFEST_NAME


def clean_name(name: str) -> str:
    """A file name that can be encoded, whatever bytes the file system allowed in it."""
    if name.isascii():
        return name
    return name.encode(errors="surrogateescape").decode(errors="backslashreplace")


def unused_path(path: str, taken: Container[str], number: int) -> str:
    """Tools differ on which of two files of one name wins, so both are kept: `run~7.sh`."""
    while path in taken:
        folder, slash, name = path.rpartition("/")
        stem, dot, suffix = name.partition(".")
        path = f"{folder}{slash}{stem}~{number}{dot}{suffix}"
    return path
