"""Tries an adapter from the ground up, so that the first stage to fail says who is at fault.

Nothing distributed happens in a lone rank, so a wrong value there is the adapter's mapping.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Any

from conformance.cases import probes
from conformance.cases.checks import assert_each_close
from conformance.interface.features import Feature
from conformance.interface.rank import Rank
from conformance.results.status import Status
from conformance.supervisor.jobs.faults import Fault
from conformance.supervisor.jobs.limits import Limits
from conformance.supervisor.worlds.live import WorldSpec
from conformance.supervisor.worlds.pool import Freshness, Pool
from conformance.supervisor.worlds.world import World
from conformance.targets.target import Target

#: It runs in a rank, and returns a value together with what that should be.
Probe = Callable[[Rank], tuple[Any, Any]]

_ALONE: dict[str, Probe] = {
    "One rank connects": probes.position,
    "Arrays become tensors, and come back": probes.round_trip,
    "A model holds the weights that it is given": probes.weights,
    "Its forward equals NumPy's": probes.forward,
    "Its gradients equal NumPy's": probes.backward,
    "A second backward adds to them": probes.second_backward,
    "Its SGD steps equal NumPy's": probes.steps,
}
_TOGETHER: dict[str, Probe] = {
    "Ranks form one world, and sum a tensor": probes.all_reduce,
    "A wrapped model averages its gradients": probes.wrapped_backward,
    "Wrapping gives every rank the weights of rank 0": probes.first_broadcast,
}
_OF_A_STACK: dict[str, Probe] = {"The stack's own loop takes the step": probes.fit}
#: An adapter that lacks one of these and does not say so would get the framework false defects.
_FEATURES: dict[Probe, Feature] = {
    probes.second_backward: Feature.KEPT_GRADIENTS,
    probes.first_broadcast: Feature.FIRST_BROADCAST,
}


class Party(Enum):
    ADAPTER = "the adapter"
    ENVIRONMENT = "the environment"
    FRAMEWORK = "the framework"
    UNKNOWN = "any of them"


@dataclass(frozen=True)
class StageResult:
    stage: str
    #: `None` if all is well.
    fault: Fault | None = None
    #: Who is to blame for the fault. It is `None` if the stage could not be tried.
    party: Party | None = None


class Checkup:
    def __init__(self, target: Target, sizes: Sequence[int]) -> None:
        self._target = target
        self._sizes = sizes
        self._limits = Limits.usual(target.cluster_options.device)
        self._pool = Pool(self._limits, forks=False)
        #: The methods and layers that the adapter lacks. The first stage finds them.
        self.omitted: list[str] = []

    def results(self) -> Iterator[StageResult]:
        """Try the stages in order, and stop after the first that blames a party."""
        lacking = self._target.framework.lacks_under(self._target.strategy)
        try:
            for size, name, probe in self._stages():
                if _FEATURES.get(probe) in lacking:
                    continue
                result = self._try(size, name, probe)
                yield result
                if result.party:
                    return
        finally:
            self._pool.close(orderly=False)

    def _stages(self) -> Iterator[tuple[int, str, Probe]]:
        """Each stage's number of ranks, its name and its probe."""
        for name, probe in _ALONE.items():
            yield 1, name, probe
        together = _TOGETHER | _OF_A_STACK if self._target.framework.beneath else _TOGETHER
        for size in self._sizes:
            suffix = f", at {size} ranks" if len(self._sizes) > 1 else ""
            for name, probe in together.items():
                yield size, name + suffix, probe

    def _try(self, size: int, name: str, probe: Probe) -> StageResult:
        spec = WorldSpec(self._target, size, "direct", is_bundled=True)
        world = World(self._pool, spec, name, self._limits, Freshness.ANY)
        try:
            if probe is probes.position:
                for survey in (probes.omitted_methods, probes.omitted_layers):
                    self.omitted += world.run(survey)[0]
            values, expected = zip(*world.run(probe), strict=True)
            assert_each_close(values, expected, "values")
        except AssertionError as error:
            fault = Fault(Status.WRONG, str(error).partition("\n")[0], details=str(error))
            if probe in _FEATURES:
                fault.details += f"\nIf it is not promised, list {_FEATURES[probe]} in `lacks`."
            return StageResult(name, fault, _party(fault, size))
        except Fault as fault:
            if not fault.status.is_untested:
                return StageResult(name, fault, _party(fault, size))
            return self._finished(world, StageResult(name, fault))
        else:
            return self._finished(world, StageResult(name))
        finally:
            world.abandon()

    def _finished(self, world: World, result: StageResult) -> StageResult:
        """The result stands, unless the ranks fail in the check that follows every case."""
        try:
            world.finish()
        except Fault as fault:
            return StageResult(result.stage, fault, _party(fault, world.size))
        return result


def _party(fault: Fault, size: int) -> Party:
    if fault.is_environmental:
        return Party.ENVIRONMENT
    if Status.TIMEOUT in (fault.status, fault.original_status):
        return Party.UNKNOWN
    # An adapter is Python, so a rank that dies at any stage points to the framework.
    if Status.CRASH in (fault.status, fault.original_status):
        return Party.FRAMEWORK
    # A failed start is the adapter's, unless the ranks did connect, but into the wrong world.
    has_connected = fault.status.is_defect or fault.original_status is Status.WRONG
    return Party.FRAMEWORK if size > 1 and has_connected else Party.ADAPTER
