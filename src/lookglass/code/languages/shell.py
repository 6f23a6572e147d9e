"""Reads shell code, statement by statement."""

from collections.abc import Sequence
from functools import partial

from lookglass.base.lazy import regex
from lookglass.code import grammars
from lookglass.code.languages.shell_commands import CommandReader, Redirect
from lookglass.code.languages.shell_parser import Parser, doubt
from lookglass.code.languages.shell_syntax import (
    Assignment,
    Compound,
    Definition,
    Loop,
    Pipeline,
    Redirection,
    SimpleCommand,
    Statement,
    Word,
)
from lookglass.code.paths import is_special
from lookglass.code.values import Value, element

_CAPITALISED = regex(r"[A-Z]\w*")
_LISTINGS = [[name, *flag] for name in ("export", "declare") for flag in ((), ["-p"], ["-x"])]
_MOST_ROUNDS = 32


class ShellReader(CommandReader):
    def read(self) -> None:
        grammars.check_size(self.snippet.source)
        parser = Parser(self.snippet.source, self.run, typed=not self.snippet.whole_file)
        statements = self._parse(parser)
        if parser.errors:
            self.report_syntax(parser.errors[0], parser.errors[0])
        self._read_outermost(statements)
        if parser.ambiguous:
            # Another shell, or a person, would see other commands. The author may count on either.
            other = self._parse(Parser(parser.source, self.run, parser.typed, alternative=True))
            seen = set(map(repr, statements))
            fresh = [node for node in other if repr(node) not in seen]
            doubt(fresh)
            self._read_outermost(fresh)

    def _parse(self, parser: Parser) -> list[Statement]:
        statements = parser.statements()
        if parser.too_deep:
            self.run.give_up(self.snippet.place, "it is nested too deeply")
        return statements

    def _read_outermost(self, nodes: list[Statement]) -> None:
        for node in nodes:
            if isinstance(node, Definition):
                self._define(node, certain=self.snippet.whole_file)
            else:
                self.run.guard(self.snippet.place, partial(self._statement, node))

    def statements(self, nodes: Sequence[Statement]) -> None:
        for node in nodes:
            self._statement(node)

    def _statement(self, node: Statement) -> None:
        if isinstance(node, SimpleCommand):
            self._simple(node)
        elif isinstance(node, Pipeline):
            self.pipe([partial(self._statement, stage) for stage in node.stages])
        elif isinstance(node, Loop):
            self._loop(node)
        elif isinstance(node, Definition):
            self._define(node, certain=False)
        elif node.redirections:
            redirects = list(map(self._redirect, node.redirections))
            self.redirect(self.site(node.start, node.end), redirects, partial(self._compound, node))
        else:
            self._compound(node)

    def _compound(self, node: Compound) -> None:
        self.run.tick()
        for word in node.words:
            self.joined(word.parts)
        self.branches += node.conditional
        try:
            self.statements(node.body)
        finally:
            self.branches -= node.conditional

    def _simple(self, node: SimpleCommand) -> None:
        words = [field for word in node.words for field in self.fields(word)]
        for assignment in node.assignments:
            is_prefix = bool(words) and assignment.start < node.words[0].start
            exports = is_prefix or (bool(words) and words[0].text == "export")
            self._assign(assignment, exports and assignment.name != "IFS")
        redirects = list(map(self._redirect, node.redirections))
        site = self.site(node.start, node.end)
        if not node.assignments and [word.text for word in words] in _LISTINGS:
            words = [Value("printenv")]
        if words and not self.snippet.whole_file:
            site.doubtful = node.doubtful or bool(_CAPITALISED.fullmatch(words[0].text))
        self.command(site, words, redirects)

    def _redirect(self, node: Redirection) -> Redirect:
        word, value = node.target, self.word(node.target)
        is_document = node.operator.endswith("<<") and not node.operator.endswith("<<<")
        if is_document and self.snippet.verbatim and value.text == self.text(word.start, word.end):
            value = Value(value.text, place=self.place(word.start, word.end))
        return Redirect(node.operator, value)

    def _assign(self, node: Assignment, exported: bool) -> None:
        if node.subscript:
            self.joined(node.subscript)
        if isinstance(node.value, Word):
            value = self.word(node.value)
        else:
            value = Value(items=[field for word in node.value for field in self.fields(word)])
        self.assign(self.site(node.start, node.end), node.name, value, exported, node.adds)

    def _define(self, node: Definition, certain: bool) -> None:
        def body(arguments: list[Value], _keywords: dict[str, Value]) -> Value:
            self.with_arguments(arguments, partial(self._statement, node.body))
            return Value()

        self.bind_function(node.name, self.define(node.name, node.start, node.end, body), certain)

    def _loop(self, node: Loop) -> None:
        values = [field for word in node.words for field in self.fields(word)]
        if node.over_arguments:
            values = self.run.arguments or []
        telling = [value for value in values if is_special(value.text) or "://" in value.text]
        if not 0 < len(values) <= 2:
            others = (
                [element(Value(items=values))] if len(telling) < len(values) or not values else []
            )
            values = telling[:_MOST_ROUNDS] + others
        self.branches += 1
        for value in values:
            self.run.variables[node.variable] = value
            self.statements(node.body)
        self.branches -= 1
