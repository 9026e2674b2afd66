"""The processes from which a target's ranks are forked, so that the framework is imported once."""

import os
import select
import socket
import time
from collections.abc import Sequence
from pathlib import Path

from conformance.interface.events import LauncherEnded, ReaperLost
from conformance.runtime.entry.ddp_conformance_rank import FOLDER_VARIABLE
from conformance.targets.hosts.agent.session import HostSession
from conformance.targets.target import Target

_MOST_FAILURES = 3


class ForkServer:
    """It begins to import at once, and nobody waits for that until its first fork is due."""

    def __init__(self, target: Target) -> None:
        self._news: set[type] = set()
        self._session = session = HostSession(lambda _, event: self._news.add(type(event)))
        self.folder, runtime = session.folder, target.runtime
        self._line: socket.socket | None = None
        self._has_answered = False
        try:
            self._listener = session.listen("fork_server")
            session.write("plan.json", runtime.plan("fork_server"))
            variables = {**runtime.variables(), FOLDER_VARIABLE: self.folder, "TMPDIR": self.folder}
            session.start([([runtime.python, runtime.entry_script], variables)])
        except BaseException:
            session.close()
            raise

    def is_ready(self, seconds: float) -> bool:
        """If it is not, a start in the ordinary way will show what is wrong, if anything."""
        deadline = time.monotonic() + seconds
        while not self._has_answered:
            self._session.poll()
            if select.select([self._listener], [], [], 0.1)[0]:
                self._line = self._listener.accept()[0]
            is_hopeless = self._news & {LauncherEnded, ReaperLost} or time.monotonic() > deadline
            self._has_answered = bool(self._line or is_hopeless)
            if self._line and not self._line.recv(16):
                self._hang_up()
        # It never speaks again, so something to read means that it has ended.
        if self._line and select.select([self._line], [], [], 0)[0]:
            self._hang_up()
        return self._line is not None

    def fork_reaper(self, folder: Path, streams: Sequence[int], is_private: bool) -> None:
        assert self._line
        socket.send_fds(self._line, [bytes([is_private]) + os.fsencode(folder)], streams)

    def close(self) -> None:
        self._hang_up()
        self._session.close()

    def _hang_up(self) -> None:
        if self._line:
            self._line.close()
        self._line = None


class ForkServers:
    """Those of one target, by rank index. Closing them ends the worlds that came from them."""

    def __init__(self, target: Target) -> None:
        self._target = target
        self._by_index: list[ForkServer] = []
        #: After a few, ranks are only started afresh.
        self.failures = 0

    def prepare(self, size: int) -> None:
        try:
            while len(self._by_index) < size and self.failures < _MOST_FAILURES:
                self._by_index.append(ForkServer(self._target))
        except OSError:
            self.failures = _MOST_FAILURES

    def ready(self, size: int, seconds: float) -> list[ForkServer]:
        """One for each rank, or none."""
        self.prepare(size)
        wanted = self._by_index[:size]
        is_usable = self.failures < _MOST_FAILURES and all(
            server.is_ready(seconds) for server in wanted
        )
        return wanted if is_usable else []

    def close(self) -> None:
        while self._by_index:
            self._by_index.pop().close()
