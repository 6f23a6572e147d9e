"""Parses shell code by bash's grammar. An error is noted, and parsing goes on from there."""

import re
from collections.abc import Callable
from functools import partial
from typing import ClassVar

from lookglass.base.lazy import regex
from lookglass.code.languages.shell_lexer import WORD_END, Lexer, spliced
from lookglass.code.languages.shell_syntax import (
    Assignment,
    Compound,
    Coprocess,
    Definition,
    Kind,
    Loop,
    Part,
    Pipeline,
    Redirection,
    SimpleCommand,
    Statement,
    Word,
)

DECLARATIONS = frozenset({"export", "local", "declare", "readonly", "typeset"})
_ASSIGNING = DECLARATIONS | {"alias", "eval", "let"}
"""The commands whose arguments can be written as assignments."""


def _reserved(words: str) -> bytes:
    choices = (b"~".join(re.escape(letter.encode()) for letter in word) for word in words.split())
    return rb"(?:%b)~%b" % (b"|".join(choices), WORD_END)


_SPACE = rb"(?:[ \t]|\\\n|\r(?=\n|\Z))*+"
_BLANKS = spliced(_SPACE + rb"(?:\#[^\n]*+)?")
_OPENERS = "{ if while until for select case [["
_CLOSER = spliced(rb"%b|\)|;~;(?:~&)?|;~&" % _reserved("then elif else fi do done esac }"))
_OPENER = spliced(rb"%b|\((?:~\()?" % _reserved(_OPENERS + " function coproc"))
_COPROCESS_NAME = spliced(
    rb"(?!%b)[^\s|&;()<>'\"`]++%b(?=%b|\()" % (_reserved(_OPENERS), _SPACE, _reserved(_OPENERS))
)
_PREFIX = spliced(
    rb"(?:(?:%b|%b(?:[ \t]++-p%b)?(?:[ \t]++--%b)?)%b)++"
    % (_reserved("!"), _reserved("time"), WORD_END, WORD_END, _SPACE)
)
_PREFIX_STARTS = (b"!", b"ti", b"t\\")
_PROMPT = regex(r"(?:\$|%|❯|➜|[\w.-]+@[\w.-]+:[^\s$#]*[$#])[ \t]+".encode())
_PROMPTED_LINE = regex(rb"\n[ \t]*+" + _PROMPT.pattern)
_OPERATOR = spliced(
    _SPACE
    + rb"""(?:\#[^\n]*+)?(?:(?P<logical>&~&|\|~\|) | (?P<pipe>\|(?:~&)?)
    | (?P<background>&) | (?P<semicolon>;(?!~[;&])) | (?P<line>(?=\n)|\Z) | )"""
)
_BARE = rb"""[^\s'"\\$`<>|&;()\#][^\s'"\\$`<>|&;()]*+(?=[ \t\n|&;)]|\Z)"""
_REDIRECTION = rb"""(?P<redirection>(?:\d++|\{\w++\})?~
    (?:<~<~<|<~<(?:~-)?|<~[&>]|>~[>&|]|[<>](?!~\()) | &~>(?:~>)?)"""
_ONE_WORD = regex(_BARE)
_MANY_WORDS = regex(rb"%b(?:[ \t]++%b)*+" % (_BARE, _BARE))
_SIMPLE_WORD = rb"""(?:(?P<quoted>'[^'\n]*+'|"[^"\\$`]*+") | (?P<variable>"\$[A-Za-z_]\w*+"))
    (?=[ \t\n|&;)]|\Z)"""
_ELEMENT = spliced(
    rb"""%b(?: %b | (?P<end>(?=[\n|&;()\#])|\Z)
    | (?P<name>[A-Za-z_](?:~\w)*+~(?=\[|(?:\+~)?=)) | %b | )"""
    % (_SPACE, _REDIRECTION, _SIMPLE_WORD)
)
_ARGUMENT = spliced(
    rb"%b(?: (?P<bare>%b) | %b | %b | (?P<end>(?=[\n|&;()\#])|\Z) | (?P<other>) )"
    % (_SPACE, _MANY_WORDS.pattern, _SIMPLE_WORD, _REDIRECTION)
)
_NOT_A_PROGRAM = rb"%b|%b|\w++(?:\[|\+?=)" % (
    _reserved(_OPENERS + " function coproc time !"),
    _CLOSER.pattern,
)
# Most commands are plain words up to the end of the line, and need no more than this.
_PLAIN_LINE_OR_CLOSER = spliced(
    rb"(?P<closer>%b) | (?!%b)(?P<line>%b)[ \t]*+(?:\#[^\n]*+)?(?=\n|\Z)"
    % (_CLOSER.pattern, _NOT_A_PROGRAM, _MANY_WORDS.pattern)
)
# Most others start with the plain name of a program.
_PROGRAM = spliced(
    rb"(?!%b|%b)%b(?!%b\()"
    % (_NOT_A_PROGRAM, _reserved(" ".join(sorted(_ASSIGNING))), _BARE, _SPACE)
)
_GAP = spliced(rb"(?:%b(?:\#[^\n]*+)?\n)*+%b(?=(?P<next>.?))" % (_SPACE, _BLANKS.pattern))
_EQUALS = spliced(rb"~(?P<adds>\+~)?=~")
_NO_PARAMETERS = spliced(rb"%b\(%b\)" % (_SPACE, _SPACE))
_IN = spliced(_reserved("in"))
_CLOSING_BRACE = spliced(_reserved("}"))
_ALWAYS = spliced(_SPACE + _reserved("always"))
_CHOICE = regex(rb"(?<=\w\|)\w")
_ESAC = spliced(_reserved("esac"))
_LOOP_BODY = spliced(_reserved("do {"))
_TEST_END = spliced(_reserved("]]"))
_TEST_JOINT = spliced(rb"&~&|\|~\||\)")
_TEST_START = spliced(rb"&~&|\|~\||[()]|!~(?=\s)")
_TEST = regex(rb"\S+|-\w \S+|\S+ (?:[=!]?=|=~|[<>]|-\w\w) \S+|")
_COMPARISON = regex(rb"[<>](?!\()")
_NOT_ARITHMETIC = regex(rb"[A-Za-z][ \t]+(?:[\w'\"]|--?[A-Za-z]+[ \t]+[\w'\"$])")
_REST_OF_LINE = regex(rb"[^\n]*+\n?")
_TWO_PARENTHESES = spliced(rb"\(~\(")
_SIMPLE_WORDS = {"quoted": Kind.TEXT, "variable": Kind.VARIABLE}

Closers = tuple[bytes, ...]


class Parser(Lexer):
    too_deep = False
    _parentheses = 0
    _prompted: bool | None = None
    """Whether the statement follows a prompt. None if the code shows no prompts."""

    def statements(self) -> list[Statement]:
        """Parse the whole source. What is nested too deeply costs the rest of its line."""
        if self.typed and _PROMPTED_LINE.search(b"\n" + self.source):
            self._prompted = False
        statements: list[Statement] = []
        while True:
            try:
                self._list((), statements, outermost=True)
            except RecursionError:
                self.too_deep = True
                self._parentheses = 0
                self.take(_REST_OF_LINE)
            else:
                return statements

    def enclosed(self) -> list[Statement]:
        body: list[Statement] = []
        self._parentheses += 1
        self._list((b")",), body)
        self._parentheses -= 1
        return body

    def _next(self) -> bytes:
        """Pass blanks and a comment, and return the byte that follows."""
        self.take(_BLANKS)
        return self._byte()

    def _byte(self) -> bytes:
        at = self.position
        return self.source[at : at + 1] if at < self.end else b""

    def _next_on_any_line(self) -> bytes:
        while self.documents and self._next() == b"\n":
            self.position += 1
            self.read_documents()
        gap = _GAP.match(self.source, self.position, self.end)
        assert gap
        self.position = gap.end()
        return gap["next"]

    def _pass(self, byte: bytes) -> bool:
        found = self.source.startswith(byte, self.position, self.end)
        self.position += found
        return found

    def _list(self, closers: Closers, body: list[Statement], outermost: bool = False) -> bytes:
        """Parse statements into `body`. Pass the closer that ends them, and return it."""
        line, first, errors = -1, len(body), len(self.errors)
        while True:
            before = self.position
            if not self._next_on_any_line():
                if closers:
                    self.reject()
                return b""
            if line < 0 or self.source.find(b"\n", before, self.position) >= 0:
                line, first, errors = self.position, len(body), len(self.errors)
                if self._prompted is not None:
                    inherited = self._prompted and not outermost
                    self._prompted = self.take(_PROMPT) is not None or inherited
            start = self.position
            found = self.take(_CLOSER if self.alternative else _PLAIN_LINE_OR_CLOSER)
            if found and found.lastgroup == "line":
                end = found.end("line")
                words = [Word(start, end)]
                body.append(SimpleCommand(start, end, [], words, [], self._prompted is False))
            elif found:
                closer = found[0].replace(b"\\\n", b"")
                if closer in closers:
                    return closer
                self.reject()
                if closer == b")" and self._parentheses:
                    self.position = start
                    return b""
            else:
                self._and_or(body)
                if self.position == start:
                    self.reject()
                    self.position += 1
            if len(self.errors) > errors:
                doubt(body[first:], self.errors[errors])
                first = len(body)

    def _and_or(self, body: list[Statement]) -> None:
        start = self.position
        pipelines: list[Statement] = []
        stages: list[Statement] = []
        is_choice = False
        while True:
            self.run.cancel.check()
            prefixed = self.source.startswith(_PREFIX_STARTS, self.position) and self.take(_PREFIX)
            # A summary of usage writes its choices as `add|list|remove`.
            is_choice = bool(stages and (is_choice or _CHOICE.match(self.source, self.position)))
            if command := self._command():
                if is_choice:
                    doubt([command])
                stages.append(command)
            elif not prefixed:
                self.reject()
            operator = self.take(_OPERATOR)
            kind = operator.lastgroup if operator else None
            if kind in ("line", "semicolon") and len(stages) == 1 and not pipelines:
                body += stages
                return
            if kind != "pipe" and stages:
                pipelines.append(Pipeline(stages) if len(stages) > 1 else stages[0])
                stages = []
            if kind not in ("pipe", "logical"):
                break
            self._next_on_any_line()
        if kind is None and not _CLOSER.match(self.source, self.position, self.end):
            self.reject()
        if len(pipelines) > 1 or kind == "background":
            end = self.position
            pipelines[1:] = [Compound(start, end, [each], (), True) for each in pipelines[1:]]
            pipelines = [Compound(start, end, pipelines, (), kind == "background")]
        body += pipelines

    def _command(self) -> Statement | None:
        start = self.position
        if not self.alternative and self.take(_PROGRAM):
            words = [Word(start, self.position)]
            node = SimpleCommand(start, self.position, [], words, [], self._prompted is False)
            return self._arguments(node)
        return self._other_command()

    def _other_command(self) -> Statement | None:
        start = self.position
        if self.source.startswith(b"!(", start):
            start = self.position = start + 1
        found = self.take(_OPENER)
        if not found:
            return None if _CLOSER.match(self.source, start, self.end) else self._simple()
        opener = found[0].replace(b"\\\n", b"")
        if opener == b"function":
            self._next()
            name = self.word()
            self.take(_NO_PARAMETERS)
            return self._definition(start, name)
        if opener == b"coproc":
            self._next()
            named = self.take(_COPROCESS_NAME)
            title = named[0].strip().decode(errors="replace") if named else "COPROC"
            body = self._command()
            return body and Coprocess(start, title, body)
        node = Compound(start, start, [])
        if not self._COMPOUNDS[opener](self, node):
            self.reject()
            self.position = start
            return self._simple()
        redirections: list[Redirection] = []
        node.end = self.position
        while (found := self._element()) and found.lastgroup == "redirection":
            self._redirection(found, redirections)
            node.end = self.position
        node.redirections = redirections
        return node

    def _element(self) -> re.Match[bytes]:
        """Pass blanks, and look at what follows."""
        found = _ELEMENT.match(self.source, self.position, self.end)
        assert found
        self.position = found.start(found.lastgroup) if found.lastgroup else found.end()
        return found

    def _simple(self) -> Statement | None:
        node = SimpleCommand(self.position, self.position, [], [], [], self._prompted is False)
        words, assigns = node.words, True
        while (found := self._element()).lastgroup != "end":
            kind = found.lastgroup
            if kind == "redirection" and not self.at_placeholder(found.end() - 1):
                self._redirection(found, node.redirections)
            elif words and kind in _SIMPLE_WORDS:
                words.append(self._simple_word(found, kind))
            elif kind == "name" and assigns and self.attempt(partial(self._assign, found, node)):
                pass
            elif self.alternative and _CLOSING_BRACE.match(self.source, self.position, self.end):
                break
            elif word := self._words(_ONE_WORD if assigns or self.alternative else _MANY_WORDS):
                if not words:
                    assigns = self._text(word) in _ASSIGNING
                    if self.take(_NO_PARAMETERS):
                        return self._definition(word.start, word)
                words.append(word)
            elif self.position <= found.end():
                break
            node.end = self.position
        return node if node.end > node.start else None

    def _arguments(self, node: SimpleCommand) -> SimpleCommand:
        """Read the rest of a command that has its name, and in which nothing is an assignment."""
        source, words = self.source, node.words
        while found := _ARGUMENT.match(source, self.position, self.end):
            kind = found.lastgroup or ""
            start, self.position = found.span(kind)
            if kind == "end":
                break
            if kind == "bare":
                words.append(Word(start, self.position))
            elif kind in _SIMPLE_WORDS:
                words.append(self._simple_word(found, kind))
            elif kind == "redirection" and not self.at_placeholder(self.position - 1):
                self._redirection(found, node.redirections)
            else:
                self.position = start
                if word := self.word():
                    words.append(word)
                elif self.position <= found.end():
                    break
            node.end = self.position
        return node

    def _simple_word(self, found: re.Match[bytes], kind: str) -> Word:
        start, end = found.span(kind)
        self.position = end
        return Word(start, end, (Part(_SIMPLE_WORDS[kind], start + 1, end - 1, True),))

    def _words(self, bare: re.Pattern[bytes]) -> Word | None:
        found = self.take(bare)
        return Word(*found.span()) if found else self.word()

    def _assign(self, name: re.Match[bytes], node: SimpleCommand) -> bool:
        start, self.position = name.span("name")
        subscript: list[Part] = []
        indexed = self._pass(b"[")
        # Only before a command's name may a subscript hold blanks and operators.
        if indexed and (node.words or not self.bracketed(b"]", subscript)):
            return False
        equals = self.take(_EQUALS)
        value: Word | list[Word]
        if equals and self._pass(b"("):
            value = self._array()
        else:
            value = self.word() or Word(self.position, self.position)
        title = name["name"].replace(b"\\\n", b"").decode()
        if not equals:
            node.words.append(Word(start, self.position, subscript))
        elif node.words and self._text(node.words[0]) not in DECLARATIONS:
            head = Part(Kind.TEXT, start, equals.end())
            parts = value.parts if isinstance(value, Word) else [p for w in value for p in w.parts]
            node.words.append(Word(start, self.position, [head, *parts]))
        else:
            adds = indexed or bool(equals["adds"])
            node.assignments.append(Assignment(start, self.position, title, adds, subscript, value))
        return True

    def _array(self) -> list[Word]:
        members = []
        while self._next_on_any_line() and not self._pass(b")"):
            start, subscript = self.position, list[Part]()
            if self._pass(b"[") and self.attempt(partial(self.bracketed, b"]", subscript)):
                members.append(
                    Word(start, start, [Part(Kind.OPAQUE, start, start, parts=subscript)])
                )
                self.take(_EQUALS)
            if word := self.word():
                members.append(word)
            elif self.position == start:
                self.reject()
                break
        return members

    def _redirection(self, found: re.Match[bytes], redirections: list[Redirection]) -> None:
        operator = found["redirection"].replace(b"\\\n", b"").decode()
        self.position = found.end()
        self._next()
        target = self.word()
        if target is None:
            # Bash takes a carriage return for the name of a file.
            if not self.source.endswith(b"\r", 0, self.position):
                self.reject()
            return
        redirection = Redirection(operator.removesuffix("-"), target)
        if operator.endswith(("<<", "<<-")) and not operator.endswith("<<<"):
            self.expect_document(redirection, strips_tabs=operator.endswith("-"))
        redirections.append(redirection)

    def _text(self, word: Word) -> str:
        return self.source[word.start : word.end].replace(b"\\\n", b"").decode(errors="replace")

    def _definition(self, start: int, name: Word | None) -> Statement | None:
        self._next_on_any_line()
        if not _OPENER.match(self.source, self.position, self.end):
            # This is a call in another language, and what follows is no body.
            self.reject()
            return None
        body = self._command()
        if name is None or body is None:
            return body
        return Definition(start, self.position, self._text(name), body)

    def _group(self, node: Compound) -> bool:
        if not self._list((b"}",), node.body):
            # In zsh, a closing brace needs no semicolon before it.
            self.ambiguous = True
        self.take(_ALWAYS)
        return True

    def _subshell(self, node: Compound) -> bool:
        node.body, node.conditional = self.enclosed(), True
        return True

    def _arithmetic(self, node: Compound) -> bool:
        parts: list[Part] = []
        start = self.position
        if self.attempt(partial(self.arithmetic, parts)):
            node.words = [Word(start, self.position, parts)]
            texts = (part for part in parts if part.kind is Kind.TEXT)
            differs = any(_NOT_ARITHMETIC.search(self.source, t.start, t.end) for t in texts)
            self.ambiguous |= differs
            if not (differs and self.alternative):
                return True
            self.spend(self.position - start)
        self.position = start - 1
        return self._subshell(node)

    def _arm(self, node: Compound) -> list[Statement]:
        """Begin one more of the bodies between which a statement chooses."""
        arm = Compound(self.position, self.position, [], conditional=True)
        node.body.append(arm)
        return arm.body

    def _if(self, node: Compound) -> bool:
        closer = b"elif"
        while closer == b"elif" and self._list((b"then",), arm := self._arm(node)):
            closer = self._list((b"elif", b"else", b"fi"), arm)
        if closer == b"else":
            node.exhaustive = True
            self._list((b"fi",), self._arm(node))
        return True

    def _while(self, node: Compound) -> bool:
        node.repeats = True
        if self._list((b"do",), node.body):
            self._list((b"done",), node.body)
        return True

    def _for(self, node: Compound) -> bool:
        self._next()
        loop, parts = Loop("", [], []), list[Part]()
        if self.take(_TWO_PARENTHESES):
            if not self.attempt(partial(self.arithmetic, parts)):
                return False
            node.words = [Word(node.start, self.position, parts)]
        elif variable := self.word():
            loop.variable = self._text(variable)
            self._next_on_any_line()
            if self.take(_IN):
                while self._next() and (word := self.word()):
                    loop.words.append(word)
            elif self._pass(b"("):
                # The short form of zsh, whose body is simply what follows.
                self.reject()
                loop.words = self._array()
            else:
                loop.over_arguments = True
        if self._next() == b";":
            self.position += 1
        self._next_on_any_line()
        if opener := self.take(_LOOP_BODY):
            self._list((b"}" if opener[0].startswith(b"{") else b"done",), loop.body)
        else:
            self.reject()
            self._and_or(loop.body)
        node.body.append(loop)
        return True

    def _case(self, node: Compound) -> bool:
        self._next()
        subject = self.word()
        self._next_on_any_line()
        if subject is None or not self.take(_IN):
            self.spend(self.position - node.start)
            return False
        node.words = words = [subject]
        closer = b";;"
        while closer.startswith(b";"):
            self._next_on_any_line()
            if self.take(_ESAC):
                break
            self._pass(b"(")
            while self._next() and (pattern := self.word()):
                words.append(pattern)
                if self._next() != b"|":
                    break
                self.position += 1
            if not self._pass(b")"):
                self.reject()
            closer = self._list((b";;", b";&", b";;&", b"esac"), self._arm(node))
        return True

    def _test(self, node: Compound) -> bool:
        node.words = words = list[Word]()
        return self.attempt(partial(self._conditions, words))

    def _conditions(self, words: list[Word]) -> bool:
        """Read what follows `[[`. False if it is no test, as other shells would then run it."""
        term: list[bytes] = []
        while self._next_on_any_line():
            start, is_pattern = self.position, term[-1:] == [b"=~"]
            last = self.take(_TEST_END)
            if last or (not is_pattern and self.take(_TEST_JOINT if term else _TEST_START)):
                if not _TEST.fullmatch(b" ".join(term)):
                    return False
                if last:
                    return True
                term = []
                continue
            if word := self._regular_expression() if is_pattern else self.word():
                words.append(word)
            elif not self.take(_COMPARISON):
                return False
            written = self.source[start : self.position].replace(b"\\\n", b"")
            term.append(b"x" if len(written) > 3 else b"x".join(written.split()) or b"x")
        return False

    def _regular_expression(self) -> Word | None:
        start, parts = self.position, list[Part]()
        while True:
            if word := self.word():
                parts += word.parts
            elif not self._pass(b"|") and not (self._pass(b"(") and self.bracketed(b")", parts)):
                return Word(start, self.position, parts) if self.position > start else None

    _COMPOUNDS: ClassVar[dict[bytes, Callable[["Parser", Compound], bool]]] = {
        b"{": _group,
        b"(": _subshell,
        b"((": _arithmetic,
        b"[[": _test,
        b"if": _if,
        b"while": _while,
        b"until": _while,
        b"for": _for,
        b"select": _for,
        b"case": _case,
    }


def doubt(statements: list[Statement], error: int = 0) -> None:
    """Mark the commands that follow an error on their line, and a call such as `name(`."""
    for statement in statements:
        if isinstance(statement, SimpleCommand):
            is_call = statement.end == error and len(statement.words) == 1
            statement.doubtful |= statement.start >= error or is_call
        elif isinstance(statement, Pipeline):
            doubt(statement.stages, error)
        elif isinstance(statement, Compound):
            doubt(statement.body, error)
