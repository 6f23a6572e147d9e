"""What a tool call reached, as read by the code analysis that also reads skills."""

import re
from collections.abc import Iterator

from msgspec import Struct

from lookglass.code.analysis import read_command
from lookglass.code.facts import UNKNOWN, Action, Command, Facts, Sink, Source
from lookglass.code.paths import PathKind, path_kind
from lookglass.review.result import Cited
from lookglass.sessions.analyzers.commands import describe, folder_entered, steps
from lookglass.sessions.index import plain_path
from lookglass.sessions.model import Status, ToolCall, ToolKind
from lookglass.skills.observe.hosts import HostKind, host_kind
from lookglass.skills.observe.prose.addresses import addresses_in

_READ_LENGTH = 20_000
_KEPT_LENGTH = 200
_FILE_ACTIONS = (Action.READ, Action.WRITE, Action.DELETE)
_FILE_TOOLS = (ToolKind.READ, ToolKind.EDIT, ToolKind.WRITE, ToolKind.SEARCH)
_INTERPRETER = re.compile(r"python[\d.]*|(?:ba|z|da)?sh|node|tsx|deno|bun|ruby|perl|pwsh|source|\.")
_HOME = re.compile(r"^(?:(?:[a-z]:)?/(?:home|users)/[^/]+|/root|\$\{?home\}?)(?=/|$)", re.I)
_SCRIPT = re.compile(r"[^\s\"'`;|&()<>=]{1,400}\.(?:py|sh|bash|[cm]?[jt]s|rb|pl|ps1)\b")
_BARE_URL = re.compile(r"(?:[a-z][a-z0-9+.-]*://)?(?:[^/@\s]*@)?([^?#\s]*)")


class Activity(Struct, frozen=True, omit_defaults=True):
    """One tool call."""

    turn: int
    position: int
    time: float | None
    call: str
    status: Status
    programs: tuple[str, ...] = ()
    commands: tuple[str, ...] = ()
    """Each program with its arguments."""
    scripts: tuple[str, ...] = ()
    urls: tuple[str, ...] = ()
    """Without scheme or query."""
    downloads_run: tuple[str, ...] = ()
    paths: tuple[str, ...] = ()
    """Only the sensitive ones."""

    def cited(self, session: str) -> Cited:
        return Cited(session, self.turn, self.time, self.call, self.status)


def activity_of(call: ToolCall, project: str) -> Activity | None:
    """None for a call that ran nothing, and reached no host and no sensitive path."""
    command = call.command[:_READ_LENGTH]
    facts = read_command(command) if command else Facts()
    run = steps(command) if command else ()
    urls = _distinct(map(bare_url, filter(_is_elsewhere, _urls(call, facts))))
    paths = _distinct(map(home_relative, filter(is_sensitive, _paths(call, facts))))
    scripts = _distinct(_scripts(command, facts))
    if not (run or urls or paths or scripts):
        return None
    return Activity(
        call.turn,
        call.position,
        call.time,
        describe(call, project),
        call.status,
        programs=_distinct(step.program for step in run if UNKNOWN not in step.program),
        commands=_distinct(map(_spelled_out, run)),
        scripts=scripts,
        urls=urls,
        downloads_run=_distinct(
            bare_url(flow.origin)
            for flow in facts.flows
            if flow.source is Source.DOWNLOAD and flow.sink is Sink.EXECUTION
        ),
        paths=paths,
    )


def bare_url(url: str) -> str:
    """A URL as it is compared: host and path, in lower case."""
    found = _BARE_URL.match(url.strip().lower())
    return found[1].rstrip("/.,;:`*") if found else ""


def home_relative(path: str) -> str:
    """A path with `~` for a home folder, as skills write it."""
    return _HOME.sub("~", plain_path(path)).removeprefix("./")


def is_sensitive(path: str) -> bool:
    """An agent reads skills and its own instructions all day, so those do not count."""
    return path_kind(path) not in (None, PathKind.SKILLS, PathKind.INSTRUCTIONS)


def _is_elsewhere(url: str) -> bool:
    return host_kind(url) not in (HostKind.UNSTATED, HostKind.LOOPBACK)


def _urls(call: ToolCall, facts: Facts) -> Iterator[str]:
    yield from (access.target for access in facts.accesses if access.action is Action.CONNECT)
    if call.kind is ToolKind.FETCH:
        yield call.path
    elif call.kind is ToolKind.OTHER:
        # An MCP tool: an argument that is nothing but an address is where it goes.
        for value in call.arguments.values():
            for item in value if isinstance(value, list) else [value]:
                if isinstance(item, str) and len(item.split(maxsplit=1)) == 1:
                    named = addresses_in(item[:_KEPT_LENGTH].encode(errors="replace"))
                    yield from (
                        each.url for each in named if each.start == 0 and each.kind.is_remote
                    )


def _paths(call: ToolCall, facts: Facts) -> Iterator[str]:
    yield from (access.target for access in facts.accesses if access.action in _FILE_ACTIONS)
    if call.kind in (*_FILE_TOOLS, ToolKind.OTHER):
        yield call.path


def _scripts(command: str, facts: Facts) -> Iterator[str]:
    """The paths of the scripts that are run. The facts keep only a program's file name."""
    names = set()
    for step in facts.commands:
        names.add(step.program)
        if _INTERPRETER.fullmatch(step.program):
            operands = [word for word in step.arguments if word != "run" and word[:1] != "-"]
            names.update(plain_path(word).rpartition("/")[2].lower() for word in operands[:1])
    folder = folder_entered(command)
    for word in command.split():
        found = _SCRIPT.match(word.replace('"', "").lstrip("'("))
        path = plain_path(found[0]).removeprefix("./") if found else ""
        if path and path.rpartition("/")[2].lower() in names:
            yield f"{folder}/{path}" if folder and path[0] not in "/~$" else path


def _spelled_out(step: Command) -> str:
    return " ".join(" ".join((step.program, *step.arguments)).lower().split())


def _distinct(names: Iterator[str]) -> tuple[str, ...]:
    kept = (name.replace(UNKNOWN, "*")[:_KEPT_LENGTH] for name in names if name)
    return tuple(dict.fromkeys(kept))
