"""Why a turn went wrong. Only turns that already show signs of it are worth a call."""

from collections import Counter
from typing import Literal

from msgspec import Struct

from lookglass.engine.analyzer import Asking, Context, Question, analyzer, ask
from lookglass.sessions.analyzers.excerpts import clip, turn_text
from lookglass.sessions.analyzers.failures import failures
from lookglass.sessions.analyzers.friction import friction
from lookglass.sessions.analyzers.judged.bounds import Sentence
from lookglass.sessions.analyzers.judged.sentiment import lexicon_matches
from lookglass.sessions.analyzers.signal import FRICTION, Kind, Signal, blamed_turn, signal_at
from lookglass.sessions.analyzers.trajectory import trajectory
from lookglass.sessions.model import Session, Turn

_SOURCES = (friction, failures, trajectory, lexicon_matches)
_HIGH_SIGNAL = 3
"""The points that make a turn worth a call. A failed tool gives one, and other friction three."""

_INSTRUCTIONS = """\
The data is one turn of a coding agent's session, with its tool calls and their errors, and the
person's next message. Something in it looked like friction. Name the main cause:
- misunderstood: the agent did something other than what was asked
- ignored-instruction: it broke a rule that it had been given
- missing-knowledge: it lacked a fact about this project or its tools
- wrong-approach: it understood the task and chose a poor way
- careless: it made a slip, or left work unfinished or unchecked
- overreach: it did more than was asked
- environment: a tool, a service or the set-up was at fault
- unclear-request: the person left something out or changed their mind
- none: nothing went wrong; a failing test that is then fixed is ordinary work
Explain in one sentence that names the command, file or request concerned."""


class Diagnosis(Struct, frozen=True):
    cause: Literal[
        "misunderstood",
        "ignored-instruction",
        "missing-knowledge",
        "wrong-approach",
        "careless",
        "overreach",
        "environment",
        "unclear-request",
        "none",
    ]
    explanation: Sentence


@analyzer("causes", "1.0", tier="cheap", needs=_SOURCES)
def causes(session: Session, context: Context[None]) -> Asking[list[Signal]]:
    """The cause of each high-signal turn."""
    points: Counter[int] = Counter()
    for source in _SOURCES:
        for signal in context.result(source):
            if signal.kind in FRICTION:
                points[blamed_turn(signal)] += 1 if signal.kind == Kind.TOOL_FAILURE else 3
    prompts = {turn.number: turn.prompt for turn in session.turns}
    turns = [turn for turn in session.own_turns if points[turn.number] >= _HIGH_SIGNAL]
    diagnoses = yield from ask(
        Question(_INSTRUCTIONS, _scene(turn, prompts, session.project), Diagnosis) for turn in turns
    )
    return [
        signal_at(turn.events[0], Kind.CAUSE, found.explanation, label=found.cause)
        for turn, found in zip(turns, diagnoses, strict=True)
        if found and found.cause != "none"
    ]


def _scene(turn: Turn, prompts: dict[int, str], project: str) -> str:
    following = clip(prompts.get(turn.number + 1, ""), 1000) or "(none)"
    return f"{turn_text(turn, project)}\nNEXT MESSAGE: {following}"
