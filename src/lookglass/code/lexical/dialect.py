"""The table that describes a language: how it is spelled, and what its library's names do."""

import re
from functools import cache
from pathlib import Path
from typing import Any, Literal

from msgspec import Struct, convert

from lookglass.code.facts import Language

Words = frozenset[str]

_TABLES = Path(__file__).with_name("tables")


class Quote(Struct, frozen=True, forbid_unknown_fields=True):
    """One way to write a string."""

    marks: str
    """The opening marks, with spaces between them. `any` is a bracket or a mark of one's choice."""
    kind: Literal["raw", "escaped", "template", "command", "words", "pattern"]
    prefix: str = ""
    """A pattern for what stands before the mark."""
    escape: Literal["backslash", "doubling", "none"] = "backslash"
    parts: int = 1
    """Perl's `s/a/b/` has two."""


class Dialect(Struct, frozen=True, eq=False, forbid_unknown_fields=True):
    skipped: list[str]
    """Patterns for comments, and for line breaks that do not end a statement."""
    quotes: list[Quote]
    names: dict[str, str]
    """The model of each library name. `.name` is a method of anything."""
    active: frozenset[bytes]
    """Code that has none of these words names no source and no sink."""
    name_ending: str = ""
    here_document: str = ""
    """A pattern for its opening, whose last word also ends it."""
    interpolation: str = ""
    """A pattern for the code inside a string. The group that matches holds it."""
    alias: str = ""
    """A pattern for an import that gives a `real` name an `alias`."""
    code_starts: str = ""
    """In a file, whatever stands before this is only printed."""
    ignores_case: bool = False
    bare_calls: bool = False
    """Arguments need no brackets."""
    braces: Literal["block", "data", "index"] = "block"
    """`index` is a block too, unless it touches a variable."""
    adjacency_separates: bool = False
    """A statement may follow another with only a space between them."""
    passes_receiver: bool = False
    """A method gets its object as the first argument."""
    prints_result: bool = False
    """The interpreter prints the value of the last statement."""
    typed_definitions: bool = False
    """A function is defined without a keyword, after its type."""
    members: Words = frozenset({".", "::"})
    joins: Words = frozenset({"+"})
    assigns: Words = frozenset({"="})
    separators: Words = frozenset()
    noise: Words = frozenset()
    """Words that change nothing about where data goes."""
    declares: Words = frozenset()
    """Keywords after which a variable's name comes before its type."""
    defines: Words = frozenset()
    loops: Words = frozenset()
    opens: Words = frozenset()
    """Keywords that open a block, which one of `closes` ends."""
    modifiers: Words = frozenset()
    """Those of `opens` that open nothing when they follow a statement."""
    closes: Words = frozenset()


@cache
def dialect_of(language: Language) -> Dialect:
    table = _load(language)
    fold = str.lower if table.get("ignores_case") else str
    names, active = dict[str, str](), set[bytes]()
    sections = (_load("common")["quiet"], table.pop("quiet"), table["names"])
    for section in sections:
        for model, written in section.items():
            for name in map(fold, _expand(written)):
                names[name] = model
                if section is table["names"]:
                    active.add(_telling_word(name).encode())
    for key, value in table.items():
        if Dialect.__annotations__.get(key) is Words:
            table[key] = _expand(value)
    return convert(table | {"names": names, "active": active}, Dialect)


def _load(name: str) -> dict[str, Any]:
    import tomllib

    return tomllib.loads((_TABLES / f"{name}.toml").read_text(encoding="utf-8"))


def _expand(written: str) -> list[str]:
    """`a.{b,c}` stands for `a.b a.c`, and `a~b` for the phrase `a b`."""
    names = []
    for name in written.replace("~", "\0").split():
        prefix, _, endings = name.removesuffix("}").partition("{")
        names += [(prefix + ending).replace("\0", " ") for ending in endings.split(",")]
    return names


def _telling_word(name: str) -> str:
    words: list[str] = re.findall(r"\w+", name)
    return words[-2] if len(words) > 1 and words[-1] in ("new", "open") else words[-1]
