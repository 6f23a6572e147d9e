"""Splits code into names, strings and operators, and drops its comments.

A string that is never closed ends with its line. So the work is linear, and one misread quote
cannot hide the rest of a file.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator
from enum import Enum, auto
from functools import cache

from msgspec import Struct

from lookglass.base.lazy import regex
from lookglass.code.lexical.dialect import Dialect, Quote


class Kind(Enum):
    NAME = auto()
    NUMBER = auto()
    STRING = auto()
    OPERATOR = auto()
    GROUP = auto()
    """Statements in brackets, or between keywords that stand for braces."""
    FUNCTION = auto()


class Token(Struct, eq=False):
    kind: Kind
    text: str
    """Empty for a string, the opening bracket for a group, and the name for a function."""
    start: int
    end: int
    quote: Quote | None = None
    content: tuple[int, int] = (0, 0)
    """The span of a string without its marks."""
    statements: "list[list[Token]] | tuple[()]" = ()
    parameters: "list[list[Token]] | tuple[()]" = ()


_PAIRS = {"(": ")", "[": "]", "{": "}", "<": ">", "[[": "]]", '#"': '"#'}
_ANY = "( [ { < / ! | ~ ^ # ' \""
_OPERATOR = r"\.\.\.?|[-=]>|<-|::|[=!]~|[=!<>]==?|(?:\|\||&&|\?\?|<<|[-+.:|&*])=?|[?&]\.|//|\S"
_LONE_WORD = regex(rb"^[ \t]*+(\w++)(?=[ \t]*+(?:[;,)]|$))", re.M)
_LAST_WORD = regex(rb"(\w+)\W*$")
_KINDS = {"name": Kind.NAME, "number": Kind.NUMBER, "operator": Kind.OPERATOR}
_TEMPLATE, _RAW = Quote("", "template"), Quote("", "raw", escape="none")


class Lexer:
    def __init__(self, dialect: Dialect, source: bytes) -> None:
        self._dialect = dialect
        self._source = source
        self._pattern, self._quotes = _compile(dialect)
        self._lone_words: dict[bytes, list[tuple[int, int]]] | None = None

    def tokens(self, position: int, end: int) -> Iterator[Token]:
        source, folds = self._source, self._dialect.ignores_case
        next_token = self._pattern.match
        line_end = resume = 0
        """Here-documents fill the text between these two."""
        while match := next_token(source, position, end):
            group = match.lastgroup or ""
            start, position = match.span(group)
            if kind := _KINDS.get(group):
                text = match[group].decode(errors="replace")
                if group == "name":
                    text = " ".join(text.lower().split()) if folds else text.rstrip("?!")
                yield Token(kind, text, start, position)
            elif group == "newline":
                yield Token(Kind.OPERATOR, "\n", start, position)
            elif group == "here":
                if not resume:
                    line_end = source.find(b"\n", position, end) % (end + 1)
                if body := self._here_document(match[group], resume or line_end, end):
                    quote = _RAW if b"'" in match[group] else _TEMPLATE
                    yield Token(Kind.STRING, "", start, position, quote, body[:2])
                    resume = body[2]
                else:
                    resume = resume or line_end
                    yield Token(Kind.OPERATOR, "<<", start, position := start + 2)
            elif group != "skipped":
                quote, opening, closing = self._quotes[group]
                closed = source.endswith(closing, start + len(opening), position)
                content = (start + len(opening), position - len(closing) * closed)
                yield Token(Kind.STRING, "", start, position, quote, content)
            if resume and position > line_end:
                position, resume = max(position, resume), 0

    def interpolations(self, start: int, end: int) -> Iterator[re.Match[bytes]]:
        """The code inside a string. What follows a backslash is not code."""
        pattern = re.compile(self._dialect.interpolation.encode() + rb"|\\.")
        return (match for match in pattern.finditer(self._source, start, end) if match.lastindex)

    def _here_document(self, opening: bytes, after: int, end: int) -> tuple[int, int, int] | None:
        """The start and end of its text, and the end of its last word."""
        if self._lone_words is None:
            self._lone_words = {}
            for line in _LONE_WORD.finditer(self._source):
                self._lone_words.setdefault(line[1], []).append(line.span())
        word = _LAST_WORD.search(opening)
        lines = self._lone_words.get(word[1], []) if word else []
        index = bisect_left(lines, (after, 0))
        return (after + 1, *lines[index]) if index < len(lines) and lines[index][1] <= end else None


@cache
def _compile(dialect: Dialect) -> tuple[re.Pattern[bytes], dict[str, tuple[Quote, bytes, bytes]]]:
    choices = [f"(?P<skipped>{'|'.join(dialect.skipped)})", r"(?P<newline>\n\s*+)"]
    if dialect.here_document:
        choices.append(f"(?P<here>{dialect.here_document})")
    quotes: dict[str, tuple[Quote, bytes, bytes]] = {}
    for quote in dialect.quotes:
        forms = []
        for opening in (_ANY if quote.marks == "any" else quote.marks).split():
            closing, group = _PAIRS.get(opening, opening), f"quote{len(quotes)}"
            quotes[group] = quote, opening.encode(), closing.encode()
            forms.append(f"(?P<{group}>{_string(dialect, quote, opening, closing)})")
        choices.append(f"{quote.prefix}(?:{'|'.join(forms)})")
    words = {*dialect.names, *dialect.separators, *dialect.noise, *dialect.closes, *dialect.loops}
    phrases = sorted((word for word in words if " " in word), reverse=True)
    name = "".join(phrase.replace(" ", r"[ \t]++") + r"\b|" for phrase in phrases)
    name += rf"[$@]?[A-Za-z_\x80-\xff][\w\x80-\xff]*+{dialect.name_ending}"
    choices += [f"(?P<name>{name})", r"(?P<number>\d\w*+)", f"(?P<operator>{_OPERATOR})"]
    flags = re.S | re.M | (re.I if dialect.ignores_case else 0)
    return re.compile(rf"[^\S\n]*+(?:{'|'.join(choices)})".encode(), flags), quotes


def _string(dialect: Dialect, quote: Quote, opening: str, closing: str) -> str:
    first, last = re.escape(opening), re.escape(closing)
    if len(opening) > 1:
        return rf"{first}.*?(?:{last}|\Z)"
    special = {"backslash": r"\\.|", "doubling": f"{last}{last}|", "none": ""}[quote.escape]
    if opening != closing:
        nested = rf"{first}[^{first}{last}]*+{last}?"
        for _ in range(2):
            nested = rf"{first}(?:{special}[^{first}{last}]|{nested})*+{last}?"
        return nested + rf"(?:\s*+{nested})?" * (quote.parts - 1)
    if quote.kind in ("template", "command", "pattern") and dialect.interpolation:
        special = re.sub(r"(?<!\\)\((?!\?)", "(?:", dialect.interpolation) + "|" + special
    line = rf"(?:{special}[^{last}\n])*+{last}?"
    if quote.kind == "pattern":
        return first + line * quote.parts
    # A string may go on over several lines if it starts and ends where a value could.
    lines = rf"(?:{special}[^{last}])*+{last}(?=[ \t]*+(?:[-+&.,;)\]\n]|\Z))"
    return rf"(?<=[ \t(=,]){first}{lines}|{first}{line}"
