"""Reads one commit of a repository straight from Git's objects.

Nothing is checked out, so no hook, filter, attribute or submodule has anything to act on.
"""

from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from lookglass.base.errors import LookglassError
from lookglass.base.lazy import regex
from lookglass.skills.bundle import Content
from lookglass.skills.formats import limits
from lookglass.skills.formats.archives import tidied
from lookglass.skills.formats.file_entry import FileEntry, is_manifest
from lookglass.skills.report import Gap, Impact
from lookglass.skills.targets.fetch_context import FetchContext
from lookglass.skills.targets.git_command import Git, GitError
from lookglass.skills.targets.remote_targets import Repository
from lookglass.skills.targets.temp_files import Unpacked

_SUBMODULE = Gap("submodule", "a submodule; not fetched", Impact.NOT_SAFE)
_LFS_FILE = Gap("lfs_pointer", "stands for a file in Git LFS; not fetched", Impact.NOT_SAFE)
_LFS_POINTER = b"version https://git-lfs.github.com/spec/"
_COMMIT = regex(r"[0-9a-f]{7,64}")
_FULL_COMMIT = 40
_LISTED = regex(rb"(\d+) \w+ (\w+) +(\d+|-)\t([^\0]*)\0")


class CommitFiles(Struct):
    ref: str
    folder: str
    """The part of the repository that was read."""
    unpacked: Unpacked
    is_file: bool = False


class _Blob(Struct):
    mode: bytes
    id: bytes
    size: int
    path: str


def read_repository(repository: Repository, folder: Path, context: FetchContext) -> CommitFiles:
    """Fetch into `folder`, and read the part that the address names."""
    git = Git(folder, repository.url, context)
    wanted, ref, path = _split_ref(git, repository.ref)
    blobs = _listing(git, _fetch(git, wanted))
    parent, _, name = path.rpartition("/")
    named = next((blob for blob in blobs if blob.path == path), None)
    if named and not is_manifest(name):
        return CommitFiles(
            ref, parent, _read(git, [replace(named, path=name)], context), is_file=True
        )
    if named:
        path = parent
    prefix = f"{path}/" if path else ""
    inside = [replace(b, path=b.path[len(prefix) :]) for b in blobs if b.path.startswith(prefix)]
    if path and not inside:
        raise LookglassError(f"it has no `{path}` at {ref}", "check the folder's name")
    return CommitFiles(ref, path, _read(git, inside, context))


def _split_ref(git: Git, rest: str) -> tuple[str, str, str]:
    """What to fetch, its short name and the path after it. A branch's name may hold slashes."""
    rest = rest.strip("/").removeprefix("refs/heads/").removeprefix("refs/tags/")
    first, _, path = rest.partition("/")
    if first in ("", "HEAD"):
        return "HEAD", "HEAD", path
    if len(first) >= _FULL_COMMIT and _COMMIT.fullmatch(first):
        return first, first, path
    listed = git.run("ls-remote", "--heads", "--tags", "--refs", "--", git.url)
    # Heads sort first, and win over a tag of the same name as they do in `git clone`.
    for ref in sorted(listed.decode(errors="replace").split()[1::2]):
        name = ref.split("/", 2)[-1]
        if f"{rest}/".startswith(f"{name}/"):
            return ref, name, rest[len(name) + 1 :]
    if _COMMIT.fullmatch(first):
        return first, first, path
    raise LookglassError(f"it has no branch or tag `{first}`", "check the name after the address")


def _fetch(git: Git, wanted: str) -> str:
    """Returns the name of the fetched commit."""
    fetch = ("fetch", "--quiet", "--no-tags", "--no-recurse-submodules")
    if _COMMIT.fullmatch(wanted) and len(wanted) < _FULL_COMMIT:
        # No server looks up a shortened id, so it takes the history to find one.
        git.run(*fetch, "--", git.url, "refs/heads/*:refs/heads/*")
        return wanted
    try:
        git.run(*fetch, "--depth=1", "--", git.url, wanted)
    except GitError as error:
        # A plain web server cannot leave the history out. The caps still hold.
        if "does not support shallow" not in error.message:
            raise
        git.run(*fetch, "--", git.url, wanted)
    return "FETCH_HEAD"


def _listing(git: Git, commit: str) -> list[_Blob]:
    listed = git.run("ls-tree", "-r", "-l", "-z", commit)
    blobs = []
    for found in _LISTED.finditer(listed):
        git.context.cancel.check()
        size = int(found[3]) if found[3].isdigit() else 0
        blobs.append(_Blob(found[1], found[2], size, found[4].decode(errors="backslashreplace")))
    return blobs


def _read(git: Git, blobs: list[_Blob], context: FetchContext) -> Unpacked:
    budget = context.budget()
    blobs.sort(key=lambda blob: (not is_manifest(blob.path.rpartition("/")[2]), blob.size))
    admitted = [(blob, _refusal(blob, budget)) for blob in blobs if budget.admit_file()]
    ids = b"".join(blob.id + b"\n" for blob, gap in admitted if not gap)
    batch = git.run("cat-file", "--batch=", stdin=ids, capped=False)
    return Unpacked(list(tidied(_entries(admitted, batch))), budget.gaps)


def _refusal(blob: _Blob, budget: limits.Budget) -> Gap | None:
    return _SUBMODULE if blob.mode == b"160000" else budget.grant(blob.size)[1]


def _entries(blobs: list[tuple[_Blob, Gap | None]], batch: bytes) -> Iterator[FileEntry]:
    """In the batch, each blob stands between two line ends."""
    offset = 0
    for blob, gap in blobs:
        entry = FileEntry(blob.path, b"", blob.size, blob.mode == b"100755", gap)
        if not gap:
            data = batch[offset + 1 : offset + 1 + blob.size]
            offset += blob.size + 2
            content = Content.LINK if blob.mode == b"120000" else None
            gap = _LFS_FILE if data.startswith(_LFS_POINTER) else None
            entry = replace(entry, data=data, gap=gap, content=content)
        yield entry
