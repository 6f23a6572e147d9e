"""Finds where shell words and here-documents end, by bash's own rules."""

import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from lookglass.base.lazy import regex
from lookglass.code.decoders import unescape
from lookglass.code.languages.shell_syntax import Kind, Part, Redirection, Statement, Word
from lookglass.code.run import LimitError, Run


def spliced(pattern: bytes) -> re.Pattern[bytes]:
    """Compile a pattern in which `~` stands for line continuations, which can split any token."""
    return regex(pattern.replace(b"~", rb"(?:\\\n)*+"), re.S | re.X)


WORD_END = rb"(?=[ \t\n|&;()<>]|\r\n|\r?\Z)"
PARAMETER_HEAD = regex(rb"""\$\{([#!]?)(\w+|[@*])(\[[^\]\[{}()`'"\\]*\])?(:?[-=+?]|//?|:|)""", re.S)

_EXPANSIONS = rb"""
    | (?P<variable>\$~(?:[A-Za-z_](?:~\w)*+|[0-9@*\#?$!-]))
    | (?P<parameter>\$~\{) | (?P<arithmetic>\$~\(~\() | (?P<substitution>\$~\()
    | (?P<brackets>\$~\[) | (?P<backticks>`(?:[^`\\]|\\.)*+`) | (?P<splice>\\\n)"""
_QUOTES = rb"""
    | (?P<single>'[^']*+') | (?P<ansi>\$~'(?:[^'\\]|\\.)*+') | (?P<double>(?:\$~)?")
    | (?P<escaped>\\.) | (?P<unclosed>['`])"""
# Between most double quotes, there is only text and the names of variables.
_PLAIN_PART = rb"""[^"\\$`]++|\$(?:[A-Za-z_]\w*+|[0-9@*\#?]|\{\w++\})"""
_PLAIN_PARTS = regex(_PLAIN_PART)
_UNQUOTED = spliced(
    rb"""(?P<text>(?:[^ \t\r\n'"\\$`<>|&;()?*+@!]++|[?*+@!](?!~\((?![ \t]*\)))|\r(?!\n|\Z))++)
    | (?P<pattern>[?*+@!]~\() | (?P<pipe>[<>]~\()
    | (?P<plain>"(?:%b)++")"""
    % _PLAIN_PART
    + _EXPANSIONS
    + _QUOTES
    + rb"| (?P<other>[$\\])"
)
_IN_QUOTES = spliced(
    rb"""(?P<text>[^"\\$`]++) | (?P<escaped>\\["\\$`])""" + _EXPANSIONS + rb"| (?P<other>.)"
)
_IN_DOCUMENT = spliced(
    rb"(?P<text>[^\\$`]++) | (?P<escaped>\\[\\$`])" + _EXPANSIONS + rb"| (?P<other>.)"
)
_IN_BRACKETS = spliced(
    rb"""(?P<text>[^'"\\$`(){}\[\]<>]++) | (?P<pipe>[<>]~\()"""
    + _EXPANSIONS
    + _QUOTES
    + rb"| (?P<other>.)"
)
_PLACEHOLDER = regex(
    rb"<(?!\d+\s)\w(?:[^<>|;&$`\n]|\b\|(?!(?:[a-z]{0,2}sh|python3?|node|perl)\b)\b){0,200}(?<!\s)>"
    rb"|<[\x80-\xff][^<>|;&$`\n]{0,200}(?<!\s)>"
)
_APOSTROPHE = regex(rb"(?<=[A-Za-z])'[a-z ]")
_CLOSING_PARENTHESIS = spliced(rb"~\)")
_LINE = regex(rb"[^\n]*+")
_SPLICED_LINE = regex(rb"(?:[^\n\\]++|\\.?)*+", re.S)
_QUOTING = regex(rb"""\\\n|\\(.)|\$'((?:[^'\\]|\\.)*+)'|'([^']*)'|\$?"((?:[^"\\]|\\.)*+)\"""", re.S)
_ESCAPED_IN_QUOTES = regex(rb"""\\(?:\n|([$`"\\]))""")
_MARGIN = regex(rb"^[ \t]*+(?=\S)", re.M)
_PLAIN_KINDS = {b"${": Kind.PARAMETER, b"$": Kind.VARIABLE}
_OPENING = {b")": b"(", b"]": b"["}
# Text is read again only after a false start, such as a quote that is never closed.
_MOST_REREADS, _FREE_REREADING = 16, 1 << 16


class _Document(NamedTuple):
    redirection: Redirection
    delimiter: bytes
    expands: bool
    strips_tabs: bool


class Lexer:
    def __init__(self, source: bytes, run: Run, typed: bool, alternative: bool = False) -> None:
        self.source = source
        self.run = run
        self.typed = typed
        """The code may be an example, with prompts, blanks to fill in and a margin."""
        self.alternative = alternative
        """Where readers differ, take the view of a plain POSIX shell, or of a person."""
        self.ambiguous = False
        """The alternative reading would differ."""
        self.errors: list[int] = []
        self.position = 0
        self.end = len(source)
        self.documents: list[_Document] = []
        """The here-documents whose bodies start on the next line."""
        self._substitutions = 0
        self._margin: int | None = None
        self._allowance = _MOST_REREADS * len(source) + _FREE_REREADING

    def enclosed(self) -> list[Statement]:
        """Parse statements up to a closing parenthesis, and pass it."""
        raise NotImplementedError

    def take(self, pattern: re.Pattern[bytes]) -> re.Match[bytes] | None:
        found = pattern.match(self.source, self.position, self.end)
        if found:
            self.position = found.end()
        return found

    def reject(self) -> None:
        self.errors.append(self.position)

    def attempt(self, parse: Callable[[], bool]) -> bool:
        """Try one reading of what follows. If it fails, all is as before."""
        start, errors, documents = self.position, len(self.errors), self.documents[:]
        if parse():
            return True
        self.spend(self.position - start + len(documents))
        self.position, self.documents = start, documents
        del self.errors[errors:]
        return False

    def spend(self, size: int) -> None:
        self._allowance -= size
        if self._allowance < 0:
            raise LimitError("its syntax takes too long to work out")

    def word(self) -> Word | None:
        start = self.position
        parts: list[Part] = []
        while True:
            if found := self.take(_UNQUOTED):
                self._part(found, parts, quoted=False)
            elif self.typed and (found := self.take(_PLACEHOLDER)):
                parts.append(Part(Kind.OPAQUE, *found.span()))
            else:
                return Word(start, self.position, parts) if parts else None

    def at_placeholder(self, position: int) -> bool:
        return self.typed and _PLACEHOLDER.match(self.source, position, self.end) is not None

    def bracketed(self, closing: bytes, parts: list[Part], quoted: bool = True) -> bool:
        """Read up to the bracket that closes one just passed. False if there is none."""
        depth, opening = 1, _OPENING.get(closing)
        while found := self.take(_IN_BRACKETS):
            kind = found.lastgroup
            if kind == "pipe" and closing != b"}":
                self.position = found.start() + 1
                parts.append(Part(Kind.TEXT, found.start(), self.position))
                continue
            if kind == "other":
                depth += (found[0] == opening) - (found[0] == closing)
                if not depth:
                    return True
            if kind == "single" and quoted:
                self._weak_quotes(found, parts)
            elif kind in ("parameter", "brackets") and closing == b")":
                # Within parentheses, bash looks for no other closing bracket.
                parts.append(Part(Kind.OPAQUE, *found.span()))
            else:
                self._part(found, parts, quoted and kind != "pipe")
        return False

    def arithmetic(self, parts: list[Part]) -> bool:
        """Read what follows `((`. False if these open two groups instead."""
        return self.bracketed(b")", parts) and self.take(_CLOSING_PARENTHESIS) is not None

    def _weak_quotes(self, found: re.Match[bytes], parts: list[Part]) -> None:
        """Here single quotes hide a closing bracket from bash alone, and stop no expansion."""
        if b"}" in found[0]:
            self.ambiguous = True
            if self.alternative:
                self.position = found.start() + 1
                return
        parts += self._expansions(*found.span())

    def _part(self, found: re.Match[bytes], parts: list[Part], quoted: bool) -> None:
        kind, (start, end) = found.lastgroup, found.span()
        if kind in ("text", "other"):
            parts.append(Part(Kind.TEXT, start, end, quoted))
        elif kind == "variable":
            parts.append(Part(Kind.VARIABLE, start, end, quoted))
        elif kind == "escaped":
            # To bash this is no line continuation, but Markdown drops the carriage return.
            continues = self.typed and self.source.startswith(b"\r\n", start + 1)
            self.ambiguous |= continues
            if continues and not self.alternative:
                self.position += 1
            else:
                parts.append(Part(Kind.TEXT, start + 1, end, True))
        elif kind == "plain":
            self._plain_quotes(start + 1, end - 1, parts)
        elif kind in ("single", "ansi"):
            parts.append(self._single_quotes(found))
        elif kind == "backticks":
            parts.append(Part(Kind.BACKTICKS, start, end, quoted))
        elif kind in ("substitution", "pipe"):
            parts.append(self._substitution(start, quoted))
        elif kind != "splice":
            inner: list[Part] = []
            if kind != "unclosed" and self.attempt(partial(self._nested, found, inner, quoted)):
                parts += inner
            elif kind == "arithmetic":
                self.position -= 1
                parts.append(self._substitution(start, quoted))
            else:
                self.reject()
                parts.append(Part(Kind.TEXT, start, end, quoted))

    def _plain_quotes(self, start: int, end: int, parts: list[Part]) -> None:
        for written in _PLAIN_PARTS.findall(self.source, start, end):
            after = start + len(written)
            kind = _PLAIN_KINDS.get(written[:2]) or _PLAIN_KINDS.get(written[:1], Kind.TEXT)
            parts.append(Part(kind, start, after, True))
            start = after

    def _single_quotes(self, found: re.Match[bytes]) -> Part:
        start, end = found.span()
        if found.lastgroup == "ansi":
            differs = b"\\'" in found[0]
            part = Part(Kind.ANSI_C, start + found[0].index(b"'") + 1, end - 1, True)
        else:
            differs = (
                self.typed and b"\n" in found[0] and bool(_APOSTROPHE.match(self.source, start))
            )
            part = Part(Kind.TEXT, start + 1, end - 1, True)
        self.ambiguous |= differs
        if differs and self.alternative:
            self.spend(end - start)
            self.position = start + 1
            return Part(Kind.TEXT, start, start + 1)
        return part

    def _nested(self, found: re.Match[bytes], parts: list[Part], quoted: bool) -> bool:
        """Read what a quote or a bracket opens. False if it is never closed."""
        kind, (start, end) = found.lastgroup, found.span()
        if kind == "double":
            while (token := self.take(_IN_QUOTES)) and token[0] != b'"':
                self._part(token, parts, quoted=True)
            parts += [] if parts else [Part(Kind.TEXT, end, end, True)]
            return token is not None
        if kind == "pattern":
            parts.append(Part(Kind.TEXT, start, end))
            closed = self.bracketed(b")", parts, quoted=False)
            parts.append(Part(Kind.TEXT, self.position - 1, self.position))
            return closed
        inner: list[Part] = []
        if kind == "parameter":
            if head := PARAMETER_HEAD.match(self.source, start, self.end):
                self.position = head.end()
            closed = self.bracketed(b"}", inner, quoted)
        else:
            closed = self.bracketed(b"]", inner) if kind == "brackets" else self.arithmetic(inner)
        shape = Kind.PARAMETER if kind == "parameter" else Kind.OPAQUE
        parts.append(Part(shape, start, self.position, quoted, inner))
        return closed

    def _substitution(self, start: int, quoted: bool) -> Part:
        kinds = {ord("<"): Kind.INPUT_PIPE, ord(">"): Kind.OUTPUT_PIPE}
        outer, self.documents = self.documents, []
        self._substitutions += 1
        try:
            body = self.enclosed()
        finally:
            self._substitutions -= 1
            outer[:0] = self.documents
            self.documents = outer
        kind = kinds.get(self.source[start], Kind.SUBSTITUTION)
        return Part(kind, start, self.position, quoted, body=body)

    def _expansions(self, start: int, end: int) -> list[Part]:
        """Read a text that bash parses only when it runs, so that nothing in it is an error."""
        outer = self.position, self.end, self.documents, self._substitutions
        errors, parts = len(self.errors), list[Part]()
        self.spend(end - start)
        self.position, self.end, self.documents, self._substitutions = start, end, [], 0
        try:
            while found := self.take(_IN_DOCUMENT):
                self._part(found, parts, quoted=True)
        finally:
            self.position, self.end, self.documents, self._substitutions = outer
            del self.errors[errors:]
        return parts

    def expect_document(self, redirection: Redirection, strips_tabs: bool) -> None:
        word = redirection.target
        written = self.source[word.start : word.end]
        delimiter = _QUOTING.sub(_unquoted, written)
        expands = delimiter == written.replace(b"\\\n", b"")
        if not self.typed and self.source.startswith(b"\r", word.end):
            delimiter += b"\r"
        redirection.target = Word(word.end, word.end)
        self.documents.append(_Document(redirection, delimiter, expands, strips_tabs))

    def read_documents(self) -> None:
        """At the start of a line, pass the bodies that the line before it asked for."""
        documents, self.documents = self.documents, []
        for document in documents:
            start = self.position
            end, self.position = self._document_end(document)
            parts = self._expansions(start, end) if document.expands else []
            document.redirection.target = Word(start, end, parts)

    def _document_end(self, document: _Document) -> tuple[int, int]:
        """Where a body ends, and where the code goes on."""
        delimiter, start, meant = document.delimiter, self.position, None
        lines = _SPLICED_LINE if document.expands else _LINE
        while start < self.end and (found := lines.match(self.source, start, self.end)):
            line, after = found[0].replace(b"\\\n", b""), min(found.end() + 1, self.end)
            if delimiter.strip() in line:
                bare = self._without_margin(line) if self.typed else line
                if delimiter in (
                    bare,
                    bare := bare.lstrip(b"\t") if document.strips_tabs else bare,
                ):
                    return start, after
                if self._substitutions and bare.startswith(delimiter) and b")" in bare:
                    self.ambiguous |= not bare[len(delimiter) :].startswith(b")")
                    if not self.alternative:
                        return start, max(start, found.end() - len(bare) + len(delimiter))
                if meant is None and line.strip() == delimiter.strip():
                    meant = start, after
            start = after
        # Bash takes all the rest for the body. Whoever copies the code would mend it.
        self.ambiguous |= self.typed or meant is not None
        if self.alternative:
            self.spend(self.end - self.position)
            return meant or (self.position, self.position)
        return self.end, self.end

    def _without_margin(self, line: bytes) -> bytes:
        if self._margin is None:
            self._margin = min(map(len, _MARGIN.findall(self.source)), default=0)
        return line[self._margin :].removesuffix(b"\r")


def _unquoted(found: re.Match[bytes]) -> bytes:
    if found[2] is not None:
        return unescape(found[2].decode(errors="replace")).text.encode(errors="replace")
    if found[4] is not None:
        return _ESCAPED_IN_QUOTES.sub(rb"\1", found[4])
    return found[1] or found[3] or b""
