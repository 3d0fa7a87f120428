import pytest

from kortbord.server import network

INTERFACES = {"127.0.0.1": "lo", "192.168.56.1": "Ethernet 2", "10.0.0.7": "Wi-Fi", "10.8.0.2": "tun0"}


@pytest.mark.parametrize(
    ("routed", "order"),
    [
        ("10.0.0.7", ["10.0.0.7", "192.168.56.1", "10.8.0.2"]),
        ("10.8.0.2", ["192.168.56.1", "10.0.0.7", "10.8.0.2"]),
        (None, ["192.168.56.1", "10.0.0.7", "10.8.0.2"]),
    ],
)
def test_the_default_route_comes_first_unless_it_is_a_vpn(monkeypatch, routed, order):
    monkeypatch.setattr(network, "own_addresses", INTERFACES.copy)
    monkeypatch.setattr(network, "_address_of_default_route", lambda: routed)
    assert network.home_addresses() == order


@pytest.mark.parametrize(
    ("header", "address"),
    [("[FE80::1]:8000", "fe80::1"), ("[::1]", "::1"), ("10.0.0.7:8000", "::ffff:10.0.0.7")],
)
def test_a_host_header_and_a_sockets_address_are_spelled_alike(header, address):
    assert network.host_name(header) == network.host_name(address)


def test_a_computer_is_known_by_its_short_name_too(monkeypatch):
    monkeypatch.setattr(network.socket, "gethostname", lambda: "Karis-MacBook.local")
    assert {"karis-macbook", "karis-macbook.local", "karis-macbook.lan"} <= network.own_names()
