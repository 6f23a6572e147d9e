"""Finds the skills in a tree of any depth, and the agent files that lie outside them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from msgspec import Struct

from lookglass.base.cancel import Cancellation
from lookglass.base.decoding import to_utf8
from lookglass.base.lazy import regex
from lookglass.skills.formats.file_entry import is_manifest
from lookglass.skills.formats.file_types import is_script_name, named_format, suffix_of
from lookglass.skills.formats.symlinks import resolve_link
from lookglass.skills.formats.system_files import is_os_metadata_name
from lookglass.skills.targets import agent_files
from lookglass.skills.targets.file_trees import EntryType, FileTree, join

_PATH_WORD = regex(r"[\w.@+/-]{3,300}")


class Layout(Struct):
    """Every path is relative to the tree."""

    skills: list[str] = []
    agent_files: dict[str, set[str]] = {}
    """By the folder of their plugin. Those of no plugin are under the root."""
    other_files: set[str] = set()
    links: set[str] = set()
    """Those of the agent files and other files that are links."""


class _PendingFolder(Struct):
    folder: str
    owner: str = ""
    reads_all: bool = False


def find_layout(tree: FileTree, root_name: str, cancel: Cancellation) -> Layout:
    """No link is followed. `root_name` tells whether the tree itself is a config folder."""
    layout = Layout(agent_files=defaultdict(set))
    pending = [_PendingFolder("")]
    while pending:
        cancel.check()
        visit = pending.pop()
        try:
            children = tree.children(visit.folder)
            if holds_skill(children):
                layout.skills.append(visit.folder)
                continue
            if _is_plugin(tree, visit.folder, children, root_name):
                visit = _PendingFolder(visit.folder, visit.folder, reads_all=True)
        except OSError:
            # Loading it records the reason, so that a skill inside cannot go unsaid.
            layout.agent_files[visit.owner].add(visit.folder)
        else:
            pending += _sort_children(visit, children, root_name, layout)
    return layout


def holds_skill(children: Mapping[str, EntryType]) -> bool:
    return any(
        is_manifest(name) and entry_type is not EntryType.FOLDER
        for name, entry_type in children.items()
    )


def _is_plugin(
    tree: FileTree, folder: str, children: Mapping[str, EntryType], root_name: str
) -> bool:
    def holds(child: str, name: str) -> bool:
        return children.get(child) is EntryType.FOLDER and name in tree.children(
            join(folder, child)
        )

    return agent_files.is_plugin(join(root_name, folder), children, holds)


def _sort_children(
    visit: _PendingFolder, children: Mapping[str, EntryType], root_name: str, layout: Layout
) -> Iterator[_PendingFolder]:
    """File each child of a folder in the layout, and yield the folders among them."""
    named = join(root_name, visit.folder)
    is_root = not visit.folder
    in_config = agent_files.is_config_folder(named) or (
        is_root and agent_files.looks_like_config(children)
    )
    components = agent_files.plugin_components(children) if is_root else frozenset()
    for name, entry_type in children.items():
        path = join(visit.folder, name)
        if name == ".git" or (
            entry_type is EntryType.FILE and is_os_metadata_name(name) and not visit.reads_all
        ):
            continue
        reads_all = visit.reads_all or (
            entry_type is not EntryType.FILE
            and (
                name in components
                or agent_files.is_agent_folder(name, named.rpartition("/")[2], in_config=in_config)
            )
        )
        if entry_type is EntryType.FOLDER:
            yield _PendingFolder(path, visit.owner, reads_all)
            continue
        if entry_type is EntryType.LINK:
            layout.links.add(path)
        if reads_all or agent_files.is_agent_file(name, in_config=in_config):
            layout.agent_files[visit.owner].add(path)
        else:
            layout.other_files.add(path)


def add_reached_files(tree: FileTree, layout: Layout, cancel: Cancellation) -> None:
    """Count as agent files what they link to in the tree, and the scripts that settings name."""
    members = layout.agent_files.get("", set())
    links = {path: tree.read(path).decode(errors="replace") for path in layout.links}
    for link in members & layout.links:
        cancel.check()
        if (target := resolve_link(link, links)) is not None:
            members.remove(link)
            members |= _at_or_below(target, layout.other_files) - layout.links
    for path in [path for path in members if named_format(path) in ("json", "toml")]:
        cancel.check()
        members |= layout.other_files.intersection(_named_scripts(path, tree.read(path)))
    layout.other_files -= members


def _at_or_below(target: str, paths: set[str]) -> set[str]:
    if target in paths:
        return {target}
    return {path for path in paths if path.startswith(f"{target}/")}


def _named_scripts(settings: str, text: bytes) -> Iterable[str]:
    """Each path in the tree that a word could mean, whatever variable or folder it starts with."""
    project = settings.rpartition("/")[0].rpartition("/")[0]
    for word in set(_PATH_WORD.findall(to_utf8(text).decode())):
        if is_script_name(word) or ("/" in word and not suffix_of(word)):
            parts = word.split("/")
            for start in range(len(parts)):
                tail = "/".join(parts[start:])
                yield from (tail, join(project, tail))
