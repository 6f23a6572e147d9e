"""The items of an archive, a repository or a download, once it is unpacked in memory."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from urllib.parse import quote

from msgspec import Struct
from msgspec.structs import replace

from lookglass.base.cancel import Cancellation
from lookglass.base.errors import LookglassError
from lookglass.skills.bundle import ARCHIVE_SEPARATOR, Content
from lookglass.skills.formats import limits
from lookglass.skills.formats.archives import UNSAFE_PATH, members
from lookglass.skills.formats.file_entry import FileEntry, UnopenedError, is_manifest
from lookglass.skills.formats.magic import signed_kind
from lookglass.skills.formats.system_files import is_os_metadata
from lookglass.skills.targets.file_trees import EntryTree, join
from lookglass.skills.targets.layout import add_reached_files, find_layout
from lookglass.skills.targets.scan_item import ItemKind, ScanItem
from lookglass.skills.targets.temp_files import Unpacked, write_entries, write_tree


class UnpackedTarget(Struct):
    """A target in memory."""

    shown: str
    unpacked: Unpacked
    is_file: bool = False
    repository_path: str = ""
    address: str = ""
    """For a repository: a target that leads to any folder in it, once its path is added."""


class _ItemEntries(Struct):
    kind: ItemKind
    folder: str
    unpacked: Unpacked


def unpack_archive(name: str, data: bytes, budget: limits.Budget, cancel: Cancellation) -> Unpacked:
    """A target's members. Damage or a limit partway is a gap; what is no archive is an error."""
    content, format = signed_kind(data) or (None, "")
    if content is not Content.ARCHIVE:
        raise LookglassError(f"{name} is not an archive", "download or pack it again")
    budget.admit_archive(len(data))
    entries = []
    try:
        for entry in members(name.rpartition("/")[2], format, data, budget):
            cancel.check()
            entries.append(entry)
    except UnopenedError as error:
        if not entries and not limits.is_limit(error.gap):
            hint = "download it again, or unpack it yourself and scan the folder"
            raise LookglassError(f"{name} is {error.gap.message}", hint) from error
        budget.note(error.gap)
    return Unpacked([entry for entry in entries if not is_os_metadata(entry)], budget.gaps)


def items_of(
    target: UnpackedTarget, new_file: Callable[[], Path], cancel: Cancellation
) -> tuple[list[ScanItem], int]:
    """Its items, each written to a new file, and the number of its other files."""
    whole = ""
    if target.is_file:
        parts, other_files = [_ItemEntries(ItemKind.FILE, "", target.unpacked)], 0
    else:
        parts, other_files, tree = _split(target.unpacked, cancel)
        if len(parts) > 1 or (parts and other_files):
            whole = str(new_file())
            write_tree(Path(whole), tree)
    items = []
    for part in parts:
        temp_file = new_file()
        write_entries(temp_file, part.unpacked)
        path = source = target.shown
        if part.folder and target.address:
            path = source = f"{target.address}/{quote(part.folder)}"
        elif part.folder and len(parts) > 1:
            path += ARCHIVE_SEPARATOR + part.folder
        name = (part.folder or target.shown.rstrip("/")).rpartition("/")[2]
        in_repository = join(target.repository_path, part.folder)
        item = ScanItem(
            part.kind, str(temp_file), path, source, name, in_repository, in_temp_file=True
        )
        items.append(replace(item, tree=whole, folder=part.folder) if whole else item)
    return items, other_files


def _split(unpacked: Unpacked, cancel: Cancellation) -> tuple[list[_ItemEntries], int, EntryTree]:
    """The skills and agent files among the entries, the number of other files, and their tree.

    A member that would land outside its folder, and a limit that was passed, count against each.
    """
    strays = [entry for entry in unpacked.entries if entry.gap in (UNSAFE_PATH, limits.TOO_DEEP)]
    stray_paths = {entry.path for entry in strays}
    entries = [entry for entry in unpacked.entries if entry.path not in stray_paths]
    tree = EntryTree(entries)
    layout = find_layout(tree, "", cancel)
    add_reached_files(tree, layout, cancel)

    skills = set(layout.skills)
    owners = {path: owner for owner, paths in layout.agent_files.items() for path in paths}
    groups: defaultdict[tuple[ItemKind, str], list[FileEntry]] = defaultdict(list)
    gaps = list(unpacked.gaps)
    for entry in entries:
        skill = next((folder for folder in _folders_above(entry.path) if folder in skills), None)
        folder = owners.get(entry.path) if skill is None else skill
        if folder is not None:
            path = entry.path[len(folder) :].lstrip("/")
            kind = ItemKind.AGENT_FILES if skill is None else ItemKind.SKILL
            groups[kind, folder].append(replace(entry, path=path))
        elif entry.gap == limits.UNPACKS_TOO_FAR and entry.gap not in gaps:
            gaps.append(limits.UNPACKS_TOO_FAR)
    if not groups and (strays or gaps):
        groups[ItemKind.AGENT_FILES, ""] = []
    listed = [replace(entry, data=b"") if len(groups) > 1 else entry for entry in strays[:100]]
    parts = [
        _ItemEntries(kind, folder, Unpacked([*sorted(group, key=_reading_order), *listed], gaps))
        for (kind, folder), group in groups.items()
    ]
    return parts, len(layout.other_files), tree


def _folders_above(path: str) -> Iterator[str]:
    while path:
        path = path.rpartition("/")[0]
        yield path


def _reading_order(entry: FileEntry) -> tuple[bool, int, str]:
    return not is_manifest(entry.path), entry.path.count("/"), entry.path
