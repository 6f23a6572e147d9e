"""Names binary formats by their first bytes."""

import re

from lookglass.base.lazy import regex
from lookglass.skills.bundle import Content
from lookglass.skills.formats.file_types import suffix_of

COMPRESSED = ("gzip", "bzip2", "xz", "zstd")

_SIGNATURES = {
    Content.MEDIA: {
        "png": rb"\x89PNG\r\n\x1a\n",
        "jpeg": rb"\xff\xd8\xff",
        "gif": rb"GIF8[79]a",
        "webp": rb"RIFF....WEBP",
        "wav": rb"RIFF....WAVE",
        "avi": rb"RIFF....AVI ",
        "bmp": rb"BM....\0\0\0\0",
        "ico": rb"\0\0[\x01\x02]\0[^\0]\0",
        "icns": rb"icns\0",
        "tiff": rb"II\*\0|MM\0\*",
        "ttf": rb"\0\x01\0\0\0|true\0|OTTO\0",
        "ttc": rb"ttcf\0",
        "woff": rb"wOF[F2]",
        "avif": rb"\0\0..ftyp(?:avi[fs]|hei[cx]|mif1)",
        "mp4": rb"\0\0..ftyp",
        "webm": rb"\x1a\x45\xdf\xa3",
        "mp3": rb"ID3[\x02-\x04]\0|\xff[\xf2\xf3\xfa\xfb]",
        "ogg": rb"OggS\0",
        "flac": rb"fLaC[\0\x80]",
    },
    Content.DOCUMENT: {
        "pdf": rb"%PDF-",
        "ole": rb"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1",
    },
    Content.ARCHIVE: {
        "zip": rb"PK(?:\x03\x04|\x05\x06|\x07\x08)",
        "gzip": rb"\x1f\x8b\x08",
        "bzip2": rb"BZh[1-9]1AY&SY",
        "xz": rb"\xfd7zXZ\0",
        "zstd": rb"\x28\xb5\x2f\xfd",
        "7z": rb"7z\xbc\xaf\x27\x1c",
        "rar": rb"Rar!\x1a\x07",
        "cab": rb"MSCF\0\0\0\0",
        "xar": rb"xar!\0",
        "ar": rb"!<arch>\n",
        "rpm": rb"\xed\xab\xee\xdb",
        "asar": rb'\x04\0\0\0.{12}\{"files"',
        "encrypted": rb"Salted__|age-encryption\.org/v1\n|\x8c\x0d\x04[\x01-\x0d]\x03",
        "tar": rb"[^\0].{256}ustar(?:\0|  \0)",
    },
    Content.EXECUTABLE: {
        "elf": rb"\x7fELF",
        "pe": rb"MZ",
        # Java shares the last of these, but its next number is a version of 45 or more.
        "macho": rb"\xfe\xed\xfa[\xce\xcf]|[\xce\xcf]\xfa\xed\xfe"
        rb"|\xca\xfe\xba[\xbe\xbf]\0{3}[\0-\x1f]",
        "lnk": rb"L\0\0\0\x01\x14\x02\0",
    },
    Content.BYTECODE: {
        "pyc": rb".[\x0c-\x10\xf2\xf3]\r\n",
        "class": rb"\xca\xfe\xba\xbe",
        "wasm": rb"\0asm",
        "dex": rb"dex\n\d{3}\0",
        "luac": rb"\x1bLua|\x1bLJ",
        "scpt": rb"FasdUAS ",
    },
    Content.BINARY: {
        "sqlite": rb"SQLite format 3\0",
        "pickle": rb"\x80[\x04\x05]\x95|\x80[\x02-\x05][](}cX\x8a\x8c]",
    },
}
_KINDS = [(content, format) for content, formats in _SIGNATURES.items() for format in formats]
_ANY_SIGNATURE = regex(
    b"|".join(b"(%b)" % pattern for kind in _SIGNATURES.values() for pattern in kind.values()),
    re.S,
)

# These have no signature at their start, or one that varies, so a binary's suffix has to do.
_BY_SUFFIX = {
    "dmg": (Content.ARCHIVE, "dmg"),
    "iso": (Content.ARCHIVE, "iso"),
    "tar": (Content.ARCHIVE, "tar"),
    "gpg": (Content.ARCHIVE, "encrypted"),
    "pyc": (Content.BYTECODE, "pyc"),
    "pyo": (Content.BYTECODE, "pyc"),
    "jsc": (Content.BYTECODE, "jsc"),
    "pkl": (Content.BINARY, "pickle"),
    "pickle": (Content.BINARY, "pickle"),
    "joblib": (Content.BINARY, "pickle"),
}


def signed_kind(data: bytes) -> tuple[Content, str] | None:
    """What the first bytes claim to be."""
    found = _ANY_SIGNATURE.match(data)
    return _KINDS[found.lastindex - 1] if found and found.lastindex else None


def unsigned_kind(path: str) -> tuple[Content, str]:
    """The kind of binary data that has no known signature."""
    return _BY_SUFFIX.get(suffix_of(path), (Content.BINARY, "binary"))
