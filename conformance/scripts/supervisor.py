"""Watches a running script until it ends, fails or hangs."""

import signal
import time
from collections.abc import Callable

from ..results.status import Status
from ..worlds import blame
from ..worlds.crew import Crew
from ..worlds.diagnosis import Diagnosis
from ..worlds.faults import Fault
from ..worlds.paths import tidy
from ..worlds.progress import SAMPLE_SECONDS
from ..worlds.supervisor import Supervisor
from .hangs import HangWatch
from .processes import Process
from .record import Record

#: After the first failure, how long the processes get to print their tracebacks and end.
_SETTLE_SECONDS = 2.0
_CRASHES = tuple(
    -number
    for number in (signal.SIGSEGV, signal.SIGABRT, signal.SIGBUS, signal.SIGILL, signal.SIGFPE)
)


class ScriptSupervisor:
    def __init__(
        self, crew: Crew, diagnosis: Diagnosis, record: Record, say: Callable[[str], None]
    ) -> None:
        self._crew = crew
        self._diagnosis = diagnosis
        self._record = record
        self._say = say
        self._waiter = Supervisor(crew, diagnosis)
        #: When the first rank failed, if one did.
        self.failed_at = float("inf")

    def watch(self, patience: float, seconds: float) -> None:
        """Return if all went well. The launcher's exit code counts only after all the ranks'."""
        crew, hangs = self._crew, HangWatch(self._diagnosis, patience)
        began, messages = time.monotonic(), 0
        while not self._is_over():
            sampled = time.monotonic()
            if self._waiter.wait_unjudged(
                lambda: self._is_over() or bool(self._failures()), SAMPLE_SECONDS
            ):
                break
            if time.monotonic() - began > seconds:
                raise self._diagnosis.of_deadline(seconds, "")
            if messages != crew.messages:
                messages = crew.messages
                hangs.note_progress()
            elif standstill := hangs.sample(
                self._watched(), time.monotonic() - sampled, self._record.lockstep
            ):
                if not standstill.excuses:
                    raise self._of_hang(hangs, standstill.seconds)
                self._say(self._notice(standstill.seconds, standstill.excuses))
            elif self._has_only_launcher() and not self._waiter.wait_unjudged(
                self._is_over, patience
            ):
                raise Fault(Status.HANG, f"the launcher still ran {patience:g} s after its ranks")
        crew.drain()
        self._raise_any_failure()
        code = crew.ended[0]
        if code or len(self._record.ranks) < (self._record.size or 0) or not crew.members:
            status = Status.CRASH if len(self._record.ranks) == self._record.size else Status.BROKEN
            raise self._diagnosis.of_lost_parent(code, status)

    def _is_over(self) -> bool:
        """On every host, or on one whose launcher has failed and so left the others waiting."""
        busy = {process.member.host for process in self._live() if self._counts(process)}
        over = [squad for squad in self._crew.squads if squad.ended and squad.host not in busy]
        return len(over) == len(self._crew.squads) or any(squad.ended[0] for squad in over)

    def _has_only_launcher(self) -> bool:
        return len(self._record.ranks) == self._record.size and not self._live()

    def _live(self) -> list[Process]:
        members = [member for member in self._crew.members if member.pid and not member.death]
        return list(map(self._record.process, members))

    def _watched(self) -> list[Process]:
        """While the ranks wait for each other, their parent's polling is no progress."""
        live = self._live()
        ranks = [process for process in live if process.is_rank]
        expected = max((rank.world_size for rank in ranks), default=0)
        are_all_known = (
            1 < expected <= sum(p.generation == ranks[-1].generation for p in self._record.ranks)
        )
        return ranks if are_all_known and all(rank.member.inside for rank in ranks) else live

    def _counts(self, process: Process) -> bool:
        return process.is_rank or process.role == "main"

    def _failures(self) -> list[blame.Failure]:
        """A helper may fail or be ended on purpose, but a worker's exception or crash counts."""
        found = []
        for failure in blame.failures_of(self._crew.members, is_leaving=True, needs_answers=False):
            process = self._record.process(failure.member)
            is_violent = failure.code is None or failure.code in _CRASHES
            if self._counts(process) or (process.role == "child" and is_violent):
                found.append(failure)
        return found

    def _raise_any_failure(self) -> None:
        if failures := self._failures():
            self.failed_at = min(failure.time for failure in failures)
            self._waiter.wait_unjudged(lambda: not self._live(), _SETTLE_SECONDS)
            self._crew.drain()
            raise self._diagnosis.of_failures(self._without_echo(self._failures()), "")

    def _without_echo(self, failures: list[blame.Failure]) -> list[blame.Failure]:
        """The main process of a script that spawns passes its workers' failures on."""
        first = min(failures, key=lambda failure: failure.time)
        return [
            failure
            for failure in failures
            if failure is first
            or failure.member.index is not None
            or self._record.process(failure.member).role != "main"
        ]

    def _of_hang(self, hangs: HangWatch, seconds: float) -> Fault:
        for process in self._watched():
            if process.is_rank and hangs.is_exiting(process):
                process.member.answer = b""
                if process.asked_to_exit and process.asked_to_exit.code:
                    process.member.exiting = process.asked_to_exit
        self._crew.is_leaving = True
        self._raise_any_failure()  # a rank that asked to exit with an error, and never got out
        return self._diagnosis.of_stall(seconds, "")

    def _notice(self, seconds: float, excuses: list[str]) -> str:
        places = [
            f"\n  {self._record.name(p.member)} is at"
            f" {self._diagnosis.location(p.member) or 'its exit'}"
            for p in self._watched()
        ]
        for process in self._watched():
            process.member.stacks.clear()
        return tidy(
            f"No progress for {seconds:.0f} s, but no verdict:"
            f" {', '.join(excuses)}.{''.join(places)}"
        )
