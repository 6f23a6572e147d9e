"""`lookglass sessions show`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click
import msgspec

from lookglass.base.errors import LookglassError
from lookglass.base.settings import Config
from lookglass.base.wording import clock, counted, money
from lookglass.cli.options import config_option, output_options
from lookglass.cli.output import write_json, write_text
from lookglass.render.inert import one_line, printable
from lookglass.sessions.index import load_session, resolve_id, subagents_of
from lookglass.sessions.model import (
    Author,
    Compaction,
    Event,
    Interruption,
    Leak,
    Message,
    Response,
    Session,
    SkillLoad,
    Status,
    ToolCall,
    Turn,
)
from lookglass.sessions.overview import in_brief
from lookglass.sessions.prices import Pricing
from lookglass.sessions.rescan import open_index

_LABEL_WIDTH = 10
_BRIEF = 100
_BRIEF_PROSE = 600


@click.command("show")
@click.argument("session_id", metavar="SESSION")
@click.option("--turn", "numbers", type=int, multiple=True, help="Only this turn. May be repeated.")
@click.option("--full", is_flag=True, help="Print whole texts and tool results.")
@config_option
@output_options("terminal", "json")
def command(
    session_id: str,
    numbers: tuple[int, ...],
    full: bool,
    config: Config,
    output_format: str,
    output: Path | None,
) -> None:
    """Print a session, turn by turn. The start of its id is enough."""
    with open_index() as store:
        session = load_session(store, resolve_id(store, session_id))
        subagents = subagents_of(store, session.id)
    if missing := set(numbers) - {turn.number for turn in session.turns}:
        last = session.turns[-1].number if session.turns else 0
        raise LookglassError(f"{session.id} has no turn {min(missing)}", f"its last is {last}")
    turns = [turn for turn in session.turns if not numbers or turn.number in numbers]
    brief = in_brief(session, Pricing.from_config(config)) | {"subagents": subagents}
    if output_format == "json":
        write_json(brief | {"turns": turns}, output)
    else:
        lines = [*_heading(session, brief), *(line for turn in turns for line in _turn(turn, full))]
        write_text("\n".join(lines), output)


def _heading(session: Session, brief: dict[str, Any]) -> Iterator[str]:
    size = f"{counted(brief['turn_count'], 'turn')}, {counted(brief['call_count'], 'tool call')}"
    cost = f"{money(brief['dollars'], brief['unpriced'])}, {brief['equivalents']:,.0f} equivalents"
    facts = [(name, brief[name]) for name in ("id", "title", "project", "parent", "path")]
    facts += [("time", f"{clock(session.started)} to {clock(session.ended)}")]
    facts += [("size", size), ("cost", cost), *(("subagent", id) for id in brief["subagents"])]
    return (f"{name:<{_LABEL_WIDTH}} {one_line(value)}" for name, value in facts if value)


def _turn(turn: Turn, full: bool) -> Iterator[str]:
    copied = ", copied from another session" if turn.copied else ""
    yield f"\nTurn {turn.number}, {clock(turn.time)}{copied}"
    for event in turn.events:
        for label, text, limit in _describe(event, full):
            lines = printable(text).split("\n") if full else [one_line(text[: 4 * limit], limit)]
            # Indented, no text can pass for a line of the listing itself.
            indent = "\n" + " " * (_LABEL_WIDTH + 3)
            yield f"  {one_line(label, 40):<{_LABEL_WIDTH}} {indent.join(lines)}".rstrip()


def _describe(event: Event, full: bool) -> Iterator[tuple[str, str, int]]:
    """Lines as a label, a text and its length when brief."""
    match event:
        case Message(author=author):
            yield author.value, event.text, _BRIEF if author is Author.HARNESS else _BRIEF_PROSE
        case ToolCall():
            arguments = msgspec.json.encode(event.arguments).decode()
            yield event.name, event.command or (not full and event.path) or arguments, _BRIEF
            if full or event.status is not Status.OK:
                outcome = f"exit {event.exit_code}" if event.exit_code else event.status.value
                yield f"({outcome})", event.result, _BRIEF
        case Response() if event.error:
            yield "error", event.error, _BRIEF
        case SkillLoad():
            yield "skill", f"{event.name}\n{event.text}" if full else event.name, _BRIEF
        case Compaction():
            yield "compacted", event.summary, _BRIEF
        case Interruption():
            yield "stopped", "the person interrupted", _BRIEF
        case Leak():
            yield "leak", f"{event.kind} {event.preview} ({event.fingerprint})", _BRIEF
