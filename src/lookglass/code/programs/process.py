"""A program being run, its options, and the table in which models of programs are entered."""

from collections.abc import Callable
from functools import cache

from msgspec import Struct

from lookglass.code.facts import UNKNOWN
from lookglass.code.site import Site
from lookglass.code.values import Value, concatenate, join, pieces


@cache
def _flag_set(flags: str) -> frozenset[str]:
    return frozenset(flags.split())


class Options(Struct):
    given: list[tuple[str, Value]]
    operands: list[Value]

    def values(self, flags: str) -> list[Value]:
        wanted = _flag_set(flags)
        return [value for flag, value in self.given if flag in wanted]

    def value(self, flags: str) -> Value | None:
        return next(iter(self.values(flags)), None) if self.given else None

    def has(self, flags: str) -> bool:
        return self.value(flags) is not None

    def value_or_operand(self, flags: str, position: int = 0) -> Value:
        """A cmdlet's parameter, given by name or by position."""
        return self.value(flags) or next(iter(self.operands[position:]), None) or Value()


class Process(Struct):
    site: Site
    program: str
    arguments: list[Value]
    input: Value | None

    @property
    def words(self) -> list[str]:
        return [argument.text for argument in self.arguments]

    @property
    def piped(self) -> Value:
        """What a pipe or a redirection gives to a program that does not ask for input."""
        return self.input or Value()

    def options(self, valued: str = "", stop: bool = False) -> Options:
        """Parse arguments as getopt does. With `stop`, the first operand ends the options."""
        takes_value = _flag_set(valued)
        options = Options([], [])
        rest = iter(self.arguments)
        for argument in rest:
            text = argument.text
            if text == "--":
                options.operands += rest
            elif len(text) < 2 or text[0] != "-":
                options.operands += [argument, *rest] if stop else [argument]
            elif text[1] == "-" or text in takes_value:
                flag, equals, _ = text.partition("=")
                value = tail(argument, len(flag) + 1) if equals else None
                value = value or (next(rest, None) if flag in takes_value else None)
                options.given.append((flag, value or Value("")))
            else:
                for index, letter in enumerate(text[1:32], 2):
                    if "-" + letter in takes_value:
                        value = tail(argument, index) if text[index:] else next(rest, Value(""))
                        options.given.append(("-" + letter, value))
                        break
                    options.given.append(("-" + letter, Value("")))
        return options

    def parameters(self, valued: str) -> Options:
        """Parse arguments as PowerShell does: in any case, and shortened at will."""
        takes_value = valued.split()
        options = Options([], [])
        rest = iter(self.arguments)
        for argument in rest:
            text = argument.text.lower()
            if text[:1] != "-" or not text[1:2].isalpha():
                options.operands.append(argument)
            elif flag := next((name for name in takes_value if name.startswith(text)), None):
                options.given.append((flag, next(rest, Value(""))))
            else:
                options.given.append((text, Value("")))
        return options

    def read(self, paths: list[Value], sweep: bool = False) -> Value:
        """The content of these files, or else standard input."""
        if not paths:
            return self.input or self.site.standard_input()
        return join("\n", [self.site.read_file(path, sweep) for path in paths])


Model = Callable[[Process], Value | None]
"""Has a program's effects, and returns what it prints."""

PROGRAMS: dict[str, Model] = {}


def program(names: str) -> Callable[[Model], Model]:
    def enter(model: Model) -> Model:
        PROGRAMS.update(dict.fromkeys(names.split(), model))
        return model

    return enter


def tail(value: Value, start: int) -> Value:
    """A value without its first characters."""
    if not value.parts:
        return value.reworded(value.text[start:])
    kept: list[Value] = []
    for piece in pieces(value):
        text = piece if isinstance(piece, str) else UNKNOWN
        if start < len(text):
            kept.append(Value(text[start:]) if isinstance(piece, str) else piece)
        start = max(0, start - len(text))
    return concatenate(kept)


def base_name(path: str) -> str:
    return path.replace("\\", "/").rstrip("/").rpartition("/")[2]
