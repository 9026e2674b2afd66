"""Serves one controller on its standard streams. It opens no port, and ends with the run.

A request is `(ticket, session, what, args)`: a method of a session, or without one a function.
"""

from __future__ import annotations

import contextlib
import os
import queue
import select
import signal
import threading
import time
from functools import partial
from typing import Any, NoReturn

from . import copies, wire
from .session import HostSession

_ENDINGS = (signal.SIGTERM, signal.SIGHUP, signal.SIGINT)
#: How often the processes' logs are read, which wake nobody.
_LOG_MILLISECONDS = 100


class Agent:
    def __init__(self) -> None:
        self._input, self._output = os.dup(0), os.dup(1)
        self._sessions: dict[int, HostSession] = {}
        self._requests: queue.SimpleQueue[tuple[Any, ...]] = queue.SimpleQueue()
        self._wake, self._waker = os.pipe2(os.O_NONBLOCK | os.O_CLOEXEC)
        self._speaking = threading.Lock()

    def run(self) -> NoReturn:
        for task in (self._listen, self._beat):
            threading.Thread(target=task, daemon=True).start()
        had_news = False
        while True:
            waiting = select.poll()
            for source in (self._wake, *(session.fileno() for session in self._sessions.values())):
                waiting.register(source, select.POLLIN)
            waiting.poll(0 if had_news else _LOG_MILLISECONDS)
            had_news = sum(session.poll() for session in self._sessions.values()) > 0
            with contextlib.suppress(BlockingIOError):
                os.read(self._wake, 4096)
            while not self._requests.empty():
                self._answer(*self._requests.get())

    def close(self) -> None:
        for session in self._sessions.values():
            session.close()

    def say(self, *message: Any) -> None:
        with self._speaking:
            wire.write_all(self._output, wire.line(*message))

    def _answer(self, ticket: int, number: int | None, what: Any, args: tuple[Any, ...]) -> None:
        try:
            value = what(*args) if number is None else self._operate(number, what, args)
        except Exception as error:
            self.say("raised", ticket, error)
        else:
            self.say("returned", ticket, value)

    def _operate(self, number: int, method: str, args: tuple[Any, ...]) -> Any:
        if method == "open":
            self._sessions[number] = HostSession(partial(self.say, "news", number))
            return self._sessions[number].folder
        session = self._sessions.pop(number) if method == "close" else self._sessions[number]
        return getattr(session, method)(*args)

    def _listen(self) -> None:
        """A cut link closes no pipe, so silence must end the ranks too."""
        lines = wire.Lines()
        try:
            while select.select([self._input], [], [], wire.SILENCE_SECONDS)[0] and (
                data := os.read(self._input, 2**20)
            ):
                for request in filter(None, lines.feed(data)):
                    self._requests.put(request)
                    with contextlib.suppress(BlockingIOError):
                        os.write(self._waker, b".")
        finally:
            signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGTERM)

    def _beat(self) -> None:
        with contextlib.suppress(OSError):
            while True:
                time.sleep(wire.BEAT_SECONDS)
                self.say()


def serve(scratch: str) -> None:
    """`scratch` holds this code, and will hold the copies of the controller's."""
    signal.alarm(0)
    agent = Agent()
    try:
        for number in _ENDINGS:
            signal.signal(number, _leave)
        agent.say("returned", 0, (scratch, dict(os.environ)))
        agent.run()
    finally:
        _ignore_endings()
        agent.close()
        copies.remove(scratch)


def _leave(_number: int, _frame: object) -> NoReturn:
    _ignore_endings()
    raise SystemExit


def _ignore_endings() -> None:
    for number in _ENDINGS:
        signal.signal(number, lambda *_: None)
