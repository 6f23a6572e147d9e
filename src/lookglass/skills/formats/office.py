"""Turns the XML parts of an Office or OpenDocument file into the text that a reader would get."""

from collections.abc import Collection
from xml.parsers import expat

from lookglass.base.cancel import CHECK_STRIDE, Cancellation

_MAIN_FOLDERS = {"word/": "docx", "xl/": "xlsx", "ppt/": "pptx"}
_LINE_ELEMENTS = {"p", "h", "si", "row", "comment", "definedName", "title", "description"}
_SPACE_ELEMENTS = {"br", "cr", "tab", "s", "line-break", "c", "f", "fldChar"}
_PROSE_WORDS = 4


def office_format(names: Collection[str]) -> str | None:
    """The kind of document that a zip with these members is, if it is one."""
    if "[Content_Types].xml" in names:
        for folder, format in _MAIN_FOLDERS.items():
            if any(name.startswith(folder) for name in names):
                return format
    return "odf" if "mimetype" in names and "content.xml" in names else None


def readable_text(xml: bytes, cancel: Cancellation) -> bytes | None:
    """A line for each paragraph, its runs joined. None for what is not plain, well-formed XML."""
    reader = _Reader()
    parser = expat.ParserCreate()
    parser.StartElementHandler = reader.start
    parser.EndElementHandler = reader.end
    parser.CharacterDataHandler = reader.pieces.append
    parser.CommentHandler = reader.asides.append
    parser.StartDoctypeDeclHandler = _refuse_doctype
    offset = 0
    try:
        while offset < len(xml):
            cancel.check()
            # Older versions of expat parse an unfinished token anew with each piece.
            step = max(CHECK_STRIDE, offset - parser.CurrentByteIndex)
            parser.Parse(xml[offset : offset + step], offset + step >= len(xml))
            offset += step
    except (expat.ExpatError, ValueError, LookupError):
        return None
    lines = "\n".join(["".join(reader.pieces), *reader.asides]).split("\n")
    return "".join(f"{line}\n" for line in map(str.strip, lines) if line).encode()


def _refuse_doctype(*_declaration: object) -> None:
    """Office writes none, and one could define entities that expand without end."""
    raise ValueError


class _Reader:
    def __init__(self) -> None:
        self.pieces: list[str] = []
        self.asides: list[str] = []
        """Comments, alternative text and outside addresses, which must not split a sentence."""

    def start(self, _element: str, attributes: dict[str, str]) -> None:
        if attributes.get("TargetMode") == "External":
            self.asides.append(attributes.get("Target", ""))
        self.asides += (text for text in attributes.values() if text.count(" ") >= _PROSE_WORDS - 1)

    def end(self, element: str) -> None:
        name = element.rpartition(":")[2]
        if name in _LINE_ELEMENTS:
            self.pieces.append("\n")
        elif name in _SPACE_ELEMENTS:
            self.pieces.append(" ")
