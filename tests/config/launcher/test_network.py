import pytest

from config.launcher import network
from config.launcher.errors import LaunchError
from config.launcher.network import listen, rank_addresses


def test_the_room_s_network_comes_before_containers_vpns_and_public_addresses():
    interfaces = [
        ("lo", "127.0.0.1"),
        ("docker0", "172.17.0.1"),
        ("tun0", "10.8.0.2"),
        ("eth1", "169.254.3.4"),
        ("wlan0", "192.168.1.20"),
    ]
    assert rank_addresses(interfaces) == ["192.168.1.20", "169.254.3.4", "172.17.0.1", "10.8.0.2"]


@pytest.mark.parametrize(
    ("host", "shown"),
    [(None, "127.0.0.1"), ("LocalHost", "localhost"), ("cup.localhost", "cup.localhost")],
)
def test_loopback_is_the_default_and_a_name_is_kept_for_links(host, shown):
    listener = listen(host, 0, lan=False)
    with listener.socket:
        address, port = listener.socket.getsockname()
    assert (address, listener.url) == ("127.0.0.1", f"http://{shown}:{port}")


def test_lan_listens_everywhere_and_links_to_the_network_address(monkeypatch):
    interfaces = [("lo", "127.0.0.1"), ("wlan0", "192.168.1.20"), ("eth0", "10.0.0.5")]
    monkeypatch.setattr(network, "_interfaces", lambda: interfaces)
    listener = listen(None, 0, lan=True)
    with listener.socket:
        address, port = listener.socket.getsockname()
        assert listener.own_address == ("127.0.0.1", port)
    assert (address, listener.url) == ("0.0.0.0", f"http://192.168.1.20:{port}")
    assert "10.0.0.5" in listener.hosts


def test_lan_without_a_network_is_refused(monkeypatch):
    monkeypatch.setattr(network, "_interfaces", lambda: [("lo", "127.0.0.1")])
    with pytest.raises(LaunchError, match="on no network"):
        listen(None, 0, lan=True)


def test_a_malformed_host_is_refused():
    with pytest.raises(LaunchError, match="There is no host"):
        listen("a..b", 0, lan=False)
