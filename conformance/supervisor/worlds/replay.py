"""Traces a late fault back to the case behind it, by replaying cases in new worlds."""

from collections.abc import Callable
from dataclasses import dataclass

from conformance.results.status import Status
from conformance.supervisor.jobs.faults import Fault
from conformance.supervisor.jobs.limits import Limits

from .case_calls import CaseCalls
from .live import LiveWorld, WorldSpec
from .starter import killed_on_error

#: How long a replayed world is left alone, for a delayed crash to come.
_LINGER_SECONDS = 1.5
_DEATHS = (Status.CRASH, Status.HANG)


@dataclass(frozen=True)
class LateFault:
    """A fault that showed after its case had its verdict. `case` is `None` if none repeats it."""

    spec: WorldSpec
    case: str | None
    fault: Fault


@dataclass(frozen=True)
class Replay:
    spec: WorldSpec
    limits: Limits
    #: Starts a world of that spec, and is told whether it may fork.
    start: Callable[[bool], LiveWorld]
    can_fork: bool

    def find_culprits(self, served: list[CaseCalls]) -> list[LateFault]:
        """Find the cases that, alone in a fresh world, make that world fail later on."""
        fault = self.fault_after(served) if served else None
        if fault is None:
            return []
        # A launcher that always ends badly breaks the promise of each case that it served.
        fails_anyway = not self.spec.is_judged and self.fault_after([]) is not None
        found = [] if fails_anyway else self._bisect(served, fault)
        return found or [LateFault(self.spec, None, fault)]

    def fault_after(
        self, served: list[CaseCalls], linger: float = _LINGER_SECONDS, may_fork: bool = True
    ) -> Fault | None:
        is_exiting = False
        try:
            world = self.replay(served, may_fork)
            with killed_on_error(world):
                world.has_died(linger)
                is_exiting = True
                world.stop(self.limits)
        except Fault as fault:
            # Before the exit, an error may only mean that a replayed call misses its files.
            counts = fault.status.is_defect if is_exiting else fault.status in _DEATHS
            return fault if counts else None
        return None

    def replay(self, served: list[CaseCalls], may_fork: bool = True) -> LiveWorld:
        world = self.start(may_fork)
        with killed_on_error(world):
            for case in served:
                for call in case.calls:
                    try:
                        world.run(call, case.limits)
                    except Fault as fault:
                        if not world.survives(fault):
                            raise
                world.check(case.limits)
        return world

    def _bisect(self, served: list[CaseCalls], fault: Fault) -> list[LateFault]:
        if len(served) == 1:
            again = self.fault_after(served, may_fork=False) if self.can_fork else fault
            return [LateFault(self.spec, served[0].case, again)] if again else []
        found = []
        for half in (served[: len(served) // 2], served[len(served) // 2 :]):
            if again := self.fault_after(half):
                found += self._bisect(half, again)
        return found
