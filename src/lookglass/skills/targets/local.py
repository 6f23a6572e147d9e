"""The items of a folder or a file on this machine."""

import os
from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from lookglass.base.cancel import Cancellation
from lookglass.base.lazy import kept
from lookglass.skills.formats.file_entry import clean_name, is_manifest
from lookglass.skills.targets.agent_files import is_config_folder, looks_like_config
from lookglass.skills.targets.file_trees import DiskTree, EntryType, join
from lookglass.skills.targets.layout import Layout, add_reached_files, find_layout, holds_skill
from lookglass.skills.targets.scan_item import ItemKind, ScanItem

_LINKED_DEPTH = 3
"""How far below a link skills are looked for. It may lead anywhere, to `/` too."""


class LocalFolder:
    """A searched folder. Paths are shown as the user typed it."""

    def __init__(self, typed: Path, cancel: Cancellation) -> None:
        self._typed = typed
        self._real = typed.resolve()
        self._in_repository = _repository_path(self._real)
        self._cancel = cancel
        self._tree = DiskTree(str(self._real))
        self._absolute = Path(os.path.abspath(typed))  # noqa: PTH100 (a link keeps its own name)
        self.layout: Layout = find_layout(self._tree, self._absolute.as_posix(), cancel)
        self._linked = self._follow_skill_links()
        add_reached_files(self._tree, self.layout, cancel)

    def items(self) -> Iterator[ScanItem]:
        """Real folders come before links, which may lead to the same ones."""
        for folder in sorted(self.layout.skills):
            skill = self._item(ItemKind.SKILL, folder, self._real / folder)
            yield self._placed(skill, folder) if folder else skill
        for folder in self._linked:
            yield self._item(ItemKind.SKILL, folder, (self._real / folder).resolve())
        for owner, paths in self.layout.agent_files.items():
            start = len(owner) + 1 if owner else 0
            if members := tuple(sorted(path[start:] or "." for path in paths)):
                files = self._item(ItemKind.AGENT_FILES, owner, self._real / owner, members)
                yield self._placed(files, owner)

    def _placed(self, item: ScanItem, folder: str) -> ScanItem:
        """A linked skill is not placed: what lies around it is no part of the target."""
        return replace(item, tree=str(self._real), folder=folder, in_config=self._in_config)

    @kept
    def _in_config(self) -> bool:
        return is_config_folder(self._absolute.as_posix()) or looks_like_config(self._children(""))

    def _item(
        self, kind: ItemKind, folder: str, location: Path, members: tuple[str, ...] = ()
    ) -> ScanItem:
        shown = clean_name((self._typed / folder).as_posix())
        name = clean_name(folder.rpartition("/")[2] or self._absolute.name)
        in_repository = clean_name(join(self._in_repository, folder))
        return ScanItem(kind, str(location), shown, shown, name, in_repository, members)

    def _follow_skill_links(self) -> list[str]:
        """Installers link skills and folders of skills. Such a link is no file of the tree."""
        found: list[str] = []
        for link in sorted(self.layout.links):
            if skills := list(self._skills_below(link)):
                found += skills
                for paths in (self.layout.other_files, *self.layout.agent_files.values()):
                    paths.discard(link)
        return sorted(found, key=lambda folder: folder.count("/"))

    def _skills_below(self, link: str) -> Iterator[str]:
        level, seen = [link], set()
        for _ in range(_LINKED_DEPTH + 1 if self._may_group_skills(link) else 1):
            below: list[str] = []
            for folder in level:
                self._cancel.check()
                real = os.path.realpath(self._real / folder)
                children = {} if real in seen else self._children(folder)
                seen.add(real)
                if holds_skill(children):
                    yield folder
                else:
                    names = (
                        name
                        for name, entry_type in children.items()
                        if entry_type is not EntryType.FILE
                    )
                    below += (join(folder, name) for name in sorted(names) if name != ".git")
            level = below

    def _may_group_skills(self, link: str) -> bool:
        path = self._absolute / link
        return "skills" in (path.name, path.parent.name) or is_config_folder(link)

    def _children(self, folder: str) -> dict[str, EntryType]:
        try:
            return self._tree.children(folder)
        except OSError:
            return {}


def file_item(typed: Path) -> ScanItem:
    real, shown = typed.resolve(), clean_name(typed.as_posix())
    name = real.parent.name if is_manifest(real.name) else real.name
    in_repository = clean_name(_repository_path(real.parent))
    return ScanItem(
        ItemKind.FILE, str(real.parent), shown, shown, clean_name(name), in_repository, (real.name,)
    )


def repository_root(folder: Path) -> Path | None:
    return next((above for above in (folder, *folder.parents) if _is_repository(above)), None)


def _is_repository(folder: Path) -> bool:
    return os.path.lexists(f"{folder}/.git")


def _repository_path(folder: Path) -> str:
    base = repository_root(folder) or Path.cwd()
    relative = folder.relative_to(base).as_posix() if folder.is_relative_to(base) else "."
    return "" if relative == "." else relative
