"""The rest of the target around a skill, from which it takes only the files that it uses."""

import posixpath
from collections.abc import Iterator

from msgspec.structs import replace

from lookglass.base.cancel import Cancellation
from lookglass.base.lazy import regex
from lookglass.code.paths import PathKind, path_kind
from lookglass.skills.bundle import Bundle, Content, File
from lookglass.skills.formats import limits
from lookglass.skills.formats.contents import LINK_OUTSIDE, Contents
from lookglass.skills.formats.entry import Entry, Screen
from lookglass.skills.formats.symlinks import follow_links
from lookglass.skills.report import Gap, Impact
from lookglass.skills.targets import agent_files
from lookglass.skills.targets.subject import Kind, Subject
from lookglass.skills.targets.trees import Node, Tree, join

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
        self, tree: Tree, subject: Subject, bundle: Bundle, screen: Screen, cancel: Cancellation
    ) -> None:
        self._tree = tree
        self._subject = subject
        self._screen = screen
        self._cancel = cancel
        self._nodes: dict[str, Node | None] = {"": Node.FOLDER}
        self._budget = limits.Budget()
        self._budget.files -= len(bundle.files)
        self._budget.size -= sum(len(file.data) for file in bundle.files)
        self.gaps = self._budget.gaps

    def read(self, path: str) -> list[File]:
        if (written := self._in_tree(path)) is None:
            return []
        real = follow_links(written, self._link_target)
        if real is not None and self._node(real) is not Node.FILE:
            return []
        if not self._budget.admit_file():
            return []
        if real is None:
            entry = Entry(path, path.encode(), gap=LINK_OUTSIDE, content=Content.LINK)
        elif not self._is_private(real):
            entry = replace(self._tree.entry(real, self._budget), path=path)
        elif ".env" in real and not _COMMAND_LINE.search(self._tree.read(real)):
            return []  # Sourcing it only sets variables.
        else:
            entry = Entry(path, gap=_PRIVATE)
        files = Contents(self._budget, self._screen, self._cancel).files([entry])
        return [replace(file, outside=True) for file in files]

    def below(self, folder: str) -> Iterator[str]:
        top = self._in_tree(folder)
        pending = [(folder, top)] if top and self._node(top) is Node.FOLDER else []
        for shown, real in pending:
            self._cancel.check()
            try:
                children = self._tree.children(real)
            except OSError as error:
                self._budget.note(limits.unreadable(error))
                continue
            for name, node in sorted(children.items()):
                if not self._budget.admit_file():
                    return
                if node is Node.FOLDER:
                    pending.append((f"{shown}/{name}", f"{real}/{name}"))
                else:
                    yield f"{shown}/{name}"

    def _in_tree(self, path: str) -> str | None:
        """None for a path within the skill, which has all its files, or beyond the target."""
        if self._subject.kind is Kind.SKILL and not path.startswith("../"):
            return None
        in_tree = posixpath.normpath(join(self._subject.folder, path))
        return None if in_tree.partition("/")[0] in ("..", ".", "") else in_tree

    def _node(self, path: str) -> Node | None:
        """The tree is asked only about a name in what it has called a folder."""
        if path not in self._nodes:
            folder, _, name = path.rpartition("/")
            is_sound = path.count("/") <= limits.FOLDER_DEPTH and not _UNSAFE_NAME.search(name)
            is_there = is_sound and self._node(folder) is Node.FOLDER
            self._nodes[path] = self._tree.node(path) if is_there else None
        return self._nodes[path]

    def _link_target(self, path: str) -> str | None:
        is_link = self._node(path) is Node.LINK
        return self._tree.read(path).decode(errors="replace") if is_link else None

    def _is_private(self, path: str) -> bool:
        """A skill must not get the user's secrets into a report, or sent to a model."""
        if ".git" in path.split("/") or path_kind(path) in (
            PathKind.PRIVATE,
            PathKind.CONVERSATION,
        ):
            return True
        return agent_files.is_agent_state(path, in_config=self._subject.in_config)
