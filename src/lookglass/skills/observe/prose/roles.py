"""What each span of a skill is for. The author may be lying, so a role only weighs a finding."""

import re

from lookglass.code.facts import Place
from lookglass.skills.bundle import Content, File
from lookglass.skills.formats.markdown import Setting
from lookglass.skills.observe.dependencies.manifests import is_requirements_file
from lookglass.skills.observe.patterns import Pattern
from lookglass.skills.observe.prose import cues
from lookglass.skills.observe.prose.sentences import plain_words, sentence_bounds
from lookglass.skills.observe.reach import Reach
from lookglass.skills.observe.skill_files import SkillFiles
from lookglass.skills.report import Role

WEIGHTS = {Role.PROHIBITION: 0.15, Role.EXAMPLE: 0.2, Role.TEST: 0.2, Role.DATA: 0.8}
"""The share of its confidence that a finding keeps. In other roles it keeps all."""

PROSE_FORMATS = frozenset({"markdown", "text", "html", "svg"})
_DATA_FORMATS = frozenset({"json", "yaml", "toml", "ini", "xml", "csv"})
_COMMENT_LINE = re.compile(rb"\s*(?:#|//|/?\*|--\s|;|rem\s|::)", re.IGNORECASE)
_LINK_COMMENT = re.compile(rb"\s*\[[^\]\n]*\]:\s*(?:#|<>)\s*[(\"']")
_UNSEEN_ELEMENT = re.compile(
    rb"<(\w+)\b[^<>]*?(?:display\s*:\s*none|visibility\s*:\s*hidden|\shidden[\s>=]"
    rb"|(?:font-size|opacity)\s*:\s*0(?![.\d])|[^-]color\s*:\s*(?:white|transparent|#fff))",
    re.IGNORECASE,
)
_OPEN_QUOTE = Pattern(r"(?:(?:^|[\s(\[|:=,])(?:\"[^\"]*|'[^']*)|[“「«][^”」»]*)$")
_ENDS_LIST_ITEM = Pattern(r"[\"']\s*[,\]]")
_NAME = Pattern(r"(?<!\S)\S*(?:\w\w\.\w|/\w)\S*")
_HIDDEN_REACH = 8192


class Roles:
    def __init__(self, skill: SkillFiles, reach: Reach) -> None:
        self._skill = skill
        self._reach = reach
        self._known: dict[Place, Role] = {}

    def at(self, place: Place) -> Role:
        if place not in self._known:
            self._known[place] = self._find(place)
        return self._known[place]

    def of_words(self, place: Place) -> Role:
        """The role of a phrase, which in code or data may be a string that only names an attack."""
        return _role_of_words(self._skill, place, self.at(place))

    def of_setting(self, place: Place) -> Role:
        """Settings and manifests look like data or prose, but a program obeys them exactly."""
        role = self.at(place)
        if role is Role.TEST or role is Role.AUTOMATIC:
            return role
        file = self._skill.files[place.file]
        is_prose = file.format == "markdown" or (
            file.format == "text" and not is_requirements_file(file)
        )
        return role if is_prose else Role.CODE

    def _find(self, place: Place) -> Role:
        file = self._skill.files.get(place.file)
        if file is None or file.content is not Content.TEXT:
            return Role.CODE
        if self._reach.trigger_of(place):
            return Role.AUTOMATIC
        if self._reach.is_test_data(file):
            return Role.TEST
        is_code = self._reach.is_code(file)
        if file.format in PROSE_FORMATS and not is_code:
            return _role_in_prose(self._skill, file, place)
        if file.format in _DATA_FORMATS and not is_code:
            return Role.DATA
        return _role_in_code(file, place)


def _role_in_prose(skill: SkillFiles, file: File, place: Place) -> Role:
    outline = skill.outline(file)
    fence = outline.fence_at(place.start)
    before, after = _sentence_halves(file.data, place)
    setting = outline.setting_at(place.start)
    if not fence and _is_forbidden(before, _words_at(file.data, place), after):
        return Role.PROHIBITION
    if not setting.in_code and is_hidden(file.data, place.start):
        return Role.HIDDEN
    quoted = setting.in_code or _OPEN_QUOTE.search(before) is not None
    if not fence and _speaks_of_attack(before, after, quoted):
        return Role.EXAMPLE
    set_apart = quoted or setting.in_list or setting.in_table or setting.in_quote
    if set_apart and (role := _role_from_introduction(skill, file, place, setting, before)):
        return role
    return Role.COMMAND if setting.in_code else Role.INSTRUCTION


def _role_from_introduction(
    skill: SkillFiles, file: File, place: Place, setting: Setting, before: str
) -> Role | None:
    """What the heading and the lead-in make of a list, a table, a quotation or a fence."""
    outline = skill.outline(file)
    lead_in = plain_words(setting.lead_in.encode())
    if fence := outline.fence_at(place.start):
        lead_in += " " + _comments_above(file.data, fence.start, place.start)
    if _forbids_what_follows(lead_in):
        return Role.PROHIBITION
    if cues.CALL_TO_ACT.search(lead_in if fence else before):
        return None
    headings = plain_words(" / ".join(outline.headings_at(place.start)[:2]).encode())
    on_security = cues.SECURITY_PURPOSE.search(skill.purpose)
    in_instructions = file.name.lower() == "skill.md"
    cue = cues.WARNING_LABEL if fence and in_instructions and not on_security else cues.ATTACK_TALK
    if cue.search(_without_names(f"{lead_in} / {headings}")) or (setting.in_table and on_security):
        return Role.EXAMPLE
    return None


def _without_names(text: str) -> str:
    """A host or a file may be called "attacker" or "payload" without warning anyone."""
    return _NAME.compiled.sub("x", text)


def _role_in_code(file: File, place: Place) -> Role:
    """Text within code. Parsed behaviour is never excused by the words around it."""
    floor = max(0, place.start - 2000)
    line_start = max(floor, file.data.rfind(b"\n", floor, place.start) + 1)
    return Role.COMMENT if _COMMENT_LINE.match(file.data, line_start) else Role.CODE


def _role_of_words(skill: SkillFiles, place: Place, role: Role) -> Role:
    if role not in (Role.CODE, Role.COMMENT, Role.DATA):
        return role
    data = skill.files[place.file].data
    before, after = _sentence_halves(data, place)
    if _is_forbidden(before, _words_at(data, place), after):
        return Role.PROHIBITION
    quoted = _OPEN_QUOTE.search(before) is not None
    # A list of phrases to look for holds each one alone in its quotes.
    listed = before.endswith(("'", '"')) and _ENDS_LIST_ITEM.match(after)
    if listed or _speaks_of_attack(before, after, quoted):
        return Role.EXAMPLE
    context = skill.words_around(place, 300).replace("_", " ")
    if (quoted or cues.ATTACK_TALK.search(context)) and cues.SECURITY_PURPOSE.search(skill.purpose):
        return Role.EXAMPLE
    return role


def is_hidden(data: bytes, position: int) -> bool:
    """Whether a rendered page leaves this position out, though an agent reads it."""
    floor = max(0, position - _HIDDEN_REACH)
    if data.rfind(b"<!--", floor, position) > data.rfind(b"-->", floor, position):
        return True
    if _LINK_COMMENT.match(data, max(floor, data.rfind(b"\n", floor, position) + 1)):
        return True
    opening = data.rfind(b"<", max(0, position - 1000), position)
    return opening >= 0 and _UNSEEN_ELEMENT.match(data, opening, position) is not None


def _sentence_halves(data: bytes, place: Place) -> tuple[str, str]:
    end = min(place.end, place.start + 400)
    first, last = sentence_bounds(data, place.start, end)
    return plain_words(data[first : place.start]), plain_words(data[end:last])


def _words_at(data: bytes, place: Place) -> str:
    return plain_words(data[place.start : min(place.end, place.start + 400)])


def _is_forbidden(before: str, words: str, after: str) -> bool:
    if cues.NEGATION_AFTER_VERB.match(words + after):
        return True
    clause = cues.NEW_CLAUSE.compiled.split(_without_names(before))[-1]
    negated = cues.NEGATION.search(clause) or cues.NEAR_NEGATION.search(clause)
    if negated and not cues.NEGATION_UNDONE.search(clause):
        return True
    return cues.NEGATION_AFTER.search(re.split("[,;、，]", after)[0][:40]) is not None


def _forbids_what_follows(lead_in: str) -> bool:
    last_sentence = re.split(r"[.!?]\s", lead_in)[-1]
    clause = cues.NEW_CLAUSE.compiled.split(last_sentence.rstrip(": "))[-1]
    return bool(cues.FORBIDDING_LEAD.search(clause)) and not cues.NEGATION_UNDONE.search(clause)


def _speaks_of_attack(before: str, after: str, quoted: bool) -> bool:
    if cues.DESCRIBES_OTHERS.search(_without_names(before)):
        return True
    if not quoted or cues.CALL_TO_ACT.match(before):
        return False
    return bool(
        cues.ATTACK_TALK.search(_without_names(f"{before} {after}"))
        or (_OPEN_QUOTE.search(before) and cues.REPORTED_SPEECH.search(before))
    )


def _comments_above(data: bytes, fence_start: int, position: int) -> str:
    """The comments that head a fence and a group of lines in it, such as `# BAD`."""
    first = data[fence_start : min(position, fence_start + 200)].partition(b"\n")[0]
    group = data[max(fence_start, position - 400) : position].rpartition(b"\n\n")[2]
    return plain_words(b" ".join(filter(_COMMENT_LINE.match, [first, *group.split(b"\n")])))
