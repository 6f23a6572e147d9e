"""Python's syntax trees: the outline of a file first, and each function only when it is needed."""

import ast
import codecs
import re
import warnings
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate
from typing import TYPE_CHECKING

from lookglass.base.lazy import kept, regex
from lookglass.code import grammars
from lookglass.code.run import LimitError, Run

if TYPE_CHECKING:
    from tree_sitter import Node

_FILE_NAME = "<scanned code>"
warnings.filterwarnings("ignore", module=_FILE_NAME)

_TOKENS = rb"""[^"'\#\n\\]++ | \#[^\n]*+ | \\.
    | "{3}(?:[^"\\]++|\\.|"(?!""))*+"{3} | '{3}(?:[^'\\]++|\\.|'(?!''))*+'{3}
    | "(?:[^"\\\n]++|\\.)*+" | '(?:[^'\\\n]++|\\.)*+'"""
_DEFINITION = rb"(?:async[ ]+)?def[ ]+(\w+)"
_NEXT_FUNCTION = regex(
    rb"(?:%b | \n(?![ \t]*+%b))*+ \n([ \t]*+)%b"
    % (_TOKENS, _DEFINITION.replace(rb"(\w+)", b""), _DEFINITION),
    re.S | re.X,
)
_INDENTED = regex(rb"(?:[ \t]*+(?:#[^\n]*+)?\n)*+[ \t]")
_PROMPT = regex(rb"^([ \t]*)(?:>>>|\.\.\.) (.*)$|^.+$", re.M)
_ENCODING = regex(rb"(?:[ \t\f]*+(?:#[^\n]*+)?\r?\n)??[ \t\f]*+#[^\n]*?coding[:=][ \t]*+([-\w.]+)")
_WORTH_OUTLINING = 1500
_SHORTEST_BODY = 80
_PARTS = ("_statement", "_definition", "call", "assignment")


class Tree:
    """Parsed statements, and where their text stands in the snippet."""

    def __init__(self, body: list[ast.stmt], source: bytes, start: int, first_line: int) -> None:
        self.body = body
        self.postponed: dict[int, tuple[int, int]] = {}
        """The span of each function that was left out, by its first line."""
        self._source, self._start, self._first_line = source, start, first_line

    def span(self, node: ast.stmt | ast.expr) -> tuple[int, int]:
        lengths = self._lengths
        first = node.lineno - self._first_line
        last = (node.end_lineno or node.lineno) - self._first_line
        if last >= len(lengths):  # To Python, a lone carriage return also ends a line.
            first, last = min(first, len(lengths) - 1), len(lengths) - 1
        return (
            self._start + lengths[first] + first + node.col_offset,
            self._start + lengths[last] + last + (node.end_col_offset or 0),
        )

    @kept
    def _lengths(self) -> list[int]:
        return list(accumulate(map(len, self._source.split(b"\n")), initial=0))


def parse(source: bytes, start: int = 0, original: bytes | None = None) -> Tree | None:
    """Parse code at any indentation. `original` has the same lines, and gives their offsets."""
    indented = _INDENTED.match(source) is not None
    text = source.decode(errors="replace")
    try:
        module = ast.parse("if 1:\n" + text if indented else text, _FILE_NAME)
    except (SyntaxError, ValueError):
        return None
    return Tree(
        module.body if not indented else _unwrapped(module), original or source, start, 1 + indented
    )


def _unwrapped(module: ast.Module) -> list[ast.stmt]:
    wrapper, *rest = module.body
    return [*wrapper.body, *rest] if isinstance(wrapper, ast.If) else module.body


def outline(source: bytes) -> Tree | None:
    """Parse a file, with a stub for each function. Most functions are never worth parsing."""
    if len(source) < _WORTH_OUTLINING:
        return parse(source)
    kept, postponed = [], {}
    done = position = 0
    line = 1
    while found := _NEXT_FUNCTION.match(source, position):
        start = found.start(1)
        body = _function_body(len(found[1])).match(source, found.end())
        position = body.end() if body else found.end()
        if source[position : position + 1] not in (b"", b"\n"):
            break
        if position - start > _SHORTEST_BODY:
            line += source.count(b"\n", done, start)
            postponed[line] = start, position
            lines = source.count(b"\n", start, position)
            kept += [source[done : found.end()], b"():0", b"\n" * lines]
            done, line = position, line + lines
    tree = parse(b"".join([*kept, source[done:]]), 0, source)
    if tree is None:
        return parse(source) if postponed else None
    shift = _INDENTED.match(source) is not None
    tree.postponed = {number + shift: span for number, span in postponed.items()}
    return tree


@lru_cache(maxsize=16)
def _function_body(indent: int) -> re.Pattern[bytes]:
    deeper = rb"\n(?=[ \t]{%d}|[ \t]*+[\n\#)\]}])" % (indent + 1)
    return re.compile(rb"(?:%b | %b)*+" % (_TOKENS, deeper), re.S | re.X)


def recoded(source: bytes) -> str | None:
    """The text of a file whose declared encoding gives other characters than UTF-8 would."""
    declared = _ENCODING.match(source)
    if not declared:
        return None
    try:
        encoding = codecs.lookup(declared[1].decode()).name
        if encoding in ("idna", "punycode"):
            raise LimitError("its encoding takes too long to work out")
        text = source.decode(encoding)
    except (LookupError, ValueError):
        return None
    code = text.encode("ascii", "ignore")
    return None if code == source.decode(errors="replace").encode("ascii", "ignore") else text


def without_prompts(source: bytes) -> bytes:
    """Blank the prompts and the output of an interactive session. Offsets are kept."""
    return _PROMPT.sub(
        lambda line: (line[1] + line[2] + b"    ") if line[2] is not None else b" " * len(line[0]),
        source,
    )


def salvage(source: bytes, start: int, run: Run) -> tuple[list[Tree], bool]:
    """Parse what `ast` rejects: newer syntax, or code with errors. Tell whether it was valid."""
    root = grammars.parse("python", source, run)
    older = bytearray(source)
    _backport(root, older, run)
    if tree := parse(bytes(older), start):
        return [tree], True
    return list(_parts(root, bytes(older), start, run)), False


def _backport(node: "Node", source: bytearray, run: Run) -> None:
    """Blank type parameters, and make the quotes in an f-string's fields differ from its own."""
    for child in node.named_children:
        run.tick()
        start, end = child.byte_range
        if child.type == "type_parameter" and node.type.endswith("_definition"):
            source[start:end] = b" " * (end - start)
        elif child.type == "type_alias_statement":
            source[start : start + 5] = b"type_"
        elif child.type == "interpolation":
            quote = source[node.end_byte - 1 : node.end_byte]
            source[start:end] = source[start:end].replace(quote, b"'" if quote == b'"' else b'"')
        else:
            _backport(child, source, run)


def _parts(node: "Node", source: bytes, start: int, run: Run) -> Iterator[Tree]:
    for child in node.named_children:
        first, last = child.byte_range
        tree = None
        if child.type.endswith(_PARTS):
            run.tick(1 + (last - first) // 64)
            # Only further lines need the first one's indentation, and a line can be very long.
            column = child.start_point.column if b"\n" in source[first:last] else 0
            tree = parse(b" " * column + source[first:last], start + first - column)
        yield from [tree] if tree else _parts(child, source, start, run)
