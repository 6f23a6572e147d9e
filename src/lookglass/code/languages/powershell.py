"""Reads PowerShell. Its names know no case, so all are kept in lower case."""

import re
from functools import partial
from itertools import pairwise, zip_longest
from typing import TYPE_CHECKING

from lookglass.base.lazy import regex
from lookglass.code import grammars
from lookglass.code.evaluator import Keywords
from lookglass.code.facts import UNKNOWN
from lookglass.code.languages.tree_reader import TreeReader, handlers, operands
from lookglass.code.programs.launch import run_program
from lookglass.code.programs.process import PROGRAMS
from lookglass.code.strings import BRACE_FIELD, METHODS, characters, interpolate, members, operate
from lookglass.code.values import NUMBER, Value, any_of, concatenate, number

if TYPE_CHECKING:
    from tree_sitter import Node

# What PowerShell takes for quotes includes the typographic ones.
_SINGLE, _DOUBLE = rb"(?:'|\xe2\x80[\x98-\x9b])", rb'(?:"|\xe2\x80[\x9c-\x9e])'
_UNKNOWN_SYNTAX = regex(
    rb"""(?<![^\s;])(?:<\#.*?(?:\#>|\Z) | \#[^\r\n]*+) | @(?P<here>['"])\s*?\n.*?(?:\n(?P=here)@|\Z)
    | (?P<single>%b)(?:(?!%b).|%b{2})*+(?P<single_end>%b|\Z)
    | (?P<double>%b)(?:`.|(?!%b).|%b{2})*+(?P<double_end>%b|\Z)
    | (?P<word>(?<=[ \t])\$(?:env:)?\w+[\\/][^\s;|)]* | \b\w++(?:`[\w-]+)+
      | (?<=[ \t])-(?=[ \t]*+(?:[\r\n;|)}\#]|\Z))) | `.
    | (?P<space>\xc2\xa0 | \r?\n(?=[ \t]*+\|))"""
    % (*[_SINGLE] * 4, *[_DOUBLE] * 4),
    re.I | re.S | re.X,
)
_VARIABLE = regex(r"\$\{([^}]*)\}|\$((?:\w+:)?\w+)|`(.)", re.S)
_MEMBER_CHAIN = regex(r"\$(\w+)\.([\w.]+)")
_WEB_PARAMETER = regex(r"-(?i:uri|outf|useb|meth)")
_AUTOMATIC = {"home": "~", "profile": "~/Documents/PowerShell/profile.ps1", "true": "true"}
_UNIX_NAMES = {"type": "get-content", "cat": "get-content", "sc": "set-content", "cp": "copy-item"}
_BLOCK_RUNNERS = ("%", "foreach", "foreach-object", "?", "where", "where-object")
_ARGUMENT_GAPS = ("command_argument_sep", "comment")


class PowerShellReader(TreeReader):
    def parse(self) -> "Node":
        source = _UNKNOWN_SYNTAX.sub(_plain_syntax, self.snippet.source)
        return grammars.parse("powershell", source + b"\n", self.run)

    def value(self, node: "Node | None") -> Value:
        # Each level of precedence wraps an expression once more.
        while node is not None and node.child_count == 1 and node.type not in self.HANDLERS:
            node = node.child(0)
        if node is None or node.type in self.HANDLERS or not node.type.endswith("_expression"):
            return super().value(node)
        return self._operation(node)

    def _statements(self, node: "Node") -> Value:
        """What a statement does not assign, it returns."""
        results = []
        for statement in operands(node):
            self.run.tick()
            value = self.value(statement)
            if value.taints or value.text != UNKNOWN or value.name or value.items or value.function:
                results.append(value)
        return results[0] if len(results) == 1 else Value(items=results or None)

    def _variable(self, node: "Node") -> Value:
        return self._named(self.text(node).strip("$@{}"), node)

    def _named(self, name: str, node: "Node") -> Value:
        if name.lower().startswith("env:"):
            return self.at(node).get_variable(name[4:])
        name = name.lower().rpartition(":")[2]
        if name in _AUTOMATIC:
            return Value(_AUTOMATIC[name])
        owner = self.scope.owner("$" + name)
        return (
            owner.names["$" + name] if owner else self.scope.names.setdefault("$" + name, Value())
        )

    def _expand(self, text: str, node: "Node") -> list[Value]:
        parts, done = [], 0
        for match in _VARIABLE.finditer(text):
            name = match[1] or match[2]
            escaped = Value("\n" if match[3] == "n" else match[3] or "")
            parts += [
                self.literal(text[done : match.start()]),
                self._named(name, node) if name else escaped,
            ]
            done = match.end()
        return [part for part in (*parts, self.literal(text[done:])) if part.text]

    def _word(self, node: "Node") -> Value:
        text = self.text(node)
        word = concatenate(self._expand(text, node) or [Value("")])
        return self.gap(text) or word

    def _string(self, node: "Node") -> Value:
        source = self.snippet.source
        quote = 2 if source[node.start_byte : node.start_byte + 1] == b"@" else 1
        done, end = node.start_byte + quote, node.end_byte - quote
        if node.type.startswith("verbatim"):
            return self.literal(source[done:end].decode(errors="replace").replace("''", "'"))
        parts = []
        for child in node.named_children:
            if child.type == "sub_expression":
                parts += self._expand(
                    source[done : child.start_byte].decode(errors="replace"), node
                )
                parts.append(self.value(child))
                done = child.end_byte
        parts += self._expand(source[done:end].decode(errors="replace"), node)
        return concatenate(parts or [Value("")])

    def _integer(self, node: "Node") -> Value:
        text = self.text(node)[:18].lower()
        digits = re.match(r"0x[0-9a-f]+|\d+", text)
        return number(int(digits[0], 16 if "x" in digits[0] else 10)) if digits else Value()

    def _list(self, node: "Node") -> Value:
        values = [self.value(child) for child in operands(node)]
        return values[0] if len(values) == 1 else Value(items=values)

    def _array(self, node: "Node") -> Value:
        return Value(items=list(members(self.children(node) or Value(items=[]))))

    def _table(self, node: "Node") -> Value:
        table = Value(fields={})
        for body in operands(node):
            for entry in operands(body):
                if len(parts := operands(entry)) == 2:
                    self.set_member(table, self.value(parts[0]), self.value(parts[1]), entry)
        return table

    def _type(self, node: "Node") -> Value:
        return Value(name=_type_name(self.text(node).strip("[]")))

    def _cast(self, node: "Node") -> Value:
        value = self.value(node.children[-1])
        if (
            self.text(node).lower().startswith("[char")
            and members(value)[0:1]
            and members(value)[0].name == NUMBER
        ):
            return characters(members(value))
        return value

    def _operation(self, node: "Node") -> Value:
        *before, last = [child for child in node.children if child.type != "comment"] or [node]
        if len(before) not in (1, 2) or last.type in (")", "}"):
            return self.children(node) or Value()
        operator = self.text(before[-1]).lower()
        left = self.value(before[0]) if len(before) == 2 else None
        right = self.value(last)
        if operator == "-join":
            return METHODS["join"](*((left, [right]) if left else (right, [Value("")])))
        if left is None:
            return Value()
        if operator == "-f":
            return interpolate(left, BRACE_FIELD, right.items or [right], {})
        if operator in ("-replace", "-split"):
            return METHODS[operator[1:]](left, right.items or [right, Value("")])
        return (
            operate(operator.replace("-bxor", "^"), left, right)
            if len(operator) == 1 or operator == "-bxor"
            else Value()
        )

    def _unary(self, node: "Node") -> Value:
        return self.value(node.children[0]) if node.child_count == 1 else self._operation(node)

    def _member(self, node: "Node") -> Value:
        holder, *_, name = operands(node)
        return self.member(self.value(holder), self.value(name).text.lower(), node)

    def _element(self, node: "Node") -> Value:
        holder, *_, key = operands(node)
        return self.index(self.value(holder), self.value(key), node)

    def _arguments(self, node: "Node") -> list[Value]:
        return [self.value(argument) for listed in operands(node) for argument in operands(listed)]

    def _invocation(self, node: "Node", given: "Node | None" = None) -> Value:
        holder, name, *rest = operands(node)
        receiver, method = self.value(holder), self.value(name).text.lower()
        arguments = self._arguments(given or rest[-1]) if given or rest else []
        if method in ("new", "invoke"):
            return self.call(receiver, arguments, {}, node)
        return self.call_method(receiver, method, arguments, {}, node)

    def _assignment(self, node: "Node") -> None:
        target, operator, *_ = node.children
        value = self.field(node, "value")
        if self.text(operator) == "+=":
            value = operate("+", self.value(target), value)
        while target.child_count == 1 or target.type == "cast_expression":
            target = target.children[-1]
        name = self.text(target).strip("${}")
        if target.type in ("member_access", "element_access"):
            holder, *_, key = operands(target)
            self.set_member(self.value(holder), self.value(key), value, node)
        elif name.lower().startswith("env:"):
            self.at(node).set_variable(name[4:], value)
        else:
            # A block that a pipeline runs shares the variables of its caller.
            is_outer = self.text(operator) == "+=" or ":" in name
            self.bind("$" + name.lower().rpartition(":")[2], value, is_outer)

    def _pipeline(self, node: "Node") -> Value | None:
        data = None
        for stage in operands(node):
            data = self._command(stage, data) if stage.type == "command" else self.value(stage)
        return data

    def _command(self, node: "Node", data: Value | None = None) -> Value:
        site, name = self.at(node), node.child_by_field_name("command_name")
        first = self._callee(name)
        elements = node.child_by_field_name("command_elements")
        words, outputs = self._elements(elements) if elements else ([], [])
        if owner := self.scope.owner("alias:" + first.text.lower()):
            first = owner.names["alias:" + first.text.lower()]
        title = first.text.lower()
        owner = self.scope.owner(title)
        defined = first if first.function or not owner else owner.names[title]
        result = Value()
        if defined.function:
            result = defined.function.call(*_bound(words))
        if not defined.function or defined.name:
            result = self._built_in(node, first, words, data)
            if title in ("write-host", "write-output", "echo") and not outputs:
                site.output(result)
        for path, append in outputs:
            site.write_file(path, result, append)
        return result

    def _callee(self, name: "Node | None") -> Value:
        """The grammar takes `& $table.key` for a path."""
        if name and (chain := _MEMBER_CHAIN.fullmatch(self.text(name))):
            value = self._named(chain[1], name)
            if value.fields:
                for key in chain[2].split("."):
                    value = self.member(value, key, name)
                return value
        return self.value(name)

    def _built_in(
        self, node: "Node", first: Value, words: list[Value], data: Value | None
    ) -> Value:
        title = first.text.lower()
        if title == "new-object":
            kind, *given = [word for word in words if word.text[:1] != "-"] or [Value()]
            arguments = [item for word in given for item in word.items or [word]]
            return self.call(Value(name=_type_name(kind.text)), arguments, {}, node)
        if title in ("set-alias", "sal", "new-alias", "nal") and len(given := _bound(words)[0]) > 1:
            self.scope.names["alias:" + given[0].text.lower()] = given[1]
        if title in _BLOCK_RUNNERS and words:
            return self.spread(data or Value(), lambda item: self.call(words[-1], [item], {}, node))
        if title in ("curl", "wget") and any(_WEB_PARAMETER.match(word.text) for word in words):
            first = Value("invoke-webrequest")
        first = Value(_UNIX_NAMES[title]) if title in _UNIX_NAMES else first
        return run_program(self.at(node), [first, *words], data) or Value()

    def _elements(self, node: "Node") -> tuple[list[Value], list[tuple[Value, bool]]]:
        """A command's arguments, and the files that its output goes to."""
        words: list[Value] = []
        outputs = []
        children = [child for child in node.named_children if child.type not in _ARGUMENT_GAPS]
        for child, following in zip_longest(children, children[1:]):
            callee = _innermost(child)
            if child.type == "redirection":
                if self.text(child).startswith(">"):
                    path = self.value(child.children[-1])
                    outputs.append((path, self.text(child).startswith(">>")))
            elif following and following.type == "argument_list" and callee.type == "member_access":
                words.append(self._invocation(callee, following))
            elif child.type == "argument_list":
                if (
                    not child.prev_named_sibling
                    or _innermost(child.prev_named_sibling).type != "member_access"
                ):
                    words += self._arguments(child)
            elif callee.type == "variable" and self.text(callee).startswith("@"):
                given = self.value(child)
                for name, value in (given.fields or {}).items():
                    words += [Value("-" + name), value]
                words += given.items or ()
            else:
                words.append(self.value(child))
        return words, outputs

    def _block(self, node: "Node", name: str = "") -> Value:
        closure = self.scope

        def follow(arguments: list[Value], keywords: Keywords) -> None:
            given = Value(items=arguments, fields=keywords)
            names = {"$_": arguments[0] if arguments else Value(), "$args": given}
            self.scope.names.update(names)
            for child in operands(node):
                if child.type != "function_name":
                    self.give_back(self.value(child))

        def body(arguments: list[Value], keywords: Keywords) -> Value:
            return self.enter(closure, {}, partial(follow, arguments, keywords))

        return self.define(name, node.start_byte, node.end_byte, body)

    def _parameters(self, node: "Node") -> None:
        given = self.scope.names.get("$args", Value())
        named = given.fields or {}
        unnamed = (value for value in given.items or () if value not in named.values())
        for parameter in operands(node):
            parts = {part.type: part for part in parameter.named_children}
            if variable := parts.get("variable"):
                default = self.value(parts.get("script_parameter_default"))
                name = self.text(variable).lower()
                self.bind(name, named.get(name[1:]) or next(unnamed, default))

    def _function(self, node: "Node") -> None:
        name = self.text(operands(node)[0]).lower()
        function = self._block(node, name)
        # A definition that may not have been run cannot hide the command of its name.
        function.name = name if self.branch.depth and name in PROGRAMS else ""
        self.bind(name, function)
        self.run.facts.functions.add(name)

    def _foreach(self, node: "Node") -> None:
        *_, variable, collection, body = [node, node, *operands(node)]
        if collection is not node:
            take = partial(self.bind, self.text(variable).lower())
            self.loop(self.value(collection), take, partial(self.value, body))

    def _try(self, node: "Node") -> Value | None:
        return any_of([self.maybe(child) for child in operands(node)])

    def _return(self, node: "Node") -> None:
        self.give_back(self.children(node) or Value())

    HANDLERS = handlers(
        {
            "statement_list": _statements,
            "variable braced_variable": _variable,
            "generic_token command_name command_parameter simple_name path_command_name": _word,
            "expandable_string_literal expandable_here_string_literal verbatim_string_characters"
            " verbatim_here_string_characters": _string,
            "decimal_integer_literal hexadecimal_integer_literal": _integer,
            "array_literal_expression": _list,
            "array_expression": _array,
            "hash_literal_expression": _table,
            "type_literal": _type,
            "cast_expression": _cast,
            "expression_with_unary_operator": _unary,
            "member_access": _member,
            "element_access": _element,
            "invokation_expression": _invocation,
            "assignment_expression": _assignment,
            "pipeline_chain": _pipeline,
            "command": _command,
            "script_block_expression": _block,
            "parameter_list": _parameters,
            "function_statement": _function,
            "foreach_statement": _foreach,
            "flow_control_statement": _return,
            "if_statement elseif_clauses switch_clauses catch_clauses": TreeReader.choice,
            "while_statement for_statement do_statement": TreeReader.repetition,
            "try_statement": _try,
        }
    )


def _bound(words: list[Value]) -> tuple[list[Value], Keywords]:
    """A function's arguments, and those of them that follow the name of a parameter."""
    named = {
        flag.text[1:].lower(): value
        for flag, value in pairwise(words)
        if flag.text[:1] == "-" and value.text[:1] != "-"
    }
    return [word for word in words if word.text[:1] != "-"], named


def _plain_syntax(found: re.Match[bytes]) -> bytes:
    """Respell what the grammar does not know, at the same length. Values come from the source."""
    text, kind = found[0], found.lastgroup or ""
    if kind in ("word", "space"):
        return (b"x" if kind == "word" else b" ") * len(text)
    if not kind.endswith("_end") or not found[kind]:
        return text
    quote = b"'" if kind == "single_end" else b'"'
    opening, closing = len(found[kind.removesuffix("_end")]), len(found[kind])
    inner = text[opening:-closing]
    if opening + closing > 2 or not inner.isascii():
        inner = inner.replace(quote, b" ")
    return quote.rjust(opening) + inner + quote.ljust(closing)


def _type_name(text: str) -> str:
    return text.lower().removeprefix("system.").removeprefix("management.automation.")


def _innermost(node: "Node") -> "Node":
    while node.child_count == 1:
        node = node.children[0]
    return node
