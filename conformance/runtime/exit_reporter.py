"""Ties a process to its host's session, behind a parent that reports how it ends.

A rank's parent may be a launcher that hides that. So the process forks: the child goes on as the
rank, and the parent waits for it, tells the session, and then ends in the same way. The fork must
come before anything has started a thread, so this module imports nothing of ours.
"""

from __future__ import annotations

import array
import contextlib
import ctypes
import gc
import json
import os
import signal
import socket
import time
from pathlib import Path
from typing import Any, Callable, NoReturn, Sequence

_PR_SET_PDEATHSIG = 1
_ENDINGS = (signal.SIGTERM, signal.SIGINT, signal.SIGHUP, signal.SIGQUIT)


def attach(
    folder: Path, streams: Sequence[int] = (1, 2), fork: Callable[[], int] = os.fork
) -> tuple[int, int, int]:
    """Fork, and return in the child with the descriptors of its socket, its log and its stacks."""
    line = socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET)
    directory = os.open(folder, os.O_RDONLY)
    line.connect(f"/proc/self/fd/{directory}/supervisor")  # a socket's path has 108 bytes at most
    os.close(directory)
    channel, far_channel = (end.detach() for end in socket.socketpair())
    (far_output, output), (far_stacks, stacks) = os.pipe(), os.pipe()
    path = folder / f"events-{os.getpid()}"
    log = os.open(path, os.O_RDWR | os.O_CREAT | os.O_APPEND, 0o600)
    path.unlink()
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())
    if pid := fork():
        shared = array.array("i", [far_channel, log, far_output, far_stacks])
        line.sendmsg(
            [json.dumps({"pid": pid}).encode()], [(socket.SOL_SOCKET, socket.SCM_RIGHTS, shared)]
        )
        _report_exit(pid, line)
    signal.pthread_sigmask(signal.SIG_SETMASK, mask)
    ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    line.close()
    for stream in streams:
        os.dup2(output, stream)
    for descriptor in (far_channel, far_output, far_stacks, output):
        os.close(descriptor)
    return channel, log, stacks


def _report_exit(pid: int, line: socket.socket) -> NoReturn:
    # A pipe of the script's that stayed open here would never reach its end.
    os.closerange(3, line.fileno())
    os.closerange(line.fileno() + 1, max(map(int, os.listdir("/proc/self/fd"))) + 1)  # noqa: PTH208
    gc.disable()  # or an object could close its descriptor again
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    status = _pass_signals_on(pid, line)
    code = -os.WTERMSIG(status) if os.WIFSIGNALED(status) else os.WEXITSTATUS(status)
    _say(line, code=code)
    if code < 0:
        with contextlib.suppress(OSError):  # SIGKILL has no handler to reset
            signal.signal(-code, signal.SIG_DFL)
        os.kill(os.getpid(), -code)
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [-code])
    os._exit(code)


def _pass_signals_on(pid: int, line: socket.socket) -> int:
    """Others take us for the child, and the child takes us for its parent. Return its status."""
    leads_group = os.getpgrp() == os.getpid()
    if not leads_group:
        os.setpgid(0, 0)  # or the child would get a signal to its group twice
    # The child may have ended already, and resetting SIGCHLD has then discarded the signal.
    while not (ended := os.waitpid(pid, os.WNOHANG))[0]:
        received = signal.sigwaitinfo(signal.valid_signals())
        number, is_from_child = received.si_signo, received.si_pid == pid
        if number in _ENDINGS and not is_from_child:
            _say(line, signal=number)
        if number != signal.SIGCHLD and not (is_from_child and leads_group):
            os.kill(os.getppid() if is_from_child else pid, number)
    return ended[1]


def _say(line: socket.socket, **news: Any) -> None:
    with contextlib.suppress(OSError):
        line.send(json.dumps({**news, "time": time.monotonic()}).encode(), socket.MSG_NOSIGNAL)
