"""Finds the first failure among the processes, and sets aside those that only followed from it."""

import re
import signal
from collections.abc import Sequence
from dataclasses import dataclass

from conformance.interface.events import AskedToExit, Died, Exiting
from conformance.results.redaction import shortened
from conformance.results.status import Status
from conformance.supervisor.history.activity import Sign
from conformance.supervisor.history.history import History
from conformance.supervisor.history.processes import ProcessState
from conformance.supervisor.jobs.faults import Fault
from conformance.supervisor.jobs.findings import Finding, Request, Unsettled
from conformance.supervisor.jobs.paths import tidy
from conformance.targets.hosts.agent.machine_trouble import NO_MEMORY, trouble_in

from .diagnosis import describe_exit, diagnose

#: After the first failure, how long the others get to finish, fail or block.
_SETTLE_SECONDS = 2.0
#: Freeing a large process's memory takes time, and its exit is reported only afterwards.
_DYING_SECONDS = 30.0
#: How soon after a worker's failure a script that passes it on fails too.
_PASSED_ON_SECONDS = 5.0
_LAST_WORDS = 4000
#: What native code prints as it gives up. Whatever came before may have been harmless.
_FATAL = re.compile(r"^.*(terminate called|\bF\d{4}|Check failed|\b(?i:fatal)\b)", re.MULTILINE)
#: A SIGKILL, or a SIGTERM to a whole process group, shows only in the death that it causes.
_UNSEEN_ENDINGS = (-signal.SIGKILL, -signal.SIGTERM)
_CRASHES = (signal.SIGSEGV, signal.SIGABRT, signal.SIGBUS, signal.SIGILL, signal.SIGFPE)


@dataclass(frozen=True)
class RankFailure:
    process: ProcessState
    status: Status
    time: float
    #: Completes "rank 1 …".
    event: str
    #: Its exception, or the last that it printed.
    words: str
    code: int | None = None


def first_failure(history: History) -> Finding:
    """A peer's connection error can arrive before the news of the death that caused it."""
    failures = failures_of(history)
    if not failures:
        return None
    began = min(failure.process.ended_at for failure in failures)
    others = [process for process in history.live if not _is_settled(history, process)]
    signs = [Sign.COMPUTES, Sign.MOVES]
    if history.cases > 1 and all(failure.status.is_untested for failure in failures):
        # A peer may be compiling in another thread. If it then refuses too, the ranks are kept.
        signs.append(Sign.THREAD_IS_BUSY)
    if any(_may_yet_fail(history, process, began, signs) for process in others):
        return Unsettled()
    return blame(history, failures)


def failures_of(history: History) -> list[RankFailure]:
    """A script's helper may fail. That counts only if the main process has passed it on."""
    judged = (x for x in history.processes.values() if not _may_be_survived(history, x))
    found = filter(None, (failure_of(history, process) for process in judged))
    of_ranks = [failure for failure in found if not _is_helper(history, failure.process)]
    if len(of_ranks) != 1 or of_ranks[0].process.role != "main":
        return of_ranks
    (main,), helpers = of_ranks, failed_helpers(history)
    causes = [helper for helper in helpers if 0 <= main.time - helper.time < _PASSED_ON_SECONDS]
    return [*causes, main]


def survived_failures(history: History) -> list[RankFailure]:
    """Those after which a launcher has started the ranks again."""
    restarted = (rank for rank in history.ranks if _was_restarted(history, rank))
    return list(filter(None, (failure_of(history, rank) for rank in restarted)))


def _may_be_survived(history: History, process: ProcessState) -> bool:
    return process.is_restartable and (not history.endings or _was_restarted(history, process))


def _was_restarted(history: History, process: ProcessState) -> bool:
    return process.is_restartable and any(x.generation > process.generation for x in history.ranks)


def failed_helpers(history: History) -> list[RankFailure]:
    """Those that raised or crashed. One that exits or is ended may be meant to."""
    helpers = (process for process in history.processes.values() if _is_helper(history, process))
    found = filter(None, (failure_of(history, helper) for helper in helpers))
    return [failure for failure in found if failure.code is None or -failure.code in _CRASHES]


def failure_of(history: History, process: ProcessState) -> RankFailure | None:
    if raised := process.raised:
        status, headline = Status(raised.kind), _headline(raised.message)
        event = f"raised {raised.type}" + (f": {headline}" if headline else "")
        words = f"{raised.type}: {raised.message}"
        if status.is_untested:
            event = headline
        return RankFailure(process, status, raised.time, event, words)
    ending = process.exiting or process.death
    may_exit = history.job.is_script or (history.request.is_last and process.answer is not None)
    return None if not ending or (may_exit and ending.code == 0) else exit_of(process, ending)


def _headline(message: str) -> str:
    """A line that ends in "raised:" only announces the exception that a compiler has wrapped."""
    lines = [line.strip() for line in message.splitlines() if re.search(r"\w", line)]
    return " ".join(lines[:2] if lines and lines[0].endswith("raised:") else lines[:1])


def exit_of(process: ProcessState, ending: AskedToExit | Exiting | Died) -> RankFailure:
    event, words = describe_exit(ending.code), process.output.text()[-_LAST_WORDS:]
    return RankFailure(process, Status.CRASH, ending.time, event, words, code=ending.code)


def blame(history: History, failures: Sequence[RankFailure]) -> Fault | Request:
    """A refusal cannot harm a peer, and a lost connection is only blamed if nothing else failed."""
    first = min(
        failures,
        key=lambda failure: (
            failure.status.is_untested,
            _was_ended(failure, failures) or _passes_on(failure, failures),
            lost_a_peer(history, failure),
            failure.time,
            failure.process.index or 0,
        ),
    )
    if first.status.is_untested:
        return Fault(first.status, shortened(tidy(first.event)))
    process, others = first.process, [failure for failure in failures if failure is not first]
    summary = f"{process.name} {first.event}"
    if process.inside and not process.raised:
        summary += f" in {process.inside.name}()"
    states = {failure.process: failure.event for failure in failures}
    followers = [
        other.process
        for other in others
        if other.code in _UNSEEN_ENDINGS
        or _was_ended(other, failures)
        or lost_a_peer(history, other)
    ]
    fault = diagnose(history, first.status, summary, process.index, states, set_aside=followers)
    if isinstance(fault, Fault):
        fault.summary += history.wait.when
        fault.time = first.time
        _blame_the_environment(history, first, fault)
    return fault


def _blame_the_environment(history: History, first: RankFailure, fault: Fault) -> None:
    if first.status is Status.BROKEN and "raised ModuleNotFoundError" in first.event:
        fault.summary += f", which the interpreter of {history.job.target} does not have"
        fault.is_environmental = True
    words, death = first.words, first.process.death
    if first.code is not None:
        fatal = [found.start() for found in _FATAL.finditer(words)]
        words = words[fatal[-1] :] if fatal else ""
    trouble_at_death = death.trouble if death and first.code is not None else None
    if trouble := trouble_in(words) or trouble_at_death:
        if trouble == NO_MEMORY and not history.wait.when:
            fault.status_with_ample_memory = fault.status
        fault.charge_to_machine(trouble)


def _is_helper(history: History, process: ProcessState) -> bool:
    """One that has begun to join a world is on its way to being a rank."""
    is_joining = any(call.in_step for call in process.recent)
    return history.job.is_script and not (process.is_rank or is_joining or process.role == "main")


def _is_settled(history: History, process: ProcessState) -> bool:
    """A script that has raised has yet to print its traceback."""
    has_stopped = process.answer is not None or process.raised or process.exiting
    return bool(has_stopped and not history.job.is_script and not process.is_dying)


def _may_yet_fail(
    history: History, process: ProcessState, began: float, signs_of_work: Sequence[Sign]
) -> bool:
    activity, waited = process.activity, history.now - began
    if process.is_dying:
        return waited < _DYING_SECONDS
    is_at_work = activity.last(*signs_of_work) == activity.sampled_at
    return waited < _SETTLE_SECONDS and (activity.sampled_at <= began or is_at_work)


def _was_ended(failure: RankFailure, failures: Sequence[RankFailure]) -> bool:
    """Another had failed before it was told to end, so its launcher was clearing up."""
    told = failure.process.signalled
    if failure.code in _UNSEEN_ENDINGS:
        # Its peers may notice such a death first, unless it had already left them.
        told = min(told, failure.time - (0 if failure.process.finished else 1))
    is_after = failure.time > told - 0.5
    return is_after and any(other.time < min(told, failure.time) for other in failures)


def _passes_on(failure: RankFailure, failures: Sequence[RankFailure]) -> bool:
    is_parent = failure.process.role == "main" and not failure.process.is_rank
    return is_parent and any(other.time < failure.time for other in failures)


def lost_a_peer(history: History, failure: RankFailure) -> bool:
    # These are how a rank ends when it gives up on a peer.
    if failure.code not in (None, 1, -signal.SIGABRT, -signal.SIGPIPE):
        return False
    return failure.code == -signal.SIGPIPE or bool(re.search(history.job.lost_peer, failure.words))
