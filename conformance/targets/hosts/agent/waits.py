"""Reads from /proc what a blocked thread waits for, and for how long."""

from __future__ import annotations

import contextlib
import os
import platform
import re
import struct
import time
from pathlib import Path
from typing import NamedTuple

#: The numbers of the system calls that tell something, by their kind.
_NUMBERS = {
    "x86_64": {
        "sleep": (35, 230),
        "futex": (202,),
        "poll": (7,),
        "ppoll": (271,),
        "select": (23, 270),
        "epoll": (232, 281),
        "descriptor": (0, 1, 19, 20, 42, 43, 44, 45, 46, 47, 288),
        "file lock": (72, 73),
        "child": (61, 247),
        "signal": (34, 130),
        "restart": (219,),
    },
    "aarch64": {
        "sleep": (101, 115),
        "futex": (98,),
        "ppoll": (73,),
        "select": (72,),
        "epoll": (22,),
        "descriptor": (63, 64, 65, 66, 202, 203, 206, 207, 211, 212, 242),
        "file lock": (25, 32),
        "child": (95, 260),
        "signal": (133,),
        "restart": (128,),
    },
}.get(platform.machine(), {})
_CALLS = {number: kind for kind, numbers in _NUMBERS.items() for number in numbers}
_FUTEX_WAIT_BITSET, _FUTEX_CLOCK_REALTIME = 9, 256
_FOR_EVER = float("inf")
_MOST_DESCRIPTORS = 1024


class Wait(NamedTuple):
    """The system call in which a thread is blocked."""

    #: `sleep`, `lock`, `socket` (over TCP or UDP), `file lock`, `child`, `signal`, or empty.
    kind: str = ""
    #: An upper bound on the seconds until it gives up by itself.
    seconds_left: float = _FOR_EVER
    #: The address of the lock, if it waits for one.
    lock: int = 0
    #: Tells which of Python's threads it is, since a thread's id lies at the top of its stack.
    stack_pointer: int = 0


def wait_of(folder: Path) -> Wait | None:
    """`folder` is the thread's. `None` if it runs, or the kernel does not say."""
    try:
        number, *words = (folder / "syscall").read_text().split()
        if number == "running" or not _CALLS:
            return None
        *arguments, stack_pointer, _ = (int(word, 16) for word in words)
        kind = _CALLS.get(int(number), "")
        wait = _decode(folder, _restarted(folder) if kind == "restart" else kind, arguments)
        return wait._replace(stack_pointer=stack_pointer)
    except (OSError, ValueError, struct.error):
        with contextlib.suppress(OSError):
            return Wait("sleep") if "nanosleep" in (folder / "wchan").read_text() else None
        return None


def _restarted(folder: Path) -> str:
    """After SIGCONT a timed wait goes on under another number, with its arguments still in place.

    It is one of three calls, and the kernel's name for the wait shows only two of them.
    """
    found = re.search("futex|poll", (folder / "wchan").read_text())
    return found[0] if found else "sleep"


def _decode(folder: Path, kind: str, arguments: list[int]) -> Wait:
    if kind in ("sleep", "file lock", "child", "signal"):
        return Wait(kind)
    if kind == "futex":
        operation, seconds = arguments[1], _seconds_at(folder, arguments[3])
        if operation & 0x7F == _FUTEX_WAIT_BITSET:
            seconds -= time.time() if operation & _FUTEX_CLOCK_REALTIME else time.monotonic()
        return Wait("lock", seconds, arguments[0])
    if kind == "select" and arguments[0] == 0:
        return Wait("sleep")
    is_socket = any(
        _is_network(folder, descriptor) for descriptor in _descriptors(folder, kind, arguments)
    )
    return Wait("socket" if is_socket else "", _seconds_left(folder, kind, arguments))


def _seconds_left(folder: Path, kind: str, arguments: list[int]) -> float:
    if kind in ("poll", "epoll"):
        milliseconds = arguments[2 if kind == "poll" else 3] & 0xFFFFFFFF
        return milliseconds / 1000 if milliseconds < 2**31 else _FOR_EVER
    if kind in ("select", "ppoll"):
        return _seconds_at(folder, arguments[4 if kind == "select" else 2])
    return _FOR_EVER


def _descriptors(folder: Path, kind: str, arguments: list[int]) -> list[int]:
    if kind in ("poll", "ppoll"):
        table = _memory(folder, arguments[0], 8 * min(arguments[1], _MOST_DESCRIPTORS))
        return [descriptor for descriptor, _ in struct.iter_unpack("iI", table)]
    if kind == "select":
        count = min(arguments[0], _MOST_DESCRIPTORS)
        bits = int.from_bytes(_memory(folder, arguments[1], (count + 7) // 8), "little")
        return [descriptor for descriptor in range(count) if bits >> descriptor & 1]
    if kind == "epoll":
        watched = (folder / f"fdinfo/{arguments[0]}").read_text()
        return list(map(int, re.findall(r"^tfd:\s*(\d+)", watched, re.MULTILINE)))
    return arguments[:1] if kind == "descriptor" else []


def _is_network(folder: Path, descriptor: int) -> bool:
    with contextlib.suppress(OSError):
        protocol = os.getxattr(folder / f"fd/{descriptor}", "system.sockprotoname")
        return protocol.startswith((b"TCP", b"UDP"))
    return False


def _seconds_at(folder: Path, address: int) -> float:
    if not address:
        return _FOR_EVER
    seconds, nanoseconds = struct.unpack("qq", _memory(folder, address, 16))
    return float(seconds + nanoseconds / 1e9)


def _memory(folder: Path, address: int, size: int) -> bytes:
    if not (address and size):
        return b""
    with (folder / "mem").open("rb", buffering=0) as memory:
        return os.pread(memory.fileno(), size, address)
