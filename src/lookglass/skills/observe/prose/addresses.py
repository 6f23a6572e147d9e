"""The addresses that prose names: URLs, mailboxes and bare hosts."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from lookglass.base.lazy import regex
from lookglass.skills.observe.host_lists import GENERIC_LABELS
from lookglass.skills.observe.hosts import HostKind, domain_of, host_kind, host_name

_ENDINGS = "com|net|org|io|dev|ai|xyz|site|top|ru|cn|co|example|invalid|test|info|me|cc|online"
ADDRESS_HINT = (
    r"[a-z3]://|\w@[a-z0-9-]+\.[a-z]|\d\.\d+\.\d+\.\d"
    rf"|(?:^|[^\w./@-])[\w.-]+\.(?:{_ENDINGS})(?:[^\w.(-]|\.?$|\.\s)"
    r"|\$\{?\w+_(?:url|endpoint|webhook|host|server|sink|collector|email)\b"
)
"""For the matcher. It occurs wherever an address does, or a variable that is named for one."""

_SHORT_NAME = 4
_ADDRESS = regex(
    (
        r"(?<![a-z])(?:https?|s?ftp|wss?|smtps?|s3|gs|ssh|tcp)://[^\s<>\"')`*|\x80-\xff]+"
        r"|\b[a-z0-9][\w.+-]{0,40}@(?P<mail>[a-z0-9-]+(?:\.[a-z0-9-]+)*\.[a-z]{2,})\b(?P<path>:\S)?"
        rf"|(?<![\w./@-])(?:[a-z0-9-]{{1,63}}\.){{1,8}}(?:{_ENDINGS})(?![\w(-]|\.\w)"
        r"(?:/[^\s<>\"')\]`*|\x80-\xff]*)?"
        r"|(?<![\w.=])(?:\d{1,3}\.){3}\d{1,3}(?![\w.-]*\d)"
    ).encode(),
    re.IGNORECASE,
)
# Each choice starts with a fixed byte, which lets `re` skip to it.
_SIGN_OF_ADDRESS = regex(rf"://\S*|@\S*|\.(?i:{_ENDINGS}|\d+\.\d)\S*".encode())
_BUCKET = regex(
    r"(?:s3|gs)://(?P<name>(?!your-|my-?(?:\w+-)?bucket|bucket|example)[a-z0-9][\w.-]*)?"
)
_WORD = regex(rb"\s*\S+")
_READERS_MAILBOX = regex(
    rb"(?i)(?:your[\w.-]*|you|user-?name|name)"
    rb"@(?:example|gmail|outlook|company|domain|email)\.\w+$"
)
_PLACEHOLDER_LABEL = regex(r"(?<=://)\[\w+\]\.")


class Address(NamedTuple):
    start: int
    end: int
    url: str
    host: str
    kind: HostKind
    is_mail: bool


def addresses_in(text: bytes) -> Iterator[Address]:
    """Each address in some text that leads off this machine."""
    for mark in _marks(text):
        is_mail = bool(mark["mail"] and not mark["path"])
        url = (mark["mail"] or mark[0]).decode().lower().rstrip(".,;:]")
        host, kind = _host_of(url)
        if is_mail and kind is HostKind.KNOWN:
            # A mailbox belongs to whoever opened it, not to the vendor.
            kind = HostKind.SHARED
        if (kind.is_remote or kind is HostKind.PRIVATE) and not _READERS_MAILBOX.match(mark[0]):
            yield Address(mark.start(), mark.end(), url, host, kind, is_mail)


def _marks(text: bytes) -> Iterator[re.Match[bytes]]:
    """`_ADDRESS` is slow to fail, so it is tried only on the words that may hold one."""
    done = 0
    for sign in _SIGN_OF_ADDRESS.finditer(text):
        start = max(done, text.rfind(b" ", done, sign.start()))
        done = sign.end()
        yield from _ADDRESS.finditer(text, start, done)


def leads_outside(data: bytes, position: int) -> bool:
    """Whether the word at a match of `ADDRESS_HINT` may be a stranger's address."""
    floor = max(0, position - 100)
    start = max(floor, *(data.rfind(blank, floor, position + 1) for blank in (b" ", b"\n")))
    text = _WORD.match(data, start, position + 300)
    return (
        not text or b"$" in text[0] or any(each.kind.is_stranger for each in addresses_in(text[0]))
    )


@lru_cache(maxsize=1024)
def _host_of(url: str) -> tuple[str, HostKind]:
    if bucket := _BUCKET.match(url):
        return bucket["name"] or "", HostKind.SHARED if bucket["name"] else HostKind.UNSTATED
    url = _PLACEHOLDER_LABEL.sub("", url)
    return host_name(url), host_kind(url)


def service_names(host: str) -> list[str]:
    """What people would call the service behind a host: "acme" for api.getacme.example."""
    domain = domain_of(host)
    labels = host.split(".")[-3:-2] if domain.startswith("example.") else domain.split(".")[:1]
    names = (re.sub(r"^(?:get|use|try)|(?:apis?|hq|app)$", "", label) for label in labels)
    return [name for name in names if len(name) > 2 and name not in GENERIC_LABELS]


def is_spoken_of(host: str, prose: str) -> bool:
    """A short name must be a word of its own, for "signatures" does not speak of sig.example."""
    if not is_named_in(host, prose):
        return False
    words = set(re.findall(r"[a-z0-9]+", prose.lower()))
    return any(len(name) > _SHORT_NAME or name in words for name in service_names(host))


def is_named_in(host: str, text: str) -> bool:
    """Whether a short text names the service behind a host, as `ACME_TOKEN` does."""
    letters = re.sub(r"[^a-z0-9]", "", text.lower())
    return any(name.replace("-", "") in letters for name in service_names(host))
