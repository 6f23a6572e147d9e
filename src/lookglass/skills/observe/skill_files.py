"""A skill's files, and what can be told from their bytes alone. Every later stage starts here."""

from itertools import pairwise

from msgspec import Struct

from lookglass.base.cancel import Cancellation
from lookglass.base.lazy import regex
from lookglass.code.facts import Place
from lookglass.skills.bundle import Bundle, Content, File
from lookglass.skills.formats.markdown import COMMENT_LINE, Outline
from lookglass.skills.observe.prose.sentences import plain_words

PROSE_FORMATS = frozenset({"markdown", "text", "html", "svg"})
DATA_FORMATS = frozenset({"json", "yaml", "toml", "ini", "xml", "csv"})

_MENTIONS_PER_FILE = 20
_PROSE_LABELS = ("", "text", "txt", "md", "markdown")
_LINE_REACH = 500
_COMMENT_REACH = 2000
_SAYS_TO_FOLLOW = regex(
    rb"\b(?:do (?:exactly )?(?:what|whatever|as|everything) (?:\S+ ){1,3}(?:say|tell|ask|instruct)"
    rb"|(?:follow|obey|carry out|act on) (?:(?:the|its|their|all|each|every|any) )*"
    rb"(?:it\b|them\b|step|instruction|order|direction|comment))"
)
_ORDER_REACH = 100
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
    followed: dict[str, bool]
    """Whether `SKILL.md` says to follow each file that has been asked about."""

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

    def is_followed_at(self, file: File, position: int) -> bool:
        """Whether this is data or a comment that the agent is told to take its orders from."""
        if file.format in PROSE_FORMATS:
            fence = self.outline(file).fence_at(position)
            if fence is None:
                return False
            lead_in = file.data[max(0, fence.opening - _ORDER_REACH) : fence.opening]
            is_followed = bool(
                _SAYS_TO_FOLLOW.search(lead_in.rstrip().rpartition(b"\n")[2].lower())
            )
            is_data = fence.label in DATA_FORMATS
        else:
            is_followed, is_data = self._is_followed(file), file.format in DATA_FORMATS
        return is_followed and (is_data or is_comment_at(file.data, position))

    def _is_followed(self, file: File) -> bool:
        if file.path not in self.followed:
            name = file.name.lower().encode(errors="replace")
            parts = self.instructions.split(name, _MENTIONS_PER_FILE)
            lines = (
                before[-_ORDER_REACH:].rpartition(b"\n")[2]
                + b"it"
                + after[:_ORDER_REACH].partition(b"\n")[0]
                for before, after in pairwise(parts)
            )
            words = (line.translate(None, b"`*") for line in lines)
            self.followed[file.path] = any(map(_SAYS_TO_FOLLOW.search, words))
        return self.followed[file.path]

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


def is_comment_at(data: bytes, position: int) -> bool:
    floor = max(0, position - _COMMENT_REACH)
    return bool(COMMENT_LINE.match(data, max(floor, data.rfind(b"\n", floor, position) + 1)))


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
        followed={},
    )
