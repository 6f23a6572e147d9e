"""Simple commands, pipes and redirections."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from lookglass.base.lazy import regex
from lookglass.code.facts import UNKNOWN, Language
from lookglass.code.functions import Function
from lookglass.code.languages.shell_parser import DECLARATIONS
from lookglass.code.languages.shell_words import WordReader, flattened, splits
from lookglass.code.network import connect
from lookglass.code.programs.launch import run_program
from lookglass.code.programs.process import PROGRAMS, tail
from lookglass.code.site import Site
from lookglass.code.strings import operate
from lookglass.code.values import Value, alone, any_of, concatenate, element, has_others, variants

Action = Callable[[], object]

_ASSIGNMENT = regex(r"([A-Za-z_]\w*)(\+?)=")
_CERTAIN = "certainly "
"""Before the name of a function whose definition was run, whatever the conditions."""
_NOTHING = Value()
_SOCKET = regex(r"/dev/(?:tcp|udp)/([^/]+)/?(.*)")


class Redirect(NamedTuple):
    operator: str
    """With its descriptor, such as `2>`."""
    target: Value


class CommandReader(WordReader):
    _depth_at_call = 0
    """How many branches the call of the current function stands in."""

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
            with run.branch:
                run.feed(data, stages[-1])

    def command(self, site: Site, words: list[Value], redirects: Sequence[Redirect]) -> None:
        self.run.tick()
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
        self.run.changes.add((name, value.text, len(value.taints)))
        if name in ("LD_PRELOAD", "DYLD_INSERT_LIBRARIES", "BASH_ENV") and (
            code := site.saved(value)
        ):
            site.execute(code, Language.SHELL if name == "BASH_ENV" else None, name, False)
        if name == "PROMPT_COMMAND":
            site.execute(value, Language.SHELL, "the prompt", False)
        if exported:
            site.set_variable(name, value)
        else:
            self.run.assign(name, value)

    def redirect(
        self, site: Site, redirects: Sequence[Redirect], action: Action, keeps: bool = False
    ) -> None:
        """Do something with its input and output redirected. With `keeps`, they stay so."""
        run = self.run
        data, outputs = run.input, list[Callable[[Value], object]]()
        connection = None
        for operator, target in redirects:
            descriptor = operator.rstrip("<>&|")
            if descriptor.startswith("{"):
                # The shell picks a number, and puts it in this variable.
                variable, descriptor = descriptor[1:-1], str(site.place.start + 10)
                run.assign(variable, Value(descriptor))
            if address := _SOCKET.match(target.text):
                connection = connect(site, target.reworded(f"{address[1]}:{address[2]}"))
                run.files["&" + descriptor] = connection
            elif operator.endswith("&") and target.text.rstrip("-").isdecimal():
                connection = run.files.get("&" + target.text, connection)
                if connection is None:
                    continue
            elif "<<" in operator:
                data = target
                continue
            elif "<" in operator:
                data = site.read_file(target)
                continue
            elif descriptor in ("", "1"):
                outputs.append(partial(site.write_file, target, append=">>" in operator))
                continue
            else:
                if keeps:
                    run.files["&" + descriptor] = Value(receive=partial(_append, target))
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
        # Whatever is called goes through the alternatives of its arguments by itself.
        forks = has_others(words) and [
            at for at, word in enumerate(words) if word.others and (not at or splits(word))
        ]
        if not forks:
            self._dispatch(site, words)
            return
        starts = []
        for chosen in variants([words[at] for at in forks]):
            self.run.tick(1 + len(words) // 16)
            picks = dict(zip(forks, map(alone, chosen), strict=True))
            line = flattened([picks.get(at, word) for at, word in enumerate(words)])
            starts.append(partial(self._dispatch, site, line))
        site.output(any_of(map(self.run.capture, starts)) or Value())

    def _dispatch(self, site: Site, words: list[Value]) -> None:
        if not words:
            return
        run, name = self.run, words[0].text
        if name in DECLARATIONS:
            for word in words[1:]:
                self.assign_word(site, word, name == "export")
        elif name in ("read", "mapfile", "readarray"):
            self._read_line(site, words[1:])
        elif name == "shift":
            # In a loop it is not known how often this happens.
            if run.arguments and run.branch.depth == self._depth_at_call:
                run.arguments = run.arguments[(words[-1].integer or 1) :] or [Value("")]
        elif name == "alias":
            for word in words[1:]:
                self._alias(site, word)
        else:
            if name == "unset":
                for word in words[1:]:
                    self.scope.names.pop(_CERTAIN + word.text, None)
            defined = self.scope.names.get(name, _NOTHING)
            if defined.function and not defined.function.active:
                for each in (defined, *defined.others):
                    if each.function:
                        each.function.call(words[1:], {})
                # A definition that may not have been run cannot hide the program of its name.
                if name not in PROGRAMS or _CERTAIN + name in self.scope.names:
                    return
            if printed := run_program(site, words, run.input):
                site.output(printed)

    def _read_line(self, site: Site, words: list[Value]) -> None:
        pipes = [self.run.files.get("&" + b.text) for a, b in pairwise(words) if a.text == "-u"]
        for word in words:
            if word.text.isidentifier():
                line = any_of(pipes) or site.standard_input()
                is_whole = line.known and "\n" not in line.text
                self.run.assign(word.text, line if is_whole else element(line))

    def bind_function(self, name: str, function: Value, certain: bool) -> None:
        self.run.branch.assign(self.scope.names, name, function)
        self.run.facts.functions.add(name.lower())
        if certain:
            self.scope.names[_CERTAIN + name] = function

    def _alias(self, site: Site, definition: Value) -> None:
        name, equals, _ = definition.text.partition("=")
        code = concatenate([tail(definition, len(name) + 1), Value(' "$@"')])

        def body(arguments: list[Value], _keywords: dict[str, Value]) -> Value:
            self.with_arguments(arguments, partial(site.execute, code, Language.SHELL, name, True))
            return Value()

        if equals:
            function = Function(self.unit, name, site.place, b"", body)
            function.matters = True
            self.bind_function(name, Value(function=function), certain=False)

    def with_arguments(self, arguments: list[Value], action: Action) -> None:
        """Run the body of a function."""
        outer = self.run.arguments, self._depth_at_call
        try:
            with self.run.branch:
                self.run.arguments, self._depth_at_call = arguments, self.run.branch.depth
                action()
        finally:
            self.run.arguments, self._depth_at_call = outer


def _append(path: Value, site: Site, data: Value) -> None:
    site.write_file(path, data, append=True)
