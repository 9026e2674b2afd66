"""Our end of a reaper, which is started afresh or forked from a fork server."""

from __future__ import annotations

import contextlib
import functools
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, Callable, Sequence

from conformance.runtime import private_network, reaper

#: Starts a reaper for this folder on these standard streams, in a private network or not.
Start = Callable[[Path, Sequence[int], bool], "subprocess.Popen[bytes] | None"]
_PYTHON = (sys.executable, "-I", "-S")
_ENTER_NETWORK = (*_PYTHON, private_network.__file__)


@functools.lru_cache(maxsize=None)
def network_refusal() -> str:
    """Why a reaper cannot have a private network here. Some systems refuse only the last step."""
    with tempfile.TemporaryDirectory() as folder:
        ended = subprocess.run([*_ENTER_NETWORK, folder], capture_output=True, text=True)
    return (ended.stderr.strip() or "the attempt was killed") if ended.returncode else ""


def start_afresh(folder: Path, streams: Sequence[int], is_private: bool) -> subprocess.Popen[bytes]:
    command = [*_PYTHON, reaper.__file__, str(folder)]
    # Its own session keeps it out of reach of Ctrl-C, and of whoever kills our process group.
    return subprocess.Popen(
        [*_ENTER_NETWORK, str(folder), *command] if is_private else command,
        stdin=streams[0],
        stdout=streams[1],
        stderr=streams[2],
        cwd=folder,
        start_new_session=True,
    )


class Reaper:
    def __init__(self, folder: Path, start: Start, is_private: bool) -> None:
        (orders, self._orders), (self.reports, reports), (self.output, output) = (
            os.pipe() for _ in range(3)
        )
        self.pid = 0
        #: It has ended all its descendants, and not been killed before that.
        self.has_cleaned_up = False
        self._unread = b""
        try:
            self._process = start(folder, (orders, reports, output), is_private)
        except BaseException:
            self._close_pipes()
            raise
        finally:
            for descriptor in (orders, reports, output):
                os.close(descriptor)

    def order(self, **orders: Any) -> None:
        with open(self._orders, "wb", closefd=False) as pipe:
            pipe.write(json.dumps(orders).encode() + b"\n")

    def hear(self, data: bytes) -> list[dict[str, Any]]:
        *lines, self._unread = (self._unread + data).split(b"\n")
        reports = list(map(json.loads, lines))
        self.pid = next((report["reaper"] for report in reports if "reaper" in report), self.pid)
        self.has_cleaned_up |= any("done" in report for report in reports)
        return reports

    def dismiss(self) -> None:
        with contextlib.suppress(OSError):
            os.write(self._orders, b"\n")

    def wait(self) -> None:
        os.set_blocking(self.reports, True)
        while not self.has_cleaned_up and (data := os.read(self.reports, 4096)):
            self.hear(data)
        if self._process:
            self._process.wait()
        self._close_pipes()

    def _close_pipes(self) -> None:
        for descriptor in (self._orders, self.reports, self.output):
            os.close(descriptor)
