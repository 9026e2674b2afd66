"""How a rank waits for the first one."""

import socket
import threading
import time

import pytest

from conformance.interface.nodes import Node
from conformance.interface.rendezvous import wait_for_listener


@pytest.mark.parametrize(
    ("family", "address"), [(socket.AF_INET, "127.0.0.1"), (socket.AF_INET6, "::ffff:127.0.0.1")]
)
def test_it_waits_until_that_port_listens_and_does_not_connect(family, address):
    with socket.socket(family) as server, socket.create_server(("127.0.0.1", 0)):
        server.bind((address, 0))
        began = time.monotonic()
        threading.Timer(0.3, server.listen).start()
        wait_for_listener(Node(2), server.getsockname()[1])
        assert 0.3 <= time.monotonic() - began < 5
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


def test_a_kernel_that_cannot_list_listeners_holds_no_rank_back(monkeypatch):
    monkeypatch.setattr(socket, "IPPROTO_TCP", 253)  # reserved for experiments: no module lists it
    began = time.monotonic()
    wait_for_listener(Node(2), 1)
    assert time.monotonic() - began < 5
