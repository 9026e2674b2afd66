"""Asks ranks for their Python stacks, and reads them."""

import re
import time
from collections.abc import Sequence

from ..agent.dumps import request_dump
from ..results.result import THREAD_HEADING
from .crew import Crew
from .member import Member

_DUMP_SECONDS = 1.0
_QUIET_SECONDS = 0.03
_FRAME = re.compile(r'File "(.*)", line (\d+)')
_HARNESS_FRAME = re.compile(
    r'^  File "conformance/(runtime/|interface/(tracing|watching)).*\n?(    .*\n?)*', re.MULTILINE
)


def request_python_stacks(crew: Crew, members: Sequence[Member]) -> None:
    """Fill the `stacks` of each member that can still give them."""
    asked = [member for member in members if member.host.ask(request_dump, member.pid)]
    for member in asked:
        member.stacks.clear()
    deadline = time.monotonic() + _DUMP_SECONDS
    while time.monotonic() < deadline:
        if not crew.poll(_QUIET_SECONDS) and all(member.stacks.text() for member in asked):
            return


def frames_by_thread(dump: str) -> list[list[tuple[str, int]]]:
    """The files and lines of each thread, outermost first. The main thread comes last."""
    return [
        [(_unescape(file), int(line)) for file, line in reversed(_FRAME.findall(thread))]
        for thread in THREAD_HEADING.split(dump)
    ]


def main_frames(dump: str) -> list[tuple[str, int]]:
    return frames_by_thread(dump)[-1]


def without_harness(stack: str) -> str:
    """A dump or a traceback, less the frames that only carried the call to the case."""
    return _HARNESS_FRAME.sub("", stack)


def _unescape(file: str) -> str:
    """faulthandler writes only ASCII."""
    escape = r"\\(?:x([0-9a-f]{2})|u([0-9a-f]{4})|U([0-9a-f]{8}))"
    return re.sub(escape, lambda match: chr(int(match[match.lastindex or 0], 16)), file)
