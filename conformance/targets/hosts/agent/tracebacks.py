"""Gets the stacks of a process that may be blocked, stopped or past the end of Python."""

from __future__ import annotations

import contextlib
import ctypes
import os
import re
import shlex
import shutil
import signal
import subprocess
import sysconfig

from conformance.runtime.stack_dumps import DUMP_SIGNAL

from .threads import handles

#: Reading a framework's symbols takes many seconds, so its frames show only their library.
_GDB = shlex.split(
    "gdb -nx -batch --readnever -iex 'set debuginfod enabled off' -iex 'set auto-load off'"
    r" -iex 'set auto-solib-add off' -ex 'sharedlibrary libc.so\|libpthread\|libstdc' -ex 'bt 40'"
)


def request_dump(pid: int) -> bool:
    """Whether one will come. A rank that has left Python no longer handles the signal."""
    if not handles(pid, DUMP_SIGNAL):
        return False
    with contextlib.suppress(ProcessLookupError):
        # If another thread took the signal, the main thread could move on during the dump.
        libc = ctypes.CDLL(None)
        if hasattr(libc, "tgkill"):
            libc.tgkill(pid, pid, DUMP_SIGNAL)
        else:
            os.kill(pid, DUMP_SIGNAL)
        os.kill(pid, signal.SIGCONT)
    return True


def native_stack(pid: int) -> str:
    """The main thread's native frames, or why they cannot be seen.

    py-spy needs a living interpreter, so gdb is asked about a rank that is past that.
    """
    reasons = []
    for command, start in ((["py-spy", "dump", "--native"], "Thread"), (_GDB, "#0")):
        dump = _output_of([*command, f"--pid={pid}"])
        if found := re.search(f"^{start}", dump, re.MULTILINE):
            return dump[found.start() :][:8000]
        reasons.append(f"{command[0]}: " + dump.strip().partition("\n")[0])
    return f"(no native stack; {'; '.join(reasons)})"


def _output_of(command: list[str]) -> str:
    search_path = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    program = shutil.which(command[0], path=search_path)
    if not program:
        return "not installed"
    try:
        ended = subprocess.run([program, *command[1:]], capture_output=True, timeout=10)
    except subprocess.TimeoutExpired:
        return "no answer"
    return (ended.stdout + ended.stderr).decode(errors="replace")
