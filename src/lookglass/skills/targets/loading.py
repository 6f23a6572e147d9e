"""From an item to a bundle: every file, typed by content, or listed with why it was not read."""

import re
from collections.abc import Iterable, Mapping, Sequence
from fnmatch import translate
from pathlib import Path

from lookglass.base.cancel import Cancellation, DeadlineError
from lookglass.skills.bundle import Bundle, Content, File, Manifest, Surroundings
from lookglass.skills.formats import limits
from lookglass.skills.formats.file_collector import FileCollector
from lookglass.skills.formats.file_entry import FileEntry, is_manifest
from lookglass.skills.formats.front_matter import read_manifest
from lookglass.skills.formats.symlinks import resolve_link
from lookglass.skills.options import ScanOptions
from lookglass.skills.report import Gap
from lookglass.skills.targets.file_trees import DiskTree, within_budget
from lookglass.skills.targets.folders import read_folder
from lookglass.skills.targets.scan_item import ItemKind, ScanItem
from lookglass.skills.targets.surroundings import TargetSurroundings
from lookglass.skills.targets.temp_files import TempFileTree, Unpacked, read_entries


def load_bundle(item: ScanItem, options: ScanOptions, cancel: Cancellation) -> Bundle:
    """Read an item. Limits, deadlines and unreadable files become gaps, never exceptions."""
    if item.in_temp_file:
        unpacked = read_entries(Path(item.location))
        return bundle_from_entries(item, unpacked, cancel, options.exclude)
    budget, path_filter = limits.Budget(), _ExcludeFilter(options.exclude, cancel)
    entries = read_folder(item.location, item.members, budget, path_filter)
    return _bundle(item, FileCollector(budget, path_filter, cancel).files(entries), budget)


def surroundings_of(
    item: ScanItem, bundle: Bundle, options: ScanOptions, cancel: Cancellation
) -> Surroundings | None:
    """The rest of its target, if there is any. Nothing is read until it is asked for."""
    if not item.tree:
        return None
    tree = TempFileTree(Path(item.tree)) if item.in_temp_file else DiskTree(item.tree)
    return TargetSurroundings(tree, item, bundle, _ExcludeFilter(options.exclude, cancel), cancel)


def bundle_from_files(name: str, files: Mapping[str, bytes]) -> Bundle:
    """A skill whose files are already in memory, by path."""
    unpacked = Unpacked([FileEntry(path, data, len(data)) for path, data in files.items()])
    return bundle_from_entries(
        ScanItem(ItemKind.SKILL, "", name, name, name), unpacked, Cancellation()
    )


def bundle_from_entries(
    item: ScanItem, unpacked: Unpacked, cancel: Cancellation, exclude: Sequence[str] = ()
) -> Bundle:
    budget = limits.Budget()
    budget.gaps += unpacked.gaps
    contents = FileCollector(budget, _ExcludeFilter(exclude, cancel), cancel)
    return _bundle(item, contents.files(_within(budget, unpacked.entries)), budget)


def _within(budget: limits.Budget, entries: Iterable[FileEntry]) -> Iterable[FileEntry]:
    for entry in entries:
        if not budget.admit_file():
            return
        yield within_budget(entry, budget)


class _ExcludeFilter:
    """Turns away the files that are excluded, and all of them once time is up."""

    def __init__(self, globs: Sequence[str], cancel: Cancellation) -> None:
        self._excluded = re.compile("|".join(map(_glob_pattern, globs))) if globs else None
        self._cancel = cancel

    def __call__(self, path: str) -> Gap | None:
        try:
            self._cancel.check()
        except DeadlineError:
            return limits.OUT_OF_TIME
        return limits.EXCLUDED if self._excluded and self._excluded.match(path) else None


def _glob_pattern(glob: str) -> str:
    """A glob covers what is below a folder, and one without a slash matches at any depth."""
    glob = glob.replace("\\", "/").rstrip("/")
    anchored = glob.removeprefix("./").removeprefix("/").removeprefix("**/")
    anywhere = "/" not in glob or glob.startswith("**/")
    starts = [anchored, f"*/{anchored}"] if anywhere else [anchored]
    return "|".join(translate(start + end) for start in starts for end in ("", "/*"))


def _bundle(item: ScanItem, files: list[File], budget: limits.Budget) -> Bundle:
    manifest = None
    if main := _main_file(item.kind, files):
        manifest, gap = Manifest(main.path), None
        if main.content is Content.TEXT:
            manifest, gap = read_manifest(main.path, main.data)
        if gap:
            budget.note(gap)
    declared = manifest.fields.get("name") if manifest else None
    name = declared.strip() if isinstance(declared, str) else ""
    return Bundle(
        name or item.name,
        item.source,
        item.path,
        files,
        manifest,
        budget.gaps,
        item.repository_path,
        item.folder,
    )


def _main_file(kind: ItemKind, files: list[File]) -> File | None:
    if kind is ItemKind.FILE:
        return next((file for file in files[:1] if file.format == "markdown"), None)
    main = next((file for file in files if is_manifest(file.path)), None)
    if main and main.content is Content.LINK:
        target = resolve_link(main.path, {main.path: main.data.decode(errors="replace")})
        return next((file for file in files if file.path == target), main)
    return main
