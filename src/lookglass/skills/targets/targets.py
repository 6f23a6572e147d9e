"""From what the user named to the items to scan."""

import os
import stat
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from lookglass.base.cancel import Cancellation
from lookglass.base.errors import LookglassError
from lookglass.base.paths import expand_home
from lookglass.skills.bundle import ARCHIVE_SEPARATOR
from lookglass.skills.formats import limits
from lookglass.skills.formats.file_types import is_skill_archive, is_skill_archive_name
from lookglass.skills.targets.file_trees import join
from lookglass.skills.targets.local import LocalFolder, file_item
from lookglass.skills.targets.scan_item import ItemKind, ScanItem

if TYPE_CHECKING:
    from lookglass.skills.targets.unpacking import UnpackedTarget


class Targets(Struct):
    items: list[ScanItem] = []
    """Sorted by path."""
    other_files: int = 0
    """Files that are neither in a skill nor agent files."""
    searched: list[str] = []
    """Where discovery looked for installed skills."""


@contextmanager
def open_targets(
    targets: Sequence[str],
    *,
    recursive: bool,
    cancel: Cancellation,
    untrusted: bool = False,
) -> Iterator[Targets]:
    """Find what to scan. The items can be loaded until the block is left.

    With no target, those are the installed skills. A tree is always searched to any depth;
    `recursive` also opens the archives that lie in it outside any skill. An `untrusted` target
    must be a public address.
    """
    with ExitStack() as cleanup:
        finder = _Finder(recursive, cancel, cleanup)
        if not targets and untrusted:
            raise LookglassError("no target was given", "pass the https address of a skill")
        if not targets:
            finder.add_installed()
        for target in dict.fromkeys(targets):
            if not untrusted and _is_local(target):
                count = finder.add_local(expand_home(target))
            else:
                count = finder.add_remote(target, untrusted)
            if not count:
                raise _no_skill(target, recursive)
        yield finder.result()


def _is_local(target: str) -> bool:
    return bool(target) and os.path.lexists(expand_home(target))


def _no_skill(target: str, recursive: bool) -> LookglassError:
    from lookglass.skills.targets.remote_targets import without_credentials

    hint = "pass the folder that holds one"
    if not recursive and not is_skill_archive_name(target) and _is_local(target):
        hint += ", or add --recursive to look inside archives too"
    return LookglassError(f"no SKILL.md in {without_credentials(target)}", hint)


class _Finder:
    """Gathers items, each once. Every `add_` method returns how many it met."""

    def __init__(self, recursive: bool, cancel: Cancellation, cleanup: ExitStack) -> None:
        self._recursive = recursive
        self._cancel = cancel
        self._cleanup = cleanup
        self._found = Targets()
        self._items: dict[object, ScanItem] = {}
        self._scratch: Path | None = None
        self._scratch_names = 0

    def result(self) -> Targets:
        items = sorted(self._items.values(), key=lambda each: (each.path, each.kind))
        return replace(self._found, items=items)

    def add_installed(self) -> None:
        from lookglass.skills.targets.installed import installed_folders

        folders = installed_folders()
        self._found.searched = [place.as_posix() for place in folders]
        for place in filter(os.path.isdir, folders):
            folder = LocalFolder(place, self._cancel)
            self._add(folder.items())
            for path in sorted(folder.layout.other_files):
                self._add_installed_file(place, path)

    def _add_installed_file(self, place: Path, path: str) -> None:
        from lookglass.skills.targets.installed import is_loose_skill

        if is_loose_skill(place, path):
            self._add([file_item(place / path)])
        elif "/" not in path and (place / path).is_dir():  # A plugin that the user linked in.
            self._add(LocalFolder(place / path, self._cancel).items())
        else:
            self._found.other_files += 1

    def add_local(self, path: Path) -> int:
        try:
            mode = path.stat().st_mode
            if stat.S_ISDIR(mode):
                os.scandir(path).close()
                return self._add_folder(path)
            if stat.S_ISREG(mode):
                return self._add_file(path)
        except OSError as error:
            hint = "check its permissions, and where it leads if it is a link"
            raise LookglassError(f"cannot read {path}: {error.strerror}", hint) from error
        hint = "save its content to a file and scan that"
        raise LookglassError(f"{path} is a device, a pipe or a socket", hint)

    def _add_folder(self, path: Path) -> int:
        folder = LocalFolder(path, self._cancel)
        count = self._add(folder.items())
        others = folder.layout.other_files
        archives = (
            filter(is_skill_archive_name, others - folder.layout.links) if self._recursive else ()
        )
        for archive in sorted(archives):
            if inside := self._add_found_archive(path / archive):
                count += inside
                others.remove(archive)
        self._found.other_files += len(others)
        return count

    def _add_found_archive(self, path: Path) -> int:
        """One that cannot be opened is scanned as a file, which says why and stops no batch."""
        try:
            return self._add_archive(path) if path.is_file() else 0
        except (LookglassError, OSError):
            return self._add([file_item(path)])

    def _add_file(self, path: Path) -> int:
        with path.open("rb") as stream:
            start = stream.read(4)
        if is_skill_archive(path.name, start):
            return self._add_archive(path)
        return self._add([file_item(path)])

    def _add_archive(self, path: Path) -> int:
        from lookglass.skills.targets.unpacking import UnpackedTarget, unpack_archive

        file = file_item(path)
        if path.stat().st_size > limits.DOWNLOAD_BYTES:
            return self._add([file])
        budget = limits.Budget(limits.TARGET_FILES)
        unpacked = unpack_archive(file.path, path.read_bytes(), budget, self._cancel)
        in_repository = join(file.repository_path, file.name + ARCHIVE_SEPARATOR.rstrip("/"))
        return self._add_unpacked(
            UnpackedTarget(file.path, unpacked, repository_path=in_repository)
        )

    def add_remote(self, target: str, untrusted: bool) -> int:
        from lookglass.skills.targets.fetch_context import FetchContext
        from lookglass.skills.targets.fetching import fetch
        from lookglass.skills.targets.remote_targets import parse_remote_target

        source = parse_remote_target(target, untrusted=untrusted)
        return self._add_unpacked(fetch(source, FetchContext(self._cancel, untrusted)))

    def _add_unpacked(self, unpacked: "UnpackedTarget") -> int:
        from lookglass.skills.targets.unpacking import items_of

        items, other_files = items_of(unpacked, self._scratch_path, self._cancel)
        self._found.other_files += other_files if items else 0
        return self._add(items)

    def _add(self, items: Iterable[ScanItem]) -> int:
        count = 0
        for item in items:
            members = item.members if item.kind is ItemKind.FILE else ()
            key = item.kind, item.location, members
            known = self._items.setdefault(key, item)
            if len(item.folder) > len(known.folder):  # This target holds more around it.
                place = {name: getattr(item, name) for name in ("tree", "folder", "in_config")}
                self._items[key] = replace(known, **place)
            count += 1
        return count

    def _scratch_path(self) -> Path:
        """An unused name in a temporary folder, which goes when the targets are closed."""
        if self._scratch is None:
            from tempfile import TemporaryDirectory

            self._scratch = Path(self._cleanup.enter_context(TemporaryDirectory("", "lookglass-")))
        self._scratch_names += 1
        return self._scratch / str(self._scratch_names)
