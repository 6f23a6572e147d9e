"""The syntax tree of shell code. Offsets count bytes of the source."""

from collections.abc import Sequence
from enum import Enum, auto

from msgspec import Struct


class Kind(Enum):
    TEXT = auto()
    ANSI_C = auto()
    """The text of `$'...'`."""
    VARIABLE = auto()
    PARAMETER = auto()
    """`${...}`. Its parts are what follows the name and the operator."""
    SUBSTITUTION = auto()
    BACKTICKS = auto()
    INPUT_PIPE = auto()
    OUTPUT_PIPE = auto()
    OPAQUE = auto()
    """Arithmetic, or a blank for the reader to fill in. Its parts may still run commands."""


class Part(Struct):
    kind: Kind
    start: int
    end: int
    quoted: bool = False
    parts: "Sequence[Part]" = ()
    body: "Sequence[Statement]" = ()


class Word(Struct):
    """Without parts, it stands for one or more words in which nothing is quoted or expanded."""

    start: int
    end: int
    parts: Sequence[Part] = ()


class Assignment(Struct):
    start: int
    end: int
    name: str
    adds: bool
    """It appends, or sets one member of an array."""
    subscript: Sequence[Part]
    value: Word | list[Word]


class Redirection(Struct):
    operator: str
    """With its descriptor, such as `2>`."""
    target: Word
    """Of a here-document, the body."""


class SimpleCommand(Struct):
    start: int
    end: int
    assignments: list[Assignment]
    words: list[Word]
    redirections: list[Redirection]
    doubtful: bool = False
    """It stands where prose, output or another language is likelier than a command."""


class Pipeline(Struct):
    stages: "list[Statement]"


class Compound(Struct):
    """A group, a list, a condition, a test or a `while` loop."""

    start: int
    end: int
    body: "list[Statement]"
    words: Sequence[Word] = ()
    """Expanded and not run, such as the patterns of a `case`."""
    conditional: bool = False
    """It may not run, or it runs in a shell of its own."""
    redirections: Sequence[Redirection] = ()
    repeats: bool = False
    exhaustive: bool = False
    """One of the statements of its body is certain to run."""


class Coprocess(Struct):
    start: int
    name: str
    body: "Statement"


class Loop(Struct):
    variable: str
    words: list[Word]
    body: "list[Statement]"
    over_arguments: bool = False


class Definition(Struct):
    start: int
    end: int
    name: str
    body: "Statement"


Statement = SimpleCommand | Pipeline | Compound | Coprocess | Loop | Definition
