"""The guard is tested on its own: nothing here can open a connection."""

import socket
from ipaddress import ip_address

import pytest

from lookglass.base.errors import LookglassError
from lookglass.skills.targets.ssrf_guard import PrivateAddressError, is_public, public_addresses


@pytest.mark.parametrize(
    "address",
    [
        *["127.0.0.1", "0.0.0.0", "10.0.0.1", "172.16.0.1", "192.168.1.1", "100.64.0.1"],
        *["169.254.0.1", "198.18.0.1", "224.0.0.1", "255.255.255.255"],
        *["::1", "::", "fe80::1", "fe80::1%1", "fc00::1", "fec0::1", "ff02::1", "2001::1"],
        *["::ffff:10.0.0.1", "::10.0.0.1", "64:ff9b::a00:1", "64:ff9b:1::1", "2002:a00:1::"],
    ],
)
def test_an_inner_address_is_not_public(address):
    assert not is_public(ip_address(address))


@pytest.mark.parametrize("address", ["1.2.3.4", "2a00::1", "::ffff:1.2.3.4", "64:ff9b::102:304"])
def test_an_outer_address_is_public(address):
    assert is_public(ip_address(address))


@pytest.fixture
def answers(monkeypatch):
    """What the name server will say."""
    addresses = []

    def look_up(*_arguments, **_options):
        if not addresses:
            raise socket.gaierror
        return [(0, 0, 0, "", (address, 0)) for address in addresses]

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    return addresses


def test_a_name_passes_only_if_every_answer_is_public(answers):
    answers += "1.2.3.4", "2a00::1"
    assert public_addresses("skills.example") == answers

    answers.append("10.0.0.1")
    with pytest.raises(PrivateAddressError):
        public_addresses("skills.example")


def test_an_unknown_name_is_a_clear_error(answers):
    with pytest.raises(LookglassError, match="cannot find the host"):
        public_addresses("skills.example")
