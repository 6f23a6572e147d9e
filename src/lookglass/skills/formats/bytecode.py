"""Compares Python bytecode with its source, as data.

`marshal.loads` is not safe on hostile input and reads only its own version's code, so this walks
the format itself and keeps nothing but names and constants.
"""

import ast
import re
import warnings
from collections.abc import Mapping

from msgspec import Struct

from lookglass.base.cancel import Cancellation
from lookglass.skills.bundle import File

_HEADER = 16
_DEEPEST = 100
_FIRST_MAGIC = {"3.7": 3390, "3.8": 3400, "3.11": 3450}
_FIXED_SIZES = {"0": 0, "N": 0, "F": 0, "T": 0, "S": 0, ".": 0, "i": 4, "g": 8, "y": 16}
_IMPLIED_WORDS = frozenset(
    {"AssertionError", "NotImplementedError", "return", "format", "locals"}
    | {"listcomp", "dictcomp", "setcomp", "genexpr"}
)
"""What some version of the compiler adds by itself."""


class UnreadableError(Exception):
    """The bytes are not bytecode of a version whose layout is known."""


class Comparison(Struct, frozen=True):
    foreign: list[str]
    """Names and words of constants in the bytecode that its source does not have."""
    stale: bool
    """Its header does not fit the source, so Python would compile the source afresh."""


def is_bytecode(data: bytes) -> bool:
    """Whether a header of Python 3.7 or later is followed by the start of a code object."""
    magic = int.from_bytes(data[:2], "little")
    return _FIRST_MAGIC["3.7"] <= magic < 4000 and data[_HEADER : _HEADER + 1] in (b"c", b"\xe3")


def source_of(bytecode: File, files: Mapping[str, File]) -> File | None:
    """The `.py` file beside it, or beside its `__pycache__` folder."""
    folder = bytecode.path.removesuffix(bytecode.name).removesuffix("__pycache__/")
    return files.get(f"{folder}{bytecode.name.partition('.')[0]}.py")


def compare(bytecode: File, source: File, cancel: Cancellation) -> Comparison:
    """What the bytecode holds that cannot have come from the source."""
    reader = _Reader(bytecode.data, cancel)
    reader.read(0)
    known = _words(source.data.decode()) | _words("\n".join(_constants(source)))
    mangled = re.compile(r"^_[^\W_]\w*?(?=__)")
    foreign = [
        word
        for word in sorted(_words("\n".join(reader.strings)) - known - _IMPLIED_WORDS)
        if not word.startswith("__") and mangled.sub("", word) not in known and len(set(word)) > 2
    ]
    by_timestamp = not bytecode.data[4] & 1
    recorded_size = int.from_bytes(bytecode.data[12:_HEADER], "little")
    return Comparison(foreign, stale=by_timestamp and recorded_size != source.size)


def _words(text: str) -> set[str]:
    return set(re.findall(r"[A-Za-z_][A-Za-z0-9_]*+", text))


def _constants(source: File) -> list[str]:
    """Strings as the compiler sees them: unescaped, joined and with their sums worked out."""
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source.data)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return re.split(r"\\[a-z]", source.data.decode())
    found = []
    for node in ast.walk(tree):
        if isinstance(node, ast.BinOp):
            found.append(_text(node.left) + _text(node.right))
        found.append(_text(node))
    return found


def _text(node: ast.AST) -> str:
    value = node.value if isinstance(node, ast.Constant) else None
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    return value if isinstance(value, str) else ""


class _Reader:
    def __init__(self, data: bytes, cancel: Cancellation) -> None:
        if not is_bytecode(data):
            raise UnreadableError
        magic = int.from_bytes(data[:2], "little")
        self.strings: set[str] = set()
        self._data = data
        self._at = _HEADER
        self._cancel = cancel
        self._references: list[list[str]] = []
        self._numbers = 6 if _FIRST_MAGIC["3.8"] <= magic < _FIRST_MAGIC["3.11"] else 5
        self._modern = magic >= _FIRST_MAGIC["3.11"]

    def read(self, depth: int) -> list[str]:
        """Pass over one object, and return the strings in it that no code object has claimed."""
        self._cancel.check()
        if depth > _DEEPEST:
            raise UnreadableError
        tag = self._take(1)[0]
        strings: list[str] = []
        if tag & 0x80:
            self._references.append(strings)
        strings += dict.fromkeys(self._contents(chr(tag & 0x7F), depth + 1))
        return strings

    def _contents(self, kind: str, depth: int) -> list[str]:
        if kind in "sutaAzZ":
            return [self._take(self._number(1 if kind in "zZ" else 4)).decode(errors="replace")]
        if kind in "()[<>:":
            count = 3 if kind == ":" else self._number(1 if kind == ")" else 4)
            return [text for _ in range(count) for text in self.read(depth)]
        if kind == "r":
            index = self._number(4)
            if index >= len(self._references):
                raise UnreadableError
            return self._references[index]
        if kind == "c":
            self._code(depth)
        elif kind == "l":
            self._take(2 * abs(int.from_bytes(self._take(4), "little", signed=True)))
        elif kind in _FIXED_SIZES:
            self._take(_FIXED_SIZES[kind])
        else:
            raise UnreadableError
        return []

    def _code(self, depth: int) -> None:
        self._take(4 * self._numbers)
        self.read(depth)  # instructions
        self.strings.update(self.read(depth))  # constants
        self.strings.update(self.read(depth))  # names
        for _ in range(5):  # variables, file name and function name
            self.read(depth)
        self._take(4)  # first line
        for _ in range(2 if self._modern else 1):  # tables of lines and exceptions
            self.read(depth)

    def _number(self, size: int) -> int:
        return int.from_bytes(self._take(size), "little")

    def _take(self, size: int) -> bytes:
        start, self._at = self._at, self._at + size
        if self._at > len(self._data):
            raise UnreadableError
        return self._data[start : self._at]
