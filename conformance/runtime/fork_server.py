"""A process that has imported the framework and done nothing else. Ranks are forked from it.

Each rank index has a fork server of its own, so the ranks of one world share no random seed,
hash seed or address, just as if each had been started afresh. The first can also become a launcher
or call a spawn function, whose ranks are then new interpreters, as they always are.
"""

from __future__ import annotations

import array
import contextlib
import gc
import importlib
import os
import runpy
import socket
import sys
import tempfile
from functools import partial
from pathlib import Path

from conformance.interface.framework import Framework

from . import private_network, reaper


class _InChild(BaseException):
    """Carries a new process out of its reaper's code, with the command that it stands in for."""


def serve_forks(framework: Framework, folder: Path) -> list[str]:
    """Return only in a new process, with its command. Its environment then names its world."""
    framework.preload()
    importlib.import_module("conformance.cases.sweeps.sweep")  # or each rank would, with its case
    gc.freeze()  # or each collection in a rank would copy the pages of all these objects
    line = socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET)
    directory = os.open(folder, os.O_RDONLY)
    line.connect(f"/proc/self/fd/{directory}/fork_server")
    os.close(directory)
    if len(list(Path("/proc/self/task").iterdir())) > 1:  # a fork would lose the other threads
        os._exit(0)
    line.send(b"ready")
    while True:
        request, rights, _, _ = line.recvmsg(4096, socket.CMSG_SPACE(12))
        if not rights:
            os._exit(0)
        streams = array.array("i", rights[0][2])
        if not framework.fork():
            line.close()
            for stream, descriptor in enumerate(streams):
                os.dup2(descriptor, stream)
                os.close(descriptor)
            return _keep(framework, os.fsdecode(request[1:]), is_private=bool(request[0]))
        for descriptor in streams:
            os.close(descriptor)
        reaper.reap()


def run_module(name: str, *arguments: str) -> None:
    """As `python -m` does."""
    gc.enable()
    sys.argv[1:], sys.path[0] = arguments, str(Path.cwd())
    runpy.run_module(name, run_name="__main__", alter_sys=True)


def stop_preempting() -> None:
    """With few cores, gloo's threads wake and spin in front of the very ones that they wait for."""
    with contextlib.suppress(OSError):
        if os.sched_getscheduler(0) == os.SCHED_OTHER:
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))


def _keep(framework: Framework, folder: str, is_private: bool) -> list[str]:
    try:
        if is_private:
            private_network.enter(folder)
        reaper.main(folder, partial(_fork, framework))
    except _InChild as child:
        return list(child.args)
    except OSError:  # the controller has gone, or will start the world afresh
        pass
    os._exit(0)


def _fork(framework: Framework, command: list[str], variables: dict[str, str]) -> int:
    is_entry_script_or_module = len(command) == 2 or command[1] == "-m"
    if not is_entry_script_or_module:
        return reaper.spawn(command, variables)
    if pid := framework.fork():
        return pid
    os.setsid()
    nothing = os.open(os.devnull, os.O_RDONLY)
    os.dup2(nothing, 0)
    os.close(nothing)
    os.dup2(2, 1)
    os.environ.update(variables)
    tempfile.tempdir = None
    raise _InChild(*command)
