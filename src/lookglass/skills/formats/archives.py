"""Lists the members of an archive in memory. No member's name ever reaches the file system."""

import bz2
import gzip
import io
import lzma
import stat
import tarfile
import zipfile
import zlib
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from lookglass.skills.bundle import Content
from lookglass.skills.formats import limits
from lookglass.skills.formats.file_entry import (
    SPECIAL_FILE,
    FileEntry,
    UnopenedError,
    clean_name,
    is_manifest,
    unused_path,
)
from lookglass.skills.formats.magic import COMPRESSED, signed_kind
from lookglass.skills.formats.symlinks import is_absolute
from lookglass.skills.report import Gap, Impact

ENCRYPTED = Gap("archive_encrypted", "encrypted, so it cannot be read", Impact.NOT_SAFE)
_DAMAGED = Gap("archive_damaged", "damaged, so it cannot be read in full", Impact.NOT_SAFE)
_UNSUPPORTED = Gap("archive_unsupported", "packed in a way that is not read", Impact.NOT_SAFE)
UNSAFE_PATH = Gap("archive_unsafe_path", "would be unpacked outside its folder", Impact.NOT_SAFE)

_XZ_MEMORY = 128 * limits.MIB
_DAMAGE = (
    zipfile.BadZipFile,
    tarfile.TarError,
    zlib.error,
    lzma.LZMAError,
    EOFError,
    OSError,
    ValueError,
    OverflowError,
    RuntimeError,
)


def members(name: str, format: str, data: bytes, budget: limits.Budget) -> Iterator[FileEntry]:
    """Each member under a tidy name of its own. Raises `UnopenedError` where it has to stop."""
    try:
        if format == "zip":
            yield from tidied(_zip_members(data, budget))
        elif format == "tar":
            yield from tidied(_tar_members(data, budget))
        elif format in COMPRESSED:
            yield from tidied(_stream_members(name, format, data, budget))
        else:
            raise UnopenedError(ENCRYPTED if format == "encrypted" else _UNSUPPORTED)
    except _DAMAGE as error:
        raise UnopenedError(_DAMAGED) from error


def tidied(entries: Iterable[FileEntry]) -> Iterator[FileEntry]:
    """The entries under plain relative paths, each its own, with the unsafe ones marked."""
    seen: set[str] = set()
    for position, entry in enumerate(entries, 1):
        written = clean_name(entry.path).replace("\\", "/")
        parts = [part for part in written.split("/") if part not in ("", ".")] or ["unnamed"]
        if len(parts) > limits.FOLDER_DEPTH + 1:
            entry = replace(entry, gap=limits.TOO_DEEP)
        elif is_absolute(written) or ".." in parts:
            entry = replace(entry, gap=entry.gap or UNSAFE_PATH)
        path = unused_path("/".join(parts), seen, position)
        seen.add(path)
        yield replace(entry, path=path)


def _zip_members(data: bytes, budget: limits.Budget) -> Iterator[FileEntry]:
    # Parsing a directory of a million members would itself take seconds.
    if data.count(b"PK\x01\x02") > 2 * limits.TARGET_FILES:
        raise UnopenedError(budget.too_many_files)
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        for member in sorted(archive.infolist(), key=_reading_order):
            if member.filename.endswith(("/", "\\")) and not member.file_size:
                continue
            if not budget.admit_file():
                return
            yield _zip_member(archive, member, budget)


def _reading_order(member: zipfile.ZipInfo) -> tuple[bool, int]:
    """Manifests, then small files, so that padding starves nothing else."""
    return not is_manifest(member.filename.replace("\\", "/").rpartition("/")[2]), member.file_size


def _zip_member(
    archive: zipfile.ZipFile, member: zipfile.ZipInfo, budget: limits.Budget
) -> FileEntry:
    mode = member.external_attr >> 16
    entry = FileEntry(_zip_name(member), b"", member.file_size, bool(mode & stat.S_IXUSR))
    if member.flag_bits & 1:
        return replace(entry, gap=ENCRYPTED)
    # `zipfile` puts no bound on what the other methods unpack in one step.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return replace(entry, gap=_UNSUPPORTED)
    wanted, gap = budget.grant_unpacked(member.file_size)
    if gap and not wanted:
        return replace(entry, gap=gap)
    # Asking for a byte more exposes a member that is longer than it says, by its checksum.
    member.file_size += 1
    try:
        with archive.open(member) as stream:
            data = stream.read(wanted if gap else wanted + 1)
    except _DAMAGE:
        return replace(entry, gap=_DAMAGED)
    content = Content.LINK if stat.S_ISLNK(mode) else None
    return replace(entry, data=data, gap=gap, content=content)


def _zip_name(member: zipfile.ZipInfo) -> str:
    """Finder writes UTF-8 names without the flag that says so."""
    if member.flag_bits & 0x800:
        return member.filename
    try:
        return member.filename.encode("cp437").decode()
    except UnicodeError:
        return member.filename


def _tar_members(data: bytes, budget: limits.Budget) -> Iterator[FileEntry]:
    with tarfile.open(fileobj=io.BytesIO(data), mode="r:") as archive:
        for member in archive:
            if not budget.admit_file():
                return
            if not member.isdir():
                yield _tar_member(member, data, budget)
        # `tarfile` stops without a word at a bad header, where other tools carry on.
        if data.count(0, archive.offset) < len(data) - archive.offset:
            raise UnopenedError(_DAMAGED)


def _tar_member(member: tarfile.TarInfo, data: bytes, budget: limits.Budget) -> FileEntry:
    if member.issym() or member.islnk():
        target = clean_name(member.linkname)
        if member.islnk() and not is_absolute(target):  # A hard link starts from the root.
            target = "../" * member.name.removeprefix("./").count("/") + target
        return FileEntry(member.name, target.encode(), len(target), content=Content.LINK)
    if member.isdev():
        return FileEntry(member.name, gap=SPECIAL_FILE, content=Content.SPECIAL)
    entry = FileEntry(member.name, b"", member.size, bool(member.mode & stat.S_IXUSR))
    if member.issparse() or member.size < 0:
        return replace(entry, gap=_UNSUPPORTED)
    wanted, gap = budget.grant(member.size)
    return replace(entry, data=data[member.offset_data : member.offset_data + wanted], gap=gap)


def _stream_members(
    name: str, format: str, data: bytes, budget: limits.Budget
) -> Iterator[FileEntry]:
    room = min(budget.unpackable, budget.size)
    inner = _decompress(format, data, room + 1)
    budget.unpackable -= min(len(inner), room)
    if signed_kind(inner) == (Content.ARCHIVE, "tar"):
        try:
            yield from _tar_members(inner, budget)
        except tarfile.TarError:
            if len(inner) <= room:
                raise
    elif len(inner) <= room and budget.admit_file():
        wanted, gap = budget.grant(len(inner))
        yield FileEntry(name.rpartition(".")[0] or name, inner[:wanted], len(inner), gap=gap)
    if len(inner) > room:
        raise UnopenedError(limits.UNPACKS_TOO_FAR)


def _decompress(format: str, data: bytes, size: int) -> bytes:
    if format == "xz":
        decoder = lzma.LZMADecompressor(memlimit=_XZ_MEMORY)
        inner = decoder.decompress(data, size)
        if len(inner) < size and (not decoder.eof or decoder.unused_data.strip(b"\0")):
            raise EOFError
        return inner
    if format == "zstd":
        import zstandard

        try:
            return (
                zstandard.ZstdDecompressor().stream_reader(data, read_across_frames=True).read(size)
            )
        except zstandard.ZstdError as error:
            raise EOFError from error
    packed = io.BytesIO(data)
    with gzip.GzipFile(fileobj=packed) if format == "gzip" else bz2.BZ2File(packed) as stream:
        return stream.read(size)
