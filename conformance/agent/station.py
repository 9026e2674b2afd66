"""One host's part of a world: its folder, its keepers and the lines to its ranks."""

from __future__ import annotations

import array
import contextlib
import json
import os
import selectors
import shutil
import signal
import socket
import tempfile
import time
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Callable, Dict, List, Sequence, Tuple

from .claims import Port
from .keepers import Keeper, Start, start_afresh

#: A command and its environment.
Process = Tuple[List[str], Dict[str, str]]
_CHUNK = 2**20


@dataclass(eq=False)
class _Line:
    """To one rank."""

    number: int
    sentry: socket.socket
    pid: int = 0
    has_died: bool = False
    channel: socket.socket | None = None
    outbox: memoryview = field(default_factory=lambda: memoryview(b""))


class Station:
    """It calls `tell(kind, *content)` with whatever it hears, and judges nothing.

    Of a rank, by the number of its line: `joined`, `said`, `printed`, `dumped` and `died`.
    Of what the keepers started: `started`, `output`, `ended` and `abandoned`.
    """

    def __init__(
        self, tell: Callable[..., None], forks: Sequence[Start] = (), within: str | None = None
    ) -> None:
        """With `forks`, each process is forked by a keeper of its own that one of them starts."""
        self._tell = tell
        self._lines: list[_Line] = []
        self._started: list[int] = []
        self._keepers: list[Keeper] = []
        self._selector = selectors.EpollSelector()
        self._resources = contextlib.ExitStack()
        self._resources.callback(self._selector.close)
        self.folder = tempfile.mkdtemp(prefix="ddp-conformance-", dir=within)
        try:
            for start in forks or [start_afresh]:
                self._keepers.append(Keeper(Path(self.folder), start))
        except BaseException:
            self.close()
            raise

    def fileno(self) -> int:
        """It is readable when there is something to `poll`."""
        return self._selector.fileno()

    def claim_ports(self, count: int) -> int:
        """The first of so many in a row."""
        port = Port(count)
        self._resources.callback(port.release)
        return port.number

    def write(self, name: str, data: bytes) -> None:
        Path(self.folder, name).write_bytes(data)

    def read(self, name: str) -> bytes | None:
        path = Path(self.folder, name)
        return path.read_bytes() if path.exists() else None

    def listen(self, name: str) -> socket.socket:
        """A socket in the folder, however long that folder's path is."""
        listener = socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        self._resources.enter_context(listener)
        directory = os.open(self.folder, os.O_RDONLY)
        self._resources.callback(os.close, directory)
        listener.bind(f"/proc/self/fd/{directory}/{name}")
        listener.listen(socket.SOMAXCONN)
        return listener

    def start(self, processes: list[Process], folder: str | None = None) -> None:
        """They run in the station's folder, unless they are given another."""
        listener = self.listen("supervisor")
        self._selector.register(listener, selectors.EVENT_READ, lambda _: self._accept(listener))
        for position, keeper in enumerate(self._keepers):
            self._follow(keeper.reports, partial(self._hear_keeper, keeper))
            self._follow(keeper.output, partial(self._tell, "output"))
            own = processes[position :: len(self._keepers)]
            keeper.order(processes=own, folder=folder or self.folder)

    def send(self, data: bytes) -> None:
        """Queue a request for every rank. A rank that does not read it cannot block us."""
        for line in self._lines:
            line.outbox = memoryview(data)
            self._write(line)

    def is_sending(self) -> bool:
        return any(line.outbox for line in self._lines)

    def poll(self) -> bool:
        """Pass on some of what is waiting, and say whether there was any."""
        events = self._selector.select(0)
        for key, mask in events:
            key.data(mask)
        return bool(events)

    def drain(self, seconds: float) -> None:
        """Pass on all that is waiting, unless a rank keeps printing."""
        deadline = time.monotonic() + seconds
        while self.poll() and time.monotonic() < deadline:
            pass

    def dismiss(self) -> None:
        """Have every process killed."""
        for keeper in self._keepers:
            keeper.dismiss()

    def close(self) -> None:
        """Return once every process has ended."""
        self.dismiss()
        for keeper in self._keepers:
            keeper.wait()
        if not all(keeper.has_cleaned_up for keeper in self._keepers):  # somebody killed one
            ranks = [line.pid for line in self._lines if line.pid and not line.has_died]
            for pid in (*self._started, *ranks):
                with contextlib.suppress(OSError):
                    os.killpg(os.getpgid(pid), signal.SIGKILL)
        shutil.rmtree(self.folder, ignore_errors=True)
        self._resources.close()

    def _accept(self, listener: socket.socket) -> None:
        line = _Line(len(self._lines), self._resources.enter_context(listener.accept()[0]))
        self._lines.append(line)
        self._selector.register(line.sentry, selectors.EVENT_READ, lambda _: self._hear(line))

    def _hear(self, line: _Line) -> None:
        data, rights, _, _ = line.sentry.recvmsg(
            4096, socket.CMSG_SPACE(12), socket.MSG_CMSG_CLOEXEC
        )
        # Only SIGKILL ends a sentry without a word, and that takes its rank along.
        message = json.loads(data) if data else {"code": -signal.SIGKILL, "time": time.monotonic()}
        if not data:
            self._selector.unregister(line.sentry)
        if not line.pid:
            self._tell("joined", line.number, message.get("pid", 0))
        if "pid" in message:
            line.pid = int(message["pid"])
            self._connect(line, *array.array("i", rights[0][2]))
        elif not line.has_died:
            line.has_died = True
            self._tell("died", line.number, int(message["code"]), message["time"])

    def _connect(self, line: _Line, channel: int, output: int, stacks: int) -> None:
        line.channel = self._resources.enter_context(socket.socket(fileno=channel))
        line.channel.setblocking(False)
        self._selector.register(channel, selectors.EVENT_READ, partial(self._talk, line))
        for kind, descriptor in (("printed", output), ("dumped", stacks)):
            os.set_blocking(descriptor, False)
            self._resources.callback(os.close, descriptor)
            self._follow(descriptor, partial(self._tell, kind, line.number))

    def _talk(self, line: _Line, mask: int) -> None:
        assert line.channel
        if mask & selectors.EVENT_WRITE:
            self._write(line)
        sink = partial(self._tell, "said", line.number)
        if mask & selectors.EVENT_READ and not self._read(line.channel.fileno(), sink):
            line.channel, line.outbox = None, memoryview(b"")

    def _write(self, line: _Line) -> None:
        if line.channel is None:
            line.outbox = memoryview(b"")
            return
        try:
            line.outbox = line.outbox[line.channel.send(line.outbox[:_CHUNK]) :]
        except BlockingIOError:
            pass
        except OSError:  # it is dead, and its sentry will say how
            line.outbox = memoryview(b"")
        mask = selectors.EVENT_READ | (selectors.EVENT_WRITE if line.outbox else 0)
        self._selector.modify(line.channel.fileno(), mask, partial(self._talk, line))

    def _follow(self, descriptor: int, sink: Callable[[bytes], None]) -> None:
        self._selector.register(
            descriptor, selectors.EVENT_READ, lambda _: self._read(descriptor, sink)
        )

    def _read(self, descriptor: int, sink: Callable[[bytes], None]) -> bool:
        try:
            data = os.read(descriptor, _CHUNK)
        except BlockingIOError:
            return True
        except ConnectionResetError:
            data = b""
        if not data:
            self._selector.unregister(descriptor)
        sink(data)
        return bool(data)

    def _hear_keeper(self, keeper: Keeper, data: bytes) -> None:
        for report in keeper.hear(data):
            if "started" in report:
                self._started += report["started"]
                self._tell("started", report["started"])
            if "ended" in report:
                self._tell("ended", report["ended"], report["code"])
        if not data or keeper.has_cleaned_up:
            self._tell("abandoned")
