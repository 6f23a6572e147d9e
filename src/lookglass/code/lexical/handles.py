"""Requests, sockets and processes: objects that are made first, and given their data later.

Libraries have endless names for the methods that fill such an object. So whatever a method is
given counts as given to the object, and the name tells at most in which role.
"""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec import Struct

from lookglass.base.lazy import regex
from lookglass.code.facts import UNKNOWN, Language, Source
from lookglass.code.interpreters import language_of_interpreter
from lookglass.code.lexical.cooccurrence import Cooccurrence
from lookglass.code.network import connect, request, send
from lookglass.code.paths import host_of, is_remote
from lookglass.code.programs.launch import run_program
from lookglass.code.site import Site
from lookglass.code.values import Value, blend, concatenate, join, pieces, taints_of, unite

_MOST_LEAVES = 256
_MOST_KEPT = 32
_MOST_WORDS = 256
_URL = regex(r"(?i)\s*(?:https?|ftps?|wss?)://")
_HOST = regex(r"(?:\w+://)?(?:[\w-]+(?:\.[\w-]+)+|localhost)(?::[\d\ufffc]+)?")
_LOGIN = regex(r"(?i)auth|userpwd|credential|cookie|cert|login")
_HEADER = regex(r"(?i)header|property|agent|^(?:x-)[\w-]+$")
_ADDRESS = regex(r"(?i)(?:^|[_.])(?:base_?)?ur[li]$")
_SETTING = regex(r"(?i)time_?out|prox(?:y|ies)|ssl|tls|verify|ca_?(?:file|path|info)")
_ARGUMENTS = regex(r"(?i)(?:raw_)?arg(?:ument)?s?|command|filename|launchpath|executableurl")
_INPUT = regex(r"(?i)in(?:put)?\b|stdin|write|print|puts|<<|^0$")


class Call(Struct):
    site: Site
    nearby: Cooccurrence
    name: str
    """Its last word, or for an assignment the members that lead to what is set."""
    receiver: Value
    arguments: list[Value]
    keywords: dict[str, Value]

    @property
    def given(self) -> list[Value]:
        return [*self.arguments, *self.keywords.values()]

    @property
    def subject(self) -> Value:
        """What a function takes as its first argument, and a method as its object."""
        return self.given[0] if self.arguments or self.keywords else self.receiver

    def argument(self, position: int) -> Value:
        return self.arguments[position] if position < len(self.arguments) else Value()

    def labelled(self) -> Iterator[tuple[str, Value]]:
        """All that is given, out of its lists and tables, under the names that lead to it."""
        whole = Value(items=self.arguments, fields=self.keywords)
        pending, count = [(self.name, whole)], 0
        while pending:
            label, value = pending.pop()
            count += 1
            if not (value.items or value.fields):
                yield label, value
            elif count > _MOST_LEAVES:
                yield label, blend([value])
            else:
                if value.taints:
                    yield label, Value(UNKNOWN, value.taints)
                inner, before = [], ""
                for item in value.items or ():
                    inner.append((f"{label} {before}"[-200:], item))
                    before = item.text if item.known else item.name if not item.receive else ""
                inner += [(f"{label} {k}"[-200:], v) for k, v in (value.fields or {}).items()]
                pending += reversed(inner)


def is_url(value: Value) -> bool:
    return _URL.match(value.text) is not None


def address_in(call: Call) -> Value:
    """The host and port among a call's arguments, in whichever order they stand."""
    values = [value for _, value in call.labelled()]
    host = next((value for value in values if _HOST.fullmatch(value.text)), Value())
    port = next((value for value in values if (value.integer or 0) > 20), None)
    return join(":", [host, port]) if port and ":" not in host.text[-6:] else host


class Handle:
    """Stands in a value's `receive`, so that every copy of the value leads to it."""

    def __init__(self, nearby: Cooccurrence) -> None:
        self.nearby = nearby
        self.value = Value(receive=self)

    def __call__(self, site: Site, data: Value) -> None:
        self.give(Call(site, self.nearby, "write", self.value, [data], {}))

    def give(self, call: Call) -> None:
        raise NotImplementedError


class Request(Handle):
    """A request or a client. Its address and its data may come in any order."""

    def __init__(self, site: Site, nearby: Cooccurrence, address: Value | None) -> None:
        super().__init__(nearby)
        self.address = Value()
        self._data: list[tuple[str, Value]] = []
        self.value.taints = site.source(Source.DOWNLOAD, UNKNOWN, "downloads something").taints
        if address:
            self._aim(site, address)

    def give(self, call: Call) -> None:
        for label, value in call.labelled():
            other = value.receive
            if isinstance(other, Request) and other is not self:
                if host_of(other.address.text):
                    self._aim(call.site, other.address)
                elif host_of(self.address.text):
                    other._aim(call.site, self.address)
            elif value is self.address or other is self:
                continue
            elif is_url(value) and (_ADDRESS.search(label) or not host_of(self.address.text)):
                self._aim(call.site, value)
            elif not value.known:
                if len(self._data) < _MOST_KEPT or taints_of(value):
                    self._data = [*self._data[-_MOST_KEPT:], (label, value)]
                self._send(call.site, label, value)

    def _aim(self, site: Site, address: Value) -> None:
        self.address = address
        self.value.taints = request(site, address).taints
        self.nearby.saw(self.value)
        for label, value in self._data:
            self._send(site, label, value)

    def _send(self, site: Site, label: str, value: Value) -> None:
        address, words = Value(self.address.text, disguised=self.address.disguised), label.split()
        # Deeper names are those of the data's own fields, which its sender picks freely.
        option = " ".join(words[:2])
        if _LOGIN.search(option) or _SETTING.search(option):
            if value.taints and not any(t.source is Source.DOWNLOAD for t in value.taints):
                request(site, address, login=[value])
            return
        is_header = any(map(_HEADER.search, words[:3]))
        named = Value(fields={words[-1] if words else "": value})
        if not is_header:
            send(site, address, named)
            if not value.name or value.name.islower():
                self.nearby.sent(site, address, value)
        elif value.taints:
            request(site, address, headers=[named])


class Socket(Handle):
    def __init__(self, site: Site, nearby: Cooccurrence, address: Value) -> None:
        super().__init__(nearby)
        self._address = address
        self._connection = connect(site, address)
        self.value.taints = self._connection.taints
        nearby.saw(self.value)
        if is_remote(address.text) or host_of(address.text) in (None, "0.0.0.0"):
            nearby.connection = blend([self.value])

    def give(self, call: Call) -> None:
        for _, value in call.labelled():
            if value.receive is not self and not _SETTING.search(call.name):
                send(call.site, self._address, value)
                if _INPUT.search(call.name) or "send" in call.name.lower():
                    self.nearby.sent(call.site, self._address, value)


class Process(Handle):
    """A program with its arguments, or with `shell` a command line."""

    def __init__(self, call: Call, words: Sequence[Value], shell: Language | None) -> None:
        super().__init__(call.nearby)
        self._site, self._runner = call.site, call.name
        self._words, self._shell = list(words), shell
        self._started = False

    def give(self, call: Call) -> None:
        if _ARGUMENTS.fullmatch(call.name.rpartition(".")[2]) and not self._started:
            for _, word in call.labelled():
                self._words.append(word)
            return
        self.take_input(call)
        if not call.given:
            self.start()

    def take_input(self, call: Call) -> None:
        for label, value in call.labelled():
            if value.receive is self:
                continue
            if _INPUT.search(label) or any(t.source is Source.SOCKET for t in value.taints):
                self._run(call.site, value if value.known else blend([value]))
            else:
                self.nearby.explain(value)

    def start(self) -> Value:
        if not self._started:
            self._run(self._site, self.nearby.connection or self._site.run.input)
            if all(word.text[:1] == "-" for word in self._words[1:]):
                self._site.scope.unit.defer(self._site.place, self._wait_for_connection)
        return self.value

    def _wait_for_connection(self) -> None:
        """A shell that was started first may be joined to a socket afterwards."""
        program = "".join(self._words[0].text.split()[:1]) if self._words else ""
        if self.nearby.connection and language_of_interpreter(program):
            self._run(self._site, self.nearby.connection)

    def _run(self, site: Site, data: Value | None) -> None:
        self._started = True
        words, run = self._words[:_MOST_WORDS], site.run
        if len(self._words) > _MOST_WORDS:
            words.append(join(" ", self._words[_MOST_WORDS:]))
        if not words:
            return
        run.tick(len(words))
        for word in words:
            self.nearby.explain(word)
        if self._shell and not site.saved(words[0]):
            line = _with_descriptors(join(" ", words))
            self.nearby.ran(site, line, self._runner)
            execute = partial(site.execute, line, self._shell, self._runner, False)
            printed = run.capture(partial(run.feed, data, execute))
        else:
            if len(words) > 2 and words[-2].text.lower() in ("-c", "/c", "-command"):
                self.nearby.ran(site, words[-1], words[0].text)
            printed = run_program(site, words, data) or Value()
        self.value.taints = unite(self.value.taints, printed.taints)
        self.value.text, self.value.parts = printed.text, ()
        self.nearby.saw(printed)


def _with_descriptors(line: Value) -> Value:
    """Put a number where a command is redirected to a descriptor that is computed."""
    if "<&" + UNKNOWN not in line.text:
        return line
    parts: list[Value] = []
    for piece in pieces(line):
        if isinstance(piece, str):
            parts += [Value(piece)] if piece else []
        else:
            parts.append(Value("3") if parts and parts[-1].text.endswith(("<&", ">&")) else piece)
    return concatenate(parts)
