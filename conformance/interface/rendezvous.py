"""The launch conventions that several frameworks share."""

from __future__ import annotations

import contextlib
import os
import socket
import struct
import time
from typing import Any, Callable

from .nodes import Node

_FAMILIES = (socket.AF_INET, socket.AF_INET6)
_NETLINK_SOCK_DIAG = 4
_SOCK_DIAG_BY_FAMILY = 20
_NLM_F_REQUEST_DUMP = 0x301
_NLMSG_DONE = 3
_TCP_LISTEN = 10
_LISTENER_SECONDS = 10


def master_variables(index: int, node: Node) -> dict[str, str]:
    """The variables of the `env://` rendezvous."""
    return {
        "MASTER_ADDR": node.master,
        "MASTER_PORT": str(node.port),
        "WORLD_SIZE": str(node.world_size),
        "RANK": str(index),
        "LOCAL_RANK": str(index % node.size),
        "NODE_RANK": str(node.index),
    }


def master_options(node: Node) -> list[str]:
    """The options of a launcher that sets those variables."""
    hosts = [f"--nnodes={node.count}", f"--node_rank={node.index}"]
    rendezvous = [f"--master_addr={node.master}", f"--master_port={node.port}"]
    return [f"--nproc_per_node={node.size}", *hosts, *rendezvous]


def enter_with_master_variables(
    local_index: int, worker: Callable[..., Any], node: Node, *args: Any
) -> Any:
    """Begin a worker of a spawn function that passes the index and leaves the rest to the user."""
    os.environ.update(master_variables(node.ranks[local_index], node))
    return worker(node.ranks[local_index], *args)


def unused_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def wait_for_listener(node: Node, port: int) -> None:
    """Hold this rank back until rank 0 listens: a refused dial costs seconds of back-off."""
    began = time.monotonic()
    while (waited := time.monotonic() - began) < _LISTENER_SECONDS:
        if _accepts(node.master, port) if node.index else _is_listed(port):
            return
        time.sleep(min(0.02, 0.002 + waited / 20))


def _is_listed(port: int) -> bool:
    """On rank 0's own host the kernel tells, and its server is not disturbed.

    /proc/net/tcp has the same answer, but each reading walks the whole table of connections.
    A kernel that does not answer holds no rank back.
    """
    try:
        with socket.socket(socket.AF_NETLINK, socket.SOCK_RAW, _NETLINK_SOCK_DIAG) as kernel:
            return any(_has_listener(kernel, family, port) for family in _FAMILIES)
    except OSError:
        return True


def _has_listener(kernel: socket.socket, family: int, port: int) -> bool:
    """The request is a `nlmsghdr` and an `inet_diag_req_v2`, as in sock_diag(7)."""
    query = struct.pack("=BBxxI", family, socket.IPPROTO_TCP, 1 << _TCP_LISTEN)
    query += struct.pack("!H46x", port)
    header = struct.pack("=IHH8x", 16 + len(query), _SOCK_DIAG_BY_FAMILY, _NLM_F_REQUEST_DUMP)
    kernel.send(header + query)
    kind, error = struct.unpack_from("=4xH10xi", kernel.recv(4096))
    if kind == _NLMSG_DONE and error:  # as when the module tcp_diag is absent
        raise OSError(-error, os.strerror(-error))
    return bool(kind != _NLMSG_DONE)


def _accepts(address: str, port: int) -> bool:
    with contextlib.suppress(OSError), socket.create_connection((address, port), 1):
        return True
    return False
