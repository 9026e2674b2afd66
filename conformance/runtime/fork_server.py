"""A process that has imported the framework and done nothing else. Ranks are forked from it.

Each rank index has a fork server of its own, so the ranks of one world share no random seed,
hash seed or address, just as if each had been started afresh.
"""

from __future__ import annotations

import array
import gc
import os
import socket
import tempfile
from pathlib import Path

from ..interface.framework import Framework
from . import reaper


class _InRank(BaseException):
    """Carries a new rank out of its reaper's code."""


def serve_forks(framework: Framework, folder: Path) -> None:
    """Return only in a new rank, whose environment then names its world."""
    framework.preload()
    gc.freeze()  # or each collection in a rank would copy the pages of all these objects
    line = socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET)
    directory = os.open(folder, os.O_RDONLY)
    line.connect(f"/proc/self/fd/{directory}/fork_server")
    os.close(directory)
    if len(list(Path("/proc/self/task").iterdir())) > 1:  # a fork would lose the other threads
        os._exit(0)
    line.send(b"ready")
    while True:
        world_folder, rights, _, _ = line.recvmsg(4096, socket.CMSG_SPACE(12))
        if not rights:
            os._exit(0)
        streams = array.array("i", rights[0][2])
        if not os.fork():
            line.close()
            for stream, descriptor in enumerate(streams):
                os.dup2(descriptor, stream)
                os.close(descriptor)
            return _keep(os.fsdecode(world_folder))
        for descriptor in streams:
            os.close(descriptor)
        reaper.reap()


def _keep(folder: str) -> None:
    try:
        reaper.main(folder, _fork_rank)
    except _InRank:
        return
    except OSError:  # the controller has gone
        pass
    os._exit(0)


def _fork_rank(_command: list[str], variables: dict[str, str]) -> int:
    if pid := os.fork():
        return pid
    os.setsid()
    nothing = os.open(os.devnull, os.O_RDONLY)
    os.dup2(nothing, 0)
    os.close(nothing)
    os.dup2(2, 1)
    os.environ.update(variables)
    tempfile.tempdir = None
    raise _InRank
