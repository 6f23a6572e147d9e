"""Reads shell code, statement by statement."""

from collections.abc import Sequence
from functools import partial

from msgspec import structs

from lookglass.base.lazy import regex
from lookglass.code import grammars
from lookglass.code.facts import Source
from lookglass.code.languages.shell_commands import CommandReader, Redirect
from lookglass.code.languages.shell_parser import Parser, doubt
from lookglass.code.languages.shell_syntax import (
    Assignment,
    Compound,
    Coprocess,
    Definition,
    Loop,
    Pipeline,
    Redirection,
    SimpleCommand,
    Statement,
    Word,
)
from lookglass.code.languages.shell_words import flattened
from lookglass.code.paths import is_special
from lookglass.code.reader import mark_of
from lookglass.code.site import Site
from lookglass.code.values import Value, element, unite

_CAPITALISED = regex(r"[A-Z]\w*")
_LISTERS = ("export", "declare")
_WORKFLOW_SECRETS = regex(rb"(?i)\$\{\{\s*+toJSON\s*+\(\s*+secrets\s*+\)\s*+\}\}")
_MOST_ROUNDS = 32


class ShellReader(CommandReader):
    def read(self) -> None:
        grammars.check_size(self.snippet.source)
        if b"${{" in self.snippet.source:
            self._fill_in_secrets()
        traps = len(self.run.traps)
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
        for trap in self.run.traps[traps:]:
            self.run.guard(self.snippet.place, trap)
        del self.run.traps[traps:]

    def _fill_in_secrets(self) -> None:
        """A workflow's runner puts these into the text before any shell sees its quotes."""
        if found := _WORKFLOW_SECRETS.search(self.snippet.source):
            origin = "the workflow's secrets"
            secrets = self.site(*found.span()).source(Source.ENVIRONMENT, origin, f"takes {origin}")
            # Null bytes keep the offsets, and are no part of a word.
            mark = mark_of(len(self.gaps)).encode()
            source = _WORKFLOW_SECRETS.sub(
                lambda each: mark.ljust(len(each[0]), b"\0"), self.snippet.source
            )
            self.snippet = structs.replace(self.snippet, source=source)
            self.gaps = [*self.gaps, secrets]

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
                if self.snippet.whole_file and not self.run.branch.depth:
                    self.run.constants |= _certainly_set(node)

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
        elif isinstance(node, Coprocess):
            self._coprocess(node)
        elif node.redirections:
            redirects = list(map(self._redirect, node.redirections))
            self.redirect(self.site(node.start, node.end), redirects, partial(self._compound, node))
        else:
            self._compound(node)

    def _compound(self, node: Compound) -> None:
        self.run.tick()
        for word in node.words:
            self.joined(word.parts)
        if node.repeats:
            self.run.branch.repeat(self.run.variables, partial(self.statements, node.body))
        elif node.conditional:
            with self.run.branch:
                self.statements(node.body)
        else:
            self.statements(node.body)

    def _coprocess(self, node: Coprocess) -> None:
        """Both ends of its pipe get one descriptor, which can be read and written."""
        run = self.run

        def receive(_site: Site | None, data: Value | None) -> None:
            printed = run.capture(partial(run.feed, data, partial(self._statement, node.body)))
            pipe.taints = unite(pipe.taints, printed.taints)

        pipe, descriptor = Value(receive=receive), Value(str(node.start + 10))
        receive(None, None)
        run.files["&" + descriptor.text] = pipe
        run.assign(node.name, Value(descriptor.text, items=[descriptor] * 2))

    def _simple(self, node: SimpleCommand) -> None:
        words: list[Value] = []
        for word in node.words:
            words += self.fields(word)
        if node.assignments and words and node.assignments[0].start < node.words[0].start:
            # These variables are set for this command alone.
            with self.run.branch:
                self._run(node, words)
        else:
            self._run(node, words)

    def _run(self, node: SimpleCommand, words: list[Value]) -> None:
        for assignment in node.assignments:
            is_prefix = bool(words) and assignment.start < node.words[0].start
            exports = is_prefix or (bool(words) and words[0].text == "export")
            self._assign(assignment, exports and assignment.name != "IFS")
        if not words and not node.redirections:
            self.run.tick()
            return
        redirects = list(map(self._redirect, node.redirections)) if node.redirections else ()
        site = self.site(node.start, node.end)
        if words and words[0].text in _LISTERS and not node.assignments and _lists(words):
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
            value = Value(items=self._list(node.value))
        self.assign(self.site(node.start, node.end), node.name, value, exported, node.adds)

    def _list(self, words: list[Word]) -> list[Value]:
        """All the members that a list may have."""
        fields = [field for word in words for field in self.fields(word)]
        return flattened([each for field in fields for each in (field, *field.others)])

    def _define(self, node: Definition, certain: bool) -> None:
        def body(arguments: list[Value], _keywords: dict[str, Value]) -> Value:
            self.with_arguments(arguments, partial(self._statement, node.body))
            return Value()

        self.bind_function(node.name, self.define(node.name, node.start, node.end, body), certain)

    def _loop(self, node: Loop) -> None:
        values = self._list(node.words)
        if node.over_arguments:
            values = self.run.arguments or []
        telling = [value for value in values if is_special(value.text) or "://" in value.text]
        if not 0 < len(values) <= 2:
            others = (
                [element(Value(items=values))] if len(telling) < len(values) or not values else []
            )
            values = telling[:_MOST_ROUNDS] + others

        def follow() -> None:
            for value in values:
                self.run.assign(node.variable, value)
                self.statements(node.body)

        self.run.branch.repeat(self.run.variables, follow)


def _lists(words: list[Value]) -> bool:
    """Tell whether a declaration declares nothing, and so prints all variables."""
    return [word.text for word in words[1:]] in ([], ["-p"], ["-x"])


def _certainly_set(node: Statement) -> set[str]:
    """The variables that a statement replaces on every path through it."""
    if isinstance(node, SimpleCommand) and not node.words:
        return {each.name for each in node.assignments if not each.adds}
    if not isinstance(node, Compound) or node.conditional or node.repeats:
        return set()
    if not node.exhaustive:
        return set().union(*map(_certainly_set, node.body))
    arms = [arm.body for arm in node.body if isinstance(arm, Compound)]
    return set.intersection(*(set().union(*map(_certainly_set, arm)) for arm in arms))
