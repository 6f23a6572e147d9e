"""What a skill can reach. Capabilities are listed, never scored."""

import re
from collections.abc import Iterable

from lookglass.base.lazy import regex
from lookglass.code.facts import UNKNOWN, Action, Facts
from lookglass.code.programs.names import is_program
from lookglass.skills.observe.hosts import HostKind, host_kind, host_name
from lookglass.skills.report import Capabilities
from lookglass.text.secrets import redact

_VARIABLE = regex(r"[a-z_]\w{1,100}", re.I)
_PATH = regex(r"(?!/dev/|[-\[]|/?path/to/)(?=.*[^\W\d])[^\n]{1,200}", re.I)
_TEMPORARY = regex(r"temporary-\d+", re.I)
_BLANK = regex(rf"<[^<>]*>|\{{\{{?[\w .-]+\}}\}}?|(?<=^/tmp/){_TEMPORARY.pattern}", re.I)
_BLANK_LABEL = regex(r"(?<=://)[A-Z][A-Z_-]+(?=\.[a-z][\w-]*\.[a-z])", 0)
_WORD = regex(r"[^./~]+[.,]?", re.I)
_ON_FILES = (Action.READ, Action.WRITE, Action.DELETE)


def capabilities_of(facts: Facts) -> Capabilities:
    commands = [command for command in facts.commands if is_program(command, facts.functions)]
    programs = {c.program for c in commands if not _TEMPORARY.fullmatch(c.program)}
    programs.update(name for command in facts.commands for name in command.wrappers)
    # In prose, `>` is an arrow or a comparison, and what follows it is a word.
    prose = {command.place for command in facts.commands if command.doubtful}
    targets: dict[Action, set[str]] = {action: set() for action in Action}
    for access in facts.accesses:
        is_word = access.action in _ON_FILES and _WORD.fullmatch(access.target)
        if not (is_word and access.place in prose):
            targets[access.action].add(access.target)
    urls = targets[Action.CONNECT]
    paths = {_BLANK.sub(UNKNOWN, path) for action in _ON_FILES for path in targets[action]}
    variables = targets[Action.GET_VARIABLE] | targets[Action.SET_VARIABLE]
    return Capabilities(
        hosts=_listed(_host(url) for url in urls if host_kind(url) is not HostKind.UNSTATED),
        commands=_listed(programs),
        files=_listed(filter(_PATH.fullmatch, paths)),
        variables=_listed(filter(_VARIABLE.fullmatch, variables)),
    )


def _host(url: str) -> str:
    """A label in capitals, as in `PROJECT_ID.example.com`, is for the reader to fill in."""
    return host_name(_BLANK_LABEL.sub(UNKNOWN, url))


def _listed(names: Iterable[str]) -> tuple[str, ...]:
    lines = redact("\n".join(sorted(names))).replace(UNKNOWN, "*")
    return tuple(sorted(set(filter(None, lines.split("\n")))))
