"""Reads from /proc what each thread of a process is doing. It needs no help from the process."""

from __future__ import annotations

import os
import platform
import struct
import time
from dataclasses import dataclass
from pathlib import Path

from ..runtime.keeper import children

#: The numbers of the system calls in which a thread can wait with a time limit.
_CALLS = {
    "x86_64": {
        7: "poll",
        23: "select",
        35: "sleep",
        202: "futex",
        230: "sleep",
        232: "epoll",
        270: "select",
        271: "ppoll",
        281: "epoll",
    },
    "aarch64": {22: "epoll", 72: "select", 73: "ppoll", 98: "futex", 101: "sleep", 115: "sleep"},
}.get(platform.machine(), {})
_FUTEX_WAIT_BITSET, _FUTEX_CLOCK_REALTIME = 9, 256
_FOR_EVER = float("inf")


@dataclass(frozen=True)
class Wait:
    """The system call in which a thread is blocked."""

    is_sleep: bool = False
    #: An upper bound on the seconds until it gives up by itself.
    seconds_left: float = _FOR_EVER
    #: The address of the lock, if it waits for one.
    lock: int = 0


@dataclass(frozen=True)
class Thread:
    pid: int
    tid: int
    #: The kernel's letter: R runs or wants to, D waits for a disk, S waits, T is stopped.
    state: str
    cpu_seconds: float
    #: `None` if it runs, or the kernel does not say.
    wait: Wait | None


def threads_of(pid: int, with_descendants: bool = False) -> list[Thread]:
    found = []
    try:
        folders = list(Path(f"/proc/{pid}/task").iterdir())
    except OSError:
        return []
    for folder in folders:
        if status := read_or_empty(folder / "stat").rpartition(")")[2].split():
            tid, state = int(folder.name), status[0]
            ticks = (int(status[11]) + int(status[12])) / os.sysconf("SC_CLK_TCK")
            nanoseconds = int(read_or_empty(folder / "schedstat").partition(" ")[0] or 0)
            wait = _wait_of(folder) if tid == pid or state == "S" else None
            found.append(Thread(pid, tid, state, nanoseconds / 1e9 or ticks, wait))
    for child in children(pid) if with_descendants else ():
        found += threads_of(child, with_descendants)
    return found


def _wait_of(folder: Path) -> Wait | None:
    try:
        number, *arguments = (folder / "syscall").read_text().split()
        if number == "running" or not _CALLS:
            return None
        return _decode(folder, _CALLS.get(int(number)), [int(word, 16) for word in arguments])
    except (OSError, ValueError, struct.error):
        return Wait(is_sleep=True) if "nanosleep" in read_or_empty(folder / "wchan") else None


def _decode(folder: Path, call: str | None, arguments: list[int]) -> Wait:
    if call == "sleep" or (call == "select" and arguments[0] == 0):
        return Wait(is_sleep=True)
    if call in ("poll", "epoll"):
        milliseconds = arguments[2 if call == "poll" else 3] & 0xFFFFFFFF
        return Wait(seconds_left=milliseconds / 1000 if milliseconds < 2**31 else _FOR_EVER)
    if call in ("select", "ppoll"):
        return Wait(seconds_left=_seconds_at(folder, arguments[4 if call == "select" else 2]))
    if call == "futex":
        operation, seconds = arguments[1], _seconds_at(folder, arguments[3])
        if operation & 0x7F == _FUTEX_WAIT_BITSET:
            seconds -= time.time() if operation & _FUTEX_CLOCK_REALTIME else time.monotonic()
        return Wait(seconds_left=seconds, lock=arguments[0])
    return Wait()


def _seconds_at(folder: Path, address: int) -> float:
    if not address:
        return _FOR_EVER
    with (folder / "mem").open("rb", buffering=0) as memory:
        seconds, nanoseconds = struct.unpack("qq", os.pread(memory.fileno(), 16, address))
    return float(seconds + nanoseconds / 1e9)


def is_stopped(pid: int) -> bool:
    return any(thread.state == "T" for thread in threads_of(pid))


def is_dying(pid: int) -> bool:
    """Whether the process has begun to exit. Its peers can notice before its parent does."""
    status = read_or_empty(Path(f"/proc/{pid}/stat")).rpartition(")")[2].split()
    exiting_or_signalled = 0x4 | 0x400
    return not status or status[0] in "ZX" or bool(int(status[6]) & exiting_or_signalled)


def handles(pid: int, signal: int) -> bool:
    for line in read_or_empty(Path(f"/proc/{pid}/status")).splitlines():
        if line.startswith("SigCgt:"):
            return bool(int(line.split()[1], 16) >> (signal - 1) & 1)
    return False


def read_or_empty(path: Path) -> str:
    """A process can end between any two reads."""
    try:
        return path.read_text(errors="replace")
    except OSError:
        return ""
