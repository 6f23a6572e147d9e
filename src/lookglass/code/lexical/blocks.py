"""Sorts tokens into statements, groups and functions. Brackets that do not match are tolerated."""

from collections.abc import Iterable, Iterator, Sequence

from lookglass.code.lexical.dialect import Dialect
from lookglass.code.lexical.tokens import Kind, Token
from lookglass.code.run import LimitError

Statement = list[Token]

_OPENINGS = {")": "(", "]": "[", "}": "{"}
_DEEPEST = 100
_LONGEST_SIGNATURE = 32
_MOST_UNCLOSED = 4
_ENDS_LINE = frozenset({"?", ">", "++", "--", "|", "*", "!", "-", "/"})
"""After any other operator, a statement goes on in the next line."""


class _Block:
    def __init__(self, opening: Token) -> None:
        self.opening = opening
        self.statements: list[Statement] = []
        self.current: Statement = []
        self.trails = False
        """The current statement is a loop that was written after its body."""

    def end_statement(self) -> None:
        if self.current:
            self.statements.insert(len(self.statements) - self.trails, self.current)
        self.current, self.trails = [], False


class Grouper:
    def __init__(self, dialect: Dialect) -> None:
        self._dialect = dialect
        self._keywords = dialect.separators | dialect.noise | dialect.loops | dialect.declares
        self._keywords |= dialect.opens | dialect.closes | {"return"}
        self._open: list[_Block] = []
        self.functions: list[Token] = []
        """Those that have a name."""

    def group(self, tokens: Iterable[Token]) -> list[Statement]:
        whole = _Block(Token(Kind.GROUP, "", 0, 0))
        self._open = [whole]
        end = 0
        for token in tokens:
            end = token.end
            self._add(token, self._open[-1])
        while len(self._open) > 1:
            self._close(end)
        whole.end_statement()
        return whole.statements

    def _add(self, token: Token, block: _Block) -> None:
        text, dialect = token.text, self._dialect
        last = block.current[-1] if block.current else None
        operator = Kind.OPERATOR
        before = last.text if last is not None and last.kind is operator else None
        goes_on = before is not None and before not in _ENDS_LINE
        if token.kind is operator:
            if text in "([{":
                self._begin(token)
            elif text in _OPENINGS:
                self._end(token, {_OPENINGS[text]})
            elif text == ";" or text in dialect.separators or (text == "\n" and not goes_on):
                block.end_statement()
            elif text != "\n" and text not in dialect.noise:
                block.current.append(token)
            return
        if dialect.adjacency_separates and token.kind is Kind.NAME and last and not goes_on:
            first = block.current[0]
            if first.text not in dialect.loops and last.text != "return":
                block.end_statement()
        if text in self._keywords and before not in dialect.members:
            self._add_keyword(token, block, goes_on)
        else:
            block.current.append(token)

    def _add_keyword(self, token: Token, block: _Block, goes_on: bool) -> None:
        text, dialect = token.text, self._dialect
        follows = bool(block.current) and not goes_on
        ends_heading = text == "do" and block.opening.text in ("while", "until", "for")
        if text in dialect.closes:
            self._end(token, dialect.opens)
        elif ends_heading and not block.statements:
            block.end_statement()
        elif text in dialect.opens and not (follows and text in dialect.modifiers):
            self._begin(token)
            if text in dialect.loops:
                self._open[-1].current.append(token)
        elif text not in dialect.noise and not (goes_on and text in dialect.separators):
            trails = follows and text in dialect.loops and block.current[-1].text != "{"
            block.end_statement()
            block.trails = trails
            if text not in dialect.separators and text not in dialect.modifiers - dialect.loops:
                block.current.append(token)

    def _begin(self, opening: Token) -> None:
        if len(self._open) > _DEEPEST:
            raise LimitError("it is nested too deeply")
        self._open.append(_Block(opening))

    def _end(self, closing: Token, openings: frozenset[str] | set[str]) -> None:
        for count, block in enumerate(self._open[: -_MOST_UNCLOSED - 1 : -1], 1):
            if block.opening.text in openings:
                for _ in range(count):
                    self._close(closing.end)
                return

    def _close(self, end: int) -> None:
        block = self._open.pop()
        block.end_statement()
        opening, around = block.opening, self._open[-1].current
        bracket = opening.text if opening.kind is Kind.OPERATOR else "{"
        group = Token(Kind.GROUP, bracket, opening.start, end, statements=block.statements)
        if opening.text in self._dialect.defines and block.statements:
            heading = block.statements[0]
            length = next((i + 1 for i in range(len(heading)) if _ends_heading(heading, i)), None)
            block.statements[0] = heading[length:] if length else []
            group = self._function(heading[:length], group)
        elif opening.text == "{" and (start := self._heading_start(around)) is not None:
            group.start = around[start].start
            group = self._function(around[start:], group)
            del around[start:]
        around.append(group)

    def _heading_start(self, tokens: Statement) -> int | None:
        """Where the definition starts whose body follows these tokens, if they end in one."""
        for index in range(len(tokens) - 1, max(len(tokens) - _LONGEST_SIGNATURE, 0) - 1, -1):
            token = tokens[index]
            if token.text in self._dialect.defines:
                return index
            if token.text == "{" or token.text in self._dialect.assigns:
                break
            if self._dialect.typed_definitions and token.text == "(" and index > 1:
                kind, name = tokens[index - 2 : index]
                if name.kind is Kind.NAME and (kind.kind is Kind.NAME or kind.text in "*>["):
                    return index - 1
        return None

    def _function(self, heading: Statement, body: Token) -> Token:
        heading = [token for token in heading if token.text not in self._dialect.defines]
        if [token.kind for token in heading[:3]] == [Kind.GROUP, Kind.NAME, Kind.GROUP]:
            del heading[0]  # Go names a method's object first.
        name, rest = "", heading
        while rest and rest[0].kind is Kind.NAME:
            name, rest = rest[0].text, rest[1:]
            if not rest or rest[0].text not in self._dialect.members:
                break
            rest = rest[1:]
        listed = next((token.statements for token in rest if token.text == "("), [rest])
        body.kind, body.text = Kind.FUNCTION, name
        body.parameters = [part for statement in listed for part in split_at_commas(statement)]
        if name:
            self.functions.append(body)
        return body


def _ends_heading(tokens: Statement, at: int) -> bool:
    """A definition's heading ends with its parameters, or with the `=` of Ruby's short form."""
    stands_alone = 0 < at <= 3 and tokens[at - 1].end < tokens[at].start
    is_short = tokens[at].text == "=" and stands_alone and (at == 1 or tokens[1].text == ".")
    return tokens[at].text == "(" or is_short


def split_at_commas(tokens: Sequence[Token]) -> Iterator[Statement]:
    part: Statement = []
    for token in tokens:
        if token.text != ",":
            part.append(token)
        elif part:
            yield part
            part = []
    if part:
        yield part


def names_in(tokens: Sequence[Token]) -> Iterator[Token]:
    """The names among these tokens, and inside their brackets."""
    for token in tokens:
        if token.kind is Kind.NAME:
            yield token
        elif token.kind is Kind.GROUP:
            for statement in token.statements:
                yield from names_in(statement)
