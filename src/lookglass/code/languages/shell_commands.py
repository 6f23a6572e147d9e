"""Simple commands, pipes and redirections, and a fast path for code that has nothing else."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from lookglass.base.lazy import regex
from lookglass.code.facts import UNKNOWN
from lookglass.code.languages.shell_words import WordReader
from lookglass.code.network import connect
from lookglass.code.programs.launch import run_program
from lookglass.code.programs.process import tail
from lookglass.code.site import Site
from lookglass.code.strings import operate
from lookglass.code.values import Value, concatenate, either, element

Action = Callable[[], object]

_BARE = rb"""[^\s'"\\$`<>|&;()]"""
_VARIABLE = rb"""\$(?:\{[^{}'"`()\n]*+\}|(?![({']))"""
_WORD = rb"""(?:%b++|'[^']*+'|"(?:[^"\\$`]++|\\.|%b)*+"|\\.|%b)++""" % (_BARE, _VARIABLE, _VARIABLE)
_KEYWORD = rb"(?:if|then|else|for|while|until|do|case|function|select|\{|\[\[|!)(?!\S)"
_TOKEN = regex(
    rb"""(?:[ \t]|\\\n)*+(?:
      (?P<comment>\#[^\n]*+)
    | (?P<separator>\n|&&|\|\||;(?!;)|&(?!>)|\Z)
    | (?P<pipe>\|&?\s*+)
    | (?P<redirect>\d?(?:&?>>?&?|<(?![<>])&?))[ \t]*+(?P<target>%b)
    | (?P<bare>(?:(?!\#)%b++(?:[ \t]++|(?=[\n;|&]|\Z)))++)
    | (?P<word>%b)
    | (?P<other>.))"""
    % (_WORD, _BARE, _WORD),
    re.S | re.X,
)
_COMPOUND = regex(_KEYWORD)
_ASSIGNMENT = regex(r"([A-Za-z_]\w*)(\+?)=")
_DECLARATIONS = frozenset({"export", "local", "declare", "readonly", "typeset"})
_SOCKET = regex(r"/dev/(?:tcp|udp)/([^/]+)/?(.*)")


class Redirect(NamedTuple):
    operator: str
    """With its descriptor, such as `2>`. Text given as input has the operator `<<`."""
    target: Value


class CommandReader(WordReader):
    branches = 0
    """How many conditions and loops the code that is being read stands in."""

    def read_plain(self, start: int, end: int) -> bool:
        """Read code without a syntax tree. If it needs one, do nothing and return False."""
        pipelines: list[list[Action]] = []
        stages: list[Action] = []
        command: list[re.Match[bytes]] = []
        for token in _TOKEN.finditer(self.source, start, end):
            kind = token.lastgroup
            if kind in ("separator", "pipe"):
                if command:
                    stages.append(partial(self._plain_command, command))
                    command = []
                    if kind == "separator":
                        pipelines.append(stages)
                        stages = []
            elif kind != "comment":
                if kind == "other" or (
                    not command and _COMPOUND.match(self.source, token.start(kind or 0))
                ):
                    return False
                command.append(token)
        for stages in pipelines:
            self.pipe(stages)
        return True

    def _plain_command(self, tokens: list[re.Match[bytes]]) -> None:
        words: list[Value] = []
        redirects = []
        for token in tokens:
            if token.lastgroup == "bare":
                make = self.literal if self.gaps else Value
                words += map(make, token["bare"].decode(errors="replace").split())
            elif token.lastgroup == "word":
                assigns = b"=" in token["word"] and _ASSIGNMENT.match(
                    self.text(*token.span("word"))
                )
                words += self.fields(*token.span("word"), split=not assigns)
            else:
                redirects.append(
                    Redirect(token["redirect"].decode(), self.word(*token.span("target")))
                )
        start = tokens[0].end() - len(tokens[0][0].lstrip(b" \t\\\n"))
        end = tokens[-1].start() + len(tokens[-1][0].rstrip())
        self.command(self.site(start, end), words, redirects)

    def pipe(self, stages: Sequence[Action]) -> None:
        run = self.run
        if len(stages) == 1:
            stages[0]()
            return
        # Through a named pipe, the end of a pipeline feeds its start.
        for _ in range(2 if run.has_fifo else 1):
            data = run.input
            for stage in stages[:-1]:
                data = run.capture(partial(run.feed, data, stage))
            run.feed(data, stages[-1])

    def command(self, site: Site, words: list[Value], redirects: Sequence[Redirect]) -> None:
        self.run.tick()
        count = 0
        while (
            count < len(words) and "=" in words[count].text and _ASSIGNMENT.match(words[count].text)
        ):
            count += 1
        if count:
            for word in words[:count]:
                self.assign_word(site, word, exported=count < len(words))
            words = words[count:]
        if redirects:
            keeps = len(words) == 1 and words[0].text == "exec"
            self.redirect(
                site, redirects, partial(self._start, site, [] if keeps else words), keeps
            )
        else:
            self._start(site, words)

    def assign_word(self, site: Site, word: Value, exported: bool) -> None:
        if match := _ASSIGNMENT.match(word.text):
            self.assign(site, match[1], tail(word, match.end()), exported, bool(match[2]))

    def assign(
        self, site: Site, name: str, value: Value, exported: bool, adds: bool = False
    ) -> None:
        earlier = self.run.variables.get(name)
        if adds and earlier:
            lists = earlier.items is not None and value.items is not None
            value = operate("+", earlier, value) if lists else concatenate((earlier, value))
        elif earlier and self.branches:
            value = either(value, earlier)
        self.run.changes.add((name, value.text, len(value.taints)))
        if exported:
            site.set_variable(name, value)
        else:
            self.run.variables[name] = value

    def redirect(
        self, site: Site, redirects: Sequence[Redirect], action: Action, keeps: bool = False
    ) -> None:
        """Do something with its input and output redirected. With `keeps`, they stay so."""
        run = self.run
        data, outputs = run.input, list[Callable[[Value], object]]()
        connection = None
        for operator, target in redirects:
            descriptor = operator.rstrip("<>&|")
            if address := _SOCKET.match(target.text):
                connection = connect(site, target.reworded(f"{address[1]}:{address[2]}"))
                run.files["&" + descriptor] = connection
            elif operator.endswith("&") and target.text.rstrip("-").isdecimal():
                connection = run.files.get("&" + target.text, connection)
                if connection is None:
                    continue
            elif operator == "<<":
                data = target
                continue
            elif "<" in operator:
                data = site.read_file(target)
                continue
            elif descriptor in ("", "1"):
                outputs.append(partial(site.write_file, target, append=">>" in operator))
                continue
            else:
                continue
            if "<" in operator or descriptor == "0":
                data = Value(UNKNOWN, connection.taints)
            elif connection.receive:
                outputs.append(partial(connection.receive, site))
        if keeps:
            run.input = data
        elif outputs:
            printed = run.capture(partial(run.feed, data, action))
            for write in outputs:
                write(printed)
        else:
            run.feed(data, action)

    def _start(self, site: Site, words: list[Value]) -> None:
        if not words:
            return
        run, name = self.run, words[0].text
        if name in _DECLARATIONS:
            for word in words[1:]:
                self.assign_word(site, word, name == "export")
        elif name in ("read", "mapfile", "readarray"):
            for word in words[1:]:
                if word.text.isidentifier():
                    line = site.standard_input()
                    run.variables[word.text] = element(line)
        elif (
            (owner := self.scope.owner(name))
            and (function := owner.names[name].function)
            and (not function.active)
        ):
            function.call(words[1:], {})
        elif printed := run_program(site, words, run.input):
            site.output(printed)
