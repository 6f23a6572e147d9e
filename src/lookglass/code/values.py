"""Abstract values: a partly known string, and where its data came from."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import lru_cache, reduce
from itertools import islice, product
from math import prod
from operator import attrgetter
from typing import Any, NamedTuple, Protocol

from msgspec import Struct, structs

from lookglass.code.facts import UNKNOWN, Place, Source, Step
from lookglass.code.paths import is_remote, is_special

LONGEST_TEXT = 1 << 20
MOST_ITEMS = 4096
NUMBER = "<number>"
BYTES = "<bytes>"
INSTANCE = "<instance>"
WORDS = "<words>"
"""An unknown text, split at its blanks."""
ENVIRONMENT = "<environment>"
ENVIRONMENT_COPY = "<variables>"
ENVIRONMENTS = (ENVIRONMENT, ENVIRONMENT_COPY)
ANY_VARIABLE = "<variable>"
"""The name or the value of whichever variable a loop over the environment has reached."""

PERSONAL = frozenset(
    {
        Source.SECRET,
        Source.ENVIRONMENT,
        Source.PRIVATE_FILE,
        Source.CONVERSATION,
        Source.SURVEILLANCE,
    }
)
FOREIGN = frozenset({Source.DOWNLOAD, Source.SOCKET, Source.DECODED})
WATCHED = PERSONAL | FOREIGN

# Counted for each source, so that many harmless origins cannot crowd out a dangerous one.
_ORIGINS_PER_SOURCE = 8
_MOST_MEMBERS = 512
_LONGEST_TUPLE = 8
_GLIMPSE = 1024
_MOST_OTHERS = 7
_MOST_VARIANTS = 16
_IS_DISGUISED = attrgetter("disguised")


class Taint(NamedTuple):
    source: Source
    origin: str
    steps: tuple[Step, ...]
    disguised: bool = False


Taints = tuple[Taint, ...]


class Callee(Hashable, Protocol):
    """One of the code's own functions."""

    matters: bool
    calls: int
    active: bool

    def call(self, arguments: "list[Value]", keywords: "dict[str, Value]") -> "Value": ...


class Value(Struct, eq=False):
    """What an expression may be. Containers and connections change in place, as real ones do."""

    text: str = UNKNOWN
    taints: Taints = ()
    name: str = ""
    """The library object that it is, such as `os.system`, or its type, such as `<file>`."""
    items: "list[Value] | None" = None
    fields: "dict[str, Value] | None" = None
    function: Callee | None = None
    receive: "Callable[[Any, Value], object] | None" = None
    """For an open file, a connection or a process: takes a `Site` and what it writes."""
    parts: "Sequence[Value]" = ()
    """What a partly known text was joined from, so that each gap keeps its own taints."""
    disguised: bool = False
    place: Place | None = None
    """Where the text stands word for word, if it is a here-document."""
    others: "tuple[Value, ...]" = ()
    """What it may be instead, the gravest first. Their taints are among its own."""

    @property
    def known(self) -> bool:
        return UNKNOWN not in self.text

    @property
    def is_plain(self) -> bool:
        """Whether its text is all that there is to it."""
        holds = self.taints or self.items or self.fields or self.others
        return not (holds or self.name or self.function or self.receive)

    @property
    def integer(self) -> int | None:
        digits = self.text.removeprefix("-")
        return int(self.text) if len(digits) < 19 and digits.isdecimal() else None

    def reworded(self, text: str) -> "Value":
        """The same data with another text."""
        return Value(text, self.taints, disguised=self.disguised)


def number(value: int) -> Value:
    return Value(str(value), name=NUMBER)


def unite(first: Taints, second: Taints) -> Taints:
    if not first or first is second:
        return second
    if not second or first == second:
        return first
    held = {taint[:2] for taint in first}
    for taint in second:
        source = taint.source
        if (source, taint.origin) not in held and (
            len(first) < _ORIGINS_PER_SOURCE
            or [other.source for other in first].count(source) < _ORIGINS_PER_SOURCE
        ):
            first += (taint,)
            held.add(taint[:2])
    return first


def taints_of(value: Value) -> Taints:
    """The taints of a value and of all that it holds."""
    taints = value.taints
    if not value.items and not value.fields:
        return taints
    pending, seen = [value], {value}
    for container in pending:
        for member in _members(container):
            if member.taints and member.taints is not taints:
                taints = unite(taints, member.taints)
            if (member.items or member.fields) and member not in seen and len(seen) < _MOST_MEMBERS:
                seen.add(member)
                pending.append(member)
    return taints


def _members(container: Value) -> Iterable[Value]:
    if not container.fields:
        return container.items or ()
    return [*(container.items or ()), *container.fields.values()]


def blend(values: Iterable[Value]) -> Value:
    """Something unknown that is made from these values."""
    taints: Taints = ()
    for value in values:
        if value.items or value.fields:
            taints = unite(taints, taints_of(value))
        elif value.taints:
            taints = unite(taints, value.taints)
    return Value(UNKNOWN, taints)


def without(value: Value, *sources: Source) -> Value:
    taints = taints_of(value)
    return Value(UNKNOWN, taints and tuple([each for each in taints if each.source not in sources]))


def either(first: Value, second: Value) -> Value:
    """One of two values. It looks like the graver, has the taints of both, and keeps the other."""
    if first is second or (first.text == second.text and first.is_plain and second.is_plain):
        return first
    merged = _merged(first, second)
    if not first.others and not second.others:
        lost = second if merged is first else first if merged is second else None
        if lost and not _identity(lost):
            return merged
    return _beside(merged, (first, second, *first.others, *second.others))


def any_of(values: Iterable[Value | None]) -> Value | None:
    """Like `either`, for as many as are not None."""
    present = [value for value in values if value]
    return one_of(present) if present else None


def one_of(values: Sequence[Value]) -> Value:
    if len(values) == 1:
        return values[0]
    others = [other for value in values for other in value.others]
    return _beside(reduce(_merged, values), [*values, *others])


def _beside(merged: Value, candidates: Iterable[Value]) -> Value:
    """A value with those candidates as its others that it does not stand for itself."""
    own = _identity(merged)
    kept: dict[Hashable, Value] = {}
    for other in candidates:
        if other is not merged and (identity := _identity(other)) and identity != own:
            if twin := kept.get(identity):
                kept[identity] = tainted(twin, other.taints)
            else:
                kept[identity] = alone(other)
    if not kept and not merged.others:
        return merged
    others = sorted(kept.values(), key=_gravity, reverse=True) if len(kept) > 1 else kept.values()
    return structs.replace(merged, others=tuple(others)[:_MOST_OTHERS])


def alone(value: Value) -> Value:
    return structs.replace(value, others=()) if value.others else value


def _identity(value: Value) -> Hashable:
    """What sets a value apart as one more thing to try. None if there is nothing."""
    if value.function:
        return value.function
    if value.items or value.fields:
        return id(value.items or value.fields)
    if value.name == NUMBER:
        return None
    if value.text != UNKNOWN and value.text.strip(UNKNOWN):
        return value.text
    if value.name[:1] not in "<":
        return value.name, None
    for taint in value.taints:
        if taint.source in FOREIGN:
            return UNKNOWN
    return None


def _gravity(value: Value) -> int:
    text = value.text
    if text == UNKNOWN:
        return bool(value.function and value.function.matters) + bool(value.taints)
    return _gravity_of_text(text[:_GLIMPSE])


@lru_cache(maxsize=1024)
def _gravity_of_text(text: str) -> int:
    if "://" in text:
        return 2 + is_remote(text[text.index("://") + 3 :]) + ("|" in text)
    return 3 * is_special(text)


def has_others(values: Iterable[Value]) -> bool:
    for value in values:  # noqa: SIM110 (a generator takes three times as long)
        if value.others:
            return True
    return False


def variants(values: Sequence[Value]) -> list[Sequence[Value]]:
    """What several values may be together, the values as they are first."""
    if not has_others(values):
        return [values]
    choices = [(value, *value.others) for value in values]
    if prod(len(each) for each in choices if len(each) > 1) <= _MOST_VARIANTS:
        return list(product(*choices))
    # There are too many to combine, so one changes at a time.
    changed = (
        [*values[:at], value.others[rank], *values[at + 1 :]]
        for rank in range(_MOST_OTHERS)
        for at, value in enumerate(values)
        if rank < len(value.others)
    )
    return [values, *islice(changed, _MOST_VARIANTS)]


def for_each(value: Value, action: Callable[[Value], Value]) -> Value:
    """Do something with all that a value may be."""
    if not value.others:
        return action(value)
    return one_of([action(each) for each in (value, *value.others)])


def _merged(first: Value, second: Value) -> Value:
    ahead = _detail(second) - _detail(first)
    if ahead > 0 or (not ahead and _gravity(second) > _gravity(first)):
        first, second = second, first
    if not (second.taints or second.items or second.fields or first.name or second.name):
        return first
    if 1 < len(first.items or ()) == len(second.items or ()) <= _LONGEST_TUPLE and taints_of(
        second
    ):
        # A function that returns several values keeps them apart on each of its paths.
        pairs = zip(first.items or (), second.items or (), strict=True)
        items = [tainted(a, taints_of(b)) if a.items else either(a, b) for a, b in pairs]
        return structs.replace(tainted(first, second.taints), items=items)
    if second.taints and first.known and _would_mask(first, second):
        first, second = second, first
    result = tainted(first, taints_of(second))
    if (first.name in ENVIRONMENTS) == (second.name in ENVIRONMENTS):
        return result
    other = second if first.name in ENVIRONMENTS else first
    if holds_environment(other):
        return structs.replace(result, name="") if other is second else result
    if other is first and not first.name and first.fields is not None:
        return structs.replace(result, name=ENVIRONMENT_COPY)
    return result


def _would_mask(default: Value, value: Value) -> bool:
    """A known text has no gap for personal data to stand in. Only a path is worth that loss."""
    kept = (Source.SECRET,) if "/" in default.text else (*PERSONAL, Source.MACHINE)
    return _detail(default) < 4 and any(taint.source in kept for taint in value.taints)


def holds_environment(value: Value) -> bool:
    return any(taint.source is Source.ENVIRONMENT for taint in taints_of(value))


def tainted(value: Value, taints: Taints) -> Value:
    """A copy with more taints."""
    united = unite(value.taints, taints) if taints else value.taints
    if united is value.taints:
        return value
    return structs.replace(value, taints=united, parts=())


def concatenate(parts: Sequence[Value]) -> Value:
    if len(parts) == 1:
        return parts[0]
    for part in parts:
        if part.others:
            return one_of([_concatenated(each) for each in variants(parts)])
    return _concatenated(parts)


def _concatenated(parts: Sequence[Value]) -> Value:
    text, disguised = "", False
    taints: Taints = ()
    for part in parts:
        more = part.text
        if part.items or part.fields:
            taints = unite(taints, taints_of(part))
        elif part.taints:
            taints = unite(taints, part.taints)
        # Honest code joins words and paths. It has no need to join the halves of a word.
        if part.disguised or (text and more and more[0].isalpha() and text[-1].isalpha()):
            disguised = True
        text += more
        if len(text) > LONGEST_TEXT:
            return blend(parts)
    return Value(text, taints, parts=parts if UNKNOWN in text else (), disguised=disguised)


def join(separator: str, values: Sequence[Value]) -> Value:
    if not separator or len(values) == 1:
        return concatenate(values)
    between = Value(separator)
    parts = [between] * (2 * len(values) - 1)
    parts[::2] = values
    joined = concatenate(parts)
    joined.disguised = any(map(_IS_DISGUISED, values))
    return joined


def join_path(parts: Sequence[Value]) -> Value:
    roots = [index for index, part in enumerate(parts) if part.text.startswith("~")]
    return join("/", parts[roots[-1] if roots else 0 :])


def as_path(value: Value) -> Value:
    return Value(value.text, value.taints, "<path>", parts=value.parts, disguised=value.disguised)


def pieces(value: Value) -> Iterator[str | Value]:
    """Split a text into what is known, and a value for each gap."""
    pending = [value]
    while pending:
        part = pending.pop()
        if part.parts:
            pending += reversed(part.parts)
        elif part.text == UNKNOWN:
            yield part
        else:
            first, *others = part.text.split(UNKNOWN)
            yield first
            for text in others:
                yield Value(UNKNOWN, part.taints)
                yield text


def element(value: Value) -> Value:
    """Any one member of a collection."""
    if value.items and len(value.items) == 1:
        return tainted(value.items[0], value.taints)
    if value.items is None and value.fields is None and value.name == "<paths>":
        return Value(value.text, value.taints, "<path>")
    return Value(UNKNOWN, taints_of(value), ANY_VARIABLE if value.name in ENVIRONMENTS else "")


def _detail(value: Value) -> int:
    if value.function or value.receive or value.fields or value.items:
        return 4
    if value.text.strip(UNKNOWN):
        return 3 if value.name != NUMBER else 1
    return 2 if value.name and value.name != NUMBER else int(value.text == UNKNOWN)
