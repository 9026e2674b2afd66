"""What an adapter uses to report on a user's unmodified script. It adds no communication.

This module is loaded before the script starts, so it imports neither NumPy nor the interface.
"""

from __future__ import annotations

import functools
import os
import signal
import sys
import threading
import time
import traceback
from typing import Any, Callable, Iterable, NamedTuple, Sequence

from ..emitter import Emitter
from ..events import Blinded, Entered, Imported, Joined, Left, Noticed, Stepped, Trained
from .fingerprints import Replicas, fingerprint
from .places import is_installed

#: Calls that run the user's own code, and so may wait for anything.
_OPEN_ENDED = ("forward", "backward")


class Position(NamedTuple):
    rank: int
    #: Of the group that the process has really joined, which is 1 if there is none.
    world_size: int


class Watcher(Emitter):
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
        super().__init__()
        self._module = module
        self._foreign = tuple(own_folders)
        self._checks = checks
        self._on_rank = on_rank
        self._has_trained = False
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
            is_in_step = self.aside(self._enter, label, in_step, args, named)
            if is_in_step is None:
                return function(*args, **named)
            try:
                return function(*args, **named)
            finally:
                self.aside(self._leave, is_in_step)

        return watched

    def is_compiling(self) -> bool:
        """An adapter replaces this, if its framework's compiler would trace into our code."""
        return False

    def swap_compiler(self, compiler: Any) -> Any:
        """An adapter replaces this, if a compiler takes over each Python function that is called.

        It installs `compiler`, or none for `None`, and returns the one before.
        """

    def aside(self, work: Callable[..., Any], *args: Any) -> Any:
        """Do our own work where no compiler sees it, or not at all while one is tracing."""
        if self.is_compiling():
            return None
        compiler = self.swap_compiler(None)
        try:
            return work(*args)
        except Exception as error:  # our own fault must not become the script's
            if _is_from_signal_handler(error):
                raise
            self.emit(Blinded(traceback.format_exc()))
            return None
        finally:
            self.swap_compiler(compiler)

    def after(self, owner: Any, name: str, then: Callable[..., None]) -> None:
        """Call `then(value, *args, **named)` after each outermost call that this watches."""
        function = getattr(owner, name)

        @functools.wraps(function)
        def watched(*args: Any, **named: Any) -> Any:
            if self.is_compiling():
                return function(*args, **named)
            open_calls = vars(self._thread).setdefault("open", set())
            if then in open_calls:
                return function(*args, **named)
            open_calls.add(then)
            try:
                value = function(*args, **named)
            finally:
                open_calls.discard(then)
            self.aside(functools.partial(then, value, *args, **named))
            return value

        setattr(owner, name, watched)

    def notice(self, fact: str) -> None:
        """Something that the script does, by which a known issue may be recognised."""
        if fact not in self._noticed:
            self._noticed.add(fact)
            self.emit(Noticed(fact, self._place()))

    def replicated(self, module: Any, ranks: Sequence[int] | None = None) -> None:
        """From now on, these ranks or else all should hold the same parameters of this module."""
        self._replicas.add(module, ranks)

    def stepped(self, parameters: Iterable[Any]) -> None:
        """An optimizer has updated these."""
        self.locate(is_working=bool(self._replicas))
        if not self._has_trained:
            self._has_trained = True
            self.emit(Trained(self._place()))
        if self._checks and self.is_attached:
            self.aside(self._fingerprint, parameters)

    def locate(self, is_working: bool = False) -> None:
        """Report the position. A process in no group is a rank only if it `is_working` as one."""
        position = self.aside(self.position) if hasattr(self, "position") else None
        if position and position != self._position and (is_working or position.world_size > 1):
            self._position = position
            self.emit(Joined(*position))
            self._on_rank()

    # The rest is not for adapters.

    def report_to(self, send: Callable[..., None]) -> None:
        super().report_to(send)
        self._position, self._noticed, self._has_trained = None, set(), False
        self.note_framework()

    def note_framework(self) -> None:
        if self._module in sys.modules:
            folder = sys.modules[self._module].__path__[0]
            self._foreign += (folder + os.sep,)
            self.emit(Imported(folder))

    def _enter(
        self, label: str, in_step: bool | Callable[..., bool], args: Any, named: Any
    ) -> bool | None:
        """Whether the call is one for all ranks, or `None` if it is not reported."""
        place = self._place()
        if not place[0]:  # as in an exit hook
            return None
        is_in_step = bool(in_step(*args, **named) if callable(in_step) else in_step)
        self.locate(is_working=is_in_step)
        only_waits = is_in_step and label not in _OPEN_ENDED
        self.emit(Entered(label, place, threading.get_ident(), is_in_step, only_waits))
        return is_in_step

    def _leave(self, is_in_step: bool) -> None:
        self.locate(is_working=is_in_step)
        self.emit(Left(threading.get_ident()))

    def _fingerprint(self, updated: Iterable[Any]) -> None:
        for replica, named in self._replicas.step(updated, self.parameters):
            digests = dict(zip(named, map(fingerprint, self.memories(list(named.values())))))
            self.emit(Stepped(replica.key, replica.steps, digests, self._place(), time.monotonic()))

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


def _is_from_signal_handler(error: Exception) -> bool:
    """A script's alarm can ring while our code runs, and the script must still hear it."""
    handlers = {getattr(signal.getsignal(one), "__code__", None) for one in signal.valid_signals()}
    return any(frame.f_code in handlers for frame, _ in traceback.walk_tb(error.__traceback__))
