"""What names stand for in Python, JavaScript and PowerShell, and what functions return."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Generic, TypeVar

from lookglass.code.facts import UNKNOWN, Language, Sink, Snippet
from lookglass.code.functions import Scope, is_watched
from lookglass.code.library.table import (
    FUNCTIONS,
    PROPERTIES,
    noted_names,
)
from lookglass.code.paths import is_special
from lookglass.code.prefilter import is_active
from lookglass.code.reader import Reader
from lookglass.code.site import Loader, Site
from lookglass.code.strings import members
from lookglass.code.values import (
    INSTANCE,
    WATCHED,
    Value,
    blend,
    either,
)

Node = TypeVar("Node")

GLOBAL = "<global>"
_GLOBAL_NAMES = frozenset({"__builtins__", "globalThis", "global", "window"})
_MOST_YIELDED = 48


class Bindings(Reader, Generic[Node]):
    def __init__(
        self,
        loader: Loader,
        snippet: Snippet,
        scope: Scope,
        gaps: Sequence[Value] = (),
        disguised: bool = False,
    ) -> None:
        super().__init__(loader, snippet, scope, gaps, disguised)
        self._functions = FUNCTIONS[self.unit.language]
        self._properties = PROPERTIES[self.unit.language]
        self.branch = self.run.branch
        self._depth_at_call = 0
        """How many branches the call of the current function stands in."""
        self.returned: Value | None = None

    def at(self, node: Node) -> Site:
        raise NotImplementedError

    def look_up(self, name: str, node: Node) -> Value:
        scope: Scope | None = self.scope
        while scope is not None:
            if value := scope.names.get(name):
                return value
            scope = scope.parent
        if self.gaps and (gap := self.gap(name)):
            self.at(node).flow(gap.taints, Sink.EXECUTION, self.unit.language, "runs it as code")
            return gap
        value = self.unit.scope.names[name] = Value(name=GLOBAL if name in _GLOBAL_NAMES else name)
        return value

    def bind(self, name: str, value: Value, outer: bool = False) -> None:
        """Assign to a variable. With `outer`, to the nearest one of this name that exists."""
        scope = self.scope
        if outer or name in scope.outer:
            scope = scope.owner(name) or self.unit.scope
        if scope is not self.scope:
            earlier = scope.names.get(name)
            scope.names[name] = value = either(value, earlier) if earlier else value
        elif self.branch.depth == self._depth_at_call:
            scope.names[name] = value
        else:
            if name not in scope.names:
                self._keep_visible(name)
            self.branch.assign(scope.names, name, value)
        if scope.parent is None or scope is not self.scope:
            self.notice(name, value)

    def _keep_visible(self, name: str) -> None:
        """A binding that may not hold where the name is used cannot hide what lies further out."""
        if name in self._functions and name in noted_names(self.unit.language):
            self.scope.names[name] = Value(name=name)
        if self.unit.language is not Language.PYTHON and (owner := self.scope.owner(name)):
            self.scope.names[name] = owner.names[name]

    def notice(self, name: str, value: Value) -> None:
        """Have the functions that use this name followed, if its value matters."""
        if value.text == UNKNOWN and value.is_plain:
            return
        if value.function:
            matters = value.function.matters
        elif value.name and value.name != INSTANCE and value.name[0] != "<":
            is_client = value.fields is not None
            matters = is_client or is_active(self.unit.language, value.name)
        else:
            matters = value.name != INSTANCE and is_watched(value)
        if "://" in value.text:
            # A function that was followed with another address in this variable is due again.
            self.run.changes.add((name, value.text))
        if value.taints or "://" in value.text:
            self.unit.carriers.add(name.encode(errors="replace"))
        if matters or (value.text != UNKNOWN and is_special(value.text)):
            self._store(name, [value])
            self.unit.notice(name)

    @contextmanager
    def methods_of(self, inherited: dict[str, Value]) -> Iterator[None]:
        """Define methods in a scope in which `super` means what their class inherits."""
        outer, self.scope = self.scope, Scope(self.unit, self.scope)
        constructor = inherited.get("constructor", Value()).function
        self.scope.names["super"] = Value(name=INSTANCE, fields=inherited, function=constructor)
        try:
            yield
        finally:
            self.scope = outer

    def enter(
        self, closure: Scope, names: Mapping[str, Value], action: Callable[[], object]
    ) -> Value:
        """Follow the body of a function, and return what it returns."""
        outer = self.scope, self.returned, self._depth_at_call
        self.scope, self.returned = Scope(self.unit, closure), None
        self.scope.names.update(names)
        try:
            with self.branch:
                self._depth_at_call = self.branch.depth
                action()
            return self.returned or Value()
        finally:
            self.scope, self.returned, self._depth_at_call = outer

    def give_back(self, value: Value) -> None:
        self.returned = either(self.returned, value) if self.returned else value

    def give_out(self, value: Value, several: bool) -> None:
        """Yield a value. A generator returns all that it yields."""
        given = [*(self.returned.items or () if self.returned else ())][-_MOST_YIELDED:]
        given += members(value) if several else [value]
        self.returned = Value(UNKNOWN, blend([self.returned or value, value]).taints, items=given)

    def _store(self, name: str, values: list[Value]) -> None:
        taints = blend(values).taints
        self.run.changes.update((name, t.origin) for t in taints if t.source in WATCHED)
