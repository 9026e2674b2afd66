"""The parent of a job's processes. It outlives the controller just long enough to end them all.

It runs as a script with the standard library alone, or forked from a fork server. Its standard
input carries one line of orders; when anything more arrives there, or the pipe closes because the
controller was killed, it kills every descendant and removes the job's folder. It reports on
standard output.
"""

from __future__ import annotations

import contextlib
import ctypes
import json
import os
import resource
import select
import shutil
import signal
import sys
import time
from pathlib import Path
from typing import Any, Callable

_PR_SET_CHILD_SUBREAPER = 36
_TRACKER_SECONDS = 2.0


def children(pid: int) -> list[int]:
    found: list[int] = []
    if Path(f"/proc/self/task/{os.getpid()}/children").exists():  # not in every kernel
        with contextlib.suppress(OSError):
            for thread in list(Path(f"/proc/{pid}/task").iterdir()):
                with contextlib.suppress(OSError):
                    found += map(int, (thread / "children").read_text().split())
        return found
    for folder in Path("/proc").iterdir():
        with contextlib.suppress(OSError, ValueError):
            if int((folder / "stat").read_bytes().rpartition(b")")[2].split()[1]) == pid:
                found.append(int(folder.name))
    return found


def is_resource_tracker(pid: int) -> bool:
    with contextlib.suppress(OSError):
        return b"multiprocessing.resource_tracker" in Path(f"/proc/{pid}/cmdline").read_bytes()
    return False


def kill_descendants() -> None:
    """Orphans become our children, so killing children until none is left reaches them all."""
    patience = time.monotonic() + _TRACKER_SECONDS
    while pids := children(os.getpid()):
        # multiprocessing's tracker empties /dev/shm of what the others leave, and then exits.
        doomed = [
            pid for pid in pids if time.monotonic() > patience or not is_resource_tracker(pid)
        ]
        for pid in doomed:
            os.kill(pid, signal.SIGKILL)
        for pid in doomed:
            os.waitpid(pid, 0)
        if not doomed:
            time.sleep(0.01)


def spawn(command: list[str], variables: dict[str, str]) -> int:
    """Not `posix_spawn`, which cannot begin a session in a Python built for an old C library."""
    if pid := os.fork():
        return pid
    try:
        os.setsid()  # some launchers signal the process group that they lead
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        for number in (signal.SIGINT, signal.SIGPIPE, signal.SIGXFSZ):
            signal.signal(number, signal.SIG_DFL)
        os.execve(command[0], command, variables)
    except (OSError, ValueError) as error:
        print(f"cannot start {command[0]}: {error}", file=sys.stderr, flush=True)
    finally:
        os._exit(127)


def reap() -> list[tuple[int, int]]:
    """The children that have ended, with their exit codes."""
    found = []
    with contextlib.suppress(ChildProcessError):
        while (ended := os.waitpid(-1, os.WNOHANG))[0]:
            pid, status = ended
            found.append(
                (pid, -os.WTERMSIG(status) if os.WIFSIGNALED(status) else os.WEXITSTATUS(status))
            )
    return found


def remove_folder(folder: str) -> None:
    """A job may know its folder by a link, which goes too."""
    shutil.rmtree(os.path.realpath(folder), ignore_errors=True)
    with contextlib.suppress(OSError):
        Path(folder).unlink()


def report(**news: Any) -> None:
    os.write(1, json.dumps(news).encode() + b"\n")


def keep(orders: dict[str, Any], start: Callable[..., int]) -> None:
    os.chdir(orders["folder"])
    # First, so that a forked rank keeps the signal handlers that its framework has set.
    started = {start(command, variables) for command, variables in orders["processes"]}
    wake, waker = os.pipe2(os.O_NONBLOCK | os.O_CLOEXEC)
    signal.set_wakeup_fd(waker)
    for number in (signal.SIGCHLD, signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
        signal.signal(number, lambda *_: None)
    report(reaper=os.getpid(), started=sorted(started))
    while True:
        for pid, code in reap():
            if pid in started:
                report(ended=pid, code=code)
        if 0 in select.select([0, wake], [], [])[0] or set(os.read(wake, 4096)) != {signal.SIGCHLD}:
            return


def main(folder: str, start: Callable[..., int] = spawn) -> None:
    reaper = os.getpid()
    ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1)
    # Writing a framework's core file can take minutes, and would be taken for progress.
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    try:
        received = b""
        while b"\n" not in received and (data := os.read(0, 2**16)):
            received += data
        orders, is_whole, dismissal = received.partition(b"\n")
        if orders and is_whole and not dismissal:
            keep(json.loads(orders), start)
    finally:
        if os.getpid() == reaper:
            kill_descendants()
            remove_folder(folder)
            with contextlib.suppress(OSError):
                report(done=True)


if __name__ == "__main__":
    main(sys.argv[1])
