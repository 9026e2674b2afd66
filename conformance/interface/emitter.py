"""Sends a process's events to the supervisor, for cases and for scripts."""

from __future__ import annotations

import os
from typing import Any, Callable


class Emitter:
    def __init__(self) -> None:
        self._send: Callable[..., None] | None = None
        self._pid = 0

    @property
    def is_attached(self) -> bool:
        """Whether events are sent. A forked child sends none, lest it speak for its parent."""
        return self._pid == os.getpid()

    def report_to(self, send: Callable[..., None]) -> None:
        self._send, self._pid = send, os.getpid()

    def emit(self, event: tuple[Any, ...]) -> None:
        if self._send and self.is_attached:
            self._send(type(event).__name__, *event)
