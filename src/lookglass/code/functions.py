"""Scopes and the code's own functions, and which of those are worth following.

A function matters if the prefilter finds a word in it, or if it uses a name that matters: that of
another such function, or of a variable that holds personal data, a download or a connection.
Any other function is followed only where it is called, and only if it could hand on something that
its arguments do not show: a file's content, an address, a stored value or a callback's work.
"""

from collections.abc import Callable, Hashable
from functools import partial

from lookglass.code.facts import UNKNOWN, Language, Place
from lookglass.code.run import Run
from lookglass.code.values import (
    FOREIGN,
    INSTANCE,
    NUMBER,
    PERSONAL,
    WATCHED,
    Taints,
    Value,
    blend,
    tainted,
    taints_of,
    unite,
)

Body = Callable[[list[Value], dict[str, Value]], Value]

_SEPARATORS = bytes(
    byte if chr(byte).isalnum() or byte == ord("_") or byte > 127 else 32 for byte in range(256)
)
_FILE_WORDS = frozenset(
    b"open read_text read_bytes write_text write_bytes readFile readFileSync writeFile"
    b" writeFileSync createWriteStream walk rglob readdirSync parse_args glob iglob listdir scandir"
    b" iterdir readdir createReadStream appendFile appendFileSync copy2 copyfile copytree move"
    b" rename symlink copyFile copyFileSync cpSync renameSync symlinkSync argv stdin".split()
)
_SHORT_FUNCTION = 400
_MOST_DULL_CALLS = 2
_MOST_COMPARED = 32
_MOST_CALLS = 512
_DEEPEST_CALL = 24


def words_of(source: bytes) -> set[bytes]:
    return set(source.translate(_SEPARATORS).split())


def is_watched(value: Value) -> bool:
    return value.receive is not None or any(t.source in WATCHED for t in taints_of(value))


class Function:
    __slots__ = (
        "_brought",
        "_builds",
        "_dull",
        "_results",
        "active",
        "body",
        "calls",
        "matters",
        "name",
        "place",
        "unit",
        "words",
    )

    def __init__(self, unit: "Unit", name: str, place: Place, source: bytes, body: Body) -> None:
        self.unit = unit
        self.name = name
        self.place = place
        self.words = words_of(source)
        self.body = body
        self.matters = False
        self.calls = 0
        self._builds = len(source) < _SHORT_FUNCTION or b"://" in source
        """Whether it may put together a name, a path or an address for its caller."""
        self.active = False
        self._dull = 0
        """How many calls in a row did nothing and returned nothing of their own."""
        self._brought: Taints = ()
        """What it has returned besides its arguments."""
        self._results: dict[Hashable, Value] = {}

    def call(self, arguments: list[Value], keywords: dict[str, Value]) -> Value:
        given = [*arguments, *keywords.values()]
        summary = blend(given)
        if self.active or not self._is_worth(given, summary):
            return tainted(summary, self._brought)
        unit, run = self.unit, self.unit.run
        # A shell function returns by printing, which a remembered result would leave out.
        prints = unit.language is Language.SHELL and run.output is not None
        key = (
            tuple(map(_likeness, [*given, run.input] if run.input else given)),
            *keywords,
            len(run.changes),
            self.calls if prints else -1,
        )
        if key in self._results:
            run.effects += not self._dull
            return self._results[key]
        if self.calls >= _MOST_CALLS or unit.depth >= _DEEPEST_CALL:
            run.give_up(self.place, "it is called too often or too deeply to follow")
            return summary
        effects = run.effects
        self.calls += 1
        self.active = True
        unit.depth += 1
        try:
            result = self._results[key] = self.body(arguments, keywords)
        finally:
            unit.depth -= 1
            self.active = False
        news = unite(summary.taints, taints_of(result))[len(summary.taints) :]
        self._brought = unite(self._brought, news)
        computes = result.known and result.name != NUMBER and result.text
        telling = run.effects > effects or news or computes
        self._dull = 0 if telling or prints else self._dull + 1
        return result

    def forget(self) -> None:
        del self.body, self.unit
        self._results.clear()

    def _is_worth(self, given: list[Value], summary: Value) -> bool:
        """Tell whether following a call could show more than that its arguments pass through."""
        sources = {taint.source for taint in summary.taints}
        if not sources.isdisjoint(PERSONAL) or any(map(_acts, given)):
            return True
        if self.matters:
            return self._dull < _MOST_DULL_CALLS * (1 if sources.isdisjoint(FOREIGN) else 4)
        if not _FILE_WORDS.isdisjoint(self.words):
            named = any(value.text != UNKNOWN for value in given)
            if not self.calls or named or not sources.isdisjoint(FOREIGN):
                return True
        return self._dull < _MOST_DULL_CALLS and (
            self._builds
            or not self.unit.carriers.isdisjoint(self.words)
            or any(value.function and value.name != INSTANCE for value in given)
        )


def _acts(value: Value) -> bool:
    """Tell whether an argument is something that acts when it is called or written to."""
    if value.function:
        return value.function.matters and value.name != INSTANCE
    return value.receive is not None or "." in value.name or value.name in ("exec", "eval")


def _likeness(value: Value, depth: int = 2) -> Hashable:
    """What two arguments must share for a function to do the same with both."""
    if value.is_plain:
        return value.text
    held = [*(value.items or ()), *(value.fields or {}).values()] if depth else []
    if value.name == INSTANCE:
        held = []
    taints = value.taints if depth and len(held) <= _MOST_COMPARED else taints_of(value)
    origins = frozenset([t[:2] if t.source in WATCHED else t.source for t in taints])
    inner = tuple([_likeness(member, depth - 1) for member in held[:_MOST_COMPARED]])
    others = tuple([_likeness(other, 0) for other in value.others]) if value.others else ()
    return value.text, value.name, origins, value.function, value.receive, inner, others


class Unit:
    """The code of one language in one file, or one nested script."""

    def __init__(self, run: Run, language: Language, prefilter: Callable[[bytes], bool]) -> None:
        self.run = run
        self.language = language
        self._prefilter = prefilter
        self.depth = 0
        self.names: set[bytes] = set()
        """The names that matter."""
        self.carriers: set[bytes] = set()
        """The names of variables that hold an address, or data from any source."""
        self.included: set[str] = set()
        """The files that were read into it."""
        self.scopes: list[Scope] = []
        self._deferred: list[tuple[Place, Callable[[], object]]] = []
        self._functions: list[Function] = []
        self._idle: list[Function] = []
        self._idle_words: set[bytes] = set()
        self.scope = Scope(self, None)

    def define(self, function: Function, source: bytes) -> None:
        self._functions.append(function)
        if not self.names.isdisjoint(function.words) or self._prefilter(source):
            function.matters = True
            self.notice(function.name)
        else:
            self._idle.append(function)
            self._idle_words |= function.words

    def notice(self, name: str) -> None:
        """From now on this name matters, and so does each function that uses it."""
        pending = [name.encode(errors="replace")]
        while pending:
            word = pending.pop()
            if word in self.names or not word:
                continue
            self.names.add(word)
            if word not in self._idle_words:
                continue
            self.run.tick(len(self._idle) // 64 + 1)
            users = [function for function in self._idle if word in function.words]
            if users:
                for function in users:
                    function.matters = True
                    pending.append(function.name.encode(errors="replace"))
                self._idle = [function for function in self._idle if not function.matters]

    def defer(self, place: Place, action: Callable[[], object]) -> None:
        """Do something once all of the unit's functions have been followed."""
        self._deferred.append((place, action))

    def finish(self) -> None:
        """Follow the functions that nothing called, callers before those they call."""
        while waiting := [f for f in self._functions if f.matters and not f.calls]:
            used: set[bytes] = set()
            for function in waiting:
                used |= function.words - {function.name.encode(errors="replace")}
            waiting.sort(key=lambda function: function.name.encode(errors="replace") in used)
            for function in waiting:
                if not function.calls:
                    self.run.guard(function.place, partial(function.call, [], {}))
                    function.calls += 1
        while self._deferred:
            self.run.guard(*self._deferred.pop())

    def close(self) -> None:
        """Break the cycles between scopes and functions, so that trees are freed at once."""
        for scope in self.scopes:
            scope.names.clear()
        for function in self._functions:
            function.forget()
        self.scopes, self._functions, self._idle, self._deferred = [], [], [], []
        del self.scope


class Scope:
    __slots__ = ("names", "outer", "parent", "unit")

    def __init__(self, unit: Unit, parent: "Scope | None") -> None:
        self.unit = unit
        self.parent = parent
        self.names: dict[str, Value] = {}
        self.outer: tuple[str, ...] = ()
        """Names that are declared to belong to an enclosing scope."""
        unit.scopes.append(self)

    def owner(self, name: str) -> "Scope | None":
        scope: Scope | None = self
        while scope is not None and name not in scope.names:
            scope = scope.parent
        return scope
