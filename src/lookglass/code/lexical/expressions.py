"""Values from tokens: strings, names, chains of calls, and the operators between them."""

from collections.abc import Sequence

from lookglass.base.lazy import regex
from lookglass.code.decoders import revealed, unescape
from lookglass.code.facts import Source
from lookglass.code.lexical.blocks import Grouper, Statement
from lookglass.code.lexical.cooccurrence import Cooccurrence
from lookglass.code.lexical.dialect import Dialect
from lookglass.code.lexical.handles import Call, Handle
from lookglass.code.lexical.models.data import unknown_call
from lookglass.code.lexical.models.table import ENVIRONMENT, MODELS
from lookglass.code.lexical.tokens import Kind, Lexer, Token
from lookglass.code.reader import Reader
from lookglass.code.site import Site
from lookglass.code.values import (
    NUMBER,
    Value,
    blend,
    concatenate,
    either,
    element,
    join_path,
    tainted,
    taints_of,
    without,
)

Arguments = tuple[list[Value], dict[str, Value]]

_CHOICES = frozenset({"||", "??", "//", "?", ":", "or"})
_PREFIXES = frozenset({"%", "\\", ":", "<", "*", "&", "@", "$"})
_SELF = frozenset({"self", "this"})
_CONSTRUCTORS = ("initialize", "__construct", "new", "init")
_LONGEST_NAME = 200
_MOST_JOINED = 1024
_SHORTEST_SPELLING = 6
_DEEPEST_CALL = 8
"""Deeper functions are read by themselves, and then paired by what occurs together."""
_ONE_SETTING = regex(r"(?i)(?:url|host|endpoint|port|name|[a-z]path|region|model|token|api_?key)$")
_PLAIN_ESCAPE = regex(r"\\([\\'])")


def variable_name(token: Token) -> str:
    return token.text.lstrip("$@")


def function_key(name: str) -> str:
    """Functions are kept apart from variables, which may have the same names."""
    return name + "()"


def _is_from_environment(value: Value) -> bool:
    """Whether an object was made from the environment, as a program's settings are."""
    made = not (value.name or value.receive)
    return made and any(taint.source is Source.ENVIRONMENT for taint in value.taints)


class ExpressionReader(Reader):
    dialect: Dialect
    lexer: Lexer
    nearby: Cooccurrence

    def statements(self, statements: Sequence[Statement]) -> Value:
        raise NotImplementedError

    def arguments(self, statements: Sequence[Statement]) -> Arguments:
        raise NotImplementedError

    def block(self, group: Token, subject: Value) -> Value:
        raise NotImplementedError

    def function(self, token: Token) -> Value:
        raise NotImplementedError

    def terms(self, tokens: Statement, at: int) -> tuple[list[Value], int]:
        """Read up to the next comma. Values with no operator between them stay apart."""
        values: list[Value] = []
        joined: list[Value] = []
        operator, start = "", at
        while at < len(tokens) and tokens[at].text != ",":
            token = tokens[at]
            if token.kind is Kind.OPERATOR and not self._starts_chain(token, bool(joined)):
                operator, at = operator or token.text, at + 1
                continue
            if token.text == "as" and joined:
                at += 2
                continue
            value, at = self._chain(tokens, at)
            if not joined or operator in self.dialect.joins:
                joined.append(value)
                if len(joined) > _MOST_JOINED:
                    self.run.tick(len(joined[0].text) // 64)
                    joined = [concatenate(joined)]
            elif not operator:
                before = concatenate(joined)
                # Where calls need brackets, what stands before an operand is its type.
                if self.dialect.bare_calls or before.known or taints_of(before):
                    values.append(before)
                joined = [value]
            else:
                joined = [self._operate(operator, concatenate(joined), value, token)]
            operator = ""
        if not joined:
            return values, at
        last = concatenate(joined)
        if sum(part.disguised and len(part.text) == 1 for part in joined) >= _SHORTEST_SPELLING:
            site = self.site(tokens[start].start, tokens[at - 1].end)
            last = revealed(site, last, "character codes")
        return [*values, last], at

    def _starts_chain(self, token: Token, follows: bool) -> bool:
        """VBScript starts a line with a dot, for the object of its `With` block."""
        return token.text == "." and not follows and "with" in self.dialect.loops

    def _operate(self, operator: str, left: Value, right: Value, token: Token) -> Value:
        if operator in _CHOICES:
            return either(left, right)
        self.nearby.saw(right)
        site = self.site(token.start, token.end)
        if operator == "%" and left.known:
            return self.apply("format", site, "%", left, (right.items or [right], {})) or left
        if operator == "/" and right.known and right.name != NUMBER:
            return join_path([left, right])
        if operator == "<<":
            return self.apply("add", site, "<<", left, ([right], {})) or blend((left, right))
        return blend((left, right))

    def _chain(self, tokens: Statement, at: int) -> tuple[Value, int]:
        """Read an operand with the members, calls, indices and blocks that follow it."""
        self.run.tick()
        first, count, dialect = tokens[at], len(tokens), self.dialect
        if first.kind is Kind.NAME:
            value, at = self._named(tokens, at, first.start, None)
        elif first.kind is Kind.OPERATOR:
            value = self.look_up("_")
            at += at + 1 >= count or tokens[at + 1].kind is not Kind.NAME
        else:
            value, at = self._literal(first), at + 1
        while at < count:
            token = tokens[at]
            touches = tokens[at - 1].end == token.start
            if token.kind is Kind.OPERATOR and token.text in dialect.members and at + 1 < count:
                if tokens[at + 1].kind is Kind.NAME:
                    value, at = self._named(tokens, at + 1, first.start, value)
                    continue
                if tokens[at + 1].kind is not Kind.GROUP:
                    break
            elif token.kind is not Kind.GROUP:
                break
            elif token.text == "(":
                site = self.site(first.start, token.end)
                value = self._call_value(site, value, self.arguments(token.statements))
            elif token.text == "[" or (token.text == "{" and touches and dialect.braces == "index"):
                value = self._index(self.site(first.start, token.end), value, self.key(token))
            else:
                result = self.block(token, value)
                is_type = value.name and value.name[0] != "<"
                value = result if is_type else tainted(value, blend([result]).taints)
            at += 1
        # The environment itself may still be asked for just one variable.
        if value.taints and value.name != ENVIRONMENT:
            self.nearby.saw(value)
        return value, at

    def _named(
        self, tokens: Statement, at: int, start: int, receiver: Value | None
    ) -> tuple[Value, int]:
        """Read a name or a member, and its arguments if it has any."""
        token, dialect = tokens[at], self.dialect
        name, at = token.text, at + 1
        following = tokens[at] if at < len(tokens) else None
        bracketed = following is not None and following.text == "("
        value = Value(name=name)
        if receiver is None:
            if following and following.text in dialect.members:
                path = f"{name}.{tokens[at + 1].text}" if at + 1 < len(tokens) else name
                if path in dialect.names:
                    return value, at
            value = self.gap(name) or self.look_up(variable_name(token), name)
            is_variable = value.name != name or (name[0] in "$@" and name not in dialect.names)
            if is_variable and not (bracketed and self._is_function(name)):
                return value, at
        arguments: Arguments | None = None
        if following is None:
            pass
        elif (
            bracketed and (following.start == token.end or not self._goes_on(tokens, at + 1))
        ) or (following.text == "{" and dialect.braces == "data"):
            arguments, at = self.arguments(following.statements), at + 1
        elif following.text == "[" and following.start == token.end + 1 and not dialect.bare_calls:
            arguments, at = self.arguments(following.statements), at + 1  # Rust's `vec![…]`.
        elif dialect.adjacency_separates and following.kind is Kind.STRING:
            arguments, at = ([self._literal(following)], {}), at + 1
        elif dialect.bare_calls and self._starts_argument(tokens, at):
            arguments, at = self.arguments([tokens[at:]]), len(tokens)
        site = self.site(start, tokens[at - 1].end)
        if receiver is None:
            library = value if value.name == name else Value(name=name)
            return self._call(site, name, library, arguments, name), at
        return self._member(site, receiver, variable_name(token), arguments), at

    def _is_function(self, name: str) -> bool:
        return name in self.dialect.names or function_key(name) in self.unit.scope.names

    def _goes_on(self, tokens: Statement, at: int) -> bool:
        """Whether brackets after a space hold only the start of the arguments."""
        following = tokens[at].text if at < len(tokens) else ""
        return self.dialect.bare_calls and (following == "," or following in self.dialect.joins)

    def _starts_argument(self, tokens: Statement, at: int) -> bool:
        token = tokens[at]
        if tokens[at - 1].end == token.start and token.kind is not Kind.STRING:
            return token.kind is Kind.NAME
        if token.kind is not Kind.OPERATOR:
            return token.text not in ("{", "as", "in")
        touches = at + 1 < len(tokens) and tokens[at + 1].start == token.end
        return token.text in _PREFIXES and touches

    def look_up(self, name: str, spelled: str = "") -> Value:
        """A variable's value. Any other name stands for the library object of that name."""
        if owner := self.scope.owner(name):
            return owner.names[name]
        is_variable = spelled[:1] in "$@" and spelled not in self.dialect.names
        value = Value(name="" if is_variable else spelled)
        if spelled not in self.dialect.names:
            self.scope.names[name] = value
        return value

    def _member(self, site: Site, holder: Value, name: str, arguments: Arguments | None) -> Value:
        field = (holder.fields or {}).get(name)
        if field and not (arguments and arguments[0]):
            return tainted(field, holder.taints)
        if arguments is None and (shared := self.unit.scope.names.get("." + name)):
            is_self = any(holder is self.scope.names.get(word) for word in _SELF)
            if is_self or not (holder.taints or holder.receive or holder.known):
                return shared
        if _is_from_environment(holder) and _ONE_SETTING.search(name):
            self.nearby.explain(holder)
            return without(holder, Source.ENVIRONMENT)
        is_library = holder.name and holder.name[0] != "<" and len(holder.name) < _LONGEST_NAME
        return self._call(site, name, holder, arguments, f"{holder.name}.{name}" * bool(is_library))

    def _call_value(self, site: Site, callee: Value, arguments: Arguments) -> Value:
        """Call what an expression gave: a function, or the name of one."""
        if callee.function:
            return callee.function.call(*arguments)
        if callee.name == ENVIRONMENT:
            return self._index(site, callee, next(iter(arguments[0]), Value()))
        name = callee.text if callee.known and len(callee.text) < _LONGEST_NAME else callee.name
        if not name or name[0] == "<":
            return blend([callee, *arguments[0], *arguments[1].values()])
        site = site.hidden() if callee.disguised else site
        return self._call(site, name.rpartition(".")[2], Value(name=name), arguments, name)

    def _call(
        self, site: Site, name: str, receiver: Value, arguments: Arguments | None, path: str
    ) -> Value:
        """`path` is the full name, if the receiver is a library object."""
        given = arguments or ([], {})
        if (
            name == "call"
            and arguments
            and (receiver.function or receiver.name in self.dialect.names)
        ):
            return self._call_value(site, receiver, arguments)
        model = self._model(name, path) or (self._model("new", path + ".new") if given[0] else None)
        if model == "reflect" and given[0] and not receiver.receive:
            target, *rest = given[0]
            if target.known or target.name or target.function:
                return self._call_value(site, target, (rest, given[1]))
        result = self.apply(model, site, name, receiver, given) if model else None
        own = self._own_function(name, receiver, path)
        if own and own.function and (arguments or self.dialect.bare_calls):
            passed = [receiver] * (self.dialect.passes_receiver and path != name) + given[0]
            returned = own.function.call(passed, given[1])
            result = either(result, returned) if result else returned
        if result is None and path and not (given[0] or given[1]):
            return receiver if path == name else own or Value(name=path, taints=receiver.taints)
        result = result or unknown_call(Call(site, self.nearby, name, receiver, *given))
        for callback in given[0]:
            if callback.function and not callback.function.calls:
                returned = callback.function.call([element(result)] * 2, {})
                result = tainted(result, blend([returned]).taints)
        return result

    def _model(self, name: str, path: str) -> str | None:
        names = self.dialect.names
        if path == name:
            return names.get(name)
        while "." in path:
            if path in names:
                return names[path]
            path = path.partition(".")[2]
        return names.get("." + name)

    def _own_function(self, name: str, receiver: Value, path: str) -> Value | None:
        if receiver.receive or receiver.known or self.unit.depth >= _DEEPEST_CALL:
            return None
        defined = self.unit.scope.names
        candidates = _CONSTRUCTORS if name == "new" else (name,)
        return next(filter(None, (defined.get(function_key(each)) for each in candidates)), None)

    def apply(
        self, model: str, site: Site, name: str, receiver: Value, arguments: Arguments
    ) -> Value | None:
        action = MODELS.get(model)
        return action(Call(site, self.nearby, name, receiver, *arguments)) if action else None

    def key(self, group: Token) -> Value:
        """What an index holds. In Perl's braces, a word needs no quotes."""
        tokens = group.statements[0] if group.statements else []
        word = tokens[0].text if len(tokens) == 1 and tokens[0].kind is Kind.NAME else "$"
        if group.text == "{" and word[0] not in "$@":
            return Value(word)
        if len(tokens) == 2 and tokens[0].text == ":" and tokens[1].kind is Kind.NAME:
            return Value(tokens[1].text)
        return self.statements(group.statements)

    def _index(self, site: Site, holder: Value, key: Value) -> Value:
        if holder.name == ENVIRONMENT:
            return self.apply("variable", site, "", holder, ([key], {})) or Value()
        if model := self.dialect.names.get(holder.name + "[]"):
            return self.apply(model, site, "", holder, ([key], {})) or Value()
        position = key.integer
        if holder.items and position is not None and 0 <= position < len(holder.items):
            return tainted(holder.items[position], holder.taints)
        if key.known and position is None and not isinstance(holder.receive, Handle):
            return (
                self._member(site, holder, key.text[:_LONGEST_NAME], None)
                if (holder.name or holder.fields or not holder.taints)
                else blend([holder])
            )
        return holder if holder.known or holder.receive else element(holder)

    def _literal(self, token: Token) -> Value:
        if token.kind is Kind.STRING:
            return self._string(token)
        if token.kind is Kind.NUMBER:
            is_hex = token.text[:2] == "0x" and len(token.text) < 8
            digits = token.text[2:] if is_hex else ""
            valid = digits and not digits.lower().strip("0123456789abcdef")
            return Value(str(int(digits, 16)) if valid else token.text, name=NUMBER)
        if token.kind is Kind.FUNCTION:
            return Value() if token.text else self.function(token)
        if token.text == "{":
            return self.block(token, Value())
        collection = self.collection(token)
        if token.text == "(" and len(collection.items or ()) == 1 and not collection.fields:
            return element(collection)
        return collection

    def collection(self, group: Token) -> Value:
        items, fields = self.arguments(group.statements)
        return Value(items=items if items or not fields else None, fields=fields or None)

    def _string(self, token: Token) -> Value:
        quote, (start, end) = token.quote, token.content
        if quote is None:
            return Value()
        if quote.kind == "words":
            return Value(items=[self.literal(word) for word in self._text(start, end).split()])
        parts: list[Value] = []
        if quote.kind in ("template", "command", "pattern") and self.dialect.interpolation:
            for match in self.lexer.interpolations(start, end):
                code = self.lexer.tokens(*match.span(match.lastindex or 0))
                inserted = self.statements(Grouper(self.dialect).group(code))
                parts += [self._piece(token, start, match.start()), inserted]
                start = match.end()
        parts = [part for part in (*parts, self._piece(token, start, end)) if part.text]
        value = concatenate(parts)
        if quote.kind == "pattern":
            return Value()
        if quote.kind != "command":
            return value
        site = self.site(token.start, token.end)
        return self.apply("shell", site, "backticks", Value(), ([value], {})) or Value()

    def _piece(self, token: Token, start: int, end: int) -> Value:
        text, quote = self._text(start, end), token.quote
        if quote is None or quote.escape == "none":
            return self.literal(text)
        if quote.escape == "doubling":
            return self.literal(text.replace('""', '"'))
        if quote.kind == "raw":
            return self.literal(_PLAIN_ESCAPE.sub(r"\1", text))
        plain = unescape(text)
        value = self.literal(plain.text)
        return plain if plain.disguised and value.known else value

    def _text(self, start: int, end: int) -> str:
        return self.snippet.source[start:end].decode(errors="replace")
