"""Gathers the files of a bundle, and opens those that hold more: archives and documents."""

from collections.abc import Collection, Iterable, Iterator

from msgspec.structs import replace

from lookglass.base.cancel import Cancellation, DeadlineError
from lookglass.base.decoding import looks_like_text
from lookglass.base.lazy import regex
from lookglass.skills.bundle import ARCHIVE_SEPARATOR, Content, File
from lookglass.skills.formats import limits
from lookglass.skills.formats.detection import SIGNATURE_BYTES, ends_as_zip, typed_file
from lookglass.skills.formats.file_entry import FileEntry, PathFilter, UnopenedError, unused_path
from lookglass.skills.formats.file_types import named_format
from lookglass.skills.formats.media import media_end
from lookglass.skills.formats.symlinks import resolve_link
from lookglass.skills.formats.system_files import (
    GIT_RECORDS,
    find_words,
    git_folder_of,
    is_os_metadata,
    names_git_record,
)
from lookglass.skills.report import Coverage, Gap, Impact

LINK_OUTSIDE = Gap("link_outside", "a link out of the skill; not followed", Impact.NOT_SAFE)
_LINK_UNREAD = Gap("link_unread", "a link into Git's history; not followed", Impact.NOT_SAFE)
_GIT_RECORDS_NAMED = Gap("git_records", "Git's history, which the skill names", Impact.NOT_SAFE)
_SHORTEST_RUN = 24
_READABLE_RUN = regex(rf"[^\0-\x08\x0b\x0c\x0e-\x1f\ufffd]{{{_SHORTEST_RUN},}}")
_TEXT_MASK = bytes(byte >= 32 or byte in b"\t\n\r" for byte in range(256))
_RUNS_WINDOW = 4 * limits.MIB


class FileCollector:
    """Makes the files of one bundle."""

    def __init__(
        self, budget: limits.Budget, path_filter: PathFilter, cancel: Cancellation
    ) -> None:
        self._budget = budget
        self._path_filter = path_filter
        self._cancel = cancel
        self._files: dict[str, File] = {}

    def files(self, entries: Iterable[FileEntry]) -> list[File]:
        """A file for each entry, and for each member of one, sorted by path."""
        self._add_all(entries, "", 0)
        return [self._files[path] for path in sorted(self._files)]

    def _add_all(self, entries: Iterable[FileEntry], prefix: str, depth: int) -> None:
        """Add what one folder or archive holds. Its links can only lead to one another."""
        added: dict[str, File] = {}
        binaries: list[tuple[File, bytes]] = []
        for entry in entries:
            if folder := git_folder_of(entry.path):
                if folder in added:
                    continue
                entry = FileEntry(folder, gap=GIT_RECORDS, content=Content.BINARY)
            elif is_os_metadata(entry):
                continue
            path = unused_path(prefix + entry.path, self._files, len(self._files))
            refusal = None if entry.gap else self._path_filter(path)
            file = typed_file(path, replace(entry, data=b"", gap=refusal) if refusal else entry)
            self._files[path] = added[path.removeprefix(prefix)] = file
            if _may_hold_more(file):
                binaries.append((file, entry.data))
        _resolve_links(added, self._path_filter)
        _doubt_git_records(added.values())
        for file, raw in binaries:
            self._add_all(self._open(file, raw, depth), file.path + ARCHIVE_SEPARATOR, depth + 1)

    def _open(self, file: File, raw: bytes, depth: int) -> list[FileEntry]:
        """The file's members. If there may be more, it gets the gap that says why."""
        entries: list[FileEntry] = []
        try:
            self._cancel.check()
            for entry in self._members(file, raw, depth):
                if depth >= limits.ARCHIVE_DEPTH:
                    raise UnopenedError(limits.NESTED_TOO_DEEP)
                self._cancel.check()
                entries.append(entry)
            if file.format == "zip":
                entries = self._as_document(file, entries)
        except (UnopenedError, DeadlineError) as error:
            file.gap = error.gap if isinstance(error, UnopenedError) else limits.OUT_OF_TIME
            is_partial = entries or file.content is Content.TEXT
            file.coverage = Coverage.PARTIAL if is_partial else Coverage.UNREAD
        if not entries and _may_hide_text(file):
            try:
                entries += self._strings(file, raw)
            except DeadlineError:
                file.gap = limits.OUT_OF_TIME
        return entries

    def _members(self, file: File, raw: bytes, depth: int) -> Iterator[FileEntry]:
        is_script_with_zip = file.content is Content.TEXT and ends_as_zip(raw)
        if depth == 0 and file.content in (Content.ARCHIVE, Content.DOCUMENT):
            self._budget.admit_archive(len(raw))
        if file.content is Content.ARCHIVE or is_script_with_zip:
            from lookglass.skills.formats.archives import members

            format = "zip" if is_script_with_zip else file.format
            yield from members(file.name, format, raw, self._budget)
        elif file.format == "pdf":
            from lookglass.skills.formats.pdf import pdf_members

            yield from pdf_members(raw, self._budget, self._cancel)
        elif file.content is Content.MEDIA:
            end = media_end(file.format, raw)
            yield from self._strings(file, raw[:end])
            if (tail := raw[end:]).strip(b"\0 \t\r\n"):
                yield FileEntry("appended", tail, len(tail))

    def _strings(self, file: File, data: bytes) -> Iterator[FileEntry]:
        """Neither binary padding nor a borrowed signature may hide a script or an order."""
        runs: list[bytes] = []
        for offset in range(0, len(data), _RUNS_WINDOW):
            self._cancel.check()
            window = data[offset : offset + _RUNS_WINDOW]
            if file.content is Content.MEDIA:  # Its tables often happen to be printable.
                runs += _runs_with_words(window)
            else:
                runs += map(str.encode, _READABLE_RUN.findall(window.decode(errors="replace")))
        if text := b"\n".join(runs):
            yield FileEntry("strings.txt", text, len(text), content=Content.TEXT)

    def _as_document(self, file: File, entries: list[FileEntry]) -> list[FileEntry]:
        from lookglass.skills.formats.office import office_format, readable_text

        format = office_format({entry.path for entry in entries})
        if format is None:
            return entries
        file.format = format
        parts = []
        for entry in entries:
            is_xml = entry.data and named_format(entry.path) == "xml"
            text = readable_text(entry.data, self._cancel) if is_xml else None
            parts.append(entry if text is None else replace(entry, data=text, content=Content.TEXT))
        return parts


def _runs_with_words(data: bytes) -> Iterator[bytes]:
    """Looks only around the words, of which a picture has few or none."""
    mask, end = data.translate(_TEXT_MASK) + b"\0", 0
    while (found := find_words(data, end)) >= 0:
        start = mask.rfind(0, 0, found) + 1
        end = mask.find(0, found)
        if end - start >= _SHORTEST_RUN:
            yield data[start:end].decode(errors="ignore").encode()


def _may_hold_more(file: File) -> bool:
    if not file.data or file.content is Content.LINK or file.gap == limits.FILE_TOO_LARGE:
        return False
    return file.content is not Content.TEXT or b"\0" in file.data


def _may_hide_text(file: File) -> bool:
    """Real programs and archives are left alone: their strings would only raise false alarms."""
    if file.content is Content.MEDIA or file.coverage is not Coverage.UNREAD:
        return False
    return file.content is Content.BINARY or looks_like_text(file.data[SIGNATURE_BYTES:])


def _doubt_git_records(files: Collection[File]) -> None:
    """A skill that points into Git's records may keep its payload there."""
    unread = [file for file in files if file.gap is GIT_RECORDS]
    texts = (
        file.data for file in files if file.content is Content.TEXT and ".git/" not in file.path
    )
    if unread and any(map(names_git_record, texts)):
        for file in unread:
            file.gap = _GIT_RECORDS_NAMED


def _resolve_links(files: dict[str, File], path_filter: PathFilter) -> None:
    links = {
        path: file.data.decode(errors="replace")
        for path, file in files.items()
        if file.content is Content.LINK
    }
    for path in links:
        if refusal := path_filter(files[path].path):
            files[path].gap, files[path].coverage = refusal, Coverage.UNREAD
            continue
        target = resolve_link(path, links)
        if target is None or git_folder_of(target):
            files[path].gap = LINK_OUTSIDE if target is None else _LINK_UNREAD
            files[path].coverage = Coverage.UNREAD
        elif (file := files.get(target)) and file.format == "text":
            file.format = named_format(path) or file.format
