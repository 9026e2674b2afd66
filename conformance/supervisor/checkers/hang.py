"""Tells a job that is stuck from one that is slow."""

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
    if not watched or not _is_due(history, watched, parted, []):
        return None
    # Asked for its stack, a process that is stopped or awaits a signal goes on. It is asked last.
    unfinished = [one for one in watched if not (_has_answered(history, one) or _is_stopped(one))]
    askable = [one for one in unfinished if not _awaits_a_signal(one)]
    may_be_slow_link = len(history.job.hosts) > 1 or not parted
    if may_be_slow_link and (
        request := tracebacks.request(history, SENDING, watched, limits.patience)
    ):
        return request
    if request := tracebacks.request(history, STACKS, askable, limits.patience):
        return request
    parted, pausing = have_parted(history), [one for one in unfinished if _pauses(history, one)]
    if not _is_due(history, watched, parted, pausing):
        return None
    seconds = _stalled_for(history, watched, pausing)
    wakers = {one: list(wakers_of(history, one, parted)) for one in unfinished}
    if seconds < _patience_for(history, [waker for own in wakers.values() for waker in own]):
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
    ranks = [one for one in history.ranks if not one.death] if seconds >= patience else []
    calls = {one: call for one in ranks if (call := _awaited_call(history, one))}
    # A stall is for `hang` to judge, but it sees none while a driver waits by spinning.
    may_spin = history.job.is_on_device
    others = [one for one in ranks if one not in calls and (may_spin or not one.inside)]
    if not (calls and others):
        return None
    waiting, call = next(iter(calls.items()))
    topic = f"wait at {call.place}, level {int(math.log(seconds / patience, 4))}"
    stirring = ranks if may_spin else others
    if topic in history.announced or _stalled_for(history, stirring, others) > _JUST_NOW:
        return None
    askable = [one for one in stirring if not (_is_stopped(one) or _awaits_a_signal(one))]
    text = (
        f"{waiting.name.capitalize()} has waited in {call.name}() for {seconds:.0f} s,"
        f" but no verdict: {name_ranks([one.index for one in others])} may yet come."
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
    if (
        limits.patience
        and watched
        and not history.job.is_script
        and _stalled_for(history, watched, []) > _JUST_NOW
    ):
        return None
    summary = f"still progressing after {limits.deadline:g} s{limits.when}"
    return diagnose(history, Status.TIMEOUT, summary)


def _watched(history: History) -> list[ProcessState]:
    """While the ranks wait for each other, their parent's polling is no progress."""
    live, ranks = history.live, [one for one in history.ranks if not one.death]
    if len(history.processes) < history.job.size:
        return []  # the launcher is still starting them
    wait_for_each_other = all(one.inside for one in ranks) or have_parted(history)
    return ranks if ranks and _is_world_whole(history) and wait_for_each_other else live


def _is_world_whole(history: History) -> bool:
    ranks = [one for one in history.ranks if one.generation == history.ranks[-1].generation]
    return 1 < max((one.world_size for one in ranks), default=0) <= len(ranks)


def _is_due(
    history: History, watched: Sequence[ProcessState], parted: bool, pausing: Sequence[ProcessState]
) -> bool:
    limits, stalled = history.wait, _stalled_for(history, watched, pausing)
    stirred = max(one.activity.last(*_signs_of_life(history, one, parted)) for one in watched)
    patience = limits.patience or 0
    return min(stalled, history.now - stirred) >= patience or stalled >= max(
        limits.busy_patience, patience
    )


def _stalled_for(
    history: History, watched: Sequence[ProcessState], pausing: Sequence[ProcessState]
) -> float:
    moved = (one.activity.last(*_signs_of_progress(history, one)) for one in watched)
    paused = (one.activity.last(Sign.PAUSES) for one in pausing)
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
    return (Sign.COMPUTES, Sign.MOVES, *([] if have_parted(history) else [Sign.CHILD_COMPUTES]))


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
    return any(one.state == "T" and one.pid == process.pid for one in process.activity.threads)


def _awaits_a_signal(process: ProcessState) -> bool:
    waits = (one.wait for one in process.activity.threads if one.tid == process.pid)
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
    reasons = (
        f"{one.name} {waker.text}" for one in wakers for waker in wakers[one] if waker.is_likely
    )
    text = f"No progress for {seconds:.0f} s, but no verdict: {', '.join(dict.fromkeys(reasons))}."
    return Notice("stall", tidy(text + _places(history, wakers)))


def _places(history: History, processes: Iterable[ProcessState]) -> str:
    places = ((one.name, location_of(history, one) or "its exit") for one in processes)
    return "".join(f"\n  {name} is at {place}" for name, place in places)


def _verdict(history: History, watched: Sequence[ProcessState], seconds: float) -> Fault | Request:
    """A rank that waits inside the framework for a peer is a victim of one that waits outside."""
    exits = [(one, one.asked_to_exit) for one in watched if tracebacks.is_exiting(history, one)]
    failures = [exit_of(one, asked) for one, asked in exits if asked and asked.code]
    if not _is_world_whole(history) and any(one.is_in_step for one in watched):
        failures += failed_helpers(history)  # the others wait for one that was to be a rank
    if failures:
        return blame(history, failures)
    stopped = list(filter(_is_stopped, watched))
    waiting = [one for one in watched if one.answer is None] or watched
    waiting = [one for one in waiting if one.is_rank] or waiting
    outside = [one for one in waiting if not tracebacks.waits_in_framework(history, one)]
    suspects = sorted(stopped or outside or waiting, key=lambda one: one.index or 0)
    states = dict.fromkeys(stopped, "is stopped by a signal")
    groups: dict[str, list[int | None]] = defaultdict(list)
    for one in suspects:
        groups[states.get(one) or state_of(history, one)].append(one.index)
    parts = ", ".join(f"{name_ranks(indexes)} {state}" for state, indexes in groups.items())
    summary = f"{parts}{history.wait.when}; no progress for {seconds:.0f} s"
    culprit = suspects[0].index if len(suspects) == 1 else None
    return diagnose(
        history, Status.HANG, summary, culprit, states, stack_age=history.wait.patience or 0
    )
