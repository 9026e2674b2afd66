"""Waits for a world's ranks, and raises a fault as soon as the evidence allows one."""

import time
from collections.abc import Callable
from functools import partial

from ..agent.threads import is_dying
from ..results.status import Status
from .blame import failures_of, where_ranks_part
from .circumstances import waits_for_network
from .crew import Crew
from .diagnosis import Diagnosis
from .faults import Fault
from .limits import Limits
from .paths import tidy
from .progress import SAMPLE_SECONDS, Activity, Sampler, Stall, Watched

#: After the first failure, how long the other ranks get to finish, fail or block.
_SETTLE_SECONDS = 2.0
#: Freeing a large process's memory takes time, and its sentry speaks only afterwards.
_DYING_SECONDS = 30.0


class Supervisor:
    def __init__(self, crew: Crew, diagnosis: Diagnosis) -> None:
        self._crew = crew
        self._diagnosis = diagnosis

    def wait(
        self, is_done: Callable[[], bool], seconds: float, patience: Limits | None, when: str = ""
    ) -> None:
        """Return once `is_done()`. Without `patience`, only the deadline ends a stall."""
        crew = self._crew
        sampler, stall = Sampler(), Stall(patience or Limits())
        sampled = time.monotonic()
        deadline, messages = sampled + seconds, crew.messages
        while True:
            self._raise_any_failure(when)
            if is_done():
                return
            self._raise_if_abandoned()
            crew.poll(sampled + SAMPLE_SECONDS - time.monotonic())
            now = time.monotonic()
            if now - sampled < SAMPLE_SECONDS:
                continue
            activity = Activity.PROGRESSING
            if patience and crew.messages == messages and len(crew.members) == crew.size:
                activity = sampler.sample(self._watched(), now - sampled, deadline - now)
            if activity is Activity.PROGRESSING:
                sampler.forget()
            stall.add(activity, now - sampled)
            sampled, messages = now, crew.messages
            if stall.is_hang and waits_for_network(self._diagnosis.target, crew.members):
                stall, activity = Stall(patience or Limits()), Activity.PROGRESSING
            if stall.is_hang:
                raise self._diagnosis.of_stall(stall.seconds, when)
            # A stall that is under way at the deadline gets its full patience.
            if now > deadline and activity is Activity.PROGRESSING and not is_done():
                raise self._diagnosis.of_deadline(seconds, when)

    def wait_unjudged(self, is_done: Callable[[], bool], seconds: float) -> bool:
        """Wait at most this long, whatever the ranks do meanwhile. Return `is_done()`."""
        deadline = time.monotonic() + seconds
        while not is_done() and time.monotonic() < deadline:
            self._crew.poll(min(deadline - time.monotonic(), SAMPLE_SECONDS))
            self._raise_if_keeperless()
        return is_done()

    def wait_for_launcher(self, seconds: float) -> None:
        """The ranks have exited cleanly, and whatever started them must now do the same."""
        squads = self._crew.squads
        if not self.wait_unjudged(lambda: all(squad.ended for squad in squads), seconds):
            raise Fault(Status.HANG, f"the launcher still ran {seconds:g} s after its ranks")
        if code := self._crew.ended[0]:
            raise self._diagnosis.of_lost_parent(code, Status.CRASH)

    def _raise_any_failure(self, when: str) -> None:
        crew = self._crew
        if failures_of(crew.members, crew.is_leaving):
            self._let_peers_settle()
            self._raise_if_keeperless()
            raise self._diagnosis.of_failures(failures_of(crew.members, crew.is_leaving), when)

    def _raise_if_abandoned(self) -> None:
        crew = self._crew
        self._raise_if_keeperless()
        if crew.ended and not crew.is_leaving:
            crew.drain()  # a sentry speaks before its launcher can end
            self._raise_any_failure("")
            raise self._diagnosis.of_lost_parent(crew.ended[0])

    def _raise_if_keeperless(self) -> None:
        if not self._crew.has_keeper:
            details = tidy(self._crew.output.text())
            summary = "the process that keeps the ranks was ended from outside"
            raise Fault(
                Status.BROKEN, summary, details=details, is_transient=True, is_environmental=True
            )

    def _let_peers_settle(self) -> None:
        """A peer's connection error can arrive before the news of the death that caused it."""
        crew, sampler = self._crew, Sampler()
        sampled = time.monotonic()
        deadline = sampled + _SETTLE_SECONDS
        while sampled < deadline and not all(member.is_settled for member in crew.members):
            crew.poll(SAMPLE_SECONDS / 4)
            now = time.monotonic()
            if now - sampled >= SAMPLE_SECONDS / 4:
                if sampler.sample(self._watched(), now - sampled, 0) is not Activity.PROGRESSING:
                    break
                sampled = now
        deadline = time.monotonic() + _DYING_SECONDS
        while time.monotonic() < deadline and any(
            rank.host.ask(is_dying, rank.pid) for rank in self._watched()
        ):
            crew.poll(SAMPLE_SECONDS / 4)
        crew.drain()

    def _watched(self) -> list[Watched]:
        crew = self._crew
        may_spin = self._diagnosis.target.is_on_device and bool(where_ranks_part(crew.members))
        return [
            Watched(
                member.host,
                member.pid,
                has_answered=member.is_settled and not crew.is_leaving,
                runtime_address=member.runtime_address,
                waits_in_framework=partial(self._diagnosis.waits_in_framework, member),
                spins=may_spin and member.inside is not None,
            )
            for member in crew.members
            if member.pid and not member.death
        ]
