"""Another machine, and a station on it."""

import contextlib
import itertools
import time
from collections import deque
from collections.abc import Callable, Sequence
from typing import Any, cast

from ..agent.keepers import Start
from ..agent.station import Process
from .engines import Engine
from .host import Host, HostLost, Post, Value
from .link import Link
from .luggage import Luggage

_numbers = itertools.count()


class RemoteHost(Host):
    def __init__(self, name: str, engine: Engine, pythons: Sequence[str]) -> None:
        self.name = name
        self._engine = engine
        self._pythons = pythons
        self._connect()

    def revive(self) -> None:
        """Connect again if it was lost."""
        try:
            self._set_clock()
        except HostLost:
            self._connect()

    def close(self) -> None:
        self._link.close()

    def ask(self, function: Callable[..., Value], *args: Any) -> Value:
        return cast(Value, self._link.ask(None, function, *args))

    def open_station(
        self, tell: Callable[..., None], forks: Sequence[Start], within: str | None
    ) -> Post:
        assert not forks
        return RemoteStation(self._link, tell)

    def carry(self, path: str) -> str:
        return self._luggage.carry(path)

    def restore(self, value: Value) -> Value:
        restored: Any = value
        if isinstance(value, str):
            restored = value.replace(self._luggage.prefix, "")
        elif isinstance(value, list | tuple):
            restored = type(value)(map(self.restore, value))
        elif isinstance(value, dict):
            restored = {key: self.restore(item) for key, item in value.items()}
        return cast(Value, restored)

    def our_time(self, theirs: float) -> float:
        return theirs + self._clock_offset

    def _connect(self) -> None:
        self._link = Link(self.name, self._engine, self._pythons)
        self.environ = self._link.environ
        self._luggage = Luggage(self, f"{self._link.scratch}/copy")
        self._set_clock()

    def _set_clock(self) -> None:
        """By the quickest of a few round trips."""
        trips = [(time.monotonic(), self.ask(time.monotonic), time.monotonic()) for _ in range(3)]
        sent, theirs, back = min(trips, key=lambda trip: trip[2] - trip[0])
        self._clock_offset = (sent + back) / 2 - theirs


class RemoteStation:
    """News that arrives during a request waits for `poll`, as it would in a local station."""

    def __init__(self, link: Link, tell: Callable[..., None]) -> None:
        self._link = link
        self._tell = tell
        self._number = next(_numbers)
        self._news = link.news[self._number] = deque()
        self.folder: str = self._ask("open")

    def fileno(self) -> int:
        return self._link.fileno()

    def claim_ports(self, count: int) -> int:
        return int(self._ask("claim_ports", count))

    def write(self, name: str, data: bytes) -> None:
        self._ask("write", name, data)

    def read(self, name: str) -> bytes | None:
        return cast(bytes | None, self._ask("read", name))

    def start(self, processes: list[Process], folder: str | None = None) -> None:
        self._ask("start", processes, folder)

    def send(self, data: bytes) -> None:
        self._link.tell(self._number, "send", data)

    def is_sending(self) -> bool:
        return bool(self._ask("is_sending"))

    def poll(self) -> bool:
        self._link.hear()
        had_news = bool(self._news)
        while self._news:
            self._tell(*self._news.popleft())
        return had_news

    def drain(self, seconds: float) -> None:
        self._ask("drain", seconds)
        self.poll()

    def dismiss(self) -> None:
        with contextlib.suppress(HostLost):  # the agent then ends them by itself
            self._link.tell(self._number, "dismiss")

    def close(self) -> None:
        del self._link.news[self._number]
        with contextlib.suppress(HostLost):
            self._ask("close")

    def _ask(self, method: str, *args: Any) -> Any:
        return self._link.ask(self._number, method, *args)
