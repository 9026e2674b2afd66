"""Tells a job that is stuck from one that is slow."""

import itertools
import math
from collections import defaultdict
from collections.abc import Iterable, Sequence

from conformance.interface.events import Entered
from conformance.results.status import Status
from conformance.supervisor.history.activity import SUSPECT_SECONDS, Sign
from conformance.supervisor.history.events import SENDING, STACKS, Suspected
from conformance.supervisor.history.history import History
from conformance.supervisor.history.processes import ProcessState
from conformance.supervisor.jobs.faults import Fault
from conformance.supervisor.jobs.findings import Finding, Notice, Request
from conformance.supervisor.jobs.paths import tidy

from . import tracebacks
from .call_order import awaits_the_ended, have_parted, latest_order
from .diagnosis import diagnose, location_of, state_of
from .failure import blame, exit_of, failed_helpers
from .wakers import Waker, wakers_of
from .wording import name_ranks

#: Progress this recent is still under way: it is two samples' time.
_JUST_NOW = 0.45
#: A suspicion that was not confirmed within this time has lapsed.
_SUSPICION_SECONDS = 1.0
_CHILDREN = (Sign.CHILD_COMPUTES, Sign.CHILD_MOVES)


def hang(history: History) -> Finding:
    """A stall gets the short patience only when nothing could end it."""
    limits = history.wait
    if limits.patience is None or history.now - history.heard_at < limits.patience:
        return None
    watched, parted = _watched(history), have_parted(history)
    if not watched or not _is_due(history, watched, parted, pausing=[]):
        return None
    # Asked for its stack, a process that is stopped or awaits a signal goes on. It is asked last.
    running = (process for process in watched if not _is_stopped(process))
    unfinished = [process for process in running if not _has_answered(history, process)]
    askable = [process for process in unfinished if not _awaits_a_signal(process)]
    may_be_slow_link = len(history.job.hosts) > 1 or not parted
    sending = tracebacks.request(history, SENDING, watched, limits.patience)
    if may_be_slow_link and sending:
        return sending
    if request := tracebacks.request(history, STACKS, askable, limits.patience):
        return request
    pausing = [process for process in unfinished if _pauses(history, process)]
    if not _is_due(history, watched, parted, pausing):
        return None
    seconds = _stalled_for(history, watched, pausing)
    wakers = {process: list(wakers_of(history, process, parted)) for process in unfinished}
    if seconds < _patience_for(history, list(itertools.chain(*wakers.values()))):
        return _notice(history, wakers, seconds) if limits.long_patience == math.inf else None
    # A healthy wait can end between a sample and a dump. Neither then shows what it waited for.
    suspected_for = history.now - history.suspected_at
    if suspected_for > _SUSPICION_SECONDS:
        return Suspected()
    if suspected_for < _JUST_NOW:
        return None
    return tracebacks.request(history, STACKS, askable) or _verdict(history, watched, seconds)


def long_wait(history: History) -> Finding:
    """A rank has waited long for a peer that is busy, or polls. Notices come ever more seldom."""
    patience, seconds = history.wait.patience or math.inf, history.now - history.heard_at
    ranks = [rank for rank in history.ranks if not rank.death] if seconds >= patience else []
    calls = {rank: call for rank in ranks if (call := _awaited_call(history, rank))}
    # A stall is for `hang` to judge, but it sees none while a driver waits by spinning.
    may_spin = history.job.is_on_device
    others = [rank for rank in ranks if rank not in calls and (may_spin or not rank.inside)]
    if not (calls and others):
        return None
    waiting, call = next(iter(calls.items()))
    topic = f"wait at {call.place}, level {int(math.log(seconds / patience, 4))}"
    stirring = ranks if may_spin else others
    if topic in history.announced or _stalled_for(history, stirring, others) > _JUST_NOW:
        return None
    askable = [
        process for process in stirring if not (_is_stopped(process) or _awaits_a_signal(process))
    ]
    text = (
        f"{waiting.name.capitalize()} has waited in {call.name}() for {seconds:.0f} s,"
        f" but no verdict: {name_ranks([other.index for other in others])} may yet come."
    )
    request = tracebacks.request(history, STACKS, askable, _JUST_NOW)
    return request or Notice(topic, tidy(text + _places(history, ranks)))


def _awaited_call(history: History, rank: ProcessState) -> Entered | None:
    """A framework that works ahead returns from a call at once, and waits for it later."""
    if rank.inside:
        return rank.inside if rank.is_in_step or rank.inside.kind else None
    may_wait = history.job.is_on_device or _stalled_for(history, [rank], []) > _JUST_NOW
    order = history.call_order(rank)
    return order.heads[rank.index or 0] if order and may_wait else None


def deadline(history: History) -> Finding:
    """A stall that is under way at a case's deadline gets its full patience."""
    limits = history.wait
    if history.waited <= limits.deadline:
        return None
    watched = _watched(history)
    may_be_hang = limits.patience and watched and not history.job.is_script
    if may_be_hang and _stalled_for(history, watched, pausing=[]) > _JUST_NOW:
        return None
    summary = f"still progressing after {limits.deadline:g} s{limits.when}"
    return diagnose(history, Status.TIMEOUT, summary)


def _watched(history: History) -> list[ProcessState]:
    """While the ranks wait for each other, their parent's polling is no progress."""
    live, ranks = history.live, [rank for rank in history.ranks if not rank.death]
    if len(history.processes) < history.job.size:
        return []  # the launcher is still starting them
    wait_for_each_other = all(rank.inside for rank in ranks) or have_parted(history)
    return ranks if ranks and _is_world_whole(history) and wait_for_each_other else live


def _is_world_whole(history: History) -> bool:
    ranks = [rank for rank in history.ranks if rank.generation == history.ranks[-1].generation]
    return 1 < max((rank.world_size for rank in ranks), default=0) <= len(ranks)


def _is_due(
    history: History, watched: Sequence[ProcessState], parted: bool, pausing: Sequence[ProcessState]
) -> bool:
    """Whether nothing has stirred for the short patience, or nothing advanced for the long one."""
    patience, stalled = history.wait.patience or 0, _stalled_for(history, watched, pausing)
    stirred = (each.activity.last(*_signs_of_life(history, each, parted)) for each in watched)
    quiet = min(stalled, history.now - max(stirred))
    return quiet >= patience or stalled >= max(history.wait.busy_patience, patience)


def _stalled_for(
    history: History, watched: Sequence[ProcessState], pausing: Sequence[ProcessState]
) -> float:
    moved = (process.activity.last(*_signs_of_progress(history, process)) for process in watched)
    paused = (process.activity.last(Sign.PAUSES) for process in pausing)
    return history.now - max([history.heard_at, *moved, *paused])


def _signs_of_progress(history: History, process: ProcessState) -> Sequence[Sign]:
    if _has_answered(history, process) or _spins(history, process):
        return ()
    if process.only_waits:  # no child can free it, and it may sleep between retries for ever
        may_retry = history.now - history.heard_at < SUSPECT_SECONDS
        return (Sign.COMPUTES, Sign.MOVES) if may_retry else (Sign.COMPUTES,)
    if not process.is_in_step:
        return (Sign.COMPUTES, Sign.MOVES, *_CHILDREN)
    # Its loader's workers go on whether or not it is stuck, but a child may also compile for it.
    if have_parted(history):
        return (Sign.COMPUTES, Sign.MOVES)
    return (Sign.COMPUTES, Sign.MOVES, Sign.CHILD_COMPUTES)


def _signs_of_life(history: History, process: ProcessState, parted: bool) -> Sequence[Sign]:
    """Ranks that have parted are stuck whatever their heartbeat threads do."""
    if _has_answered(history, process):
        return (Sign.THREAD_IS_BUSY, Sign.CHILD_COMPUTES)
    ignored = (Sign.PAUSES, Sign.THREAD_SLEEPS) if parted else (Sign.PAUSES,)
    return [sign for sign in Sign if sign not in ignored]


def _has_answered(history: History, process: ProcessState) -> bool:
    """It then only waits for our next request."""
    return process.answer is not None and not history.request.is_last


def _is_stopped(process: ProcessState) -> bool:
    return any(
        thread.state == "T" and thread.pid == process.pid for thread in process.activity.threads
    )


def _awaits_a_signal(process: ProcessState) -> bool:
    waits = (thread.wait for thread in process.activity.threads if thread.tid == process.pid)
    return any(wait and wait.kind == "signal" for wait in waits)


def _spins(history: History, process: ProcessState) -> bool:
    """Drivers wait for a device by spinning, and a stuck rank does so in whatever call is next."""
    order = latest_order(history) if history.job.is_on_device else None
    if history.job.is_script:
        return bool(order and (order.differs or awaits_the_ended(history)))
    return bool(order and any(order.heads) and process.inside)


def _pauses(history: History, process: ProcessState) -> bool:
    """A collective's own timeout is no pause: nothing but an exception comes after it."""
    pause, time_left = process.activity.pause, history.wait.deadline - history.waited
    seconds_left = pause.seconds_left - (history.now - process.activity.last(Sign.PAUSES))
    is_frameworks = process.only_waits or (
        pause.lock and tracebacks.waits_in_framework(history, process)
    )
    return not is_frameworks and (history.job.is_script or seconds_left < time_left)


def _patience_for(history: History, wakers: Sequence[Waker]) -> float:
    if any(waker.is_likely for waker in wakers):
        return history.wait.long_patience
    return history.wait.busy_patience if wakers else 0


def _notice(
    history: History, wakers: dict[ProcessState, list[Waker]], seconds: float
) -> Notice | None:
    if history.now - history.announced.get("stall", -math.inf) < history.wait.busy_patience:
        return None
    pairs = ((process, waker) for process in wakers for waker in wakers[process])
    reasons = (f"{process.name} {waker.text}" for process, waker in pairs if waker.is_likely)
    text = f"No progress for {seconds:.0f} s, but no verdict: {', '.join(dict.fromkeys(reasons))}."
    return Notice("stall", tidy(text + _places(history, wakers)))


def _places(history: History, processes: Iterable[ProcessState]) -> str:
    places = ((process.name, location_of(history, process) or "its exit") for process in processes)
    return "".join(f"\n  {name} is at {place}" for name, place in places)


def _verdict(history: History, watched: Sequence[ProcessState], seconds: float) -> Fault | Request:
    """A rank that waits inside the framework for a peer is a victim of one that waits outside."""
    failures = [
        exit_of(process, asked)
        for process in watched
        if tracebacks.is_exiting(history, process)
        and (asked := process.asked_to_exit)
        and asked.code
    ]
    if not _is_world_whole(history) and any(process.is_in_step for process in watched):
        failures += failed_helpers(history)  # the others wait for one that was to be a rank
    if failures:
        return blame(history, failures)
    stopped = list(filter(_is_stopped, watched))
    waiting = [process for process in watched if process.answer is None] or watched
    waiting = [process for process in waiting if process.is_rank] or waiting
    outside = [
        process for process in waiting if not tracebacks.waits_in_framework(history, process)
    ]
    suspects = sorted(stopped or outside or waiting, key=lambda process: process.index or 0)
    states = dict.fromkeys(stopped, "is stopped by a signal")
    groups: dict[str, list[int | None]] = defaultdict(list)
    for process in suspects:
        groups[states.get(process) or state_of(history, process)].append(process.index)
    parts = ", ".join(f"{name_ranks(indexes)} {state}" for state, indexes in groups.items())
    summary = f"{parts}{history.wait.when}; no progress for {seconds:.0f} s"
    culprit = suspects[0].index if len(suspects) == 1 else None
    return diagnose(
        history, Status.HANG, summary, culprit, states, stack_age=history.wait.patience or 0
    )
