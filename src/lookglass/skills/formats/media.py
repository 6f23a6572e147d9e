"""Checks the structure of a picture or font, and finds where it ends."""

import struct
import zlib
from collections.abc import Callable

_MAX_BLOCKS = 200_000


def media_end(format: str, data: bytes) -> int | None:
    """The offset just past the media, or None if it is not valid.

    Formats without a check here are taken at their signature's word.
    """
    try:
        end = _ENDS.get(format, len)(data)
    except (IndexError, ValueError, struct.error):
        return None
    return end if end is not None and end <= len(data) else None


def _png(data: bytes) -> int | None:
    if data[12:16] != b"IHDR" or zlib.crc32(data[12:29]).to_bytes(4) != data[29:33]:
        return None
    offset = 8
    for _ in range(_MAX_BLOCKS):
        length, kind = struct.unpack_from(">I4s", data, offset)
        offset += length + 12
        if kind == b"IEND":
            return int(offset)
    return None


def _jpeg(data: bytes) -> int | None:
    offset = 2
    for _ in range(_MAX_BLOCKS):
        prefix, marker, length = struct.unpack_from(">BBH", data, offset)
        if prefix != 0xFF:
            return None
        if marker == 0xDA:  # The picture's data, which never holds the end marker.
            return data.index(b"\xff\xd9", offset) + 2
        offset += 1 if marker == 0xFF else 2 + length
    return None


def _gif(data: bytes) -> int | None:
    offset, in_block = 13 + _palette_size(data[10]), False
    for _ in range(_MAX_BLOCKS):
        lead = data[offset]
        if in_block:
            offset, in_block = offset + 1 + lead, lead > 0
        elif lead == ord("!"):
            offset, in_block = offset + 2, True
        elif lead == ord(","):
            offset, in_block = offset + 11 + _palette_size(data[offset + 9]), True
        else:
            return offset + 1 if lead == ord(";") else None
    return None


def _palette_size(flags: int) -> int:
    return 6 << (flags & 7) if flags & 0x80 else 0


def _riff(data: bytes) -> int:
    return 8 + int.from_bytes(data[4:8], "little")


def _font_tables(data: bytes) -> int | None:
    directory = data[12 : 12 + 16 * data[5]]
    tables = struct.iter_unpack(">8xII", directory)
    return max((offset + length for offset, length in tables), default=None)


_ENDS: dict[str, Callable[[bytes], int | None]] = {
    "png": _png,
    "jpeg": _jpeg,
    "gif": _gif,
    "webp": _riff,
    "wav": _riff,
    "bmp": lambda data: int.from_bytes(data[2:6], "little"),
    "ttf": _font_tables,
    "woff": lambda data: int.from_bytes(data[8:12]),
}
