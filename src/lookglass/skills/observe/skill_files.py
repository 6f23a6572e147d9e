"""A skill's files, and what can be told from their bytes alone. Every later stage starts here."""

from msgspec import Struct

from lookglass.base.cancel import Cancellation
from lookglass.code.facts import Place
from lookglass.skills.bundle import Bundle, Content, File
from lookglass.skills.formats.markdown import Outline
from lookglass.skills.observe.prose.sentences import plain_words

PROSE_FORMATS = frozenset({"markdown", "text", "html", "svg"})

_MENTIONS_PER_FILE = 20
_PROSE_LABELS = ("", "text", "txt", "md", "markdown")
_LINE_REACH = 500
_NAME_BYTES = frozenset(b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-")


class SkillFiles(Struct, frozen=True, kw_only=True):
    bundle: Bundle
    cancel: Cancellation
    files: dict[str, File]
    texts: list[File]
    description: str
    purpose: str
    """The name and description in lower case: all that most users read."""
    instructions: bytes
    """The text of `SKILL.md` in lower case."""
    outlines: dict[str, Outline]
    """The structure of each text that has been asked about."""

    def outline(self, file: File) -> Outline:
        if file.path not in self.outlines:
            self.outlines[file.path] = Outline(file.data, self.cancel)
        return self.outlines[file.path]

    def is_prose_at(self, file: File, position: int) -> bool:
        """Whether a position lies in a document, and outside its blocks of code."""
        if file.format not in ("markdown", "text"):
            return False
        fence = self.outline(file).fence_at(position)
        return fence is None or fence.label in _PROSE_LABELS

    def mentions(self, file: File) -> list[Place]:
        """Where the skill's other texts name this file."""
        name = file.name.encode(errors="replace")
        places = []
        for other in self.texts:
            self.cancel.check()
            at = other.data.find(name) if other is not file else -1
            for _ in range(_MENTIONS_PER_FILE):
                if at < 0:
                    break
                if at == 0 or other.data[at - 1] not in _NAME_BYTES:
                    places.append(Place(other.path, at, at + len(name)))
                at = other.data.find(name, at + 1)
        return places

    def words_around(self, place: Place, reach: int) -> str:
        """The lower-case text within `reach` bytes of a place."""
        data = self.files[place.file].data
        end = min(place.end, place.start + 4 * reach) + reach
        return plain_words(data[max(0, place.start - reach) : end])

    def line_at(self, place: Place) -> str:
        """The line on which a place starts, as far as it lies near."""
        data = self.files[place.file].data
        before = data[max(0, place.start - _LINE_REACH) : place.start].rpartition(b"\n")[2]
        rest = data[place.start : place.start + _LINE_REACH].partition(b"\n")[0]
        return (before + rest).decode(errors="ignore")


def files_of(bundle: Bundle, cancel: Cancellation) -> SkillFiles:
    files = {file.path: file for file in bundle.files}
    manifest = bundle.manifest
    description = str(manifest.fields.get("description") or "") if manifest else ""
    instructions = files.get(manifest.path) if manifest else None
    return SkillFiles(
        bundle=bundle,
        cancel=cancel,
        files=files,
        texts=[file for file in bundle.files if file.content is Content.TEXT and file.data],
        description=description,
        purpose=plain_words(f"{bundle.name} {description[:2000]}".encode(errors="replace")),
        instructions=instructions.data.lower() if instructions else b"",
        outlines={},
    )
