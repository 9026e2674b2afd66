"""What a rank sees of the network."""

import os
import socket
from pathlib import Path


def listeners():
    """The inodes of the listening sockets in this process's network."""
    tables = Path("/proc/net").glob("tcp*")
    rows = [line.split() for path in tables for line in path.read_text().splitlines()[1:]]
    return {int(row[9]) for row in rows if row[3] == "0A"}


def look_around(rank):
    network = Path("/proc/self/ns/net").stat().st_ino
    return {"pid": os.getpid(), "listeners": listeners(), "network": network}


def test_own_tests_keep_their_network(world):
    with socket.create_server(("127.0.0.1", 0)) as server:
        assert world.run(connect, server.getsockname()) == [0] * world.size


def connect(rank, address):
    with socket.socket() as client:
        return client.connect_ex(address)


def nccl_interface(rank):
    return os.environ["NCCL_SOCKET_IFNAME"]
