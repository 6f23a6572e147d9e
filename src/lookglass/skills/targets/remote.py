"""Brings a repository or a file from somewhere else into memory."""

import re
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import unquote

from lookglass.base.errors import LookglassError
from lookglass.base.lazy import regex
from lookglass.skills.formats.entry import Entry
from lookglass.skills.formats.file_types import is_package, named_format, suffix_of
from lookglass.skills.targets.access import Access, OverLimitError
from lookglass.skills.targets.git import read_repository
from lookglass.skills.targets.locations import Repository, Source, folder_address, split_url
from lookglass.skills.targets.packed import Package, unpack_archive
from lookglass.skills.targets.spool import Unpacked

_WEB_PAGE = regex(rb"\s*<(?:!doctype html|html)", re.I)


def fetch(source: Source, access: Access) -> Package:
    """Nothing stays on disk."""
    failures: list[LookglassError] = []
    for place in source.places:
        try:
            if isinstance(place, Repository):
                return _from_repository(source.shown, place, access)
            return _from_file(source.shown, _download(place, access), access)
        except OverLimitError as error:
            failures = [error]
            break
        except LookglassError as error:
            failures.append(error)
    first = failures[0]
    what = source.shown if ":" in source.shown else f"{source.shown} (no such path) from GitHub"
    raise type(first)(f"cannot fetch {what}: {first.message}", first.hint) from first


def _from_repository(shown: str, repository: Repository, access: Access) -> Package:
    with TemporaryDirectory(prefix="lookglass-") as folder:
        snapshot = read_repository(repository, Path(folder), access)
    if snapshot.is_file:
        return _from_file(shown, snapshot.unpacked.entries[0], access)
    address = folder_address(repository, snapshot.ref, snapshot.folder)
    return Package(shown, snapshot.unpacked, repository_path=snapshot.folder, address=address)


def _download(url: str, access: Access) -> Entry:
    from lookglass.skills.targets.download import download

    answer = download(url, access)
    offered = [split_url(url).path, answer.headers.get_filename(""), split_url(answer.url).path]
    name = next(_file_names(offered), "download")
    if _WEB_PAGE.match(answer.data) and named_format(name) != "html":
        hint = "pass the address of the raw file, or of its repository"
        raise LookglassError("the server sent a web page", hint)
    return Entry(name, answer.data, len(answer.data))


def _file_names(paths: list[str]) -> Iterator[str]:
    for path in paths:
        name = re.split(r"[/\\]", unquote(path))[-1]
        if suffix_of(name)[:1].isalpha():
            yield name


def _from_file(shown: str, file: Entry, access: Access) -> Package:
    if not file.gap and is_package(file.path, file.data):
        return Package(shown, unpack_archive(file.path, file.data, access.budget(), access.cancel))
    return Package(shown, Unpacked([file]), is_file=True)
