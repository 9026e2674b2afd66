"""What the optimizer steps of a script add up to, model by model."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from conformance.interface.events import BATCHES, RANDOMNESS, Held, Overflowed, Shuffled, Stepped

#: A rank can run far ahead of the others where steps do not wait.
_MOST_STEPS = 2000


@dataclass
class Likeness:
    """How often ranks had the same of something that should be each rank's own."""

    seen: int = 0
    alike: int = 0
    #: The first time: those ranks, and the step of one.
    first: tuple[list[int], Stepped] | None = None

    def add(self, topic: str, reports: dict[int, Stepped]) -> None:
        by_digest = defaultdict(list)
        for rank, event in sorted(reports.items()):
            if digest := event.evidence.get(topic):
                by_digest[digest].append(rank)
        if sum(map(len, by_digest.values())) > 1:
            self.seen += 1
            if len(ranks := max(by_digest.values(), key=len)) > 1:
                self.alike += 1
                self.first = self.first or (ranks, reports[ranks[0]])


@dataclass
class EpochOrders:
    """Those of one loop, on one rank."""

    first: Shuffled
    count: int = 0
    has_varied: bool = False


@dataclass
class ModelSteps:
    #: By rank, its last step, and the last time that it left one out.
    latest: dict[int, Stepped] = field(default_factory=dict)
    held: dict[int, Held] = field(default_factory=dict)
    #: By step and rank, those that some rank has yet to report.
    unmatched: dict[int, dict[int, Stepped]] = field(default_factory=dict)
    #: By rank, the first step after which ranks differ.
    diverged: dict[int, Stepped] = field(default_factory=dict)
    #: The steps in which at least two ranks gave fingerprints, and the most that they gave.
    compared: int = 0
    most_compared: int = 0
    #: The most steps in which one rank passed activations or shards around.
    split_steps: Counter[int] = field(default_factory=Counter)
    likeness: dict[str, Likeness] = field(
        default_factory=lambda: {BATCHES: Likeness(), RANDOMNESS: Likeness()}
    )
    epochs: dict[tuple[int, str, int], EpochOrders] = field(default_factory=dict)
    #: By rank: the first and the last of its latest unbroken run of steps that met NaN or infinity.
    overflows: dict[int, tuple[Overflowed, Overflowed]] = field(default_factory=dict)

    @property
    def steps(self) -> int:
        return max((event.step for event in self.latest.values()), default=0)

    @property
    def is_wrapped(self) -> bool:
        return all(event.is_wrapped for event in self.latest.values())

    @property
    def is_split(self) -> bool:
        """Each rank seems to hold a piece of it, as under tensor parallelism."""
        return 2 * max(self.split_steps.values(), default=0) >= self.steps > 0

    def add(self, rank: int, holders: int, event: Stepped | Held | Overflowed | Shuffled) -> None:
        match event:
            case Stepped():
                self._add_step(rank, holders, event)
            case Held():
                self.held[rank] = event
            case Overflowed():
                first, last = self.overflows.get(rank, (event, event))
                self.overflows[rank] = first if last.step + 1 == event.step else event, event
            case Shuffled():
                orders = self.epochs.setdefault((rank, *event.place), EpochOrders(event))
                orders.count += 1
                orders.has_varied |= event.order != orders.first.order

    def _add_step(self, rank: int, holders: int, event: Stepped) -> None:
        self.latest[rank] = event
        self.split_steps[rank] += event.is_split
        reports = self.unmatched.setdefault(event.step, {})
        other = next(iter(reports.values()), None)
        reports[rank] = event
        if other and event.fingerprints and other.fingerprints:
            self.compared += len(reports) == 2
            self.most_compared = max(self.most_compared, len(event.fingerprints))
            is_first = all(event.step < stepped.step for stepped in self.diverged.values())
            if is_first and differing_names(event, other):
                self.diverged = reports  # later reports of this step are still added to it
        if len(reports) >= holders:
            del self.unmatched[event.step]
            for topic, likeness in self.likeness.items():
                likeness.add(topic, reports)
        elif len(self.unmatched) > _MOST_STEPS:
            del self.unmatched[next(iter(self.unmatched))]


def differing_names(first: Stepped | Held, second: Stepped | Held) -> list[str]:
    ours, theirs = first.fingerprints, second.fingerprints
    if ours == theirs:
        return []
    return [name for name in ours if theirs.get(name, ours[name]) != ours[name]]
