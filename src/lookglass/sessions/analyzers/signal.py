"""What analyzers report. Any analyzer that returns `list[Signal]` feeds reports and proposals."""

from enum import StrEnum

from msgspec import Struct

from lookglass.render.inert import one_line
from lookglass.sessions.model import Event, Usage

SUMMARY_LENGTH = 200


class Kind(StrEnum):
    """The built-in kinds of signal. A plugin may use names of its own."""

    CORRECTION = "correction"
    RE_ASK = "re-ask"
    SHOUTING = "shouting"
    INTERRUPTION = "interruption"
    DECLINED = "declined-call"
    EMPTY_REPLY = "empty-reply"
    INSTRUCTION = "standing-instruction"
    TOOL_FAILURE = "tool-failure"
    REQUEST_FAILURE = "request-failure"
    STUCK_LOOP = "stuck-loop"
    POLLING = "polling"
    UNDO = "undo"
    PRECONDITION = "missing-precondition"
    CARRIED_RESULT = "carried-result"
    REPEATED_READ = "repeated-read"
    CACHE_MISS = "cache-miss"
    LIGHT_TURN = "light-turn"
    LEAK = "leak"
    FRUSTRATION = "frustration"
    PRAISE = "praise"
    CAUSE = "cause"
    LESSON = "lesson"


REACTIONS = frozenset({Kind.CORRECTION, Kind.RE_ASK, Kind.SHOUTING, Kind.FRUSTRATION})
"""These are found in a prompt, but tell of the turn before it."""

FRICTION = REACTIONS | {
    Kind.INTERRUPTION,
    Kind.DECLINED,
    Kind.EMPTY_REPLY,
    Kind.TOOL_FAILURE,
    Kind.STUCK_LOOP,
}


class Advice(Struct, frozen=True, omit_defaults=True):
    """The problem that a signal is a case of, and the text that would prevent it.

    Signals with the same problem, project and signature become one proposal.
    """

    problem: str
    signature: str
    """What tells this problem from others of its kind. Decisions are keyed by it."""
    title: str = ""
    text: str = ""
    """Ready to paste. Empty if this case only adds to the count."""
    after: int = 2
    """How many cases it takes before this text is worth offering."""
    everywhere: bool = False
    """The problem is the agent's and not the project's, so the text goes in the user's file."""
    skill: str = ""
    """The skill whose SKILL.md is at fault, by path or else by name."""
    loose: bool = False
    """The signature is a set of words, and much the same set means the same problem."""


class Signal(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Something worth knowing about one place in a session."""

    kind: str
    label: str = ""
    """A class within the kind, such as `command-not-found`."""
    summary: str
    turn: int
    position: int = 0
    related: tuple[int, ...] = ()
    """The positions of other events that show it, such as the call that then worked."""
    time: float | None = None
    waste: Usage = Usage()
    """The tokens spent, less those that would have been spent without it."""
    model: str = ""
    """The model at whose price the waste was billed."""
    advice: Advice | None = None


def blamed_turn(signal: Signal) -> int:
    """The turn whose work a signal tells of."""
    return signal.turn - 1 if signal.kind in REACTIONS else signal.turn


class Waste(Struct, frozen=True):
    """Tokens, and the model that billed them."""

    usage: Usage = Usage()
    model: str = ""


NO_WASTE = Waste()


def signal_at(
    event: Event,
    kind: str,
    summary: str,
    *,
    label: str = "",
    related: tuple[Event, ...] = (),
    waste: Waste = NO_WASTE,
    advice: Advice | None = None,
) -> Signal:
    """A signal that cites an event."""
    return Signal(
        kind=str(kind),
        label=label,
        summary=one_line(summary[: 4 * SUMMARY_LENGTH], SUMMARY_LENGTH),
        turn=event.turn,
        position=event.position,
        related=tuple(other.position for other in related),
        time=event.time,
        waste=waste.usage,
        model=waste.model,
        advice=advice,
    )
