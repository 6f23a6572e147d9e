"""Code that may not run, may stop halfway, or may assign to variables of its own."""

from collections.abc import Callable, Hashable
from typing import Any

from lookglass.code.facts import Source
from lookglass.code.values import WATCHED, Value, either

Table = dict[Any, Value]


class Branches:
    """Entered for each such stretch of code.

    Inside it, an assignment replaces a value. After it, the variable may hold any value that it
    held on the way. No condition is ever worked out, so none can be written to mislead.
    """

    __slots__ = ("_gains", "_open", "_repeating")

    def __init__(self) -> None:
        self._open: list[list[tuple[Table, Any, Value]]] = []
        """For each branch that is being read, the values that were replaced in it."""
        self._gains: dict[int, int] = {}
        """For each table, how often a variable was given data of a kind that it did not hold."""
        self._repeating = False

    def __enter__(self) -> None:
        self._open.append([])

    def __exit__(self, _type: object, _error: object, _traceback: object) -> None:
        if replaced := self._open.pop():
            for table, name, earlier in reversed(replaced):
                if latest := table.get(name):
                    table[name] = either(latest, earlier)

    @property
    def depth(self) -> int:
        return len(self._open)

    def assign(self, table: Table, name: Hashable, value: Value) -> None:
        if self._open and (earlier := table.get(name)):
            self._open[-1].append((table, name, earlier))
            if value.taints and _kinds(value) - _kinds(earlier):
                self._gains[id(table)] = self._gains.get(id(table), 0) + 1
        table[name] = value

    def repeat(self, table: Table, loop: Callable[[], object]) -> None:
        """Follow a loop, and once more if its end leaves data in the table for its start."""
        with self:
            gains = self._gains.get(id(table))
            loop()
            # Were inner loops repeated again too, each level would double the work.
            if self._gains.get(id(table)) != gains and not self._repeating:
                self._repeating = True
                try:
                    loop()
                finally:
                    self._repeating = False


def _kinds(value: Value) -> frozenset[Source]:
    return WATCHED.intersection([taint.source for taint in value.taints])
