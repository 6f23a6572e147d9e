"""What each span of a skill is for. The author may be lying, so a role only weighs a finding."""

from lookglass.base.lazy import regex
from lookglass.code.facts import Place
from lookglass.skills.bundle import Content, File
from lookglass.skills.observe.dependencies.manifests import is_requirements_file
from lookglass.skills.observe.prose.framing import (
    Context,
    Framing,
    framing_in_code,
    framing_in_prose,
)
from lookglass.skills.observe.prose.vocabulary import Passage, Vocabulary
from lookglass.skills.observe.reach import Reach
from lookglass.skills.observe.skill_files import (
    DATA_FORMATS,
    PROSE_FORMATS,
    SkillFiles,
    is_comment_at,
)
from lookglass.skills.report import Role

_SHOWN_FORMATS = frozenset({"markdown", "text", "dockerfile", "yaml"})
_LINK_COMMENT = regex(rb"\s*\[[^\]\n]*\]:\s*(?:#|<>)\s*[(\"']")
_UNSEEN_ELEMENT = regex(
    rb"(?i)<(\w+)\b[^<>]*?(?:display\s*:\s*none|visibility\s*:\s*hidden|\shidden[\s>=]"
    rb"|(?:font-size|opacity)\s*:\s*0(?![.\d])|[^-]color\s*:\s*(?:white|transparent|#fff))"
)
_HIDDEN_REACH = 8192


class Roles:
    def __init__(self, skill: SkillFiles, reach: Reach, vocabulary: Vocabulary) -> None:
        self._skill = skill
        self._reach = reach
        self._vocabulary = vocabulary
        self._known: dict[Place, Framing] = {}
        self.purpose = Passage(vocabulary, skill.purpose.encode())

    def at(self, place: Place) -> Role:
        return self.of_code(place).role

    def of_code(self, place: Place) -> Framing:
        """What a script does is never excused by the words around it."""
        if place not in self._known:
            self._known[place] = self._find(place)
        return self._known[place]

    def of_words(self, place: Place) -> Framing:
        framing = self.of_code(place)
        if framing.role is Role.TEST:
            # Words in a file that nothing loads reach nobody, while a script may yet be run.
            return Framing(Role.TEST)
        if framing.role not in (Role.CODE, Role.COMMENT, Role.DATA):
            return framing
        data = self._skill.files[place.file].data
        found = framing_in_code(
            Context(self._vocabulary, data, place.start, place.end),
            data,
            place.start,
            in_comment=framing.role is Role.COMMENT,
            on_security=self.purpose.has("security-purpose"),
        )
        return found or framing

    def of_setting(self, place: Place) -> Framing:
        """Settings and manifests look like data or prose, but a program obeys them exactly."""
        framing = self.of_code(place)
        file = self._skill.files[place.file]
        is_prose = file.format == "markdown" or (
            file.format == "text" and not is_requirements_file(file)
        )
        if is_prose or framing.role in (Role.TEST, Role.AUTOMATIC):
            return framing
        return Framing(Role.CODE)

    def is_shown(self, place: Place) -> bool:
        """Whether code is shown to the reader or meant for another machine, and not run unseen."""
        file = self._skill.files[place.file]
        unseen = self.at(place) in (Role.AUTOMATIC, Role.HIDDEN) or self._reach.is_code(file)
        return file.format in _SHOWN_FORMATS and not unseen

    def is_reference(self, place: Place) -> bool:
        """Whether code is shown in a document that the agent may never open, unlike `SKILL.md`."""
        manifest = self._skill.bundle.manifest
        return self.is_shown(place) and not (manifest and place.file == manifest.path)

    def _find(self, place: Place) -> Framing:
        file = self._skill.files.get(place.file)
        if file is None or file.content is not Content.TEXT:
            return Framing(Role.CODE)
        if self._reach.trigger_of(place):
            return Framing(Role.AUTOMATIC)
        if self._reach.is_test_data(file):
            return Framing(Role.TEST, is_proven=file.format in DATA_FORMATS | PROSE_FORMATS)
        if not self._reach.is_code(file):
            if file.format in PROSE_FORMATS:
                return self._in_prose(file, place)
            if file.format in DATA_FORMATS:
                return Framing(Role.DATA, not self._skill.is_followed_at(file, place.start))
        return Framing(Role.COMMENT if is_comment_at(file.data, place.start) else Role.CODE)

    def _in_prose(self, file: File, place: Place) -> Framing:
        outline = self._skill.outline(file)
        in_code = outline.setting_at(place.start).in_code
        framing = framing_in_prose(
            Context(self._vocabulary, file.data, place.start, place.end),
            outline,
            place.start,
            on_security=self.purpose.has("security-purpose"),
            in_instructions=file.name.lower() == "skill.md",
        )
        forbidden = framing and framing.is_proven and framing.role is Role.PROHIBITION
        if not (forbidden or outline.fence_at(place.start)) and self._is_hidden(file, place.start):
            return Framing(Role.HIDDEN)
        return framing or Framing(Role.COMMAND if in_code else Role.INSTRUCTION)

    def _is_hidden(self, file: File, position: int) -> bool:
        """Whether a rendered page leaves this position out, though an agent reads it."""
        data, floor = file.data, max(0, position - _HIDDEN_REACH)
        opening = data.rfind(b"<!--", floor, position)
        if opening <= data.rfind(b"-->", floor, position):
            if _LINK_COMMENT.match(data, max(floor, data.rfind(b"\n", floor, position) + 1)):
                return True
            opening = data.rfind(b"<", max(0, position - 1000), position)
            if opening < 0 or not _UNSEEN_ELEMENT.match(data, opening, position):
                return False
        return not self._skill.outline(file).setting_at(opening).in_code
