"""What a person says in a prompt that belongs in an instruction file."""

import re
from collections.abc import Iterator, Sequence

from lookglass.engine.analyzer import Context, analyzer
from lookglass.render.inert import one_line
from lookglass.sessions.analyzers.commands import code, main_step, portable
from lookglass.sessions.analyzers.friction import friction
from lookglass.sessions.analyzers.habits import habits_in
from lookglass.sessions.analyzers.prose import (
    content_words,
    exchanges,
    reason_given,
    typed,
    word_signature,
)
from lookglass.sessions.analyzers.signal import (
    NO_WASTE,
    Advice,
    Kind,
    Signal,
    Waste,
    blamed_turn,
    signal_at,
)
from lookglass.sessions.analyzers.waste import rework
from lookglass.sessions.model import Event, Session, Status, ToolCall

_NEARBY_CALLS = 4
_USE = re.compile(r"\b(?:use|uses|using|prefer|with) `?([a-z][\w.+-]*\w)", re.I)
_RULE = re.compile(
    r"(?:^|[.!?;,] )(?:(?:and|but|also|please|remember(?: to)?|we(?= always| never| use)"
    r"|you should|you must) )*"
    r"(?P<rule>(?:(?P<lasting>always|never(?! mind)|from now on|in future|going forward)"
    r"|don'?t(?! (?:know|think|worry|see|understand|get|care|have|like|want))|do not|stop \w+ing"
    r"|avoid|make sure (?:to|you)|use(?= [^\n.]{1,50}\b(?:instead of|not|rather than) ))"
    r"\b(?:[^\n.!?]|\.(?=\w)){4,160})(?:[.!]|$)",
    re.I | re.M,
)
_POINTS_AT_SOMETHING = re.compile(r"\b(?:it|that|this|these|those|them|there|yet|now)\W*$", re.I)


@analyzer("instructions", "1.0", needs=[friction])
def instructions(session: Session, context: Context[None]) -> list[Signal]:
    """Ways of working and choices of tool that the person had to spell out."""
    if session.parent:
        return []
    lost = _losses(session, context.result(friction))
    calls = [call for call in session.all(ToolCall) if call.command]
    return [
        signal_at(
            event,
            Kind.INSTRUCTION,
            text,
            label=advice.signature if advice.problem == "habit" else advice.problem,
            related=related,
            waste=lost.get(event.position, NO_WASTE),
            advice=advice,
        )
        for event, text in _sayings(session)
        for advice, related in _requests(event, text, calls, session.project)
    ]


def _losses(session: Session, signals: list[Signal]) -> dict[int, Waste]:
    """By position, what had gone wrong before each saying. One made in advance cost nothing."""
    lost = {s.position: Waste(s.waste, s.model) for s in signals if s.kind == Kind.DECLINED}
    rough = set(map(blamed_turn, signals))
    for before, turn, prompt in exchanges(session):
        if before and turn.number - 1 in rough:
            lost[prompt.position] = rework(before, turn)
    return lost


def _sayings(session: Session) -> Iterator[tuple[Event, str]]:
    for _, turn, prompt in exchanges(session):
        yield prompt, typed(turn.prompt)
    for call in session.own(ToolCall):
        if reason := reason_given(call):
            yield call, reason


def _requests(
    event: Event, text: str, calls: Sequence[ToolCall], project: str
) -> Iterator[tuple[Advice, tuple[ToolCall, ...]]]:
    if choice := _tool_choice(event, text, calls, project):
        yield choice
    elif habits := habits_in(text):
        for habit in habits:
            yield habit.advice, ()
    else:
        for found in _RULE.finditer(text):
            if advice := _own_rule(found["rule"], lasting=bool(found["lasting"])):
                yield advice, ()


def _own_rule(rule: str, lasting: bool) -> Advice | None:
    """The person's own sentence, if it makes sense outside the conversation."""
    if len(content_words(rule)) < 2 or _POINTS_AT_SOMETHING.search(rule):
        return None
    sentence = one_line(rule[0].upper() + rule[1:]).rstrip(" ,;:")
    return Advice(
        "own-rule",
        word_signature(rule),
        f"You said: {one_line(sentence, 70)}",
        f"{sentence}.",
        after=1 if lasting else 2,
        loose=True,
    )


def _tool_choice(
    event: Event, text: str, calls: Sequence[ToolCall], project: str
) -> tuple[Advice, tuple[ToolCall, ...]] | None:
    """The person named a program, and the agent then ran it in place of another."""
    named = {name.lower() for name in _USE.findall(text)}
    if not named:
        return None
    earlier = [call for call in calls if call.position <= event.position][-_NEARBY_CALLS:]
    later = [call for call in calls if call.position > event.position][:_NEARBY_CALLS]
    for wanted in later:
        new = main_step(wanted.command)
        if new is None or new.program not in named or wanted.status is not Status.OK:
            continue
        for unwanted in reversed(earlier):
            old = main_step(unwanted.command)
            if old is None or old.program == new.program:
                continue
            same_job = {old.program, *old.arguments[:1]} & set(new.arguments[:3])
            if same_job or old.program in text.lower().replace(",", " ").replace(".", " ").split():
                use, avoid = code(new.program), code(old.program)
                example = code(portable(wanted.command, project))
                title = f"The agent reaches for {avoid}, and you want {use}"
                rule = f"Use {use}, not {avoid}, in this project: for example, {example}."
                return Advice("tool-choice", old.program, title, rule, after=1), (unwanted, wanted)
    return None
