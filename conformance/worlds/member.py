"""All that the supervisor knows about one rank."""

import json
import os
import socket
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from ..runtime.channel import Inbox

OUTPUT_LIMIT = 32 * 2**10
_CALLS_KEPT = 10_000


class Tail:
    """The end of a stream, however long the stream is."""

    def __init__(self) -> None:
        self.clear()

    def clear(self) -> None:
        self._data = b""
        self._total = 0

    def add(self, data: bytes) -> None:
        self._total += len(data)
        self._data = (self._data + data[-OUTPUT_LIMIT:])[-OUTPUT_LIMIT:]

    def text(self) -> str:
        data = self._data
        if self._total > len(data):
            # The cut could fall inside a secret, whose remainder would not be recognised.
            data = data.partition(b"\n")[2] or data[1024:]
            data = f"[{self._total - len(data):,} earlier bytes left out]\n".encode() + data
        return data.decode(errors="backslashreplace")


@dataclass(frozen=True)
class Entered:
    """A call into the adapter."""

    name: str
    place: tuple[str, int]

    def __str__(self) -> str:
        return "{}() at {}:{}".format(self.name, *self.place)


@dataclass(frozen=True)
class Death:
    #: Negative for a signal.
    code: int
    time: float


@dataclass(eq=False)
class Member:
    sentry: socket.socket
    pid: int = 0
    index: int | None = None
    runtime_address: int = 0
    framework_folder: str | None = None
    channel: socket.socket | None = None
    inbox: Inbox = field(default_factory=Inbox)
    outbox: memoryview = field(default_factory=lambda: memoryview(b""))
    output: Tail = field(default_factory=Tail)
    stacks: Tail = field(default_factory=Tail)
    routes: list[str] = field(default_factory=list)
    #: The calls that ranks should make in step, since the last request.
    calls: list[Entered] = field(default_factory=list)
    inside: Entered | None = None
    answer: bytes | None = None
    raised: dict[str, Any] | None = None
    #: It has called `sys.exit`, and may or may not get as far as dying.
    exiting: Death | None = None
    death: Death | None = None

    def begin_request(self, data: bytes) -> None:
        self.outbox = memoryview(data)
        self.calls, self.inside, self.answer, self.raised = [], None, None, None

    def receive(self, data: bytes, listener: "Listener | None" = None) -> None:
        """A `listener` gets the kinds of message that only a user's script sends."""
        for kind, *content in self.inbox.feed(data):
            if kind == "call":
                self.inside = Entered(content[0], content[2])
                if content[1] and len(self.calls) < _CALLS_KEPT:
                    self.calls.append(self.inside)
            elif kind == "return":
                self.inside = None
            elif kind == "done":
                self.answer, self.inside = content[0], None
            elif kind == "raised":
                self.raised = content[0]
            elif kind == "exiting":
                self.exiting = Death(*content)
            elif kind == "route" and content[0] not in self.routes:
                self.routes.append(content[0])
            elif kind == "framework":
                self.framework_folder = content[0]
            elif kind == "index":
                self.index, self.runtime_address = content
            elif listener:
                listener(self, kind, content)

    def hear_sentry(self) -> list[int] | None:
        """Read one message. Returns the descriptors that came with it, or `None` at the end."""
        data, descriptors, _, _ = socket.recv_fds(self.sentry, 4096, 3)
        if not data:
            return None
        message = json.loads(data)
        if "pid" in message:
            self.pid = message["pid"]
        else:
            self.death = Death(message["code"], message["time"])
        for descriptor in descriptors:
            os.set_inheritable(descriptor, False)
            os.set_blocking(descriptor, False)
        return descriptors

    @property
    def is_settled(self) -> bool:
        return self.answer is not None or bool(self.raised or self.exiting or self.death)


Listener = Callable[[Member, str, list[Any]], None]
