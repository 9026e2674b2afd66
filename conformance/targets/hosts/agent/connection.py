"""The host's end of all that leads to one watched process. It turns bytes into events."""

from __future__ import annotations

import array
import ctypes
import json
import os
import selectors
import signal
import socket
import time
from functools import partial
from typing import Any, Callable

from conformance.interface.events import EVENTS, Connected, Died, Dumped, Printed, Signalled
from conformance.runtime.channel import Inbox

_CHUNK = 2**20
#: Little, so that logs which have grown long are read side by side.
_LOG_CHUNK = 2**16
_PUNCH_HOLE = 3


class Streams:
    """Descriptors whose bytes are passed on as they come. Each is closed at its end."""

    def __init__(self) -> None:
        self.selector = selectors.EpollSelector()
        self._sinks: dict[int, Callable[[bytes], None]] = {}

    def follow(self, descriptor: int, sink: Callable[[bytes], None]) -> None:
        os.set_blocking(descriptor, False)
        self._sinks[descriptor] = sink
        self.selector.register(descriptor, selectors.EVENT_READ, partial(self.read, descriptor))

    def read(self, descriptor: int) -> None:
        """The sink gets no bytes at the end."""
        if descriptor not in self._sinks:
            return
        try:
            data = os.read(descriptor, _CHUNK)
        except BlockingIOError:
            return
        except ConnectionResetError:
            data = b""
        sink = self._sinks[descriptor]
        if not data:
            self._close(descriptor)
        sink(data)

    def close(self) -> None:
        for descriptor in list(self._sinks):
            self._close(descriptor)
        self.selector.close()

    def _close(self, descriptor: int) -> None:
        del self._sinks[descriptor]
        self.selector.unregister(descriptor)
        os.close(descriptor)


class Connection:
    """Whatever a process has logged and printed is told before its answer, exception or death."""

    def __init__(
        self,
        reporter: socket.socket,
        streams: Streams,
        tell: Callable[[Any], None],
        read_all_logs: Callable[[], object],
    ) -> None:
        self.pid = 0
        self.is_over = False
        self.outbox = memoryview(b"")
        self._reporter = reporter
        self._streams = streams
        self._tell = tell
        self._read_all_logs = read_all_logs
        #: Those that are still open, by name.
        self._ends: dict[str, int] = {}
        self._log, self._log_position = -1, 0
        self._logged, self._said = Inbox(), Inbox()
        streams.selector.register(reporter, selectors.EVENT_READ, self._hear_reporter)

    def write(self) -> None:
        """As much of the outbox as the process takes, so that it cannot block us."""
        channel = self._ends.get("channel")
        if channel is None:
            self.outbox = memoryview(b"")
            return
        try:
            self.outbox = self.outbox[os.write(channel, self.outbox[:_CHUNK]) :]
        except BlockingIOError:
            pass
        except OSError:  # it is dead, and its exit reporter will say how
            self.outbox = memoryview(b"")
        mask = selectors.EVENT_READ | (selectors.EVENT_WRITE if self.outbox else 0)
        self._streams.selector.modify(channel, mask, self._talk)

    def read_log(self) -> bool:
        data = os.pread(self._log, _LOG_CHUNK, self._log_position) if self._log >= 0 else b""
        self._log_position += len(data)
        if self._log_position % _CHUNK < len(data):  # gives the disk space of what was read back
            ctypes.CDLL(None).fallocate(
                self._log, _PUNCH_HOLE, *map(ctypes.c_long, (0, self._log_position))
            )
        self._tell_all(self._logged, data)
        return bool(data)

    def close(self) -> None:
        self.is_over = True
        self._streams.selector.unregister(self._reporter)
        self._reporter.close()
        if self._log >= 0:
            os.close(self._log)

    def _talk(self) -> None:
        if self.outbox:
            self.write()
        self._read("channel")

    def _hear_reporter(self) -> None:
        space = socket.CMSG_SPACE(16)
        data, rights, _, _ = self._reporter.recvmsg(4096, space, socket.MSG_CMSG_CLOEXEC)
        news = json.loads(data) if data else {}
        if not self.pid:
            self._tell(Connected(news.get("pid", 0)))
        if "pid" in news:
            self.pid = news["pid"]
            self._open(*array.array("i", rights[0][2]))
        elif "signal" in news:
            self._tell(Signalled(news["time"]))
        else:
            self._catch_up()
            self._read("channel", "stacks")
            # Only SIGKILL ends a reporter without a word, and that takes its process along.
            self._tell(Died(news.get("code", -signal.SIGKILL), news.get("time", time.monotonic())))
            self.close()

    def _open(self, channel: int, log: int, output: int, stacks: int) -> None:
        self._log, self._ends = log, {"channel": channel, "output": output, "stacks": stacks}
        for name, descriptor in self._ends.items():
            self._streams.follow(descriptor, partial(self._take, name))

    def _take(self, name: str, data: bytes) -> None:
        if not data:
            del self._ends[name]
        if name == "output":
            self._tell(Printed(data))
        elif name == "stacks" and data:
            self._tell(Dumped(data))
        elif data and not self.is_over:
            self._catch_up()
            self._tell_all(self._said, data)

    def _catch_up(self) -> None:
        size = os.fstat(self._log).st_size if self._log >= 0 else 0
        while self._log_position < size:
            self._read_all_logs()
        self._read("output")

    def _read(self, *names: str) -> None:
        for name in names:
            if name in self._ends:
                self._streams.read(self._ends[name])

    def _tell_all(self, inbox: Inbox, data: bytes) -> None:
        for name, *fields in inbox.feed(data):
            if name in EVENTS:
                self._tell(EVENTS[name](*fields))
