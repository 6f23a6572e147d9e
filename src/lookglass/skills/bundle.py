"""A skill as bytes: every file, typed by its content."""

from collections.abc import Container, Iterable
from enum import StrEnum
from hashlib import sha256
from typing import Any, Protocol

from msgspec import Struct, field

from lookglass.skills.report import Coverage, Gap

ARCHIVE_SEPARATOR = "!/"
"""Joins an archive's path to a member's: `assets/tools.zip!/run.sh`."""


def archive_of(path: str, files: Container[str]) -> str | None:
    """The outermost of `files` that holds this path. A folder's name may end in `!` too."""
    end = path.find(ARCHIVE_SEPARATOR)
    while end >= 0 and path[:end] not in files:
        end = path.find(ARCHIVE_SEPARATOR, end + 1)
    return path[:end] if end >= 0 else None


class Content(StrEnum):
    TEXT = "text"
    MEDIA = "media"
    """A valid picture, font, sound or video."""
    DOCUMENT = "document"
    """A PDF or another document that is not a zip."""
    ARCHIVE = "archive"
    """Office files too. Its members follow it in the bundle."""
    EXECUTABLE = "executable"
    BYTECODE = "bytecode"
    BINARY = "binary"
    LINK = "link"
    SPECIAL = "special"
    """A device, a pipe or a socket."""


class File(Struct):
    path: str
    """Relative to the skill, with forward slashes. That of a file outside may start with `..`."""
    content: Content
    format: str
    """Such as `markdown`, `python`, `shell`, `json`, `text`, `png`, `zip`, `elf` or `pyc`."""
    data: bytes
    """For text, UTF-8 with LF line ends. For a link, its target. Otherwise the raw bytes."""
    size: int
    digest: str
    """SHA-256 of `data`, so that a text has one digest however it was saved."""
    executable: bool = False
    coverage: Coverage = Coverage.READ
    gap: Gap | None = None
    """Why the file was not read in full."""
    outside: bool = False
    """It lies elsewhere in the target, and the skill runs it or says to read it."""

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]


class Manifest(Struct):
    """The front matter of a skill's `SKILL.md`."""

    path: str
    fields: dict[str, Any] = field(default_factory=dict)
    spans: dict[str, tuple[int, int]] = field(default_factory=dict)
    """The bytes of each top-level field, its key included."""
    end: int = 0
    """Where the body starts."""


class Bundle(Struct):
    name: str
    source: str
    """What the user would type to scan this again."""
    path: str
    """Its folder, as reports show it."""
    files: list[File]
    """Sorted by path."""
    manifest: Manifest | None = None
    """None for agent files that belong to no skill."""
    gaps: list[Gap] = []
    """Limits that were passed by the skill as a whole."""
    repository_path: str = ""
    """The folder relative to the root of its Git repository, or else to the current folder."""
    folder: str = ""
    """The folder relative to its target, which tells how far `..` stays within that."""

    @property
    def digest(self) -> str:
        """SHA-256 over the path and digest of every file."""
        listing = "".join(f"{file.path}\0{file.digest}\0" for file in self.files)
        return sha256(listing.encode(errors="backslashreplace")).hexdigest()


class Surroundings(Protocol):
    """The rest of the target around a bundle. Paths are relative to the bundle."""

    gaps: list[Gap]
    """Limits that were passed while reading from it."""

    def holds(self, path: str) -> bool:
        """Whether a file, a folder or a link is there, with no link on the way to it."""

    def read(self, path: str) -> list[File]:
        """The file at a path and its members, or nothing if there is none."""

    def below(self, folder: str) -> Iterable[str]:
        """The paths of the files in a folder, at any depth."""
