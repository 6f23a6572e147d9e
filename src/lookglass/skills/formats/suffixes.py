"""What a file's name leads a reviewer to expect."""

from lookglass.skills.bundle import File
from lookglass.skills.formats.file_types import named_format, suffix_of

_LOOKS = {
    suffix: look
    for look, suffixes in {
        "a picture": "png jpg jpeg gif webp bmp ico tif tiff avif heic",
        "a font": "ttf otf woff woff2",
        "a recording": "mp3 mp4 wav ogg flac mov avi webm",
        "a document": "pdf doc docx xls xlsx ppt pptx odt rtf",
        "a text": "log",
    }.items()
    for suffix in suffixes.split()
}


def harmless_look(file: File) -> str | None:
    """`a picture`, `a font`, `a recording`, `a document` or `a text`, if it is named like one."""
    return _LOOKS.get(suffix_of(file.path)) or ("a text" if named_format(file.path) else None)
