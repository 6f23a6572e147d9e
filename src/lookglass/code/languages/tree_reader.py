"""What the front ends of JavaScript and PowerShell share in walking a tree-sitter tree."""

from bisect import bisect_right
from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar

from lookglass.base.lazy import regex
from lookglass.code import grammars
from lookglass.code.evaluator import Evaluator
from lookglass.code.facts import Snippet
from lookglass.code.site import Site
from lookglass.code.values import Value

if TYPE_CHECKING:
    from tree_sitter import Node

Handlers = dict[str, Callable[[Any, "Node"], Value | None]]

# Ever finer: a line with those that are indented under it, a line, a statement, and a block.
_PIECES = (
    regex(rb"[^\n]++(?:\n(?=[\s)\]}.|])[^\n]*+)*+"),
    regex(rb"[^\n]++(?:(?<=[`|])\n[^\n]*+)*+"),
    regex(rb"[^;]++"),
    regex(rb"(?i)(?:(?!param\s*\()[^{}])++|param\s*\((?:[^()]|\([^()]*+\))*+\)?"),
)


class TreeReader(Evaluator["Node"]):
    HANDLERS: ClassVar[Handlers]
    """By the type of node. Of any other type, the children are read."""

    def parse(self) -> "Node":
        raise NotImplementedError

    def read_tree(self, root: "Node") -> None:
        self.read_statements(operands(root))

    def read(self, level: int = 0) -> None:
        """A grammar loses whole statements to one that it rejects, so each gets a second try."""
        root = self.parse()
        self._operands: dict[int, list[Node]] = {}
        self.read_tree(root)
        if not root.has_error:
            return
        source = self.snippet.source
        broken = [node.byte_range for node in grammars.errors(root)]
        if not level:
            self.report_syntax(*next(iter(broken), root.byte_range))
            broken = [node.byte_range for node in root.children if node.has_error]
        if root.is_error or not broken:
            broken = [(0, len(source))]
        for finer in range(level, len(_PIECES)):
            spans = [piece.span() for piece in _PIECES[finer].finditer(source)]
            if len(spans) > 1:
                break
        else:
            return
        ends = [end for _, end in broken]
        for start, end in spans:
            after = bisect_right(ends, start)
            if after < len(broken) and broken[after][0] < end:
                self.run.tick(1 + (end - start) // 64)
                self._read_piece(start, end, finer + 1)

    def _read_piece(self, start: int, end: int, level: int) -> None:
        whole = self.snippet
        piece = Snippet(
            self.place(start, end), whole.language, whole.source[start:end], whole.verbatim
        )
        reader = type(self)(self.loader, piece, self.scope, self.gaps, self.disguised)
        # Out of its context, an assignment must not undo what is known already.
        with self.branch:
            reader.read(level)

    def at(self, node: "Node") -> Site:
        return self.site(node.start_byte, node.end_byte)

    def text(self, node: "Node") -> str:
        return self.snippet.source[node.start_byte : node.end_byte].decode(errors="replace")

    def value(self, node: "Node | None") -> Value:
        if node is None:
            return Value()
        handler = self.HANDLERS.get(node.type)
        return (handler(self, node) if handler else self.children(node)) or Value()

    def field(self, node: "Node", name: str) -> Value:
        return self.value(node.child_by_field_name(name))

    def read_statements(self, nodes: Iterable["Node"]) -> None:
        for node in nodes:
            self.run.guard(self.snippet.place, partial(self.value, node))

    def children(self, node: "Node") -> Value | None:
        """Read each child, and return the value of the last."""
        result = None
        for child in self.operands(node):
            result = self.value(child)
        return result

    def operands(self, node: "Node") -> list["Node"]:
        """The children that are about to be read. A function's are needed for each call."""
        found = self._operands.get(node.id)
        if found is None:
            found = self._operands[node.id] = operands(node)
        if found:
            self.run.tick(len(found))
        return found

    def maybe(self, node: "Node | None") -> Value:
        """Read what may not be run."""
        with self.branch:
            return self.value(node)

    def choice(self, node: "Node") -> None:
        """Read a statement of which any part may or may not be run."""
        for child in self.operands(node):
            self.maybe(child)

    def repetition(self, node: "Node") -> None:
        self.branch.repeat(self.scope.names, partial(self.choice, node))

    def ignore(self, node: "Node") -> None:
        """Nothing in this node is run."""


def operands(node: "Node") -> list["Node"]:
    children = node.named_children
    for child in children:
        if child.is_extra:
            return [each for each in children if not each.is_extra or each.is_error]
    return children


def first_operand(node: "Node") -> "Node | None":
    return next(iter(operands(node)), None)


def handlers(entries: Handlers) -> Handlers:
    """Spread out a table whose keys each list several types of node."""
    return {kind: handler for kinds, handler in entries.items() for kind in kinds.split()}
