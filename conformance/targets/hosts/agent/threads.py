"""Reads from /proc what each thread of a process is doing. It needs no help from the process."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Container, NamedTuple

from conformance.runtime.reaper import children

from .waits import Wait, wait_of


class Thread(NamedTuple):
    pid: int
    tid: int
    #: The kernel's letter: R runs or wants to, D waits for a disk, S waits, T is stopped.
    state: str
    cpu_seconds: float
    #: `None` if it runs, or the kernel does not say.
    wait: Wait | None


def sample(pid: int, watched: Container[int]) -> tuple[list[Thread], bool]:
    """Its threads and those of descendants that are not `watched`, and whether it is dying."""
    threads = threads_of(pid)
    for child in children(pid):
        # A watched process has an exit reporter for its parent.
        if not any(descendant in watched for descendant in (child, *children(child))):
            threads += sample(child, watched)[0]
    return threads, is_dying(pid)


def threads_of(pid: int) -> list[Thread]:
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
            wait = wait_of(folder) if tid == pid or state == "S" else None
            found.append(Thread(pid, tid, state, nanoseconds / 1e9 or ticks, wait))
    return found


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
