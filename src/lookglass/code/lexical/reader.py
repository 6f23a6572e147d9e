"""Reads statements: assignments, loops, blocks and functions, as far as tokens show them."""

import re
from collections.abc import Sequence
from functools import partial

from lookglass.code import grammars
from lookglass.code.facts import UNKNOWN, Sink
from lookglass.code.functions import Scope, is_watched
from lookglass.code.lexical.blocks import Grouper, Statement, names_in, split_at_commas
from lookglass.code.lexical.cooccurrence import Cooccurrence
from lookglass.code.lexical.dialect import dialect_of
from lookglass.code.lexical.expressions import (
    Arguments,
    ExpressionReader,
    function_key,
    variable_name,
)
from lookglass.code.lexical.handles import Call
from lookglass.code.lexical.models.table import ENVIRONMENT, pour
from lookglass.code.lexical.tokens import Kind, Lexer, Token
from lookglass.code.paths import is_special
from lookglass.code.strings import operate
from lookglass.code.values import Value, blend, either, element, tainted, taints_of

_ADDING = frozenset({"+=", ".=", "&=", "<<="})
_ASSIGNING = _ADDING | {":=", "||=", "??="}
_LABELLING = frozenset({":", "=>"})
_BINDING = frozenset({"in", ":=", "=", ":", "as"})
_NOT_DATA = frozenset({"err", "ok", "Ok", "Some", "list"})
_MOST_ROUNDS = 8


class LexicalReader(ExpressionReader):
    _returned: Value | None = None

    def read(self) -> None:
        source = self.snippet.source
        grammars.check_size(source)
        self.dialect = dialect = dialect_of(self.unit.language)
        self.lexer = Lexer(dialect, source)
        self.nearby = Cooccurrence(self.run)
        self._assigned: set[str] = set()
        self._assigns = dialect.assigns | _ASSIGNING
        self._repeating = False
        start = source.find(dialect.code_starts.encode()) if self.snippet.whole_file else 0
        grouper = Grouper(dialect)
        statements = grouper.group(self.run.paced(self.lexer.tokens(max(start, 0), len(source))))
        for match in re.finditer(dialect.alias.encode(), source, re.M) if dialect.alias else ():
            self.scope.names[match["alias"].decode()] = Value(name=match["real"].decode())
        for token in grouper.functions:
            self.unit.scope.names[function_key(token.text)] = self.function(token)
        self.unit.defer(self.snippet.place, self.nearby.pair)
        for statement in statements:
            self.run.guard(self.snippet.place, partial(self._outermost, statement))

    def _outermost(self, tokens: Statement) -> None:
        value = self._statement(tokens)
        if self.dialect.prints_result and self.run.output is not None and value.taints:
            self.site(tokens[0].start, tokens[-1].end).output(value)

    def statements(self, statements: Sequence[Statement]) -> Value:
        value = Value()
        for statement in statements:
            value = self._statement(statement)
        return value

    def _statement(self, tokens: Statement) -> Value:
        if not tokens:
            return Value()
        self.run.tick(1 + len(tokens) // 16)
        first = tokens[0]
        if first.text in self.dialect.loops:
            return self._loop(tokens[1:])
        if first.text == "return":
            value = self._statement(tokens[1:])
            self._returned = either(self._returned, value) if self._returned else value
            return value
        if len(tokens) == 1 and (gap := self.gap(first.text)):
            site = self.site(first.start, first.end)
            site.flow(gap.taints, Sink.EXECUTION, self.unit.language, "runs it as code")
        sign = next((i for i, token in enumerate(tokens) if token.text in self._assigns), 0)
        if sign:
            return self._assignment(tokens[:sign], tokens[sign].text, tokens[sign + 1 :])
        if first.text in self.dialect.declares:
            for part in split_at_commas(tokens[1:]):
                self.scope.names[variable_name(part[0])] = Value()
            return Value()
        items, fields = self.arguments([tokens])
        if len(items) == 1 and not fields:
            return items[0]
        return Value(items=items or None, fields=fields or None)

    def arguments(self, statements: Sequence[Statement]) -> Arguments:
        items: list[Value] = []
        fields: dict[str, Value] = {}
        for tokens in statements:
            at = 0
            while at < len(tokens):
                at += (
                    tokens[at].text == ":" and at + 2 < len(tokens) and tokens[at + 2].text == "=>"
                )
                sign = tokens[at + 1].text if at + 1 < len(tokens) else ""
                if sign in self._assigns:
                    end = next((i for i in range(at, len(tokens)) if tokens[i].text == ","), None)
                    fields[self._label(tokens[at], len(fields))] = self._statement(tokens[at:end])
                    at = end or len(tokens)
                elif sign in _LABELLING and sign not in self.dialect.members:
                    label = self._label(tokens[at], len(fields))
                    values, at = self.terms(tokens, at + 2)
                    fields[label] = values[0] if len(values) == 1 else blend(values)
                else:
                    values, at = self.terms(tokens, at)
                    items += values
                at += 1
        return items, fields

    def _label(self, token: Token, position: int) -> str:
        if token.kind not in (Kind.STRING, Kind.GROUP):
            return token.text
        key = self.terms([token], 0)[0][0]
        return key.text if key.known else f"{UNKNOWN}{position}"

    def _assignment(self, left: Statement, sign: str, right: Statement) -> Value:
        declared = left[0].text in self.dialect.declares
        targets = list(split_at_commas(left[declared:]))
        if declared:
            targets = [self._declared(part) for part in targets]
        elif targets:
            start = self._target_start(targets[0])
            self.arguments([targets[0][:start]])
            targets[0] = targets[0][start:]
        if len(targets) == 1 and targets[0] and targets[0][-1].text == "(":
            listed = targets[0][0].text in ("(", *_NOT_DATA)
            targets = [[name] for name in names_in(targets[0][-1:])] if listed else targets
        # What follows a condition is its block, and needs the variable.
        has_body = len(right) > 1 and right[-1].text == "{" and right[-2].end < right[-1].start
        body = right[-1] if has_body and not self.dialect.bare_calls else None
        value = self._statement(right[:-1] if body else right)
        for index, target in enumerate(targets):
            share = value
            if len(targets) > 1 and value.items and index < len(value.items):
                share = tainted(value.items[index], value.taints)
            self._assign(target, sign, share)
        if body:
            inner = self.block(body, value)
            for target in targets[:1] if taints_of(inner) or inner.fields else ():
                self._assign(target, sign, inner)
        return value

    def _declared(self, tokens: Statement) -> Statement:
        """A declaration's name or pattern, without its type."""
        is_pattern = len(tokens) > 1 and tokens[1].text == "("
        return tokens[is_pattern : is_pattern + 1]

    def _target_start(self, tokens: Statement) -> int:
        """Where the last chain of members and indices starts."""
        at = len(tokens) - 1
        while at > 0:
            before = tokens[at - 1]
            if before.text in self.dialect.members and at > 1:
                at -= 2
            elif tokens[at].kind is Kind.GROUP and before.kind is not Kind.OPERATOR:
                at -= 1
            else:
                break
        return at

    def _assign(self, target: Statement, sign: str, value: Value) -> None:
        if not target or target[0].kind is not Kind.NAME:
            return
        root, name = target[0], variable_name(target[0])
        if len(target) == 1:
            self._bind(name, value, adds=sign in _ADDING, shared=root.text[0] == "@")
            return
        keys = [
            self.key(token).text if token.kind is Kind.GROUP else token.text
            for token in target[1:]
            if token.kind is not Kind.OPERATOR
        ] or [UNKNOWN]
        site = self.site(root.start, target[-1].end)
        if self.dialect.names.get(root.text) == "environment":
            site.set_variable(keys[-1], value)
            return
        holder = self.look_up(name, root.text)
        if holder.receive:
            # What is set on a request by a key is one of its headers.
            label = ".".join(["header"] * (target[-1].kind is Kind.GROUP) + keys)
            pour(Call(site, self.nearby, label, holder, [value], {}), holder)
        elif name in ("self", "this"):
            self._bind("." + keys[-1], value, adds=sign in _ADDING, shared=True)
        elif holder.name != ENVIRONMENT:
            holder.fields = holder.fields or {}
            earlier = holder.fields.get(keys[-1])
            holder.fields[keys[-1]] = either(value, earlier) if earlier else value
            holder.name = ""
            self._notice(name, value)

    def _bind(self, name: str, value: Value, adds: bool = False, shared: bool = False) -> None:
        """Assign to a variable. It keeps its earlier taints, since branches are not told apart."""
        if name in _NOT_DATA:
            return
        scope = self.scope.owner(name) or self.scope
        scope = self.unit.scope if shared else scope
        earlier = scope.names.get(name)
        if earlier and adds:
            value = operate("+", earlier, value)
        elif earlier and name in self._assigned and not value.receive:
            value = either(value, earlier) if earlier.taints or earlier.known else value
        self._assigned.add(name)
        scope.names[name] = value
        if scope is self.unit.scope:
            self._notice(name.lstrip("."), value)

    def _notice(self, name: str, value: Value) -> None:
        """Have the functions that use this name followed, if its value matters."""
        if value.taints or "://" in value.text:
            self.unit.carriers.add(name.encode(errors="replace"))
        if is_watched(value) or (value.text != UNKNOWN and is_special(value.text)):
            self.run.changes.add((name, value.text, len(taints_of(value))))
            self.unit.notice(name)

    def _loop(self, tokens: Statement) -> Value:
        """Bind a loop's variables to what it goes through, and read its block if one follows."""
        end = next((i for i, token in enumerate(tokens) if token.text == "{" and i), len(tokens))
        if end < len(tokens) and tokens[end - 1].end == tokens[end].start and end + 1 < len(tokens):
            end += 1  # The braces of a literal or an index.
        heading, body = tokens[:end], tokens[end:]
        if heading and heading[0].text == "(" and not any(t.text == "in" for t in heading):
            inner = heading[0].statements or [[]]
            self.statements(inner[1:])
            heading, body = inner[0], tokens[1:]
        sign = next((i for i, token in enumerate(heading) if token.text in _BINDING), None)
        if sign is None:
            listed = len(heading) == 2 and heading[0].text[:1] == "$" and heading[1].text == "("
            names, source = heading[:listed], heading[listed:]
        else:
            names, source = heading[:sign], heading[sign + 1 :]
            if heading[sign].text == "as":
                names, source = source, names
        if any(token.kind is not Kind.NAME for token in names):
            self.arguments([names])  # It may be a condition after all.
        variables = [variable_name(token) for token in names_in(names)] or ["_"]
        return self._repeat(variables, self._statement(source), [body])

    def _repeat(self, names: list[str], subject: Value, body: Sequence[Statement]) -> Value:
        """Read a body for each telling member of a list, or else once."""
        telling = [item for item in subject.items or () if is_special(item.text)]
        rounds = telling[: 1 if self._repeating else _MOST_ROUNDS]
        is_collection = subject.items or subject.fields or subject.name in (ENVIRONMENT, "<paths>")
        outer, results = self._repeating, []
        self._repeating |= len(rounds) > 1
        for member in rounds or [
            element(subject) if is_collection and not subject.receive else subject
        ]:
            self.scope.names.update(dict.fromkeys(names, member))
            results.append(self.statements(body))
        self._repeating = outer
        return results[0] if len(results) == 1 else blend(results)

    def block(self, group: Token, subject: Value) -> Value:
        """Read what stands in braces. Its parameters, if it has any, take the subject."""
        if self.dialect.braces == "data" and self.snippet.source[group.start] == ord("{"):
            return self.collection(group)
        statements = group.statements
        first = statements[0] if statements else []
        if not first or first[0].text != "|":
            return self.statements(statements)
        end = next((i for i, token in enumerate(first) if token.text == "|" and i), 0)
        names = [variable_name(token) for token in names_in(first[:end])]
        return self._repeat(names, subject, [first[end + 1 :], *statements[1:]])

    def function(self, token: Token) -> Value:
        closure = self.unit.scope if token.text else self.scope
        return self.define(token.text, token.start, token.end, partial(self._enter, token, closure))

    def _enter(
        self, token: Token, closure: Scope, arguments: list[Value], keywords: dict[str, Value]
    ) -> Value:
        outer = self.scope, self._returned, self._assigned
        self.scope, self._returned = Scope(self.unit, closure), None
        self._assigned = set()
        try:
            self._take_arguments(token, arguments, keywords)
            last = self.statements(token.statements)
            # VBScript returns by assigning to the function's name.
            return either(self._returned or self.scope.names.get(token.text) or Value(), last)
        finally:
            self.scope, self._returned, self._assigned = outer

    def _take_arguments(
        self, token: Token, arguments: list[Value], keywords: dict[str, Value]
    ) -> None:
        names = self.scope.names
        names["_"] = Value(items=list(arguments), fields=dict(keywords) or None)
        parameters = [part for part in token.parameters if part[-1].text != "self"]
        rest = Value(fields=dict(keywords)) if keywords else None
        for index, part in enumerate(parameters):
            sign = next((i for i, each in enumerate(part) if each.text in (":", "=")), len(part))
            words = [word.text for word in part[:sign] if word.kind is Kind.NAME]
            words = [word[1:] for word in words if word[0] in "$@"] or words
            given = arguments[index] if index < len(arguments) else rest
            if any(each.text in ("*", "...") for each in part[:2]) and len(arguments) > index + 1:
                given = Value(items=arguments[index:]) if part is parameters[-1] else given
            default = next((i for i, each in enumerate(part) if each.text == "="), None)
            if default is not None:
                given = given or self._statement(part[default + 1 :])
            # A type may stand before the name or after it.
            for word in words[:1] + words[1:][-1:] * self.dialect.typed_definitions:
                names[word] = keywords.get(word) or given or Value()
