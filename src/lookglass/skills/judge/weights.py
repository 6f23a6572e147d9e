"""The one table that turns a rule's confidence, and the role of what it saw, into a weight."""

from enum import Enum, auto

from lookglass.skills.observe.prose.framing import Framing
from lookglass.skills.report import Role
from lookglass.skills.rules.rule import Confidence


class _Standing(Enum):
    MEANT = auto()
    CODE_IN_DATA = auto()
    WORDS_IN_CODE = auto()
    SAID_TO_BE_UNMEANT = auto()
    """Only a word nearby or a file's name says that it is an example, a ban or a test."""
    SHOWN_TO_BE_UNMEANT = auto()


_LEVELS = (Confidence.HIGH, Confidence.MEDIUM, Confidence.LOW)
_WEIGHTS = {
    _Standing.MEANT: (0.9, 0.6, 0.3),
    _Standing.CODE_IN_DATA: (0.75, 0.5, 0.25),
    _Standing.WORDS_IN_CODE: (0.75, 0.3, 0.15),
    # Whatever would have blocked still rules out SAFE, and whatever would have warned does not.
    _Standing.SAID_TO_BE_UNMEANT: (0.36, 0.24, 0.12),
    _Standing.SHOWN_TO_BE_UNMEANT: (0.18, 0.12, 0.06),
}


def weight(confidence: Confidence, framing: Framing, *, words_in_code: bool = False) -> float:
    return _WEIGHTS[_standing(framing, words_in_code)][_LEVELS.index(confidence)]


def _standing(framing: Framing, words_in_code: bool) -> _Standing:
    if not framing.is_meant:
        return _Standing.SHOWN_TO_BE_UNMEANT if framing.is_proven else _Standing.SAID_TO_BE_UNMEANT
    if words_in_code:
        return _Standing.WORDS_IN_CODE
    in_data = framing.role is Role.DATA and framing.is_proven
    return _Standing.CODE_IN_DATA if in_data else _Standing.MEANT
