"""A rank's life: connect, answer the supervisor's requests one at a time, and leave."""

from __future__ import annotations

import gc
import os
import signal
import sys
import threading
import time
import traceback
from typing import Any, Callable, NoReturn, Sequence

import numpy as np

from conformance.interface.events import Answered, Attached, Exiting, Imported
from conformance.interface.framework import Framework
from conformance.interface.nodes import Node
from conformance.interface.places import location_of
from conformance.interface.rank import Rank
from conformance.interface.tracing import tracer

from . import values
from .calls import Call
from .channel import Channel
from .exceptions import Unsendable, describe, exit_code
from .placement import verify_placement
from .stack_dumps import offer_stacks, reclaim_crashes, runtime_address

#: How long threads that a case left running get to finish, or to crash, before the rank leaves.
_LINGER_SECONDS = 1.0
#: A framework's thread may still be freeing the last collective, and can abort a Python that exits
#: meanwhile. Any case could then get the blame, even for the token's all-reduce, which is ours.
_SETTLE_SECONDS = 0.1


class Server:
    def __init__(self, channel: Channel, stacks: int, own_folders: Sequence[str]) -> None:
        self._channel = channel
        self._stacks = stacks
        self._own_folders = own_folders
        self._rank: Rank
        self._threads: set[threading.Thread] = set()
        self._kept_threads: Sequence[str] = ()
        self._had_children = False
        self._settled_at = 0.0
        #: The call of a spawned world, which was unpacked while the main module was imported.
        self.prepared: tuple[Callable[..., Any], Sequence[Any]] | None = None
        offer_stacks(stacks)
        tracer.report_to(channel.send)

    def serve(self, framework: Framework, index: int, node: Node) -> Any:
        try:
            return self._serve(framework, index, node)
        finally:
            # Frozen objects are never destroyed. A framework's thread would outlive Python, and
            # could crash an exit that is clean in a script, as Paddle's does.
            gc.unfreeze()

    def _serve(self, framework: Framework, index: int, node: Node) -> Any:
        tracer.emit(Attached("rank", index, runtime_address()))
        self._answer(self._connect, framework, index, node)
        for request, *args in self._channel:
            if request == "stop":
                self._answer(self._disconnect)
                break
            if request == "run unguarded":  # an exception ends the process, as a script's would
                return self._run(*args)
            self._answer({"run": self._run, "check": self._check}[request], *args)
            self._settled_at = time.monotonic() + _SETTLE_SECONDS
        return None

    def report(self, error: BaseException) -> None:
        tracer.emit(describe(error, self._own_folders))

    def _answer(self, handler: Callable[..., Any], *args: Any) -> None:
        """A rank that raises stays alive, so that no peer fails for having lost it."""
        try:
            reply = _encode(handler(*args))
        except SystemExit as leaving:
            # Said now, because a framework's exit hook may wait for the other ranks for ever.
            tracer.emit(Exiting(exit_code(leaving.code), time.monotonic()))
            raise
        except BaseException as error:
            self.report(error)
        else:
            tracer.emit(Answered(reply))

    def _connect(self, framework: Framework, index: int, node: Node) -> Any:
        self._rank = framework.load(index, node)
        gc.freeze()
        gc.enable()
        tracer.emit(Imported(location_of(framework.module)))
        self._rank.connect()
        if node.device != "cpu":
            verify_placement(self._rank)
        reclaim_crashes(self._stacks)
        self._threads = set(threading.enumerate())
        self._kept_threads = framework.kept_threads
        self._had_children = _has_children()
        return self._rank.position()

    def _run(self, *packed: Any) -> Any:
        fn, args = self.prepared or Call(*packed).unpack()
        pid = os.getpid()
        try:
            return fn(self._rank, *args)
        finally:
            if os.getpid() != pid:
                _end_forked_child(sys.exc_info()[1])

    def _check(self, token: int) -> tuple[list[float] | None, bool]:
        """Sum a token over the ranks, and say whether anything that a case started still runs."""
        total = tracer.wrap(all_reduce, communicates=True)(self._rank, token)
        if total is None:
            return None, True
        has_timer = signal.getitimer(signal.ITIMER_REAL)[0] > 0
        has_children = _has_children() and not self._had_children
        return total, bool(self._new_threads() or has_timer or has_children)

    def _disconnect(self) -> None:
        deadline = time.monotonic() + _LINGER_SECONDS
        for thread in self._new_threads():
            thread.join(max(0.0, deadline - time.monotonic()))
        time.sleep(max(0.0, self._settled_at - time.monotonic()))
        if self._rank.position() is not None:
            self._rank.disconnect()

    def _new_threads(self) -> list[threading.Thread]:
        # A dummy is a framework's native thread that once called into Python.
        new = set(threading.enumerate()) - self._threads
        return [
            thread
            for thread in new
            if type(thread).__name__ != "_DummyThread" and thread.name not in self._kept_threads
        ]


def all_reduce(rank: Rank, token: int) -> Any:
    """Traced as one call under this name, since each message costs as much as the sum does."""
    if rank.position() is None:
        return None
    local = np.array([token, rank.index + 1, 1], "float32")
    return (
        local if rank.world_size == 1 else rank.numpy(rank.group.all_reduce(rank.tensor(local)))
    ).tolist()


def _end_forked_child(error: BaseException | None) -> NoReturn:
    """It has left the user's function, and must not speak for the rank. It ends as under spawn."""
    if error and not isinstance(error, SystemExit):
        traceback.print_exc()
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(exit_code(error.code) if isinstance(error, SystemExit) else int(bool(error)))


def _encode(value: Any) -> bytes:
    try:
        return values.encode(value)
    except Unsendable as error:
        raise Unsendable(f"the returned value cannot be sent: {error}") from None


def _has_children() -> bool:
    try:
        os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT)
    except ChildProcessError:
        return False
    return True
