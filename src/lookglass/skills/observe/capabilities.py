"""What a skill can reach. Capabilities are listed, never scored."""

from collections.abc import Iterable

from lookglass.code.facts import UNKNOWN, Action, Facts
from lookglass.skills.observe.hosts import HostKind, host_kind, host_name
from lookglass.skills.observe.patterns import Pattern
from lookglass.skills.report import Capabilities
from lookglass.text.secrets import redact

_PROGRAM = Pattern(r"[a-z0-9][\w.+-]{0,60}")
_VARIABLE = Pattern(r"[a-z_]\w{0,100}")
_PATH = Pattern(r"(?!/dev/)(?=.*[^\W\d])[^\n]{1,200}")


def capabilities_of(facts: Facts) -> Capabilities:
    targets: dict[Action, set[str]] = {action: set() for action in Action}
    for access in facts.accesses:
        targets[access.action].add(access.target)
    programs = {name for command in facts.commands for name in (command.program, *command.wrappers)}
    urls = targets[Action.CONNECT]
    paths = targets[Action.READ] | targets[Action.WRITE] | targets[Action.DELETE]
    variables = targets[Action.GET_VARIABLE] | targets[Action.SET_VARIABLE]
    return Capabilities(
        hosts=_listed(host_name(url) for url in urls if host_kind(url) is not HostKind.UNSTATED),
        commands=_listed(filter(_PROGRAM.fullmatch, programs)),
        files=_listed(filter(_PATH.fullmatch, paths)),
        variables=_listed(filter(_VARIABLE.fullmatch, variables)),
    )


def _listed(names: Iterable[str]) -> tuple[str, ...]:
    lines = redact("\n".join(sorted(names))).replace(UNKNOWN, "*")
    return tuple(sorted(set(filter(None, lines.split("\n")))))
