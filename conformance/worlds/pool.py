"""Keeps healthy worlds for the next case, and traces a late fault back to the case behind it."""

import contextlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from enum import IntEnum

from ..results.status import Status
from ..runtime.calls import Call
from .faults import Fault
from .limits import Limits
from .live import LiveWorld, Shape
from .member import Member
from .templates import Templates

#: Each kept world holds a framework's memory in every rank.
_WORLDS_KEPT = 3
#: These bound what a world's history weighs, and how long replaying it takes.
_CASES_PER_WORLD, _BYTES_PER_WORLD = 500, 64 * 2**20
_TARGETS_WITH_TEMPLATES = 2
_START_ATTEMPTS = 3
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


@dataclass(frozen=True)
class LateFault:
    """A fault that showed after its case had its verdict. `case` is `None` if none repeats it."""

    shape: Shape
    case: str | None
    fault: Fault


@dataclass
class Lease:
    world: LiveWorld
    history: list[Visit] = field(default_factory=list)


class Pool:
    def __init__(
        self,
        limits: Limits,
        echo: Callable[[Member, bytes], None] | None = None,
        forks: bool = True,
    ) -> None:
        self._forks = forks
        self._templates: dict[str, Templates] = {}
        self.late_faults: list[LateFault] = []
        self._limits = limits
        self._echo = echo
        self._kept: dict[tuple[str, int, str], Lease] = {}
        #: The cases of worlds that another case's fault kept from exiting in good order.
        self._unexited: dict[tuple[str, int, str], tuple[Shape, list[Visit]]] = {}
        self._has_started: set[tuple[str, int, str]] = set()
        self._cannot_start: dict[tuple[str, int, str], Fault] = {}

    def expect(self, shape: Shape) -> None:
        """Begin to import the framework, while pytest is still collecting."""
        if templates := self._templates_for(shape):
            templates.prepare(shape.size)

    def take(self, shape: Shape, fresh: Freshness, call: Call | None = None) -> Lease:
        if _key(shape) in self._unexited and _is_full(self._unexited[_key(shape)][1]):
            self._see_off(*self._unexited.pop(_key(shape)))
        kept = None if fresh else self._kept.pop(_key(shape), None)
        if kept and kept.world.has_died():
            self._retire(kept)
            kept = None
        return kept or Lease(self._start(shape, call, fresh < Freshness.PRISTINE))

    def give_back(self, lease: Lease) -> None:
        """Take back a world that has passed its check."""
        if _is_full(lease.history):
            self._retire(lease)
            return
        self._kept[_key(lease.world.shape)] = lease
        if len(self._kept) > _WORLDS_KEPT:
            self._retire(self._kept.pop(next(iter(self._kept))))

    def write_off(self, lease: Lease) -> None:
        """Kill a world. What its earlier cases do at exit is found out later, all at once."""
        lease.world.kill()
        shape = lease.world.shape
        self._unexited.setdefault(_key(shape), (shape, []))[1].extend(lease.history)

    def restore(self, shape: Shape, history: list[Visit]) -> None:
        """Make the next world of this shape one that has run the same calls again."""
        if kept := self._kept.pop(_key(shape), None):
            self._retire(kept)
        with contextlib.suppress(Fault):
            self._kept[_key(shape)] = Lease(self._replay(shape, history), list(history))

    def discard(self, shape: Shape) -> None:
        if kept := self._kept.pop(_key(shape), None):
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
            while self._templates:
                self._templates.popitem()[1].close()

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
        if history and self._late_fault_after(shape, history, linger=0):
            self.hold_inquest(shape, history)

    def _bisect(self, shape: Shape, history: list[Visit], fault: Fault) -> list[LateFault]:
        if len(history) == 1:
            is_forked = self._templates_for(shape) is not None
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
            if not self.hold_inquest(shape, lease.history):
                self.late_faults.append(LateFault(shape, None, fault))

    def _late_fault_after(
        self,
        shape: Shape,
        history: list[Visit],
        linger: float = _LINGER_SECONDS,
        may_fork: bool = True,
    ) -> Fault | None:
        try:
            world = self._replay(shape, history, may_fork)
            with _killed_on_error(world):
                world.has_died(linger)
                world.stop(self._limits)
        except Fault as fault:
            # An error may only mean that a replayed call no longer finds its files.
            return fault if fault.status in (Status.CRASH, Status.HANG) else None
        return None

    def _replay(self, shape: Shape, history: list[Visit], may_fork: bool = True) -> LiveWorld:
        world = self._start(shape, None, may_fork)
        with _killed_on_error(world):
            for visit in history:
                for call in visit.calls:
                    try:
                        world.run(call, visit.limits)
                    except Fault as fault:
                        if not (fault.status.is_untested and world.has_merely_declined):
                            raise
                world.check(visit.limits)
        return world

    def _templates_for(self, shape: Shape) -> Templates | None:
        if not (self._forks and shape.start == "direct" and shape.target.framework.can_fork):
            return None
        key = shape.target.key
        if key not in self._templates and len(self._templates) >= _TARGETS_WITH_TEMPLATES:
            oldest = next(iter(self._templates))
            for kept in [one for one in self._kept if one[0] == oldest]:
                self._retire(self._kept.pop(kept))
            self._templates.pop(oldest).close()
        return self._templates.setdefault(key, Templates(shape.target))

    def _start(self, shape: Shape, call: Call | None, may_fork: bool) -> LiveWorld:
        templates = self._templates_for(shape) if may_fork else None
        key = _key(shape)
        if key in self._cannot_start:
            raise self._cannot_start[key]
        attempts = 0
        while True:
            attempts += 1
            # A start that fails is tried again afresh, so that forking is never the cause.
            forked = (
                templates.ready(shape.size, self._limits.start)
                if templates and attempts == 1
                else []
            )
            try:
                world = LiveWorld(shape, forked)
                with _killed_on_error(world):
                    world.start(self._limits, call)
            except Fault as fault:
                if templates and forked:
                    templates.failures += 1
                if (forked or fault.is_transient) and attempts < _START_ATTEMPTS:
                    continue
                fault.is_transient = False
                is_plain = not (call or shape.arguments or shape.variables)
                if fault.status is Status.BROKEN and is_plain and key not in self._has_started:
                    self._cannot_start[key] = fault
                raise
            self._has_started.add(key)
            world.crew.echo = self._echo
            return world


@contextlib.contextmanager
def _killed_on_error(world: LiveWorld) -> Iterator[None]:
    try:
        yield
    except BaseException:
        world.kill()
        raise


def _is_full(history: list[Visit]) -> bool:
    weight = sum(len(call.payload) for visit in history for call in visit.calls)
    return len(history) >= _CASES_PER_WORLD or weight > _BYTES_PER_WORLD


def _key(shape: Shape) -> tuple[str, int, str]:
    return shape.target.key, shape.size, shape.start
