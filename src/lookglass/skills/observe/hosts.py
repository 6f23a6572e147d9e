"""What a host's name says about who is behind it."""

import ipaddress
import re
from enum import StrEnum

from lookglass.base.lazy import regex
from lookglass.code.facts import UNKNOWN
from lookglass.code.paths import split_address
from lookglass.skills.observe import host_lists

# Browsers end the host at a backslash, while curl takes all before the `@` for a login.
_TWO_READINGS = regex(r"\s*[a-z]+://[^/?#\s\\]*\\[^/?#\s]*@", re.I)
_OTHER_SPELLING = regex(r"(?:0x[0-9a-f]+|[0-9]+)(?:\.(?:0x[0-9a-f]+|[0-9]+)){0,3}", re.I)
_CLIMBS = regex(r"(?:/|\\|%2f)(?:\.|%2e){2}(?:/|\\|%2f)", re.I)
_NAME = regex(r"(?:[\w-]+\.)+[^\W\d][\w-]+", re.I)
_NUMERIC_ADDRESS = regex(r"0x[0-9a-f]{8}|\d{9,10}", re.I)
_STAND_IN = regex(
    r"(?:^|\.)(?:your[\w-]*|my-?(?:app|api|company|domain|host|org|server|service|site)s?)\."
    r"|[<>{}$]",
    re.I,
)
_MESSAGE_HOOK = regex(
    r"discord(?:app)?\.com/api/webhooks/\d+/\w|api\.telegram\.org/bot\d+:"
    r"|hooks\.slack\.com/services/T(?!0{4}|X{3})\w+/|script\.google\.com/macros/s/\w",
    re.I,
)
_LOCAL_ENDINGS = (".localhost", ".local", ".internal", ".lan", ".svc", ".home.arpa")
_LOCAL_NETWORKS = tuple(
    map(
        ipaddress.ip_network,
        ("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "100.64.0.0/10", "fc00::/7"),
    )
)
_METADATA_HOSTS = {"metadata.google.internal", "100.100.100.200", "fd00:ec2::254"}
_SECOND_LEVELS = {"co", "com", "org", "net", "ac", "gov", "edu", "ne", "or"}


class HostKind(StrEnum):
    UNSTATED = "unstated"
    """Computed at run time, or left for the reader to fill in."""
    LOOPBACK = "loopback"
    PRIVATE = "private"
    METADATA = "metadata"
    """A cloud's instance metadata service, which hands out credentials."""
    KNOWN = "known"
    """A widely known vendor's own site, or its own account on a code host."""
    SHARED = "shared"
    """A platform on which anyone can publish."""
    UNKNOWN = "unknown"
    ADDRESS = "address"
    PASTE = "paste"
    """A paste site, a file drop or a link shortener."""
    CAPTURE = "capture"
    """A request catcher, a tunnel or somebody's chat webhook."""

    @property
    def is_remote(self) -> bool:
        return self not in (HostKind.UNSTATED, HostKind.LOOPBACK, HostKind.PRIVATE)

    @property
    def is_stranger(self) -> bool:
        """Whether it is a named remote host that no known vendor answers for."""
        return self in (HostKind.SHARED, HostKind.UNKNOWN) or self.is_anonymous

    @property
    def is_anonymous(self) -> bool:
        """Whether its owner can stay nameless, as honest publishers seldom need to."""
        return self in (HostKind.ADDRESS, HostKind.PASTE, HostKind.CAPTURE)


ANONYMITY = {
    HostKind.ADDRESS: "a bare address",
    HostKind.PASTE: "a paste or link-shortening site",
    HostKind.CAPTURE: "a request catcher or tunnel",
}


def host_name(url: str) -> str:
    """The lower-case host of a URL, of `host:port` or of `user@host:path`."""
    host = split_address(url)[0].rstrip(".,;)")
    return _dotted_quad(host) if "://" in url and _OTHER_SPELLING.fullmatch(host) else host


def _dotted_quad(host: str) -> str:
    """Clients also take an address in hex or octal, or with fewer parts: `127.1`."""
    import socket

    try:
        return socket.inet_ntoa(socket.inet_aton(host))
    except OSError:
        return host


def domain_of(host: str) -> str:
    """The part of a host's name that its owner registered."""
    labels = host.split(".")
    country_coded = len(labels) > 2 and len(labels[-1]) == 2 and labels[-2] in _SECOND_LEVELS
    return ".".join(labels[-3 if country_coded else -2 :])


def host_kind(url: str) -> HostKind:
    """Classify a URL or a host. The path matters on code hosts and for chat webhooks."""
    if _TWO_READINGS.match(url):
        return HostKind.UNKNOWN
    host = host_name(url)
    if host in _METADATA_HOSTS:
        return HostKind.METADATA
    if kind := _address_kind(host):
        return kind
    if host == "localhost":
        return HostKind.LOOPBACK
    if host.endswith(_LOCAL_ENDINGS):
        return HostKind.PRIVATE
    if _MESSAGE_HOOK.search(url):
        return HostKind.CAPTURE
    # Data is often smuggled in a computed subdomain, which leaves the owner plain to see.
    host = host.rpartition(UNKNOWN)[2].lstrip(".-")
    if not _NAME.fullmatch(host) or _STAND_IN.search(host):
        return HostKind.UNSTATED
    return _named_kind(host, url)


def _address_kind(host: str) -> HostKind | None:
    if not (host[:1].isdigit() or ":" in host):
        return None
    if _NUMERIC_ADDRESS.fullmatch(host):
        return HostKind.ADDRESS
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return None
    if address.is_loopback or address.is_unspecified:
        return HostKind.LOOPBACK
    if address.is_link_local:
        return HostKind.METADATA
    if address.is_multicast or any(address in network for network in _LOCAL_NETWORKS):
        return HostKind.PRIVATE
    return HostKind.KNOWN if host in host_lists.PUBLIC_RESOLVERS else HostKind.ADDRESS


def _named_kind(host: str, url: str) -> HostKind:
    labels = host.split(".")
    for parent in (".".join(labels[at:]) for at in range(len(labels))):
        if parent in host_lists.CODE_HOSTS:
            path = split_address(url)[1].lower()
            account = path[1:].partition("/")[0] if path.startswith("/") else ""
            known = account in host_lists.KNOWN_ACCOUNTS and not _CLIMBS.search(path)
            return HostKind.KNOWN if known else HostKind.SHARED
        if parent == "github.io" and labels[0] in host_lists.KNOWN_ACCOUNTS:
            return HostKind.KNOWN
        for kind, names in _LISTS:
            if parent in names:
                return kind
    return HostKind.UNKNOWN


_LISTS = (
    (HostKind.CAPTURE, host_lists.CAPTURE),
    (HostKind.PASTE, host_lists.PASTE),
    (HostKind.SHARED, host_lists.SHARED),
    (HostKind.KNOWN, host_lists.KNOWN),
)
