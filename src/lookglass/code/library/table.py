"""The table of library functions, and a call as their models see it."""

from collections.abc import Callable
from enum import Enum
from functools import cache
from typing import NamedTuple

from msgspec import Struct

from lookglass.code.facts import Language
from lookglass.code.site import Site
from lookglass.code.values import Value


class Invocation(Struct):
    site: Site
    name: str
    arguments: list[Value]
    keywords: dict[str, Value]
    receiver: Value

    @property
    def language(self) -> Language:
        return self.site.scope.unit.language

    @property
    def method(self) -> str:
        return self.name.rpartition(".")[2]

    @property
    def given(self) -> list[Value]:
        return [*self.arguments, *self.keywords.values()]

    def argument(self, position: int, names: str = "") -> Value:
        """An argument given by position or by name. It is unknown if it is missing."""
        if position < len(self.arguments):
            return self.arguments[position]
        return next(iter(self.options(names)), None) or Value()

    def options(self, names: str) -> list[Value]:
        """Keyword arguments, or in JavaScript the fields of an object of options."""
        tables = [self.keywords]
        if self.language is Language.JAVASCRIPT:
            tables += [argument.fields for argument in self.arguments if argument.fields]
        return [table[name] for name in names.split() for table in tables if name in table]


Model = Callable[[Invocation], Value | None]
"""Has a function's effects and returns its result, or None if the call is not what it seemed."""


class Weight(Enum):
    QUIET = "quiet"
    """No reported flow can be made of such calls alone, so the prefilter passes them over."""
    ACTIVE = "active"
    NOTED = "noted"
    """Active, and listed among the calls for rules to see."""


class Entry(NamedTuple):
    model: Model
    weight: Weight


Table = dict[Language, dict[str, Entry]]

_LANGUAGES = (Language.PYTHON, Language.JAVASCRIPT, Language.POWERSHELL)
FUNCTIONS: Table = {language: {} for language in _LANGUAGES}
"""By full name. `.name` is a method of anything, and `<type>.name` one of a modelled type."""
PROPERTIES: Table = {language: {} for language in _LANGUAGES}


def models(
    weight: Weight, python: str = "", js: str = "", powershell: str = "", table: Table = FUNCTIONS
) -> Callable[[Model], Model]:
    """Enter a model under its names in each language. `a.{b,c}` stands for `a.b a.c`."""

    def enter(model: Model) -> Model:
        for language, names in zip(_LANGUAGES, (python, js, powershell), strict=True):
            for name in names.split():
                prefix, _, endings = name.removesuffix("}").partition("{")
                for ending in endings.split(","):
                    table[language][prefix + ending] = Entry(model, weight)
        return model

    return enter


@cache
def noted_names(language: Language) -> frozenset[str]:
    """The functions that rules are shown, and their modules."""
    names = [name for name, entry in FUNCTIONS[language].items() if entry.weight is Weight.NOTED]
    noted = {*names, *(name.partition(".")[0] for name in names)}
    return frozenset(name for name in noted if name[:1].isalpha() or name[:1] == "_")
