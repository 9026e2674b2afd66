"""What could still end a stalled process's wait: a timer, a thread, or something outside."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from conformance.interface.events import Place
from conformance.interface.places import is_installed
from conformance.supervisor.history.activity import Sign, wants_gil
from conformance.supervisor.history.history import History
from conformance.supervisor.history.processes import ProcessState
from conformance.targets.hosts.agent.threads import Thread

from . import tracebacks
from .call_order import is_ahead, latest_order

_OUTSIDE = {"socket": "the network", "file lock": "a file lock", "child": "another program"}
_NETWORK_CODE = re.compile(r"/python3\.\d+t?/(socket|ssl|http/client|asyncio/base_events)\.py$")
_SUBPROCESS_CODE = re.compile(r"/python3\.\d+t?/subprocess\.py$")
_THREAD_CODE = re.compile(r"/python3\.\d+t?/(threading|queue|concurrent/futures/\w+)\.py$")
#: A blocked thread's stack pointer lies less than this below the top of its stack.
_STACK_BYTES = 2**20
#: For how long a sign of a background thread holds.
_RECENT_SECONDS = 2.0


@dataclass(frozen=True)
class Waker:
    #: Completes "rank 1 …".
    text: str
    #: False for what many programs do all the time, such as a library's periodic thread.
    is_likely: bool = True


def wakers_of(history: History, process: ProcessState, have_parted: bool) -> Iterator[Waker]:
    """It needs the process's stacks."""
    *others, (_, frames) = tracebacks.frames_by_thread(process).items() or [(0, [])]
    main = next((thread for thread in process.activity.threads if thread.tid == process.pid), None)
    awaits_thread = bool(frames and _THREAD_CODE.search(frames[-1][0]))
    if _is_recent(history, process, Sign.THREAD_IS_BUSY):
        # A framework's thread that spins looks just like one that computes.
        is_free = awaits_thread or not _awaits_a_peer(history, process)
        yield Waker("is busy in another thread", is_free)
    if process.only_waits:
        return
    if main and (awaited := _outside(history, process, main, frames)):
        yield Waker(f"waits for {awaited}")
    if main and _has_timer(process, main) and not tracebacks.waits_in_framework(history, process):
        yield Waker("is in a timed wait", is_likely=False)
    if have_parted and not awaits_thread:
        return
    # In a call that its peers must make too, a rank seldom waits for anything of its own.
    may_matter = awaits_thread or not process.is_in_step
    for waker in (*_in_threads(history, process, others, awaits_thread), *_in_children(process)):
        yield Waker(waker.text, waker.is_likely and may_matter)


def _in_threads(
    history: History,
    process: ProcessState,
    others: Sequence[tuple[int, list[Place]]],
    is_awaited: bool,
) -> Iterator[Waker]:
    """Only Python's threads count: those of a framework always have timers."""
    stirs = _is_recent(history, process, Sign.THREAD_IS_BUSY, Sign.THREAD_SLEEPS)
    for ident, frames in others:
        files, thread = [file for file, _ in frames], _sampled(process, ident)
        is_users = any(tracebacks.is_users(history, file) for file in files)
        is_library = not is_users and any(
            "-packages/" in file or not is_installed(file) for file in files
        )
        is_at_work = bool(files) and not _THREAD_CODE.search(files[-1])
        if awaited := _outside(history, process, thread, frames):
            yield Waker(f"waits for {awaited} in another thread", is_users or is_awaited)
        elif stirs and is_at_work and (is_users or is_awaited):
            yield Waker("works in another thread")
        elif thread and _has_timer(process, thread):
            yield Waker("has a timer running in another thread", not is_library)


def _in_children(process: ProcessState) -> Iterator[Waker]:
    for thread in process.activity.threads:
        if thread.pid != process.pid and thread.wait:
            if thread.wait.kind in ("socket", "file lock"):
                yield Waker(f"has a child that waits for {_OUTSIDE[thread.wait.kind]}")
            elif _has_timer(process, thread):
                yield Waker("has a child with a timer running", is_likely=False)


def _outside(
    history: History, process: ProcessState, thread: Thread | None, frames: Sequence[Place]
) -> str | None:
    """What the thread waits for, if that is no part of the job."""
    files = [file for file, _ in frames[-3:]]
    kind = thread.wait.kind if thread and thread.wait else ""
    if any(map(_NETWORK_CODE.search, files)):
        return _OUTSIDE["socket"]
    if kind == "child" or any(map(_SUBPROCESS_CODE.search, files)):
        awaits_ranks = not process.is_rank and len(history.live) > 1
        return None if awaits_ranks else _OUTSIDE["child"]
    is_chosen = files and not (
        tracebacks.is_frameworks(history, files[-1]) or tracebacks.is_ours(history, files[-1])
    )
    return _OUTSIDE.get(kind) if is_chosen else None


def _awaits_a_peer(history: History, process: ProcessState) -> bool:
    """That can only be if it has made a call that its peers have not, or leaves without theirs."""
    order = latest_order(history)
    if not (order and process.is_rank):
        return False
    leaves_them = tracebacks.is_exiting(history, process) and any(order.heads)
    return order.differs or order.has_disagreed or is_ahead(history, process) or leaves_them


def _sampled(process: ProcessState, ident: int) -> Thread | None:
    for thread in process.activity.threads:
        if (
            thread.pid == process.pid != thread.tid
            and thread.wait
            and 0 < ident - thread.wait.stack_pointer < _STACK_BYTES
        ):
            return thread
    return None


def _has_timer(process: ProcessState, thread: Thread) -> bool:
    """Python waits for the GIL in timed pieces, which end nothing."""
    if not thread.wait or wants_gil(thread, process.runtime_address):
        return False
    return thread.wait.kind == "sleep" or thread.wait.seconds_left < math.inf


def _is_recent(history: History, process: ProcessState, *signs: Sign) -> bool:
    return history.now - process.activity.last(*signs) <= _RECENT_SECONDS
