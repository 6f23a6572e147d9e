"""Pairs the sources and sinks of one piece of code whose connection could not be followed.

Reading tokens loses track of data, in a callback or a channel for instance. So a sink whose data
has no known origin is paired with the sources near it. Only code that names the other party
counts, since a library that takes its addresses from a caller is not the attack.
"""

from msgspec import structs

from lookglass.code.facts import UNKNOWN, Sink, Source
from lookglass.code.paths import host_of, is_remote
from lookglass.code.run import Run
from lookglass.code.site import Site, brief
from lookglass.code.values import Taint, Value, taints_of

_PRIVATE = (Source.PRIVATE_FILE, Source.ENVIRONMENT, Source.CONVERSATION)
_MOST_PAIRED = 8
_GLIMPSE = 256


def could_be_code(value: Value) -> bool:
    """Tell a command or a statement from the bytes of a protocol, and from a single word."""
    text = value.text[:_GLIMPSE]
    return value.known and "".join(text.split()).isprintable() and (" " in text or "(" in text)


class Cooccurrence:
    def __init__(self, run: Run) -> None:
        self._run = run
        self._first_flow = len(run.facts.flows)
        self._sources: dict[tuple[Source, str], Taint] = {}
        self._explained: set[tuple[Source, str]] = set()
        self._sends: dict[str, Site] = {}
        self._executions: dict[str, Site] = {}
        self.connection: Value | None = None
        """What arrives on the last socket. Any process that is started may inherit it."""

    def saw(self, value: Value) -> None:
        for taint in value.taints:
            fetched = taint.source in (Source.DOWNLOAD, Source.SOCKET) and is_remote(taint.origin)
            decoded = taint.source is Source.DECODED and could_be_code(value)
            if fetched or decoded or taint.source in _PRIVATE:
                self._sources.setdefault(taint[:2], taint)

    def explain(self, value: Value) -> None:
        """Note that data went where such data belongs, as an environment does to a process."""
        self._explained.update(taint[:2] for taint in taints_of(value))

    def sent(self, site: Site, address: Value, data: Value) -> None:
        if not data.known and not data.taints and is_remote(address.text):
            self._sends.setdefault(address.text, site)

    def ran(self, site: Site, code: Value, runner: str) -> None:
        if code.text == UNKNOWN and not taints_of(code):
            self._executions.setdefault(runner, site)

    def pair(self) -> None:
        if not self._sources or not (self._sends or self._executions):
            return
        flows = self._run.facts.flows
        self._run.tick((len(flows) - self._first_flow) // 64)
        self._explained.update(
            (flow.source, flow.origin)
            for flow in flows[self._first_flow :]
            if flow.sink in (Sink.NETWORK, Sink.AUTHENTICATION, Sink.EXECUTION)
        )
        loose = [taint for key, taint in self._sources.items() if key not in self._explained]
        private = tuple(taint for taint in loose if taint.source in _PRIVATE)[:_MOST_PAIRED]
        foreign = tuple(taint for taint in loose if taint.source not in _PRIVATE)[:_MOST_PAIRED]
        traced = len(flows)
        for address, site in self._sends.items():
            note = f"sends data of unknown origin to {brief(host_of(address) or address)}"
            site.flow(private, Sink.NETWORK, address, note)
        for runner, site in self._executions.items():
            note = f"runs text of unknown origin with {brief(runner)}"
            site.flow(foreign, Sink.EXECUTION, runner, note)
        flows[traced:] = [structs.replace(flow, traced=False) for flow in flows[traced:]]
