"""Decides what a file is from its content. Its name only settles what the content leaves open."""

from hashlib import sha256

from lookglass.base.decoding import looks_like_text, to_utf8
from lookglass.skills.bundle import Content, File
from lookglass.skills.formats import limits
from lookglass.skills.formats.file_entry import FileEntry
from lookglass.skills.formats.file_types import is_read_as_text, text_format
from lookglass.skills.formats.magic import COMPRESSED, signed_kind, unsigned_kind
from lookglass.skills.formats.media import media_end
from lookglass.skills.report import Coverage, Gap, Impact

SIGNATURE_BYTES = 16

_GAPS_BY_CONTENT = {
    Content.MEDIA: Gap("binary_content", "a picture, font, sound or video", Impact.NONE),
    Content.BINARY: Gap("binary_content", "binary data", Impact.NONE),
    Content.EXECUTABLE: Gap("opaque_content", "a compiled program", Impact.NOT_SAFE),
    Content.BYTECODE: Gap("opaque_content", "compiled bytecode", Impact.NOT_SAFE),
}
_GAPS_BY_FORMAT = {
    "pickle": Gap("opaque_content", "a pickle, which runs code when loaded", Impact.NOT_SAFE),
    "ole": Gap("opaque_content", "an old Office file, a macro or an installer", Impact.NOT_SAFE),
}
_PAYLOAD = Gap("opaque_content", "text with binary data in it", Impact.NOT_SAFE)
_TEXT_WITH_PAYLOAD = Content.TEXT, "payload"
_HEADER_BYTES = 512
_ZIP_END_REACH = 65_557


def typed_file(path: str, entry: FileEntry) -> File:
    """The file for an entry. A text is decoded."""
    data, gap = entry.data, entry.gap
    content, format = (entry.content, entry.content.value) if entry.content else _kind(path, data)
    if (content, format) == _TEXT_WITH_PAYLOAD:
        gap = gap or _PAYLOAD
    if content is Content.TEXT:
        data = to_utf8(data)
        format = format if entry.content else text_format(path, data)
    unread = _GAPS_BY_FORMAT.get(format) or _GAPS_BY_CONTENT.get(content)
    if unread or (gap and not data):
        coverage = Coverage.UNREAD
    else:
        coverage = Coverage.PARTIAL if gap in (limits.FILE_TOO_LARGE, _PAYLOAD) else Coverage.READ
    digest = sha256(data).hexdigest()
    gap = gap or unread
    return File(path, content, format, data, entry.size, digest, entry.executable, coverage, gap)


def ends_as_zip(data: bytes) -> bool:
    """A zip is read from its end, so anything may stand in front of it."""
    return b"PK\x05\x06" in data[-_ZIP_END_REACH:]


def _kind(path: str, data: bytes) -> tuple[Content, str]:
    claimed = signed_kind(data)
    if claimed and _is_as_claimed(*claimed, data):
        return claimed
    if looks_like_text(data) or (claimed and _is_text_after_signature(data)):
        return Content.TEXT, "text"
    if is_read_as_text(path, data):
        return _TEXT_WITH_PAYLOAD
    return (Content.ARCHIVE, "zip") if ends_as_zip(data) else unsigned_kind(path)


def _is_as_claimed(content: Content, format: str, data: bytes) -> bool:
    """A signature does not make a script a picture, and padding does not make a program text."""
    if content is Content.MEDIA:
        return media_end(format, data) is not None and not _is_text_after_signature(data)
    if format == "pdf":
        return b"startxref" in data or not looks_like_text(data)
    has_header = format in COMPRESSED or b"\0" in data[:_HEADER_BYTES]
    return has_header or not (looks_like_text(data) or _is_text_after_signature(data))


def _is_text_after_signature(data: bytes) -> bool:
    return len(data) > SIGNATURE_BYTES and looks_like_text(data[SIGNATURE_BYTES:])
