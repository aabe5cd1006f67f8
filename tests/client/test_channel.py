import socket
from concurrent.futures import ThreadPoolExecutor

import pytest

from gliomaseg.client import Client, InvalidInput, Unavailable
from gliomaseg.client.channel import Endpoint

TLS_HANDSHAKE, PLAIN_HTTP2 = b"\x16\x03", b"PR"


@pytest.mark.parametrize(
    ("address", "encrypted"),
    [
        ("localhost", False),
        ("127.0.0.1:1, [::1]:2", False),
        ("pacs.example:1", True),
        ("localhost.example:1", True),
        ("127.0.0.1:1,192.0.2.1:1", True),
    ],
)
def test_only_loopback_is_plain_by_default(address, encrypted):
    assert Endpoint(address).encrypted is encrypted


@pytest.mark.parametrize(
    ("host", "settings", "opening"),
    [
        ("127.0.0.1", {}, PLAIN_HTTP2),
        # The system reads 127.1 as loopback, but to the client it is another host.
        ("127.1", {}, TLS_HANDSHAKE),
        ("127.1", {"tls": False}, PLAIN_HTTP2),
    ],
)
def test_what_goes_on_the_wire(host, settings, opening, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as listener, ThreadPoolExecutor() as threads:
        listener.settimeout(30)
        port = listener.getsockname()[1]
        monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{port}")  # it would open with CONNECT
        with Client(f"{host}:{port},{host}:{port}", token="t", timeout=0.5, **settings) as client:
            call = threads.submit(client.model)
            with listener.accept()[0] as connection:
                assert connection.recv(2) == opening
            assert isinstance(call.exception(), Unavailable)


@pytest.mark.parametrize("address", ["", "http://host:1", "host:port", "host:1,", "::1", "h:70000"])
def test_a_malformed_address_is_named(address):
    with pytest.raises(InvalidInput, match="HOST:PORT"):
        Client(address)
