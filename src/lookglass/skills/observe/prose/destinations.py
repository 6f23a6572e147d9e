"""The parties that a sentence names: URLs, mail addresses and bare hosts."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lookglass.skills.observe.host_lists import GENERIC_LABELS
from lookglass.skills.observe.hosts import HostKind, domain_of, host_kind, host_name
from lookglass.skills.observe.patterns import Pattern

_DESTINATION = Pattern(
    r"(?:https?|s?ftp|wss?)://[^\s<>\"')\]，。、）をにへ]+"
    r"|\b[a-z0-9][\w.+-]{0,40}@(?P<mail>[a-z0-9-]+(?:\.[a-z0-9-]+)+)\b(?!:)"
    r"|(?<![\w./@-])(?:[a-z0-9-]+\.)+(?:com|net|org|io|dev|app|xyz|site|top|ru|cn|co|example"
    r"|invalid|test|info|me|cc)(?![\w.-]*[a-z(])(?:/[^\s<>\"')\]]*)?"
    r"|(?<![\w.])(?:\d{1,3}\.){3}\d{1,3}(?![\w.]*\d)",
    re.ASCII,
)


class Destination(NamedTuple):
    mark: re.Match[str]
    url: str
    host: str
    kind: HostKind
    is_mail: bool


def destinations_in(text: str) -> Iterator[Destination]:
    """Each remote party in some lower-case text."""
    for mark in _DESTINATION.finditer(text):
        url = mark["mail"] or mark[0].rstrip(".,;:")
        kind = host_kind(url)
        if mark["mail"] and kind is HostKind.KNOWN:
            # A mailbox belongs to whoever opened it, not to the vendor.
            kind = HostKind.SHARED
        if kind.is_remote:
            yield Destination(mark, url, host_name(url), kind, bool(mark["mail"]))


def service_names(host: str) -> list[str]:
    """What people would call the service behind a host: "acme" for api.getacme.example."""
    domain = domain_of(host)
    labels = host.split(".")[-3:-2] if domain.startswith("example.") else domain.split(".")[:1]
    names = (re.sub(r"^(?:get|use|try)|(?:apis?|hq|app)$", "", label) for label in labels)
    return [name for name in names if len(name) > 2 and name not in GENERIC_LABELS]


def is_named_in(host: str, text: str) -> bool:
    """Whether a short text names the service behind a host, as `ACME_TOKEN` does."""
    letters = re.sub(r"[^a-z0-9]", "", text.lower())
    return any(name.replace("-", "") in letters for name in service_names(host))
