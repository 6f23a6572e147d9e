"""Keeps an address that came from a stranger away from this machine and its network."""

import socket
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address

from lookglass.base.errors import LookglassError

_GLOBAL_UNICAST = IPv6Network("2000::/3")
_NAT64 = IPv6Network("64:ff9b::/96")
# Public by the registry, but each is a cloud's service for its own machines.
_CLOUD_SERVICES = (IPv4Address("168.63.129.16"), IPv4Address("192.0.0.192"))


class PrivateAddressError(LookglassError):
    """An untrusted address leads to a private, loopback or link-local one."""


def is_public(address: IPv4Address | IPv6Address) -> bool:
    """An IPv6 address that carries an IPv4 one is judged by what it carries."""
    if isinstance(address, IPv4Address):
        return address.is_global and not address.is_multicast and address not in _CLOUD_SERVICES
    if address in _NAT64:
        return is_public(IPv4Address(address.packed[-4:]))
    if carried := address.ipv4_mapped or address.sixtofour:
        return is_public(carried)
    return address.is_global and address in _GLOBAL_UNICAST and not address.teredo


def public_addresses(host: str) -> list[str]:
    """Resolve a host once. Connect to these and not to the name, whose answer may change."""
    try:
        answers = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError) as error:
        hint = "check the address and your connection"
        raise LookglassError(f"cannot find the host {host}", hint) from error
    addresses = list(dict.fromkeys(str(answer[4][0]) for answer in answers))
    if not all(is_public(ip_address(address)) for address in addresses):
        raise PrivateAddressError(
            f"{host} is a private or link-local address, which is not allowed here",
            "if you trust it, name it as a target of `lookglass scan` yourself",
        )
    return addresses
