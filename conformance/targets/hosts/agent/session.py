"""One host's part of a job: its folder, its reapers and the connections to its processes."""

from __future__ import annotations

import contextlib
import itertools
import json
import math
import os
import selectors
import signal
import socket
import tempfile
import time
from functools import partial
from pathlib import Path
from typing import Any, Callable, Dict, List, Sequence, Tuple

from conformance.interface.events import Died, Launched, LauncherEnded, LauncherPrinted, ReaperLost
from conformance.runtime.private_network import on_loopback
from conformance.runtime.reaper import remove_folder

from . import machine_trouble
from .claims import Port
from .connection import Connection, Streams
from .reapers import Reaper, Start, start_afresh

#: A program's words and its environment.
Command = Tuple[List[str], Dict[str, str]]
#: Is given each event, after the number of its process, which is `None` for the host's own.
Tell = Callable[[Any, Any], None]
_DRAIN_SECONDS = 0.2
#: A socket's path has 107 bytes at most. A folder's must leave room for a forked world's folder,
#: and for what a framework makes in that, such as `torch-shm-dir-XXXXXX/manager.sock`.
_LONGEST_FOLDER = 36


class HostSession:
    """It tells whatever it hears, and judges nothing."""

    def __init__(
        self,
        tell: Tell,
        forks: Sequence[Start] = (),
        within: str | None = None,
        has_private_network: bool = False,
    ) -> None:
        """With `forks`, each process is forked by a reaper of its own that one of them starts."""
        self._tell = tell
        self._numbers = itertools.count()
        self._connections: list[Connection] = []
        self._started: list[int] = []
        self._exit_codes: list[int] = []
        self._reapers: list[Reaper] = []
        self._memory_kills, self._counted = 0, -math.inf
        self._streams = Streams()
        self._resources = contextlib.ExitStack()
        self._resources.callback(self._streams.close)
        self._has_private_network = has_private_network
        folder = tempfile.mkdtemp(prefix="ddp-conformance-", dir=within)
        self.folder = folder if within else _short_name_of(folder)
        try:
            for start in forks or [start_afresh]:
                self._reapers.append(Reaper(Path(self.folder), start, has_private_network))
        except BaseException:
            self.close()
            raise

    def fileno(self) -> int:
        """It is readable when there is something urgent to `poll`. What is logged can wait."""
        return self._streams.selector.fileno()

    def claim_ports(self, count: int) -> int:
        """The first of so many in a row."""
        port = Port(count)
        self._resources.callback(port.release)
        return port.number

    def write(self, name: str, data: bytes) -> None:
        Path(self.folder, name).write_bytes(data)

    def listen(self, name: str) -> socket.socket:
        """A socket in the folder, however long that folder's path is."""
        listener = socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        self._resources.enter_context(listener)
        directory = os.open(self.folder, os.O_RDONLY)
        self._resources.callback(os.close, directory)
        listener.bind(f"/proc/self/fd/{directory}/{name}")
        listener.listen(socket.SOMAXCONN)
        return listener

    def start(self, commands: list[Command], folder: str | None = None) -> None:
        """They run in the session's folder, unless they are given another."""
        if self._has_private_network:
            commands = [(words, on_loopback(variables)) for words, variables in commands]
        self._count_memory_kills()
        listener = self.listen("supervisor")
        self._streams.selector.register(
            listener, selectors.EVENT_READ, partial(self._accept, listener)
        )
        for position, reaper in enumerate(self._reapers):
            self._streams.follow(os.dup(reaper.reports), partial(self._hear_reaper, reaper))
            self._streams.follow(
                os.dup(reaper.output), lambda data: self._tell(None, LauncherPrinted(data))
            )
            of_reaper = commands[position :: len(self._reapers)]
            reaper.order(processes=of_reaper, folder=folder or self.folder)

    def send(self, data: bytes) -> None:
        """Queue a request for every rank."""
        self._count_memory_kills()
        for connection in self._connections:
            connection.outbox = memoryview(data)
            connection.write()

    def is_sending(self) -> bool:
        return any(connection.outbox for connection in self._connections)

    def poll(self) -> bool:
        """Pass on some of what is waiting, and say whether there was any."""
        had_news = self._pass_on()
        if self._exit_codes:  # its ranks have spoken before it ended, and are heard first
            deadline = time.monotonic() + _DRAIN_SECONDS
            while self._pass_on() and time.monotonic() < deadline:
                pass
            record = Path(self.folder, "parent.json")
            raised = json.loads(record.read_text()) if record.exists() else None
            while self._exit_codes:
                self._tell(None, LauncherEnded(self._exit_codes.pop(0), raised))
        return had_news

    def dismiss(self) -> None:
        """Have every process killed."""
        for reaper in self._reapers:
            reaper.dismiss()

    def close(self) -> None:
        """Return once every process has ended."""
        self.dismiss()
        for reaper in self._reapers:
            reaper.wait()
        if not all(reaper.has_cleaned_up for reaper in self._reapers):  # somebody killed one
            attached = [connection.pid for connection in self._live() if connection.pid]
            for pid in (*self._started, *attached):
                with contextlib.suppress(OSError):
                    os.killpg(os.getpgid(pid), signal.SIGKILL)
        for connection in self._live():
            connection.close()
        remove_folder(self.folder)
        self._resources.close()

    def _live(self) -> list[Connection]:
        self._connections = [
            connection for connection in self._connections if not connection.is_over
        ]
        return self._connections

    def _pass_on(self) -> bool:
        ready = self._streams.selector.select(0)
        for key, _ in ready:
            # An earlier one may have closed it, and another may have its number by now.
            if self._streams.selector.get_map().get(key.fd) is key:
                key.data()
        return self._read_logs() or bool(ready)

    def _read_logs(self) -> bool:
        return sum(connection.read_log() for connection in self._live()) > 0

    def _accept(self, listener: socket.socket) -> None:
        tell = partial(self._tell_of_process, next(self._numbers))
        self._connections.append(
            Connection(listener.accept()[0], self._streams, tell, self._read_logs)
        )

    def _tell_of_process(self, number: int, event: Any) -> None:
        if isinstance(event, Died):
            trouble = machine_trouble.trouble_behind(event.code, self.folder, self._memory_kills)
            event = event._replace(trouble=trouble)
        self._tell(number, event)

    def _count_memory_kills(self) -> None:
        """Those so far explain no later death. Counting takes as long as a small call."""
        if time.monotonic() > self._counted + 1:
            self._memory_kills, self._counted = machine_trouble.memory_kills(), time.monotonic()

    def _hear_reaper(self, reaper: Reaper, data: bytes) -> None:
        for report in reaper.hear(data):
            if "started" in report:
                self._started += report["started"]
                self._tell(None, Launched(report["started"]))
            if "ended" in report:
                self._exit_codes.append(report["code"])
        if not data or reaper.has_cleaned_up:
            self._tell(None, ReaperLost(reaper.pid))


def _short_name_of(folder: str) -> str:
    """It becomes the ranks' `TMPDIR`. Through a link, their files stay on the user's own disk."""
    if len(os.fsencode(folder)) > _LONGEST_FOLDER:
        for place in ("/tmp", "/var/tmp", "/dev/shm"):
            link = Path(place, Path(folder).name)
            with contextlib.suppress(OSError):
                link.symlink_to(folder)
                return str(link)
    return folder
