"""Gets the stacks of ranks that may be blocked, stopped or past the end of Python."""

import contextlib
import ctypes
import os
import re
import shlex
import shutil
import signal
import subprocess
import sysconfig
import time
from collections.abc import Sequence

from ..runtime.stack_dumps import DUMP_SIGNAL
from .crew import Crew
from .member import Member
from .threads import handles

_DUMP_SECONDS = 1.0
_QUIET_SECONDS = 0.03
#: Reading a framework's symbols takes many seconds, so its frames show only their library.
_GDB = shlex.split(
    "gdb -nx -batch --readnever -iex 'set debuginfod enabled off' -iex 'set auto-load off'"
    r" -iex 'set auto-solib-add off' -ex 'sharedlibrary libc.so\|libpthread\|libstdc' -ex 'bt 40'"
)
_FRAME = re.compile(r'File "(.*)", line (\d+)')
_HARNESS_FRAME = re.compile(
    r'^  File "conformance/(runtime/|interface/(tracing|watching)).*\n?(    .*\n?)*', re.MULTILINE
)
#: The dump lists the main thread last; every rank's begins in the entry script.
_THREADS = re.compile(r"^(?=(?:Current thread|Thread) 0x)", re.MULTILINE)


def request_python_stacks(crew: Crew, members: Sequence[Member]) -> None:
    """Fill each member's `stacks`. A rank that has left Python no longer handles the signal."""
    asked = [member for member in members if handles(member.pid, DUMP_SIGNAL)]
    for member in asked:
        member.stacks.clear()
        with contextlib.suppress(ProcessLookupError):
            _signal_main_thread(member.pid, DUMP_SIGNAL)
            os.kill(member.pid, signal.SIGCONT)
    deadline = time.monotonic() + _DUMP_SECONDS
    while time.monotonic() < deadline:
        if not crew.poll(_QUIET_SECONDS) and all(member.stacks.text() for member in asked):
            return


def _signal_main_thread(pid: int, number: int) -> None:
    """If another thread took the signal, the main thread could move on during the dump."""
    libc = ctypes.CDLL(None)
    if hasattr(libc, "tgkill"):
        libc.tgkill(pid, pid, number)
    else:
        os.kill(pid, number)


def frames_by_thread(dump: str) -> list[list[tuple[str, int]]]:
    """The files and lines of each thread, outermost first."""
    return [
        [(_unescape(file), int(line)) for file, line in reversed(_FRAME.findall(thread))]
        for thread in _THREADS.split(dump)
    ]


def main_frames(dump: str) -> list[tuple[str, int]]:
    return frames_by_thread(dump)[-1]


def without_harness(stack: str) -> str:
    """A dump or a traceback, less the frames that only carried the call to the case."""
    return _HARNESS_FRAME.sub("", stack)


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


def _unescape(file: str) -> str:
    """faulthandler writes only ASCII."""
    escape = r"\\(?:x([0-9a-f]{2})|u([0-9a-f]{4})|U([0-9a-f]{8}))"
    return re.sub(escape, lambda match: chr(int(match[match.lastindex or 0], 16)), file)
