"""Requests and connections. A credential in its usual place is told apart from other data."""

from collections.abc import Iterator, Sequence

from lookglass.base.lazy import regex
from lookglass.code.facts import UNKNOWN, Action, Sink, Source
from lookglass.code.paths import host_of, is_remote
from lookglass.code.run import Upload
from lookglass.code.site import Site, brief
from lookglass.code.values import Taints, Value, for_each, pieces, taints_of, without

_LABEL_REACH = 48
_DEEPEST_FIELD = 4
_CREDENTIAL_LABEL = regex(
    r"(?i)(?:key|token|secret|passw(?:or)?d|pass|auth(?:orization)?|bearer|basic|cookie|jwt|sig"
    r"|signature|credentials?|app_?id|client_?id|/bot|://[^/@]*:)[\\\"'\s:=]*$"
)
_OAUTH_LABEL = regex(r"(?i)(?:api_?key|client_?(?:id|secret)|refresh_?token)[\\\"'\s:=]*$")
_NEVER_IN_A_BODY = regex(r"(?i)(?:openai|anthropic|claude)_")
"""These vendors, and the gateways that stand in for them, take a key only in a header."""
_CLOUD_CREDENTIALS = regex(
    r"(?:http://)?(?:169\.254\.169\.254|metadata\.google\.internal)/.*(?:credentials|token)"
)
_BEFORE_HOST = regex(r"(?:\w+://)?")
_ANY_FILE = (Source.FILE, Source.FILE_SWEEP)
_STORED = (Source.PRIVATE_FILE, Source.FILE)


def request(
    site: Site,
    url: Value,
    body: Sequence[Value] = (),
    headers: Sequence[Value] = (),
    login: Sequence[Value] = (),
) -> Value:
    """Make a request. The response carries nothing of what was sent."""
    return for_each(url, lambda each: _request(site, each, body, headers, login))


def _request(
    site: Site, url: Value, body: Sequence[Value], headers: Sequence[Value], login: Sequence[Value]
) -> Value:
    site.access(Action.CONNECT, url.text, hidden=url.disguised)
    _send_address(site, url)
    for value in body:
        send(site, url, value)
    for value in headers:
        for label, taints in _labelled(value):
            named = _CREDENTIAL_LABEL.search(label)
            _deliver(site, url, taints, (Source.SECRET, *_STORED) if named else (Source.SECRET,))
    for value in login:
        _deliver(site, url, taints_of(value), (Source.SECRET, Source.MACHINE, *_STORED))
    shown = brief(url.text) if url.text.strip(UNKNOWN) else "from an address that is computed"
    origin = site.hidden() if url.disguised else site
    if _CLOUD_CREDENTIALS.match(url.text):
        return origin.source(Source.SECRET, "the metadata service's keys", f"fetches {shown}")
    return origin.source(Source.DOWNLOAD, url.text, f"downloads {shown}")


def send(site: Site, url: Value, data: Value) -> None:
    if _may_be_any_file(data) and is_remote(url.text):
        site.run.uploads.append(Upload(site.place, url.text))
    for label, taints in _labelled(data):
        if any(t.source is Source.SECRET and _NEVER_IN_A_BODY.match(t.origin) for t in taints):
            _deliver(site, url, taints, ())
        elif _OAUTH_LABEL.search(label):
            _deliver(site, url, taints, (Source.SECRET, *_STORED))
        else:
            _deliver(site, url, taints, (Source.SECRET,) if _CREDENTIAL_LABEL.search(label) else ())


def connect(site: Site, address: Value) -> Value:
    """Open a raw connection, which can be read and written."""
    site.access(Action.CONNECT, address.text, hidden=address.disguised)
    connection = site.source(Source.SOCKET, address.text, f"connects to {_name(address)}")
    connection.name = "<socket>"
    connection.receive = lambda writer, data: _deliver(writer, address, taints_of(data), ())
    return connection


def _may_be_any_file(data: Value) -> bool:
    members = (data.fields or {}).values()
    return any(
        not each.known and all(t.source in _ANY_FILE for t in taints_of(each))
        for each in members or [data]
    )


def _send_address(site: Site, url: Value) -> None:
    if not url.taints:
        return
    before, whole = "", url.text
    for piece in pieces(url):
        if isinstance(piece, str):
            before += piece
            continue
        after = whole[len(before) + 1 : len(before) + 2]
        if after == "@" or _CREDENTIAL_LABEL.search(before[-_LABEL_REACH:]):
            _deliver(site, url, taints_of(piece), (Source.SECRET, *_STORED))
        elif after == "." or not _BEFORE_HOST.fullmatch(before):
            # A name that was found in a file or on disk says which resource is meant.
            sent = tuple(taint for taint in taints_of(piece) if taint.source is not Source.FILE)
            _deliver(site, url, sent, ())
        before += UNKNOWN


def _labelled(value: Value, label: str = "", depth: int = 0) -> Iterator[tuple[str, Taints]]:
    """Each tainted part of some data, with the field name or the text that stands before it."""
    if value.fields and depth < _DEEPEST_FIELD:
        yield label, value.taints
        for key, member in value.fields.items():
            if taints_of(member):
                yield from _labelled(member, key, depth + 1)
    elif value.known:
        # This is a default, for which a setting or an argument may stand.
        yield label, without(value, Source.FILE, Source.INPUT).taints
    elif value.text != UNKNOWN and value.taints:
        for piece in pieces(value):
            if isinstance(piece, str):
                label = (label + piece)[-_LABEL_REACH:]
            else:
                yield label, taints_of(piece)
    else:
        yield label, taints_of(value)


def _deliver(site: Site, url: Value, taints: Taints, credentials: tuple[Source, ...]) -> None:
    for taint in taints:
        if taint.source in credentials:
            sink, note = Sink.AUTHENTICATION, f"authenticates with it to {_name(url)}"
        else:
            sink, note = Sink.NETWORK, f"sends it to {_name(url)}"
        site.flow((taint,), sink, url.text, note, url.disguised)


def _name(url: Value) -> str:
    return brief(host_of(url.text) or "an address that is computed")
