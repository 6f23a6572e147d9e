"""Reads JavaScript and TypeScript."""

from functools import partial
from typing import TYPE_CHECKING

from lookglass.code import grammars
from lookglass.code.bindings import GLOBAL
from lookglass.code.decoders import unescape
from lookglass.code.evaluator import PROPERTY, Keywords
from lookglass.code.facts import UNKNOWN, Language
from lookglass.code.languages.tree_reader import TreeReader, first_operand, handlers, operands
from lookglass.code.library.execution import load_module
from lookglass.code.strings import members, operate, update
from lookglass.code.values import INSTANCE, MOST_ITEMS, NUMBER, Value, concatenate, either, number

if TYPE_CHECKING:
    from tree_sitter import Node

_ANONYMOUS = ("arrow_function", "function_expression")
_NAMES = ("identifier", "shorthand_property_identifier_pattern")
_DECLARATIONS = ("function_declaration", "generator_function_declaration")


class JavaScriptReader(TreeReader):
    def parse(self) -> "Node":
        source = self.snippet.source
        if self.snippet.language is not Language.TYPESCRIPT:
            return grammars.parse("javascript", source, self.run)
        if b"/>" not in source and b"</" not in source:
            return grammars.parse("typescript", source, self.run)
        root = grammars.parse("tsx", source, self.run)
        plain = grammars.parse("typescript", source, self.run) if root.has_error else root
        return root if plain.has_error else plain

    def read_tree(self, root: "Node") -> None:
        self.read_statements(_hoisted(operands(root)))

    def _block(self, node: "Node") -> None:
        with self.branch:
            self._statements(node)

    def _statements(self, block: "Node") -> None:
        for statement in _hoisted(self.operands(block)):
            self.value(statement)

    def _identifier(self, node: "Node") -> Value:
        name = self.text(node)
        return self.scope.names.get(name) or self.look_up(name, node)

    def _number(self, node: "Node") -> Value:
        try:
            return number(int(self.text(node)[:18], 0))
        except ValueError:
            return Value()

    def _truth(self, node: "Node") -> Value:
        return Value(node.type, name=NUMBER)

    def _string(self, node: "Node") -> Value:
        return self._characters(node.start_byte + 1, node.end_byte - 1)

    def _characters(self, start: int, end: int) -> Value:
        value = unescape(self.snippet.source[start:end].decode(errors="replace"))
        return self.literal(value.text) if self.gaps else value

    def _template(self, node: "Node") -> Value:
        parts, done = [], node.start_byte + 1
        for child in node.named_children:
            if child.type == "template_substitution":
                parts += [self._characters(done, child.start_byte), self.value(child)]
                done = child.end_byte
        parts.append(self._characters(done, node.end_byte - 1))
        return concatenate([part for part in parts if part.text] or parts[:1])

    def _regex(self, node: "Node") -> Value:
        pattern = node.child_by_field_name("pattern")
        text = self.text(pattern) if pattern else ""
        return Value(text) if text.isalnum() else Value()

    def _values(self, node: "Node") -> list[Value]:
        values = []
        for child in self.operands(node):
            value = self.value(child)
            values += members(value)[:MOST_ITEMS] if child.type == "spread_element" else [value]
        return values

    def _array(self, node: "Node") -> Value:
        return Value(items=self._values(node))

    def _object(self, node: "Node") -> Value:
        result = Value(fields={})
        for child in operands(node):
            if child.type == "pair":
                key = self._key(child.child_by_field_name("key"))
                given = self._named_value(key.text, child.child_by_field_name("value"))
                self.set_member(result, key, given, child)
            elif child.type == "spread_element":
                update(result, [self.value(child)])
            elif child.type == "method_definition":
                key = self._key(child.child_by_field_name("name"))
                self.set_member(result, key, self._function(child, key.text, result), child)
            else:
                self.set_member(result, Value(self.text(child)), self._identifier(child), child)
        return result

    def _key(self, node: "Node | None") -> Value:
        return Value(self.text(node)) if node and "identifier" in node.type else self.value(node)

    def _member(self, node: "Node") -> Value:
        name = node.child_by_field_name("property")
        return self.member(self.field(node, "object"), self.text(name) if name else UNKNOWN, node)

    def _subscript(self, node: "Node") -> Value:
        return self.index(self.field(node, "object"), self.field(node, "index"), node)

    def _call(self, node: "Node") -> Value:
        callee = node.child_by_field_name("function") or node.child_by_field_name("constructor")
        given = node.child_by_field_name("arguments")
        if callee is None:
            return Value()
        is_method = callee.type in ("member_expression", "subscript_expression")
        subject = self.field(callee, "object") if is_method else self.value(callee)
        arguments = (
            []
            if given is None
            else self._values(given)
            if given.type == "arguments"
            else [self.value(given)]
        )
        if not is_method:
            return self.call(subject, arguments, {}, node)
        if name := callee.child_by_field_name("property"):
            return self.call_method(subject, self.text(name), arguments, {}, node)
        key = self.field(callee, "index")
        if subject.name[:1] not in "<" or subject.name == GLOBAL or key.others or not key.known:
            return self.call(self.index(subject, key, callee), arguments, {}, node)
        return self.call_method(subject, key.text, arguments, {}, node)

    def _binary(self, node: "Node") -> Value:
        # A long sum leans to the left, and would otherwise take a frame for each term.
        steps, left = [node], node.child_by_field_name("left")
        while left is not None and left.type == "binary_expression":
            steps.append(left)
            left = left.child_by_field_name("left")
        result = self.value(left)
        for step in reversed(steps):
            result = _combine(
                _operator(step), result, self.maybe(step.child_by_field_name("right"))
            )
        return result

    def _unary(self, node: "Node") -> None:
        self.field(node, "argument")

    def _ternary(self, node: "Node") -> Value:
        self.field(node, "condition")
        first, second = map(node.child_by_field_name, ("consequence", "alternative"))
        return either(self.maybe(first), self.maybe(second))

    def _first(self, node: "Node") -> Value:
        return self.value(next(iter(self.operands(node)), None))

    def _declarator(self, node: "Node") -> None:
        target = node.child_by_field_name("name")
        if target:
            name, given = self.text(target), node.child_by_field_name("value")
            value = self._named_value(name, given)
            # To declare a `var` again leaves its value as it was.
            if given or name not in self.scope.names:
                self._assign(target, value, outer=False)

    def _assignment(self, node: "Node") -> Value:
        target = node.child_by_field_name("left")
        if target is None:
            return Value()
        name = self.text(target).rpartition(".")[2]
        value = self._named_value(name, node.child_by_field_name("right"))
        if node.type != "assignment_expression":
            value = _combine(_operator(node)[:-1], self.value(target), value)
        self._assign(target, value, outer=True)
        return value

    def _named_value(self, name: str, node: "Node | None") -> Value:
        return self._function(node, name) if node and node.type in _ANONYMOUS else self.value(node)

    def _assign(self, target: "Node | None", value: Value, outer: bool) -> None:
        if target is None:
            return
        kind, part = target.type, target.child_by_field_name
        if kind in _NAMES:
            self.bind(self.text(target), value, outer)
        elif kind == "member_expression":
            self.set_member(
                self.field(target, "object"), self._key(part("property")), value, target
            )
        elif kind == "subscript_expression":
            self.set_member(
                self.field(target, "object"), self.field(target, "index"), value, target
            )
        elif kind == "object_pattern":
            for child in operands(target):
                key = child.child_by_field_name("key") or child.child_by_field_name("left") or child
                found = (
                    value
                    if child.type == "rest_pattern"
                    else self.member(value, self._key(key).text, child)
                )
                self._assign(child.child_by_field_name("value") or child, found, outer)
        elif kind == "array_pattern":
            for position, child in enumerate(operands(target)):
                self._assign(child, self.index(value, number(position), child), outer)
        else:
            default = part("right") or part("value")
            value = either(value, self.value(default)) if default else value
            self._assign(part("left") or part("pattern") or first_operand(target), value, outer)

    def _function(self, node: "Node", name: str = "", this: Value | None = None) -> Value:
        closure, code = self.scope, node.child_by_field_name("body")

        def follow(arguments: list[Value]) -> None:
            listed, single = map(node.child_by_field_name, ("parameters", "parameter"))
            for position, parameter in enumerate(operands(listed) if listed else [single]):
                rest = arguments[position:]
                gathers = parameter is not None and self.text(parameter).startswith("...")
                self._assign(
                    parameter, Value(items=rest) if gathers else rest[0] if rest else Value(), False
                )
            if code and code.type == "statement_block":
                self._statements(code)
            else:
                self.give_back(self.value(code))

        def body(arguments: list[Value], _keywords: Keywords) -> Value:
            if this:
                self.construct(this)
            return self.enter(closure, {"this": this} if this else {}, partial(follow, arguments))

        defined = self.define(name, node.start_byte, node.end_byte, body)
        if node.type == "method_definition" and node.children[0].type == "get":
            defined.name = PROPERTY
        return defined

    def _declaration(self, node: "Node") -> Value:
        name = self._key(node.child_by_field_name("name")).text
        value = self._class(node, name) if "class" in node.type else self._function(node, name)
        self.bind(name, value)
        return value

    def _class(self, node: "Node", name: str) -> Value:
        instance = Value(name=INSTANCE)
        instance.fields = {}
        for child in operands(node):
            if child.type in ("class_heritage", "decorator"):
                instance.fields |= self.value(child).fields or {}
        with self.methods_of(dict(instance.fields)):
            self._members(node.child_by_field_name("body"), name, instance)
        return instance

    def _members(self, body: "Node | None", name: str, instance: Value) -> None:
        for child in operands(body) if body else ():
            if child.type == "decorator":
                self.value(child)
                continue
            key = self._key(
                child.child_by_field_name("name") or child.child_by_field_name("property")
            )
            if child.type == "method_definition":
                value = self._function(
                    child, name if key.text == "constructor" else key.text, instance
                )
            else:
                given = child.child_by_field_name("value") or child.child_by_field_name("body")
                is_method = given is not None and given.type in _ANONYMOUS
                value = (
                    self._function(given, key.text, instance)
                    if given and is_method
                    else self.value(given)
                )
            self.set_member(instance, key, value, child)
            if key.text == "constructor":
                instance.function = value.function

    def _return(self, node: "Node") -> None:
        self.give_back(self._first(node))

    def _yield(self, node: "Node") -> None:
        self.give_out(self._first(node), several=any(c.type == "*" for c in node.children))

    def _for(self, node: "Node") -> None:
        take = partial(self._assign, node.child_by_field_name("left"), outer=False)
        self.loop(self.field(node, "right"), take, partial(self.field, node, "body"))

    def _import(self, node: "Node") -> None:
        module = load_module(self.at(node), self.field(node, "source").text)
        pending = [child for child in node.named_children if child.type == "import_clause"]
        for part in pending:
            if part.type == "identifier":
                self.bind(self.text(part), (module.fields or {}).get("default") or module)
            elif part.type == "import_specifier":
                name = self._key(part.child_by_field_name("name")).text
                alias = part.child_by_field_name("alias")
                self.bind(self.text(alias) if alias else name, self.member(module, name, part))
            else:
                pending += part.named_children

    def _export(self, node: "Node") -> None:
        if node.child_by_field_name("source"):
            module = load_module(self.at(node), self.field(node, "source").text)
            self.scope.names.update(module.fields or {})
            return
        value = self.children(node)
        if value and any(child.type == "default" for child in node.children):
            self.bind("default", value)

    HANDLERS = handlers(
        {
            "statement_block": _block,
            "identifier this super import": _identifier,
            "number": _number,
            "true false": _truth,
            "string": _string,
            "template_string": _template,
            "regex": _regex,
            "array": _array,
            "object": _object,
            "member_expression": _member,
            "subscript_expression": _subscript,
            "call_expression new_expression": _call,
            "binary_expression": _binary,
            "unary_expression": _unary,
            "ternary_expression": _ternary,
            "as_expression satisfies_expression non_null_expression await_expression": _first,
            "variable_declarator": _declarator,
            "assignment_expression augmented_assignment_expression": _assignment,
            "arrow_function function_expression generator_function": _function,
            "function_declaration generator_function_declaration": _declaration,
            "class class_declaration abstract_class_declaration": _declaration,
            "return_statement": _return,
            "yield_expression": _yield,
            "for_in_statement": _for,
            "if_statement switch_body labeled_statement catch_clause": TreeReader.choice,
            "while_statement do_statement for_statement": TreeReader.repetition,
            "import_statement": _import,
            "export_statement": _export,
            "interface_declaration type_alias_declaration type_annotation type_arguments"
            " ambient_declaration export_clause": TreeReader.ignore,
        }
    )


def _hoisted(statements: list["Node"]) -> list["Node"]:
    """Functions can be called before they are declared."""
    if len(statements) < 2:
        return statements
    return sorted(statements, key=lambda node: node.type not in _DECLARATIONS)


def _operator(node: "Node") -> str:
    operator = node.child_by_field_name("operator")
    return operator.type if operator else ""


def _combine(operator: str, left: Value, right: Value) -> Value:
    if operator in ("||", "??"):
        return either(left, right)
    if operator == "&&":
        return right
    return operate(operator, left, right) if operator in ("+", "-", "*", "^") else Value()
