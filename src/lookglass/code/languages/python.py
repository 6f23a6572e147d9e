"""Reads Python: statements, functions, classes and imports."""

import ast
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, ClassVar

from lookglass.code import grammars
from lookglass.code.evaluator import PROPERTY, Keywords, own_method
from lookglass.code.facts import Language
from lookglass.code.functions import Scope
from lookglass.code.languages import python_syntax
from lookglass.code.languages.python_expressions import ExpressionReader
from lookglass.code.languages.python_syntax import Tree
from lookglass.code.library.execution import load_module
from lookglass.code.library.table import FUNCTIONS
from lookglass.code.values import INSTANCE, Value, blend, either, element

_Definition = ast.FunctionDef | ast.AsyncFunctionDef
_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)


class PythonReader(ExpressionReader):
    _raised = Value()
    """What the latest `raise` carried."""

    def read(self) -> None:
        source = self.snippet.source
        grammars.check_size(source)
        if not self.snippet.whole_file and source.lstrip().startswith(b">>> "):
            source = python_syntax.without_prompts(source)
        if self.snippet.whole_file and (text := python_syntax.recoded(source)):
            site = self.site(0, len(source))
            site.execute(Value(text, disguised=source.isascii()), Language.PYTHON, "python", True)
            return
        self.has_escapes = b"\\x6" in source or b"\\u006" in source
        self.has_plain_strings = not self.has_escapes and not self.gaps
        tree = python_syntax.outline(source)
        for part in [tree] if tree else self._salvage(source, 0):
            self.tree = part
            for statement in part.body:
                self.run.guard(self.snippet.place, partial(self._block, [statement]))

    def _salvage(self, source: bytes, start: int) -> list[Tree]:
        trees, valid = python_syntax.salvage(source, start, self.run)
        if not valid:
            self.report_syntax(start, start + len(source))
        return trees

    def _block(self, statements: Sequence[ast.stmt]) -> None:
        self.run.tick(len(statements))
        handlers = self._STATEMENTS
        for statement in statements:
            if handler := handlers.get(type(statement)):
                handler(self, statement)
            else:
                with self.branch:
                    self._compound(statement)

    def _compound(self, node: ast.AST) -> None:
        """A statement of which any part may or may not be run."""
        for child in ast.iter_child_nodes(node):
            if isinstance(child, ast.stmt):
                self._block([child])
            elif isinstance(child, ast.expr):
                self.value(child)
            else:
                self._compound(child)

    def _maybe(self, statements: Sequence[ast.stmt]) -> None:
        if statements:
            with self.branch:
                self._block(statements)

    def _expression(self, node: ast.Expr) -> None:
        self.value(node.value)

    def _nothing(self, node: ast.stmt) -> None:
        """No condition is worked out, so a jump changes nothing."""

    def _assign(self, node: ast.Assign) -> None:
        value = self.value(node.value)
        for target in node.targets:
            self.assign(target, value)

    def _annotated(self, node: ast.AnnAssign) -> None:
        self._annotation(node.annotation)
        if node.value:
            self.assign(node.target, self.value(node.value))

    def _annotation(self, node: ast.expr | None) -> None:
        if node and type(node) is not ast.Name and not _is_plain_type(node):
            self.value(node)

    def _delete(self, node: ast.Delete) -> None:
        for target in node.targets:
            if not isinstance(target, ast.Name):
                self.value(target)
            elif target.id in self._functions:
                self.scope.names.pop(target.id, None)

    def _augmented(self, node: ast.AugAssign) -> None:
        self.assign(
            node.target, self.combine(node.op, self.value(node.target), self.value(node.value))
        )

    def _return(self, node: ast.Return) -> None:
        if node.value:
            self.give_back(self.value(node.value))

    def _if(self, node: ast.If) -> None:
        self.value(node.test)
        self._maybe(node.body)
        # A long chain of `elif` would otherwise take frames for each branch.
        while len(node.orelse) == 1 and isinstance(node.orelse[0], ast.If):
            node = node.orelse[0]
            with self.branch:
                self.value(node.test)
                self._block(node.body)
        self._maybe(node.orelse)

    def _for(self, node: ast.For | ast.AsyncFor) -> None:
        take = partial(self.assign, node.target)
        self.loop(self.value(node.iter), take, partial(self._block, node.body))
        self._maybe(node.orelse)

    def _while(self, node: ast.While) -> None:
        self.branch.repeat(self.scope.names, partial(self._compound, node))

    def _with(self, node: ast.With | ast.AsyncWith) -> None:
        for item in node.items:
            value = self.value(item.context_expr)
            if method := own_method(value, "__enter__ __aenter__"):
                value = either(value, self.call(method, [], {}, node))
            if item.optional_vars:
                self.assign(item.optional_vars, value)
        # A context manager can swallow the error that ends its block halfway.
        self._maybe(node.body)

    def _raise(self, node: ast.Raise) -> None:
        values = [self.value(each) for each in (node.exc, node.cause) if each]
        if node.exc and self.run.personal:
            self._raised = blend(values)

    def _match(self, node: ast.Match) -> None:
        subject = self.value(node.subject)
        for case in node.cases:
            with self.branch:
                for part in ast.walk(case.pattern):
                    if isinstance(part, ast.MatchAs | ast.MatchStar) and part.name:
                        self.bind(part.name, subject if part is case.pattern else element(subject))
                self._compound(case)

    def _try(self, node: ast.Try) -> None:
        raised = self._raised
        self._maybe(node.body)
        for handler in node.handlers:
            self._annotation(handler.type)
            with self.branch:
                if handler.name and self._raised is not raised:
                    self.bind(handler.name, self._raised)
                self._block(handler.body)
        self._maybe(node.orelse)
        self._block(node.finalbody)

    def _outer(self, node: ast.Global | ast.Nonlocal) -> None:
        self.scope.outer += tuple(node.names)

    def _import(self, node: ast.Import) -> None:
        site = self.at(node)
        for alias in node.names:
            module = load_module(site, alias.name)
            root, *inner = alias.name.split(".")
            if alias.asname or not inner:
                self.bind(alias.asname or root, module)
            elif module.fields is not None:
                for name in reversed(inner):
                    module = Value(name=INSTANCE, fields={name: module})
                self.bind(root, module)

    def _import_from(self, node: ast.ImportFrom) -> None:
        site, path = self.at(node), "." * node.level + (node.module or "")
        module = load_module(site, path)
        for alias in node.names:
            if alias.name == "*":
                self._import_all(module)
                continue
            own = None
            if alias.name not in (module.fields or ()):
                own = self.loader.import_module(site, f"{path.removesuffix('.')}.{alias.name}")
            self.bind(alias.asname or alias.name, own or self.member(module, alias.name, node))

    def _import_all(self, module: Value) -> None:
        names = dict(module.fields or {})
        for full in FUNCTIONS[self.unit.language]:
            parent, _, name = full.rpartition(".")
            if parent == module.name:
                names[name] = Value(name=full)
        for name, value in names.items():
            self.bind(name, value)

    def _define(self, node: _Definition) -> None:
        self.bind(node.name, self.function(node.name, node))

    def _class(self, node: ast.ClassDef) -> None:
        """One value stands for a class and for all of its instances."""
        instance = Value(name=INSTANCE, fields={})
        fields: dict[str, Value] = {}
        for other in (*node.decorator_list, *(keyword.value for keyword in node.keywords)):
            self.value(other)
        for base in node.bases:
            fields |= self.value(base).fields or {}
        outer, self.scope = self.scope, Scope(self.unit, self.scope)
        try:
            self._block([each for each in node.body if not isinstance(each, _FUNCTIONS)])
            attributes = self.scope.names
        finally:
            self.scope = outer
        declared = [each.target for each in node.body if isinstance(each, ast.AnnAssign)]
        blanks = {target.id: Value() for target in declared if isinstance(target, ast.Name)}
        instance.fields = fields | blanks | attributes
        for name, value in attributes.items():
            self.notice(name, value)
        with self.methods_of(fields):
            for method in node.body:
                if isinstance(method, _FUNCTIONS):
                    name = node.name if method.name == "__init__" else method.name
                    instance.fields[method.name] = self.function(name, method, instance)
        instance.function = instance.fields.get("__init__", Value()).function
        self.bind(node.name, instance)

    def function(
        self, name: str, node: _Definition | ast.Lambda, instance: Value | None = None
    ) -> Value:
        tree, closure = self.tree, self.scope
        postponed = None if isinstance(node, ast.Lambda) else tree.postponed.get(node.lineno)
        decorators = [self.value(each) for each in getattr(node, "decorator_list", ())]
        if decorators and any(each.name == "staticmethod" for each in decorators):
            instance = None
        trees = None if postponed else [tree]

        def follow(arguments: list[Value], keywords: Keywords) -> None:
            nonlocal trees
            if postponed and trees is None:
                trees = self._parse_function(*postponed)
            for self.tree in trees or ():
                first = self.tree.body[0] if postponed and self.tree.body else node
                if isinstance(first, ast.Lambda):
                    self._take(first.args, arguments, keywords)
                    self.give_back(self.value(first.body))
                elif isinstance(first, _FUNCTIONS):
                    self._take(first.args, arguments, keywords)
                    self._annotation(first.returns)
                    self._block(first.body + self.tree.body[1:] if postponed else first.body)
                else:
                    self._block(self.tree.body)

        def body(arguments: list[Value], keywords: Keywords) -> Value:
            if instance:
                arguments = [instance, *arguments]
                self.construct(instance)
            outer = self.tree
            try:
                return self.enter(closure, {}, partial(follow, arguments, keywords))
            finally:
                self.tree = outer

        defined = self.define(name, *(postponed or tree.span(node)), body)
        for decorator in reversed(decorators):
            if decorator.name.endswith("property"):
                defined.name = PROPERTY
            elif decorator.function or decorator.name in self._functions:
                defined = either(defined, self.call(decorator, [defined], {}, node))
        return defined

    def _parse_function(self, start: int, end: int) -> list[Tree]:
        source = self.snippet.source[start:end]
        tree = python_syntax.parse(source, start)
        return [tree] if tree else self._salvage(source, start)

    def _take(self, parameters: ast.arguments, arguments: list[Value], keywords: Keywords) -> None:
        """Bind parameters. One that is not given has its default, or is unknown."""
        names, positional = self.scope.names, parameters.posonlyargs + parameters.args
        padding = [None] * (len(positional) - len(parameters.defaults))
        defaults = [*padding, *parameters.defaults, *parameters.kw_defaults]
        rest, count = dict(keywords), min(len(arguments), len(positional))
        for each in (*positional, *parameters.kwonlyargs, parameters.vararg, parameters.kwarg):
            if each and each.annotation:
                self._annotation(each.annotation)
        for index, parameter in enumerate(positional + parameters.kwonlyargs):
            default = defaults[index]
            fallback = self.value(default) if default else Value()
            given = arguments[index] if index < count else rest.pop(parameter.arg, None)
            names[parameter.arg] = given or either(Value(), fallback)
        if parameters.vararg:
            names[parameters.vararg.arg] = Value(items=arguments[len(positional) :])
        if parameters.kwarg:
            names[parameters.kwarg.arg] = Value(fields=rest)

    _STATEMENTS: ClassVar[dict[type, Callable[[Any, Any], None]]] = {
        ast.Expr: _expression,
        ast.Pass: _nothing,
        ast.Break: _nothing,
        ast.Continue: _nothing,
        ast.Assign: _assign,
        ast.AnnAssign: _annotated,
        ast.AugAssign: _augmented,
        ast.Delete: _delete,
        ast.Return: _return,
        ast.If: _if,
        ast.While: _while,
        ast.For: _for,
        ast.AsyncFor: _for,
        ast.With: _with,
        ast.AsyncWith: _with,
        ast.Try: _try,
        ast.TryStar: _try,
        ast.Raise: _raise,
        ast.Match: _match,
        ast.Global: _outer,
        ast.Nonlocal: _outer,
        ast.Import: _import,
        ast.ImportFrom: _import_from,
        ast.FunctionDef: _define,
        ast.AsyncFunctionDef: _define,
        ast.ClassDef: _class,
    }


def _is_plain_type(node: ast.expr) -> bool:
    """Tell whether an annotation only names types, and so runs nothing."""
    if isinstance(node, (ast.Name, ast.Constant)):
        return True
    if isinstance(node, ast.Subscript):
        return _is_plain_type(node.value) and _is_plain_type(node.slice)
    if isinstance(node, ast.BinOp):
        return _is_plain_type(node.left) and _is_plain_type(node.right)
    if isinstance(node, (ast.Tuple, ast.List)):
        return all(map(_is_plain_type, node.elts))
    return isinstance(node, ast.Attribute) and _is_plain_type(node.value)
