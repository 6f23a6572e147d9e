"""Python's expressions."""

import ast
from collections.abc import Callable, Sequence
from typing import Any, ClassVar

from lookglass.code.decoders import has_coded_letters
from lookglass.code.evaluator import Evaluator, Keywords
from lookglass.code.languages.python_syntax import Tree
from lookglass.code.site import Site
from lookglass.code.strings import (
    PERCENT_FIELD,
    cut,
    interpolate,
    members,
    merged,
    operate,
    reverse,
    update,
)
from lookglass.code.values import (
    BYTES,
    ENVIRONMENTS,
    MOST_ITEMS,
    NUMBER,
    Value,
    as_path,
    blend,
    concatenate,
    either,
    element,
    for_each,
    join_path,
    number,
    one_of,
    variants,
)

_OPERATORS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.BitXor: "^", ast.BitOr: "|"}
_ATOMS = (ast.Name, ast.Constant)
_Comprehension = ast.ListComp | ast.SetComp | ast.GeneratorExp | ast.DictComp


class ExpressionReader(Evaluator[ast.expr | ast.stmt]):
    tree: Tree
    has_escapes = False
    """Whether some string may spell its letters as numbers, which the syntax tree does not show."""
    has_plain_strings = False
    """No string has such letters, or a gap."""

    def at(self, node: ast.expr | ast.stmt) -> Site:
        return self.site(*self.tree.span(node))

    def function(self, name: str, node: ast.Lambda) -> Value:
        raise NotImplementedError

    def value(self, node: ast.expr) -> Value:
        # Most nodes are names and strings, and are spared the way through the table.
        if type(node) is ast.Name:
            return self.scope.names.get(node.id) or self.look_up(node.id, node)
        if type(node) is ast.Constant and type(node.value) is str and self.has_plain_strings:
            return Value(node.value)
        handler = self._HANDLERS.get(type(node))
        return handler(self, node) if handler else self._other(node)

    def assign(self, target: ast.expr, value: Value) -> None:
        if isinstance(target, ast.Name):
            self.bind(target.id, value)
        elif isinstance(target, ast.Attribute):
            self.set_member(self.value(target.value), Value(target.attr), value, target)
        elif isinstance(target, ast.Subscript):
            self.set_member(self.value(target.value), self.value(target.slice), value, target)
        elif isinstance(target, ast.Starred):
            self.assign(target.value, value)
        elif isinstance(target, (ast.Tuple, ast.List)):
            fits = value.items is not None and len(value.items) == len(target.elts)
            for index, part in enumerate(target.elts):
                self.assign(
                    part, self.index(value, number(index), part) if fits else element(value)
                )

    def _other(self, node: ast.AST) -> Value:
        """Anything whose result holds nothing of its operands."""
        for child in ast.iter_child_nodes(node):
            if isinstance(child, ast.expr) and not isinstance(child, _ATOMS):
                self.value(child)
        return Value()

    def _comparison(self, node: ast.Compare) -> Value:
        for operand in (node.left, *node.comparators):
            if not isinstance(operand, _ATOMS):
                self.value(operand)
        return Value()

    def _constant(self, node: ast.Constant) -> Value:
        constant = node.value
        if self.has_escapes and isinstance(constant, str) and constant.isascii():
            written = self.snippet.source[slice(*self.tree.span(node))].decode(errors="replace")
            return Value(constant, disguised=has_coded_letters(written))
        if isinstance(constant, str):
            return self.literal(constant) if self.gaps else Value(constant)
        if isinstance(constant, bytes):
            return Value(constant.decode(errors="surrogateescape"), name=BYTES)
        if isinstance(constant, int) and constant < 1 << 62:
            return number(constant)
        return Value("", name=NUMBER) if constant is None else Value()

    def _attribute(self, node: ast.Attribute) -> Value:
        return self.member(self.value(node.value), node.attr, node)

    def _subscript(self, node: ast.Subscript) -> Value:
        value, key = self.value(node.value), node.slice
        if not isinstance(key, ast.Slice):
            return self.index(value, self.value(key), node)
        given = (key.lower, key.upper, key.step)
        start, end, step = (self.value(bound).integer if bound else None for bound in given)
        if step == -1:
            return for_each(value, reverse)
        if (key.lower and start is None) or (key.upper and end is None) or key.step:
            return blend([value])
        return for_each(value, lambda each: cut(each, start, end))

    def _call(self, node: ast.Call) -> Value:
        self.run.tick()
        function = node.func
        if type(function) is ast.Attribute:
            method, subject = function.attr, self.value(function.value)
        else:
            method, subject = None, self.value(function)
        arguments = self._values(node.args) if node.args else []
        keywords: Keywords = {}
        for keyword in node.keywords:
            given = self.value(keyword.value)
            if keyword.arg:
                keywords[keyword.arg] = given
            else:
                keywords |= given.fields or {}
                if given.name in ENVIRONMENTS and subject.name == "dict":
                    arguments.append(given)
        if method is None:
            return self.call(subject, arguments, keywords, node)
        return self.call_method(subject, method, arguments, keywords, node)

    def _values(self, nodes: Sequence[ast.expr]) -> list[Value]:
        values = []
        for node in nodes:
            if type(node) is ast.Starred:
                values += members(self.value(node.value))[:MOST_ITEMS]
            else:
                values.append(self.value(node))
        if len(values) > 64:
            self.run.tick(len(values) // 8)
        return values

    def _sequence(self, node: ast.List | ast.Tuple | ast.Set) -> Value:
        return Value(items=self._values(node.elts))

    def _dictionary(self, node: ast.Dict) -> Value:
        result = Value(fields={})
        for key, given in zip(node.keys, node.values, strict=True):
            if key is None:
                update(result, [self.value(given)])
            else:
                self.set_member(result, self.value(key), self.value(given), node)
        return result

    def _formatted(self, node: ast.JoinedStr) -> Value:
        return concatenate(self._values(node.values) or [Value("")])

    def _inner(self, node: ast.FormattedValue | ast.Await | ast.Starred) -> Value:
        if isinstance(node, ast.FormattedValue) and node.format_spec:
            self.value(node.format_spec)
        return self.value(node.value)

    def _binary(self, node: ast.BinOp) -> Value:
        # A long sum leans to the left, and would otherwise take a frame for each term.
        steps = [node]
        while isinstance(steps[-1].left, ast.BinOp):
            steps.append(steps[-1].left)
        result = self.value(steps[-1].left)
        for step in reversed(steps):
            result = self.combine(step.op, result, self.value(step.right))
        return result

    def combine(self, operator: ast.operator, left: Value, right: Value) -> Value:
        if isinstance(operator, ast.Div) and NUMBER not in (left.name, right.name):
            return one_of([as_path(join_path(each)) for each in variants((left, right))])
        if isinstance(operator, ast.Mod) and "%" in left.text:
            return interpolate(left, PERCENT_FIELD, right.items or [right], right.fields or {})
        return operate(_OPERATORS.get(type(operator), ""), left, right)

    def _unary(self, node: ast.UnaryOp) -> Value:
        integer = self.value(node.operand).integer
        return number(-integer) if integer and isinstance(node.op, ast.USub) else Value()

    def _boolean(self, node: ast.BoolOp) -> Value:
        result, *others = map(self.value, node.values)
        for other in others:
            result = either(result, other) if isinstance(node.op, ast.Or) else other
        return result

    def _conditional(self, node: ast.IfExp) -> Value:
        self.value(node.test)
        return either(self.value(node.body), self.value(node.orelse))

    def _named(self, node: ast.NamedExpr) -> Value:
        value = self.value(node.value)
        # The rest of its expression decides whether this is reached.
        with self.branch:
            self.assign(node.target, value)
        return value

    def _yield(self, node: ast.Yield | ast.YieldFrom) -> Value:
        value = self.value(node.value) if node.value else Value()
        self.give_out(value, several=isinstance(node, ast.YieldFrom))
        return Value()

    def _lambda(self, node: ast.Lambda) -> Value:
        return self.function("", node)

    def _comprehension(self, node: _Comprehension, level: int = 0) -> Value:
        if level == len(node.generators):
            if isinstance(node, ast.DictComp):
                return Value(items=[self.value(node.key), self.value(node.value)])
            return self.value(node.elt)
        generator = node.generators[level]

        def each(item: Value) -> Value:
            self.run.tick()
            self.assign(generator.target, item)
            for condition in generator.ifs:
                self.value(condition)
            return self._comprehension(node, level + 1)

        with self.branch:
            result = self.spread(self.value(generator.iter), each)
        if not isinstance(node, ast.DictComp):
            return result
        return merged([result]) if len(node.generators) == 1 else blend([result])

    _HANDLERS: ClassVar[dict[type, Callable[[Any, Any], Value]]] = {
        ast.Constant: _constant,
        ast.Compare: _comparison,
        ast.Attribute: _attribute,
        ast.Subscript: _subscript,
        ast.Call: _call,
        ast.List: _sequence,
        ast.Tuple: _sequence,
        ast.Set: _sequence,
        ast.Dict: _dictionary,
        ast.JoinedStr: _formatted,
        ast.FormattedValue: _inner,
        ast.Await: _inner,
        ast.Starred: _inner,
        ast.BinOp: _binary,
        ast.UnaryOp: _unary,
        ast.BoolOp: _boolean,
        ast.IfExp: _conditional,
        ast.NamedExpr: _named,
        ast.Yield: _yield,
        ast.YieldFrom: _yield,
        ast.Lambda: _lambda,
        ast.ListComp: _comprehension,
        ast.SetComp: _comprehension,
        ast.GeneratorExp: _comprehension,
        ast.DictComp: _comprehension,
    }
