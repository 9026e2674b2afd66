"""Keeps healthy worlds for the next case, and sees that every case gets an orderly exit."""

import contextlib
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import IntEnum
from functools import partial

from conformance.runtime.calls import Call
from conformance.supervisor.history.processes import ProcessState
from conformance.supervisor.jobs.faults import Fault
from conformance.supervisor.jobs.limits import Limits

from .case_calls import CaseCalls, ServedCases
from .live import Key, LiveWorld, WorldSpec
from .replay import LateFault, Replay
from .starter import Starter

#: Each kept world holds a framework's memory in every rank.
_WORLDS_KEPT = 3
#: About how many seconds it takes to start a world.
_FORKED_START, _UNFORKED_START = 0.4, 3
#: A world is retired once its cases have taken this many times as long as a start. That bounds the
#: cost of replaying them if it is killed.
_WORK_PER_START = 20


class Freshness(IntEnum):
    #: Ranks that are kept for the cases that are recorded to raise, or to be refused.
    AFTER_ERRORS = -1
    #: Ranks that may have run other cases.
    ANY = 0
    #: Ranks that have run nothing, and may have been forked.
    UNUSED = 1
    #: New interpreters.
    PRISTINE = 2


@dataclass
class Lease:
    world: LiveWorld
    served: ServedCases = field(default_factory=ServedCases)

    @property
    def is_spent(self) -> bool:
        spec = self.world.spec
        return _are_enough(self.served, spec, self.world.is_forked and spec.start == "direct")


def _are_enough(served: ServedCases, spec: WorldSpec, is_forked: bool) -> bool:
    cost = (_FORKED_START if is_forked else _UNFORKED_START) + spec.target.framework.warm_up_seconds
    return served.is_full or served.seconds > _WORK_PER_START * cost


class Pool:
    def __init__(
        self,
        limits: Limits,
        echo: Callable[[ProcessState, bytes], None] | None = None,
        forks: bool = True,
    ) -> None:
        self.starter = Starter(limits, forks, self._retire_build)
        self.late_faults: list[LateFault] = []
        self._limits = limits
        self._echo = echo
        self._kept: dict[Key, Lease] = {}
        #: The cases of worlds that another case's fault kept from exiting in good order.
        self._unexited: dict[Key, tuple[WorldSpec, ServedCases]] = {}

    def take(self, spec: WorldSpec, fresh: Freshness, call: Call | None = None) -> Lease:
        _, unexited = self._unexited.get(spec.key, (spec, None))
        if unexited and _are_enough(unexited, spec, is_forked=False):
            self._replay_to_check_exit(*self._unexited.pop(spec.key))
        kept = None if fresh else self._kept.pop(spec.key, None)
        if kept and kept.world.has_died():
            self._retire(kept)
            kept = None
        return kept or Lease(self._start(spec, call, fresh < Freshness.PRISTINE))

    def give_back(self, lease: Lease) -> None:
        """Take back a world that has passed its check."""
        if lease.is_spent:
            self._retire(lease)
            return
        self._kept[lease.world.spec.key] = lease
        if len(self._kept) > _WORLDS_KEPT:
            self._retire(self._kept.pop(next(iter(self._kept))))

    def write_off(self, lease: Lease) -> None:
        """Kill a world. What its earlier cases do at exit is found out later, all at once."""
        lease.world.kill()
        spec = lease.world.spec
        if not spec.outlives_errors:
            self._unexited.setdefault(spec.key, (spec, ServedCases()))[1].add(*lease.served)

    def restore(self, spec: WorldSpec, served: list[CaseCalls], may_fork: bool) -> None:
        """Make the next world of this spec one that has run the same calls again."""
        if kept := self._kept.pop(spec.key, None):
            self._retire(kept)
        with contextlib.suppress(Fault):
            self._kept[spec.key] = Lease(self._replay(spec).replay(served, may_fork))
            self._kept[spec.key].served.add(*served)

    def discard(self, spec: WorldSpec) -> None:
        if kept := self._kept.pop(spec.key, None):
            kept.world.kill()

    def close(self, orderly: bool = True) -> None:
        self.starter.keeps_spare = False
        try:
            while self._kept and orderly:
                self._retire(self._kept.pop(next(iter(self._kept))))
            while self._unexited and orderly:
                self._replay_to_check_exit(*self._unexited.popitem()[1])
        finally:
            while self._kept:
                self._kept.popitem()[1].world.kill()
            self.starter.close()

    def trace_late_faults(self, spec: WorldSpec, served: list[CaseCalls]) -> LateFault | None:
        """The last of the late faults that these cases cause, all of which are noted."""
        found = self._replay(spec).find_culprits(served)
        self.late_faults += found
        return found[-1] if found else None

    def _replay(self, spec: WorldSpec) -> Replay:
        start = partial(self._start, spec, None)
        return Replay(spec, self._limits, start, self.starter.can_fork(spec))

    def _replay_to_check_exit(self, spec: WorldSpec, served: list[CaseCalls]) -> None:
        """Give the cases of killed worlds the exit that they would have had."""
        if served and (fault := self._replay(spec).fault_after(served, linger=0)):
            self._account_for(fault, spec, served)

    def _account_for(self, fault: Fault, spec: WorldSpec, served: list[CaseCalls]) -> None:
        if not self.trace_late_faults(spec, served):
            self.late_faults.append(LateFault(spec, None, fault))

    def _retire(self, lease: Lease) -> None:
        spec = lease.world.spec
        if spec.outlives_errors:
            lease.world.kill()
            return
        try:
            lease.world.stop(self._limits)
        except Fault as fault:
            if fault.is_environmental:  # such as a lost host, which says nothing of the cases
                self.write_off(lease)
            else:
                self._account_for(fault, spec, lease.served)

    def _start(self, spec: WorldSpec, call: Call | None, may_fork: bool) -> LiveWorld:
        while self._kept and spec.target.is_on_device:  # no two worlds share a device
            self._retire(self._kept.popitem()[1])
        world = self.starter.start(spec, call, may_fork)
        world.job.echo = self._echo
        return world

    def _retire_build(self, build_key: str) -> None:
        for key, lease in list(self._kept.items()):
            if lease.world.spec.target.build_key == build_key:
                self._retire(self._kept.pop(key))
