"""A place where one text names a file, a module or a task."""

from enum import Enum, auto

from msgspec import Struct

from lookglass.code.facts import Language


class Use(Enum):
    RUN = auto()
    """Handed to an interpreter, or started by its path."""
    IMPORT = auto()
    """A module. Its path may lack a suffix, and most are not the skill's own."""
    ARGUMENT = auto()
    """Given to code that may well run it, if it is a program."""
    PRINT = auto()
    """Written to the output, which the agent reads."""
    MENTION = auto()
    """Only named. In prose, the words around it say what for."""
    TASK = auto()
    """A target of a Makefile, or a script of a package."""
    TESTS = auto()
    """What a test runner collects at or below a path."""


class Reference(Struct, frozen=True, gc=False):
    use: Use
    path: str
    """As written, but with every kind of variable spelled `$NAME`."""
    offset: int
    """Where its line starts, or for a mention in prose the name itself."""
    language: Language | None = None
    """What the caller takes it for."""
    folder: str = ""
    """Where `cd` has led."""
    tool: str = ""
    """For a task or tests: `make`, `npm`, `pytest` and the like."""
    certain: bool = False
    """Whether it is beyond doubt a command, so that a file which is not there is worth naming."""
