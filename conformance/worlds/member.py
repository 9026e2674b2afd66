"""All that the supervisor knows about one rank."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from ..hosts.host import LOCAL, Host
from ..runtime.channel import Inbox

OUTPUT_LIMIT = 32 * 2**10
_CALLS_KEPT = 10_000


class Tail:
    """The end of a stream, however long the stream is."""

    def __init__(self, host: Host = LOCAL) -> None:
        self._host = host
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
        return self._host.restore(data.decode(errors="backslashreplace"))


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
    host: Host
    pid: int
    index: int | None = None
    runtime_address: int = 0
    framework_folder: str | None = None
    inbox: Inbox = field(default_factory=Inbox)
    output: Tail = field(init=False)
    stacks: Tail = field(init=False)
    routes: list[str] = field(default_factory=list)
    #: The calls that ranks should make in step, since the last request.
    calls: list[Entered] = field(default_factory=list)
    inside: Entered | None = None
    answer: bytes | None = None
    raised: dict[str, Any] | None = None
    #: It has called `sys.exit`, and may or may not get as far as dying.
    exiting: Death | None = None
    death: Death | None = None

    def __post_init__(self) -> None:
        self.output, self.stacks = Tail(self.host), Tail(self.host)

    def dated(self, code: int, time: float) -> Death:
        """`time` is by its host's clock."""
        return Death(code, self.host.our_time(time))

    def begin_request(self) -> None:
        self.calls, self.inside, self.answer, self.raised = [], None, None, None

    def receive(self, data: bytes, listener: "Listener | None" = None) -> None:
        """A `listener` gets the kinds of message that only a user's script sends."""
        for kind, *content in map(self.host.restore, self.inbox.feed(data)):
            if kind == "call":
                self.inside = Entered(content[0], content[2])
                if content[1] and len(self.calls) < _CALLS_KEPT:
                    self.calls.append(self.inside)
            elif kind == "return":
                self.inside = None
            elif kind == "done":
                self.answer, self.inside = content[0], None
            elif kind == "raised":
                self.raised = {**content[0], "time": self.host.our_time(content[0]["time"])}
            elif kind == "exiting":
                self.exiting = self.dated(*content)
            elif kind == "route" and content[0] not in self.routes:
                self.routes.append(content[0])
            elif kind == "framework":
                self.framework_folder = content[0]
            elif kind == "index":
                self.index, self.runtime_address = content
            elif listener:
                listener(self, kind, content)

    @property
    def is_settled(self) -> bool:
        return self.answer is not None or bool(self.raised or self.exiting or self.death)


Listener = Callable[[Member, str, list[Any]], None]
