"""A host's IPv4 addresses, whether it can reach another's, and whether it is sending."""

from __future__ import annotations

import array
import contextlib
import fcntl
import os
import socket
import struct
import time
from pathlib import Path

from .threads import read_or_empty

_SIOCGIFCONF = 0x8912
_ENTRY_BYTES = 16 + struct.calcsize("LLHBBB0L")
_ANSWER_SECONDS = 5
#: In /proc/net/tcp. A peer that has merely stopped reading sets another timer.
_ESTABLISHED, _AWAITS_ACKNOWLEDGEMENT = "01", "01:"


def interfaces() -> dict[str, str]:
    """The interface of each address."""
    table = array.array("B", bytes(1024 * _ENTRY_BYTES))
    with socket.socket(type=socket.SOCK_DGRAM) as handle:
        request = struct.pack("iP", len(table), table.buffer_info()[0])
        length, _ = struct.unpack("iP", fcntl.ioctl(handle, _SIOCGIFCONF, request))
    data = table.tobytes()
    return {
        socket.inet_ntoa(data[at + 20 : at + 24]): data[at : at + 16].split(b"\0")[0].decode()
        for at in range(0, length, _ENTRY_BYTES)
    }


def address_on(interface: str) -> str | None:
    return next((address for address, name in interfaces().items() if name == interface), None)


def own_address(name: str) -> str | None:
    """Ours that this name or address leads to. For IPv6, it is that of the same interface."""
    with contextlib.suppress(OSError, UnicodeError):
        if ":" not in name:
            address = socket.gethostbyname(name)
            return address if address in interfaces() else None
        wanted = socket.inet_pton(socket.AF_INET6, name.partition("%")[0]).hex()
        for row in map(str.split, read_or_empty(Path("/proc/net/if_inet6")).splitlines()):
            if row[0] == wanted:
                return address_on(row[-1])
    return None


def address_towards(other: str) -> str | None:
    """It only asks the routing table, and sends nothing."""
    with contextlib.suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as handle:
        handle.connect((other, 9))
        return str(handle.getsockname()[0])
    return None


def first_unreachable(peers: list[tuple[str, int]]) -> tuple[str, str] | None:
    """Its address, and why. A refusal is an answer, so nothing needs to listen on the ports."""
    for address, port in peers:
        try:
            socket.create_connection((address, port), _ANSWER_SECONDS).close()
        except ConnectionRefusedError:
            pass
        except OSError as error:
            return address, error.strerror or f"no answer in {_ANSWER_SECONDS} s"
    return None


def is_sending(pid: int, least_bytes: int) -> bool:
    """Whether so much data is queued on a connection, and is on its way to the other end."""
    sockets = set()
    with contextlib.suppress(OSError):
        for descriptor in Path(f"/proc/{pid}/fd").iterdir():
            with contextlib.suppress(OSError):
                sockets.add(os.readlink(descriptor))
    at_first: dict[str, int] = {}
    for pause in (0, 0.02, 0.02):  # one look could fall between two messages
        time.sleep(pause)
        tables = (read_or_empty(Path(f"/proc/{pid}/net/{name}")) for name in ("tcp", "tcp6"))
        for row in (line.split() for table in tables for line in table.splitlines()[1:]):
            name, queued = f"socket:[{row[9]}]", int(row[4].partition(":")[0], 16)
            if name in sockets and row[3] == _ESTABLISHED and queued >= least_bytes:
                has_moved = at_first.setdefault(name, queued) != queued
                if has_moved or row[5].startswith(_AWAITS_ACKNOWLEDGEMENT):
                    return True
    return False
