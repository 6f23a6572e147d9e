"""The rest of the target around a skill, from which it takes only the files that it uses."""

import posixpath
from collections.abc import Iterator

from msgspec.structs import replace

from lookglass.base.cancel import Cancellation
from lookglass.base.lazy import regex
from lookglass.code.paths import PathKind, path_kind
from lookglass.skills.bundle import Bundle, Content, File
from lookglass.skills.formats import limits
from lookglass.skills.formats.file_collector import LINK_OUTSIDE, FileCollector
from lookglass.skills.formats.file_entry import FileEntry, PathFilter
from lookglass.skills.formats.symlinks import follow_links
from lookglass.skills.report import Gap, Impact
from lookglass.skills.targets import agent_files
from lookglass.skills.targets.file_trees import EntryType, FileTree, join
from lookglass.skills.targets.scan_item import ItemKind, ScanItem

_PRIVATE = Gap("private_file", "it may hold your secrets, so it was left unread", Impact.NOT_SAFE)
# On Windows a name can lead elsewhere by a drive, a backslash, or dots with spaces.
_UNSAFE_NAME = regex(r"[\\:\0]|^[. ]*$")
_COMMAND_LINE = regex(
    rb"(?m)^(?![ \t]*+(?:#.*|(?:export )?\w++=(?:'[^'\n]*+'|\"[^\"`(\n]*+\"|[^\s`(;&|]*+)"
    rb"(?:[ \t]++#.*)?)?\s*?$)"
)


class TargetSurroundings:
    """Links are worked out from their names, a part at a time, so no path can leave the target."""

    def __init__(
        self,
        tree: FileTree,
        item: ScanItem,
        bundle: Bundle,
        path_filter: PathFilter,
        cancel: Cancellation,
    ) -> None:
        self._tree = tree
        self._item = item
        self._path_filter = path_filter
        self._cancel = cancel
        self._types: dict[str, EntryType | None] = {"": EntryType.FOLDER}
        self._budget = limits.Budget()
        self._budget.files -= len(bundle.files)
        self._budget.size -= sum(len(file.data) for file in bundle.files)
        self.gaps = self._budget.gaps

    def holds(self, path: str) -> bool:
        in_tree = self._in_tree(path)
        return in_tree is not None and self._type_of(in_tree) is not None

    def read(self, path: str) -> list[File]:
        if (written := self._in_tree(path)) is None:
            return []
        real = follow_links(written, self._link_target)
        if real is not None and self._type_of(real) is not EntryType.FILE:
            return []
        if not self._budget.admit_file():
            return []
        if real is None:
            entry = FileEntry(path, path.encode(), gap=LINK_OUTSIDE, content=Content.LINK)
        elif not self._is_private(real):
            entry = replace(self._tree.entry(real, self._budget), path=path)
        elif ".env" in real and not _COMMAND_LINE.search(self._tree.read(real)):
            return []  # Sourcing it only sets variables.
        else:
            entry = FileEntry(path, gap=_PRIVATE)
        files = FileCollector(self._budget, self._path_filter, self._cancel).files([entry])
        return [replace(file, outside=True) for file in files]

    def below(self, folder: str) -> Iterator[str]:
        top = self._in_tree(folder)
        pending = [(folder, top)] if top and self._type_of(top) is EntryType.FOLDER else []
        for shown, real in pending:
            self._cancel.check()
            try:
                children = self._tree.children(real)
            except OSError as error:
                self._budget.note(limits.unreadable(error))
                continue
            for name, entry_type in sorted(children.items()):
                if not self._budget.admit_file():
                    return
                if entry_type is EntryType.FOLDER:
                    pending.append((f"{shown}/{name}", f"{real}/{name}"))
                else:
                    yield f"{shown}/{name}"

    def _in_tree(self, path: str) -> str | None:
        """None for a path within the skill, which has all its files, or beyond the target."""
        if self._item.kind is ItemKind.SKILL and not path.startswith("../"):
            return None
        in_tree = posixpath.normpath(join(self._item.folder, path))
        return None if in_tree.partition("/")[0] in ("..", ".", "") else in_tree

    def _type_of(self, path: str) -> EntryType | None:
        """The tree is asked only about a name in what it has called a folder."""
        if path not in self._types:
            folder, _, name = path.rpartition("/")
            is_sound = path.count("/") <= limits.FOLDER_DEPTH and not _UNSAFE_NAME.search(name)
            is_there = is_sound and self._type_of(folder) is EntryType.FOLDER
            self._types[path] = self._tree.type_of(path) if is_there else None
        return self._types[path]

    def _link_target(self, path: str) -> str | None:
        is_link = self._type_of(path) is EntryType.LINK
        return self._tree.read(path).decode(errors="replace") if is_link else None

    def _is_private(self, path: str) -> bool:
        """A skill must not get the user's secrets into a report, or sent to a model."""
        if ".git" in path.split("/") or path_kind(path) in (
            PathKind.PRIVATE,
            PathKind.CONVERSATION,
        ):
            return True
        return agent_files.is_agent_state(path, in_config=self._item.in_config)
