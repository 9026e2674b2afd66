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
