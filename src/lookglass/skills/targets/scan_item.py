"""One thing to scan, small enough to list by the ten thousand and to send to a worker."""

from enum import StrEnum

from msgspec import Struct


class ItemKind(StrEnum):
    SKILL = "skill"
    """A folder with a `SKILL.md` at its root."""
    FILE = "file"
    AGENT_FILES = "agent-files"
    """The hooks, settings, commands and instructions of a tree that belong to no skill."""


class ScanItem(Struct, frozen=True, gc=False):
    kind: ItemKind
    location: str
    """Where its bytes are on this machine, for as long as its targets are open."""
    path: str
    """As reports show it."""
    source: str
    """What the user would type to scan it again."""
    name: str
    """Its folder's name, which stands in if the front matter gives none."""
    repository_path: str = ""
    members: tuple[str, ...] = ()
    """For agent files: the files and folders to read, relative to `location`."""
    in_temp_file: bool = False
    """Whether `location` is a file of entries, unpacked from an archive, clone or download."""
    tree: str = ""
    """Where the whole target is, if that holds more: a folder, or another temporary file."""
    folder: str = ""
    """Its path in that tree."""
    in_config: bool = False
    """Whether that tree is an agent's config folder."""
