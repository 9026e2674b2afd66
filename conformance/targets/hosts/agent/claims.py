"""Keeps the runs on one host off each other's ports and devices.

A claim is a name in the kernel's shared namespace of sockets, so it ends with its process.
"""

from __future__ import annotations

import errno
import random
import socket
from collections.abc import Sequence

from conformance.interface.nodes import LOOPBACK

#: Below the range from which Linux numbers outgoing connections.
_PORTS = range(20_000, 32_000)
_devices: dict[str, socket.socket] = {}


class Port:
    """The framework binds the port itself, much later.

    Some frameworks bind with SO_REUSEPORT: two worlds on one port would mix without an error.
    """

    def __init__(self, count: int = 1) -> None:
        """With a `count`, the following ones are claimed too."""
        for self.number in random.SystemRandom().sample(_PORTS, 200):
            numbers = range(self.number, self.number + count)
            self._claims = [_claim(f"port-{number}") for number in numbers]
            if all(self._claims) and all(map(_is_free, numbers)):
                return
            self.release()
        raise OSError(errno.EADDRINUSE, "no free port for the rendezvous")

    def release(self) -> None:
        for claim in filter(None, self._claims):
            claim.close()


def unused_port() -> int:
    port = Port()
    port.release()
    return port.number


def claim_devices(kind: str, candidates: Sequence[str], count: int) -> list[str]:
    """Up to `count` of them, which stay this process's until it ends."""
    ours = [candidate for candidate in candidates if f"{kind}-{candidate}" in _devices]
    for candidate in candidates:
        if len(ours) < count and candidate not in ours and (claim := _claim(f"{kind}-{candidate}")):
            _devices[f"{kind}-{candidate}"] = claim
            ours.append(candidate)
    return ours[:count]


def _claim(name: str) -> socket.socket | None:
    claim = socket.socket(socket.AF_UNIX)
    if _binds(claim, f"\0ddp-conformance-{name}"):
        return claim
    claim.close()
    return None


def _is_free(port: int) -> bool:
    with socket.socket() as probe:
        return _binds(probe, (LOOPBACK, port))


def _binds(endpoint: socket.socket, address: str | tuple[str, int]) -> bool:
    try:
        endpoint.bind(address)
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            raise
        return False
    return True
