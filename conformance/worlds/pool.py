"""Keeps healthy worlds for the next case, and traces a late fault back to the case behind it."""

import contextlib
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import IntEnum

from ..results.status import Status
from ..runtime.calls import Call
from .faults import Fault
from .limits import Limits
from .live import LiveWorld, Shape
from .member import Member
from .starter import Starter, killed_on_error

#: Each kept world holds a framework's memory in every rank.
_WORLDS_KEPT = 3
#: These bound what a world's history weighs, and how long replaying it takes.
_CASES_PER_WORLD, _BYTES_PER_WORLD = 2000, 64 * 2**20
#: How long a replayed world is left alone, for a delayed crash to come.
_LINGER_SECONDS = 1.5


class Freshness(IntEnum):
    #: Ranks that may have run other cases.
    ANY = 0
    #: Ranks that have run nothing, and may have been forked.
    UNUSED = 1
    #: New interpreters.
    PRISTINE = 2


@dataclass
class Visit:
    """What one case asked of a world."""

    case: str
    limits: Limits
    calls: list[Call] = field(default_factory=list)


class History(list[Visit]):
    """The cases that some ranks have served, in order."""

    _bytes = 0

    def add(self, *visits: Visit) -> None:
        self.extend(visits)
        self._bytes += sum(len(call.payload) for visit in visits for call in visit.calls)

    @property
    def is_full(self) -> bool:
        return len(self) >= _CASES_PER_WORLD or self._bytes > _BYTES_PER_WORLD


@dataclass(frozen=True)
class LateFault:
    """A fault that showed after its case had its verdict. `case` is `None` if none repeats it."""

    shape: Shape
    case: str | None
    fault: Fault


@dataclass
class Lease:
    world: LiveWorld
    history: History = field(default_factory=History)


class Pool:
    def __init__(
        self,
        limits: Limits,
        echo: Callable[[Member, bytes], None] | None = None,
        forks: bool = True,
    ) -> None:
        self.starter = Starter(limits, forks, self._retire_target)
        self.late_faults: list[LateFault] = []
        self._limits = limits
        self._echo = echo
        self._kept: dict[tuple[str, int, str], Lease] = {}
        #: The cases of worlds that another case's fault kept from exiting in good order.
        self._unexited: dict[tuple[str, int, str], tuple[Shape, History]] = {}

    def take(self, shape: Shape, fresh: Freshness, call: Call | None = None) -> Lease:
        if shape.key in self._unexited and self._unexited[shape.key][1].is_full:
            self._see_off(*self._unexited.pop(shape.key))
        kept = None if fresh else self._kept.pop(shape.key, None)
        if kept and kept.world.has_died():
            self._retire(kept)
            kept = None
        return kept or Lease(self._start(shape, call, fresh < Freshness.PRISTINE))

    def give_back(self, lease: Lease) -> None:
        """Take back a world that has passed its check."""
        if lease.history.is_full:
            self._retire(lease)
            return
        self._kept[lease.world.shape.key] = lease
        if len(self._kept) > _WORLDS_KEPT:
            self._retire(self._kept.pop(next(iter(self._kept))))

    def write_off(self, lease: Lease) -> None:
        """Kill a world. What its earlier cases do at exit is found out later, all at once."""
        lease.world.kill()
        shape = lease.world.shape
        self._unexited.setdefault(shape.key, (shape, History()))[1].add(*lease.history)

    def restore(self, shape: Shape, history: list[Visit]) -> None:
        """Make the next world of this shape one that has run the same calls again."""
        if kept := self._kept.pop(shape.key, None):
            self._retire(kept)
        with contextlib.suppress(Fault):
            self._kept[shape.key] = Lease(self._replay(shape, history))
            self._kept[shape.key].history.add(*history)

    def discard(self, shape: Shape) -> None:
        if kept := self._kept.pop(shape.key, None):
            kept.world.kill()

    def close(self, orderly: bool = True) -> None:
        try:
            while self._kept and orderly:
                self._retire(self._kept.pop(next(iter(self._kept))))
            while self._unexited and orderly:
                self._see_off(*self._unexited.popitem()[1])
        finally:
            while self._kept:
                self._kept.popitem()[1].world.kill()
            self.starter.close()

    def hold_inquest(self, shape: Shape, history: list[Visit]) -> LateFault | None:
        """Find the cases that, alone in a fresh world, make that world fail later on."""
        fault = self._late_fault_after(shape, history) if history else None
        if fault is None:
            return None
        fails_anyway = self._late_fault_after(shape, []) is not None
        found = [] if fails_anyway else self._bisect(shape, history, fault)
        self.late_faults += found or [LateFault(shape, None, fault)]
        return self.late_faults[-1]

    def _see_off(self, shape: Shape, history: list[Visit]) -> None:
        """Give the cases of killed worlds the exit that they would have had."""
        if history and (fault := self._late_fault_after(shape, history, linger=0)):
            self._account_for(fault, shape, history)

    def _account_for(self, fault: Fault, shape: Shape, history: list[Visit]) -> None:
        if not self.hold_inquest(shape, history):
            self.late_faults.append(LateFault(shape, None, fault))

    def _bisect(self, shape: Shape, history: list[Visit], fault: Fault) -> list[LateFault]:
        if len(history) == 1:
            is_forked = self.starter.can_fork(shape)
            again = self._late_fault_after(shape, history, may_fork=False) if is_forked else fault
            return [LateFault(shape, history[0].case, again)] if again else []
        found = []
        for half in (history[: len(history) // 2], history[len(history) // 2 :]):
            if again := self._late_fault_after(shape, half):
                found += self._bisect(shape, half, again)
        return found

    def _retire(self, lease: Lease) -> None:
        shape = lease.world.shape
        try:
            lease.world.stop(self._limits)
        except Fault as fault:
            self._account_for(fault, shape, lease.history)

    def _late_fault_after(
        self,
        shape: Shape,
        history: list[Visit],
        linger: float = _LINGER_SECONDS,
        may_fork: bool = True,
    ) -> Fault | None:
        try:
            world = self._replay(shape, history, may_fork)
            with killed_on_error(world):
                world.has_died(linger)
                world.stop(self._limits)
        except Fault as fault:
            # An error may only mean that a replayed call no longer finds its files.
            return fault if fault.status in (Status.CRASH, Status.HANG) else None
        return None

    def _replay(self, shape: Shape, history: list[Visit], may_fork: bool = True) -> LiveWorld:
        world = self._start(shape, None, may_fork)
        with killed_on_error(world):
            for visit in history:
                for call in visit.calls:
                    try:
                        world.run(call, visit.limits)
                    except Fault as fault:
                        if not (fault.status.is_untested and world.has_merely_declined):
                            raise
                world.check(visit.limits)
        return world

    def _start(self, shape: Shape, call: Call | None, may_fork: bool) -> LiveWorld:
        while self._kept and shape.target.is_on_device:  # no two worlds share a device
            self._retire(self._kept.popitem()[1])
        world = self.starter.start(shape, call, may_fork)
        world.crew.echo = self._echo
        return world

    def _retire_target(self, target_key: str) -> None:
        for key in [key for key in self._kept if key[0] == target_key]:
            self._retire(self._kept.pop(key))
