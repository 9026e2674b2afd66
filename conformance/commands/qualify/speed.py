"""Times the candidate beside other targets, taking turns so that drift reaches them all alike."""

import contextlib
import statistics
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from conformance.cases import timings
from conformance.reports.blocks import Block, Bullets, Heading, Paragraph, Table, counted
from conformance.supervisor.jobs.faults import Fault
from conformance.supervisor.jobs.limits import Limits
from conformance.supervisor.worlds.live import WorldSpec
from conformance.supervisor.worlds.pool import Freshness, Pool
from conformance.supervisor.worlds.world import World
from conformance.targets.target import Target

from .bandwidth import Bandwidths

WORKERS = (1, 4, 8)
_STEPS = 2
#: With fewer, noise alone too often makes one side lose every round.
_FIRM_ROUNDS = 3


@dataclass(frozen=True)
class SpeedPlan:
    nproc: int
    batch_sizes: list[int]
    image_side: int
    rounds: int


@dataclass
class Timings:
    plan: SpeedPlan
    #: The candidate, then the baseline, then any peers.
    labels: list[str]
    #: By measure and by position in `labels`, the seconds of each round.
    seconds: dict[str, dict[int, list[float]]] = field(
        default_factory=lambda: defaultdict(lambda: defaultdict(list))
    )
    #: By position in `labels`.
    failures: dict[int, str] = field(default_factory=dict)
    #: The candidate's failure, if it is a defect. That counts even without a limit on speed.
    doubts: list[str] = field(default_factory=list)

    def ratios(self, measure: str, other: int) -> list[float]:
        """The candidate's time over another's, round by round."""
        return _divided(self.seconds[measure][0], self.seconds[measure][other])

    def gate(self, percent: float) -> tuple[list[str], list[str]]:
        """What is too slow even at its best against the baseline's worst, and what may be."""
        rejections: list[str] = []
        doubts = [f"Speed was not measured: {why}" for n, why in self.failures.items() if n < 2]
        for measure in list(self.seconds):
            ratios = self.ratios(measure, 1)
            too_slow = [ratio > 1 + percent / 100 for ratio in ratios]
            text = (
                f"{measure} takes {_spread(ratios)} times the baseline's time; the limit is"
                f" {percent:g} % more."
            )
            if any(too_slow):
                best, worst = min(self.seconds[measure][0]), max(self.seconds[measure][1])
                is_firm = best > worst * (1 + percent / 100) and len(ratios) >= _FIRM_ROUNDS
                (rejections if is_firm else doubts).append(
                    f"{'Too slow' if is_firm else 'Perhaps too slow'}: {text}"
                )
        return rejections, doubts

    def blocks(self) -> list[Block]:
        plan, others = self.plan, range(1, len(self.labels))
        rows = [
            [
                f"{measure}, s",
                *(_spread(self.seconds[measure][n]) for n in range(len(self.labels))),
                *(_spread(self.ratios(measure, other)) for other in others),
            ]
            for measure in list(self.seconds)
        ]
        headings = [
            "Measure",
            *self.labels,
            *(f"Time relative to {self.labels[n]}" for n in others),
        ]
        method = (
            "Medians, with the least and the most, of"
            f" {counted(plan.rounds, 'interleaved round')}, each in"
            " new ranks. A step trains one ResNet-50, with the same weights everywhere, on images"
            " of"
            f" {plan.image_side} by {plan.image_side}; the batch is for each rank, and the slowest"
            " rank counts."
            f" Scaling is one rank's step time over that of {plan.nproc}, so 1 is ideal."
            f" The loader gives each rank {timings.LOADER_SAMPLES} images."
        )
        table = Table(headings, [*rows, *self._scaling_rows()])
        return [
            Heading("Speed"),
            Paragraph(method),
            table,
            *([Bullets(list(self.failures.values()))] if self.failures else []),
        ]

    def _scaling_rows(self) -> Iterator[list[str]]:
        if self.plan.nproc == 1:
            return
        for size in self.plan.batch_sizes:
            alone, together = (self.seconds[_step(size, n)] for n in (1, self.plan.nproc))
            cells = [_spread(_divided(alone[n], together[n])) for n in range(len(self.labels))]
            yield [f"Scaling, batch {size}", *cells, *[""] * (len(cells) - 1)]


def measure(
    targets: Sequence[Target], labels: list[str], plan: SpeedPlan, say: Callable[[str], None]
) -> Timings:
    found = Timings(plan, labels)
    positions = list(range(len(targets)))
    for turn in range(plan.rounds):
        for position in positions[:: -1 if turn % 2 else 1]:
            say(f"Timing {labels[position]}, round {turn + 1} of {plan.rounds}")
            try:
                for name, seconds in dict(_one_round(targets[position], plan)).items():
                    found.seconds[name][position].append(seconds)
            except Fault as fault:
                found.failures[position] = (
                    f"{labels[position]} gave {targets[position].redactor()(str(fault))}"
                )
                if position == 0 and fault.status.is_defect:
                    found.doubts.append(f"While it was timed, {found.failures[0]}")
                positions.remove(position)
    return found


def measure_bandwidths(
    targets: Sequence[Target], found: Bandwidths, say: Callable[[str], None]
) -> Bandwidths:
    for position, target in enumerate(targets):
        say(f"Timing the collectives of {found.labels[position]}")
        with _world(target, found.ranks) as world:
            found.measure(world, position, target.redactor())
    return found


def _one_round(target: Target, plan: SpeedPlan) -> Iterator[tuple[str, float]]:
    for size in dict.fromkeys([1, plan.nproc]):
        with _world(target, size) as world:
            by_rank = world.run(timings.time_steps, plan.batch_sizes, plan.image_side, _STEPS)
            for batch, seconds in zip(plan.batch_sizes, zip(*by_rank, strict=True), strict=True):
                yield _step(batch, size), max(seconds)
            if size == plan.nproc:
                yield from _loader_epochs(world)


def _loader_epochs(world: World) -> Iterator[tuple[str, float]]:
    """None if the framework has no loader."""
    try:
        for workers in WORKERS:
            name = f"Loader epoch, {counted(workers, 'worker')}"
            yield name, max(world.run(timings.time_loader, workers))
    except Fault as fault:
        if not fault.status.is_untested:
            raise


@contextlib.contextmanager
def _world(target: Target, size: int) -> Iterator[World]:
    limits = replace(Limits.usual(target.cluster_options.device), body=3600, busy_patience=600)
    spec = WorldSpec(target, size, "direct", is_bundled=True)
    world = World(Pool(limits), spec, "speed", limits, Freshness.PRISTINE)
    try:
        yield world
    finally:
        world.abandon()


def _step(batch: int, size: int) -> str:
    return f"Step, batch {batch}, {counted(size, 'rank')}"


def _divided(these: list[float], those: list[float]) -> list[float]:
    return [this / that for this, that in zip(these, those, strict=False)]


def _spread(values: list[float]) -> str:
    return (
        f"{statistics.median(values):.2f} ({min(values):.2f} to {max(values):.2f})"
        if values
        else "-"
    )
