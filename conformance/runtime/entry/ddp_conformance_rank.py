"""The script that every rank starts as, whether we, a launcher or a spawn function start it.

A rank's parent may be a launcher that hides how it ended. So the process forks first: the child
becomes the rank, and the parent stays as its sentry, tells the supervisor how it ended, and then
ends in the same way. The fork comes before anything has started a thread.
"""

from __future__ import annotations

import array
import contextlib
import ctypes
import gc
import importlib.util
import json
import os
import signal
import socket
import sys
import time
import types
from pathlib import Path
from typing import Any, NoReturn, Sequence

#: Names the world's private folder. A rank removes it, so that its own children stay ordinary.
FOLDER_VARIABLE = "DDP_CONFORMANCE_WORLD"
_PR_SET_PDEATHSIG = 1
_FORWARDED = (signal.SIGTERM, signal.SIGINT, signal.SIGHUP, signal.SIGQUIT)


def register(modules: list[Any], loader: Any = None) -> None:
    """Import modules by their location, so that nothing beside them becomes importable."""
    for name, file, search_path in modules:
        if name in sys.modules:
            continue
        spec = file and importlib.util.spec_from_file_location(
            name,
            file,
            loader=loader(name, file) if loader and file.endswith(".py") else None,
            submodule_search_locations=search_path,
        )
        module = importlib.util.module_from_spec(spec) if spec else types.ModuleType(name)
        sys.modules[name] = module
        try:
            if spec and spec.loader:
                spec.loader.exec_module(module)
            else:
                module.__path__ = search_path or []
        except BaseException:
            del sys.modules[name]
            raise
        parent, _, child = name.rpartition(".")
        if parent in sys.modules:
            setattr(sys.modules[parent], child, module)


def attach(folder: Path, streams: Sequence[int] = (1, 2)) -> tuple[socket.socket, int]:
    """Fork, and return in the rank with its channel and the descriptor for its stack dumps."""
    line = socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET)
    directory = os.open(folder, os.O_RDONLY)
    line.connect(f"/proc/self/fd/{directory}/supervisor")  # a socket's path has 108 bytes at most
    os.close(directory)
    channel, far_channel = socket.socketpair()
    far_output, output = os.pipe()
    far_stacks, stacks = os.pipe()
    far_ends = [far_channel.detach(), far_output, far_stacks]
    pid = os.fork()
    if pid:
        rights = (socket.SOL_SOCKET, socket.SCM_RIGHTS, array.array("i", far_ends))
        line.sendmsg([json.dumps({"pid": pid}).encode()], [rights])
        # A pipe of the script's that stayed open here would never reach its end.
        os.closerange(3, line.fileno())
        os.closerange(line.fileno() + 1, max(map(int, os.listdir("/proc/self/fd"))) + 1)  # noqa: PTH208
        gc.disable()  # or an object could close its descriptor again
        stand_sentry(pid, line)
    ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    line.close()
    for stream in streams:
        os.dup2(output, stream)
    for descriptor in (*far_ends, output):
        os.close(descriptor)
    return channel, stacks


def stand_sentry(pid: int, line: socket.socket) -> NoReturn:
    def forward(number: int, _frame: object) -> None:
        with contextlib.suppress(ProcessLookupError):
            os.kill(pid, number)

    for number in _FORWARDED:
        signal.signal(number, forward)
    _, status = os.waitpid(pid, 0)
    code = -os.WTERMSIG(status) if os.WIFSIGNALED(status) else os.WEXITSTATUS(status)
    with contextlib.suppress(OSError):
        line.send(json.dumps({"code": code, "time": time.monotonic()}).encode())
    if code < 0:
        with contextlib.suppress(OSError):  # SIGKILL has no handler to reset
            signal.signal(-code, signal.SIG_DFL)
        os.kill(os.getpid(), -code)
    os._exit(code)


def begin(is_main: bool) -> None:
    if sys.version_info < (3, 8):  # noqa: UP036
        sys.exit("ranks need Python 3.8 or later")
    folder = Path(os.environ[FOLDER_VARIABLE])
    plan = json.loads((folder / "plan.json").read_text())
    gc.disable()  # until the framework is imported, which makes many objects and little garbage
    if plan["start"] == "template":
        register(plan["modules"])
        from conformance.runtime import program, template

        template.serve_forks(program.framework_of(plan), folder)
        return begin(is_main)
    is_rank = plan["start"] in ("direct", "native") or not is_main
    if is_rank:
        del os.environ[FOLDER_VARIABLE]
    lines = attach(folder) if is_rank else None
    register(plan["modules"])
    from conformance.runtime.program import run

    return run(plan, folder, lines)


# A spawn function imports the main module again in each child, under another name.
if __name__ in ("__main__", "__mp_main__") and FOLDER_VARIABLE in os.environ:
    begin(is_main=__name__ == "__main__")
