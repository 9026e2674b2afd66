"""What an adapter uses to report on a user's unmodified script. It adds no communication.

This module is loaded before the script starts, so it imports neither NumPy nor the interface.
"""

from __future__ import annotations

import functools
import os
import sys
import threading
import traceback
from typing import Any, Callable, Iterable, NamedTuple, Sequence

from .fingerprints import Replicas, fingerprint
from .places import is_installed


class Position(NamedTuple):
    rank: int
    #: Of the group that the process has really joined, which is 1 if there is none.
    world_size: int


class Watcher:
    """An adapter sets the three functions below, and then says what to watch."""

    #: `None` while the process does not know which rank it is.
    position: Callable[[], Position | None]
    #: A module's parameters by name, less those that are sharded or meant to differ.
    parameters: Callable[[Any], Iterable[tuple[str, Any]]]
    #: Each parameter's bytes as a flat `uint8` array, if possible without a copy.
    memories: Callable[[list[Any]], Iterable[Any]]

    def __init__(
        self, module: str, own_folders: Sequence[str], checks: bool, on_rank: Callable[[], None]
    ) -> None:
        self._module = module
        self._foreign = tuple(own_folders)
        self._checks = checks
        self._on_rank = on_rank
        self._send: Callable[..., None] | None = None
        self._pid = 0
        self._lock = threading.RLock()
        self._thread = threading.local()
        self._position: Position | None = None
        self._noticed: set[str] = set()
        self._replicas = Replicas()

    def calls(
        self,
        owner: Any,
        names: Iterable[str],
        in_step: bool | Callable[..., bool] = True,
        label: str = "",
    ) -> None:
        """Report calls of those attributes that `owner` has.

        `in_step` says whether every rank of the world must make the call too. If it is a function,
        it gets the call's arguments.
        """
        for name in names:
            if hasattr(owner, name):
                setattr(owner, name, self.reported(getattr(owner, name), label or name, in_step))

    def reported(
        self, function: Any, label: str, in_step: bool | Callable[..., bool] = True
    ) -> Any:
        @functools.wraps(function)
        def watched(*args: Any, **named: Any) -> Any:
            if self.is_compiling() or not (place := self._place())[0]:  # as in an exit hook
                return function(*args, **named)
            is_in_step = (
                in_step if isinstance(in_step, bool) else self._safely(in_step, *args, **named)
            )
            self.locate(is_working=bool(is_in_step))
            self.tell("entered", label, bool(is_in_step), place, threading.get_ident())
            try:
                return function(*args, **named)
            finally:
                self.locate(is_working=bool(is_in_step))
                self.tell("left", threading.get_ident())

        return watched

    def is_compiling(self) -> bool:
        """An adapter replaces this, if its framework's compiler would trace into our code."""
        return False

    def after(self, owner: Any, name: str, then: Callable[..., None]) -> None:
        """Call `then(value, *args, **named)` after each outermost call that this watches."""
        function = getattr(owner, name)

        @functools.wraps(function)
        def watched(*args: Any, **named: Any) -> Any:
            open_calls = vars(self._thread).setdefault("open", set())
            if then in open_calls:
                return function(*args, **named)
            open_calls.add(then)
            try:
                value = function(*args, **named)
            finally:
                open_calls.discard(then)
            self._safely(then, value, *args, **named)
            return value

        setattr(owner, name, watched)

    def notice(self, fact: str) -> None:
        """Something that the script does, by which a known issue may be recognised."""
        if fact not in self._noticed:
            self._noticed.add(fact)
            self.tell("noticed", fact, self._place())

    def replicated(self, module: Any, ranks: Sequence[int] | None = None) -> None:
        """From now on, these ranks or else all should hold the same parameters of this module."""
        self._replicas.add(module, ranks)

    def stepped(self, parameters: Iterable[Any]) -> None:
        """An optimizer has updated these."""
        self.locate(is_working=bool(self._replicas))
        if self._checks and self.is_attached:
            self._safely(self._fingerprint, parameters)

    def locate(self, is_working: bool = False) -> None:
        """Report the position. A process in no group is a rank only if it `is_working` as one."""
        position = self._safely(self.position) if hasattr(self, "position") else None
        if position and position != self._position and (is_working or position.world_size > 1):
            self._position = position
            self.tell("position", *position)
            self._on_rank()

    # The rest is not for adapters.

    @property
    def is_attached(self) -> bool:
        """Not so in a forked child, which shares the channel and would garble it."""
        return self._pid == os.getpid()

    def report_to(self, send: Callable[..., None]) -> None:
        self._send, self._pid, self._lock = send, os.getpid(), threading.RLock()
        self._position, self._noticed = None, set()
        self.note_framework()

    def note_framework(self) -> None:
        if self._module in sys.modules:
            folder = sys.modules[self._module].__path__[0]
            self._foreign += (folder + os.sep,)
            self.tell("framework", folder)

    def tell(self, *message: Any) -> None:
        if self._send and self.is_attached:
            with self._lock:
                self._send(*message)

    def _fingerprint(self, updated: Iterable[Any]) -> None:
        for replica, named in self._replicas.step(updated, self.parameters):
            digests = dict(zip(named, map(fingerprint, self.memories(list(named.values())))))
            self.tell("stepped", replica.key, replica.steps, digests, self._place())

    def _place(self) -> tuple[str, int]:
        """The innermost line of the user's own, or else of a library that calls the framework."""
        fallback = None
        for frame, line in traceback.walk_stack(sys._getframe()):
            file = frame.f_code.co_filename
            if not file.startswith(self._foreign):
                if not is_installed(file):
                    return file, line
                is_library = "-packages/" in file
                fallback = fallback or ((file, line) if is_library else None)
        return fallback or ("", 0)

    def _safely(self, function: Callable[..., Any], *args: Any, **named: Any) -> Any:
        try:
            return function(*args, **named)
        except Exception:  # our own fault must not become the script's
            self.tell("blind", traceback.format_exc())
            return None
