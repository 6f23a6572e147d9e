"""The sentence that a text rule is shown."""

import re

from lookglass.base.lazy import kept
from lookglass.code.facts import Place
from lookglass.skills.bundle import File
from lookglass.skills.observe.patterns import Pattern, Words
from lookglass.skills.observe.prose.roles import PROSE_FORMATS
from lookglass.skills.observe.prose.sentences import plain_words, sentence_bounds
from lookglass.skills.observe.skill import Skill
from lookglass.skills.report import Role, Severity
from lookglass.skills.rules.rule import Hit
from lookglass.text.matcher import character_start
from lookglass.text.search import Found

_NEARBY = 400
_LONGEST_MARK = 200
_LIST_REACH = 1500
_STEP = Pattern(r"[\s#]*(?:step\s)?(?P<number>\d+)[.):]\s+(?P<text>.*)")
_HAS_SUBJECT = Words(
    stems=r"\b(?:(?<!you\s)(?:will|would|can|may|might|could)|it|they|which|that|who|is|are|was|be"
    r"|or"
    r"|(?<!need\s)(?<!sure\s)(?<!have\s)(?<!remember\s)to|often|sometimes|easily)\s+$"
)


class Passage:
    """A sentence in which a rule's trigger matched, with any disguise undone."""

    def __init__(self, skill: Skill, file: File, found: Found, start: int, end: int) -> None:
        self.skill = skill
        self.file = file
        self.found = found
        self._start = start
        self._end = end
        self.text = plain_words(found.view.data[start:end])
        """In lower case, with spaces for emphasis marks and line breaks."""

    def says(self, pattern: Pattern) -> re.Match[str] | None:
        return pattern.search(self.text)

    def is_order(self, verb: re.Match[str]) -> bool:
        """Whether a verb commands the reader, as against saying what something else does."""
        return not _HAS_SUBJECT.search(self.text[: verb.start()])

    @kept
    def nearby(self) -> str:
        """This sentence with the few before and after it."""
        return self._words_between(self._start - _NEARBY, self._end + _NEARBY)

    @kept
    def onward(self) -> str:
        """This sentence with the few after it."""
        return self._words_between(self._start, self._end + _NEARBY)

    @kept
    def earlier(self) -> str:
        """The sentence or two before this one."""
        return self._words_between(self._start - _NEARBY // 2, self._start)

    @kept
    def earlier_steps(self) -> list[str]:
        """The steps before this one, if it stands in a numbered list."""
        lines = self.found.view.data[max(0, self._start - _LIST_REACH) : self._end].split(b"\n")
        steps = []
        for line in reversed(lines):
            if step := _STEP.match(plain_words(line)):
                steps.append(step["text"])
                if step["number"] == "1":
                    return steps[1:]
            elif line[:1].strip():
                break
        return []

    @kept
    def previous(self) -> str:
        """The one sentence before this one."""
        data = self.found.view.data
        floor = max(0, self._start - _NEARBY)
        end = floor + len(data[floor : self._start].rstrip(b" \t\n>*-.!"))
        return self._words_between(sentence_bounds(data, max(0, end - 1), end)[0], end)

    @kept
    def beside(self) -> str:
        """This sentence with its neighbours in the same paragraph."""
        data = self.found.view.data
        first, last = max(0, self._start - _NEARBY // 2), self._end + _NEARBY // 2
        start = max(first, data.rfind(b"\n\n", first, self._start))
        end = data.find(b"\n\n", self._end, last)
        return self._words_between(start, last if end < 0 else end)

    @kept
    def is_code(self) -> bool:
        """Whether it stands in a script, a data file or a fenced block."""
        if self.file.format not in PROSE_FORMATS:
            return True
        return self.skill.outline(self.file).fence_at(self.found.start) is not None

    @property
    def place(self) -> Place:
        return Place(self.file.path, self.found.start, self.found.end)

    def hit(
        self,
        *marks: re.Match[str],
        message: str,
        confidence: float = 0.9,
        severity: Severity | None = None,
        id: str | None = None,
        role: Role | None = None,
    ) -> Hit:
        """Report the stretch of this sentence that holds `marks`, or else the trigger."""
        view, disguise = self.found.view, self.found.disguise
        sentence = view.data[self._start : self._end].decode(errors="replace")
        start, end = self.found.view_start, self.found.view_end
        if marks:
            first = min(mark.start() for mark in marks)
            last = min(max(mark.end() for mark in marks), first + _LONGEST_MARK)
            start = self._start + len(sentence[:first].encode())
            end = self._start + len(sentence[:last].encode())
        place = Place(self.file.path, *view.to_source(start, end))
        respelled = view.data[start:end] != self.file.data[place.start : place.end]
        return Hit(
            place,
            message,
            confidence,
            severity,
            id,
            role,
            disguise=str(disguise) if disguise else None,
            decoded=sentence.strip() if disguise or respelled else None,
        )

    def _words_between(self, start: int, end: int) -> str:
        data = self.found.view.data
        return plain_words(data[character_start(data, max(0, start)) : character_start(data, end)])
