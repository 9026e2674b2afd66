"""Lets ranks share one loading of OneFlow's native library, which is most of a rank's start.

The package itself cannot be imported before a fork, because its import connects. The library takes
a forked process for a loader's worker, and then computes without its threads. So it must not hear
of our forks, and the C library has such a fork only from glibc 2.34 on.
"""

from __future__ import annotations

import ctypes
import importlib.util
import os
from importlib.machinery import PathFinder

_fork_without_handlers = getattr(ctypes.PyDLL(None, use_errno=True), "_Fork", None)


def load_native_library() -> None:
    package = importlib.util.find_spec("oneflow")
    folders = package.submodule_search_locations if package else None
    library = PathFinder.find_spec("_oneflow_internal", folders or [])
    if library and _fork_without_handlers:
        ctypes.CDLL(library.origin)


def fork_unnoticed() -> int:
    """As `os.fork`, in a process with one thread. Only Python's own handlers run."""
    if not _fork_without_handlers:
        return os.fork()
    python = ctypes.pythonapi
    python.PyOS_BeforeFork()
    pid: int = _fork_without_handlers()
    if pid == 0:
        python.PyOS_AfterFork_Child()
    else:
        python.PyOS_AfterFork_Parent()
    if pid < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return pid
