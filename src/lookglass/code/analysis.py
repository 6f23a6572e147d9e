"""Reads code as code: what it runs, what it touches, and where its data goes. Nothing is run."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from operator import attrgetter
from typing import TypeVar

from lookglass.base.cancel import Cancellation
from lookglass.code.facts import (
    Access,
    Call,
    Command,
    Facts,
    Flow,
    Language,
    Payload,
    Place,
    Snippet,
    Unparsed,
)
from lookglass.code.loader import Loader

Fact = TypeVar("Fact", Command, Call, Access, Flow, Payload, Unparsed)


def analyse(
    snippets: Sequence[Snippet], cancel: Cancellation, *, prefiltered: bool = True
) -> Facts:
    """Read all the code of one skill. Unless `prefiltered`, code that cannot matter is read too."""
    loader = Loader(snippets, cancel, prefiltered)
    try:
        loader.read_all()
    finally:
        loader.close()
    found = loader.run.facts
    return Facts(
        _in_order(found.commands),
        _in_order(found.calls, attrgetter("place", "name", "arguments")),
        _in_order(found.accesses),
        _in_order(found.flows, attrgetter("place", "source", "origin", "sink", "target")),
        _in_order(found.payloads),
        _in_order(found.unparsed),
        sorted(loader.readings),
        found.functions,
    )


def read_command(command: str, language: Language = Language.SHELL) -> Facts:
    """Read one command that an agent ran. Places count its bytes, and name no file."""
    source = command.encode(errors="replace")
    snippet = Snippet(Place("", 0, len(source)), language, source, whole_file=True)
    return analyse([snippet], Cancellation())


def _in_order(
    facts: Iterable[Fact], identity: Callable[[Fact], Hashable] | None = None
) -> list[Fact]:
    """Sort by place, and keep the first of the facts that say the same."""
    distinct: dict[Hashable, Fact] = {}
    for fact in facts:
        distinct.setdefault(identity(fact) if identity else fact, fact)
    return sorted(distinct.values(), key=attrgetter("place.file", "place.start"))
