"""Brings a repository or a file from somewhere else into memory."""

import re
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import unquote

from lookglass.base.errors import LookglassError
from lookglass.base.lazy import regex
from lookglass.skills.formats.file_entry import FileEntry
from lookglass.skills.formats.file_types import is_skill_archive, named_format, suffix_of
from lookglass.skills.targets.fetch_context import FetchContext, OverLimitError
from lookglass.skills.targets.git import read_repository
from lookglass.skills.targets.remote_targets import (
    RemoteTarget,
    Repository,
    folder_address,
    split_url,
)
from lookglass.skills.targets.temp_files import Unpacked
from lookglass.skills.targets.unpacking import UnpackedTarget, unpack_archive

_WEB_PAGE = regex(rb"\s*<(?:!doctype html|html)", re.I)


def fetch(source: RemoteTarget, context: FetchContext) -> UnpackedTarget:
    """Nothing stays on disk."""
    failures: list[LookglassError] = []
    for place in source.candidates:
        try:
            if isinstance(place, Repository):
                return _from_repository(source.shown, place, context)
            return _from_file(source.shown, _download(place, context), context)
        except OverLimitError as error:
            failures = [error]
            break
        except LookglassError as error:
            failures.append(error)
    first = failures[0]
    what = source.shown if ":" in source.shown else f"{source.shown} (no such path) from GitHub"
    raise type(first)(f"cannot fetch {what}: {first.message}", first.hint) from first


def _from_repository(shown: str, repository: Repository, context: FetchContext) -> UnpackedTarget:
    with TemporaryDirectory(prefix="lookglass-") as folder:
        commit_files = read_repository(repository, Path(folder), context)
    if commit_files.is_file:
        return _from_file(shown, commit_files.unpacked.entries[0], context)
    address = folder_address(repository, commit_files.ref, commit_files.folder)
    return UnpackedTarget(
        shown, commit_files.unpacked, repository_path=commit_files.folder, address=address
    )


def _download(url: str, context: FetchContext) -> FileEntry:
    from lookglass.skills.targets.download import download

    answer = download(url, context)
    offered = [split_url(url).path, answer.headers.get_filename(""), split_url(answer.url).path]
    name = next(_file_names(offered), "download")
    if _WEB_PAGE.match(answer.data) and named_format(name) != "html":
        hint = "pass the address of the raw file, or of its repository"
        raise LookglassError("the server sent a web page", hint)
    return FileEntry(name, answer.data, len(answer.data))


def _file_names(paths: list[str]) -> Iterator[str]:
    for path in paths:
        name = re.split(r"[/\\]", unquote(path))[-1]
        if suffix_of(name)[:1].isalpha():
            yield name


def _from_file(shown: str, file: FileEntry, context: FetchContext) -> UnpackedTarget:
    if not file.gap and is_skill_archive(file.path, file.data):
        return UnpackedTarget(
            shown, unpack_archive(file.path, file.data, context.budget(), context.cancel)
        )
    return UnpackedTarget(shown, Unpacked([file]), is_file=True)
