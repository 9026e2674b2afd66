"""Another machine, and a session on it."""

import contextlib
import itertools
import time
from collections import deque
from collections.abc import Callable, Sequence
from typing import Any, cast

from .agent.reapers import Start
from .agent.session import Command
from .code_sync import CodeSync
from .host import AnyHostSession, Host, HostLost, Value
from .link import Link
from .transports import Engine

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

    def open_session(
        self, tell: Callable[..., None], forks: Sequence[Start], within: str | None
    ) -> AnyHostSession:
        assert not forks
        return RemoteSession(self._link, tell)

    def carry(self, path: str) -> str:
        return self._code_sync.carry(path)

    def as_ours(self, event: Any) -> Any:
        event = type(event)(*map(self._restore, event))
        if "time" in event._fields:
            return event._replace(time=event.time + self._clock_offset)
        return event

    def _restore(self, value: Any) -> Any:
        if isinstance(value, list | tuple):
            return tuple(map(self._restore, value))
        return value.replace(self._code_sync.prefix, "") if isinstance(value, str) else value

    def _connect(self) -> None:
        self._link = Link(self.name, self._engine, self._pythons)
        self.environ = self._link.environ
        self._code_sync = CodeSync(self, f"{self._link.scratch}/copy")
        self._set_clock()

    def _set_clock(self) -> None:
        """By the quickest of a few round trips."""
        trips = [(time.monotonic(), self.ask(time.monotonic), time.monotonic()) for _ in range(3)]
        sent, theirs, back = min(trips, key=lambda trip: trip[2] - trip[0])
        self._clock_offset = (sent + back) / 2 - theirs


class RemoteSession:
    """News that arrives during a request waits for `poll`, as it would in a local session."""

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

    def start(self, commands: list[Command], folder: str | None = None) -> None:
        self._ask("start", commands, folder)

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

    def dismiss(self) -> None:
        with contextlib.suppress(HostLost):  # the agent then ends them by itself
            self._link.tell(self._number, "dismiss")

    def close(self) -> None:
        del self._link.news[self._number]
        with contextlib.suppress(HostLost):
            self._ask("close")

    def _ask(self, method: str, *args: Any) -> Any:
        return self._link.ask(self._number, method, *args)
