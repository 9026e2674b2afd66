"""Finds the first step in which a run updates its parameters otherwise than its reference."""

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from conformance.reports.blocks import counted
from conformance.results.result import ResultWarning
from conformance.results.status import Status
from conformance.supervisor.checkers.wording import name_some
from conformance.supervisor.jobs.faults import Fault

from .alignment import Incomparable, Track, spacing_of, tracks_of
from .file import FAINT, GRADIENT, NORM, VALUES, Step, Table, Trajectories

#: As a share of the update, for floats of 32 and of 16 bits.
TOLERANCES = {False: 0.01, True: 0.2}
#: Adam moves a value whose gradient is mere rounding error by up to so many usual updates.
_FAINT_UPDATES = 3
_INPUT_TOLERANCES = {False: 1e-5, True: 3e-3}


@dataclass
class Comparison:
    fault: Fault | None = None
    #: For the summary of a pass.
    agreement: str = ""
    warnings: list[ResultWarning] = field(default_factory=list)


def compare(run: Trajectories, reference: Trajectories, tolerance: float | None) -> Comparison:
    try:
        return _compare([_Walk(*pair, tolerance) for pair in tracks_of(run, reference)], reference)
    except Incomparable as reason:
        summary = f"it cannot be compared with {reference.name}: {reason}"
        return Comparison(Fault(Status.SKIPPED, summary))


def _compare(walks: list["_Walk"], reference: Trajectories) -> Comparison:
    if faults := {walk: fault for walk in walks if (fault := walk.first_difference())}:
        first = min(faults, key=lambda walk: (faults[walk].status is not Status.WRONG, walk.steps))
        return Comparison(faults[first])
    if not any(walk.judged for walk in walks):
        raise Incomparable("they share no step that changes the parameters beyond their rounding")
    longest = max(walks, key=lambda walk: walk.steps)
    agreement = (
        f"equal to {reference.name} over {counted(longest.steps, 'step')}{longest.offset()}, within"
        f" {_percent(longest.tolerance)} of each update"
    )
    count, total = sum(walk.compared for walk in walks), sum(walk.parameters for walk in walks)
    agreement += f", in {count} of {counted(total, 'parameter')}" * (count < total)
    rests = [ResultWarning("other length", walk.rest) for walk in walks if walk.rest]
    return Comparison(None, agreement, rests[:1])


class _Walk:
    """Goes along two tracks. An error is judged against the update, since weights change little."""

    def __init__(self, ours: Track, theirs: Track, tolerance: float | None) -> None:
        self._ours, self._theirs, self._given = ours, theirs, tolerance
        self.tolerance = tolerance or TOLERANCES[False]
        self.steps = self.judged = 0
        self.rest = ""
        #: What has differed in a step whose updates were equal, and so explains nothing.
        self._harmless: set[str] = set()

    @property
    def parameters(self) -> int:
        return len(self._ours.start.sizes)

    @property
    def compared(self) -> int:
        """The parameters that could be read, if any step has shown in them."""
        return sum(map(bool, self._ours.start.sizes)) if self.judged else 0

    def offset(self) -> str:
        ours, theirs = self._ours.skipped, self._theirs.skipped
        return f" after its step {theirs}" * bool(theirs) + f" after this run's step {ours}" * bool(
            ours
        )

    def first_difference(self) -> Fault | None:
        pairs, positions = self._pairs(), (self._ours.position, self._theirs.position)
        for own, other in pairs:
            self.steps += 1
            self.tolerance = self._given or TOLERANCES[own.is_narrow or other.is_narrow]
            wholes = [np.array([one.whole]) for one in (own, other)]
            for whole, position in zip(wholes, positions, strict=True):
                whole[:, VALUES] -= position
            sizes = np.array([sum(self._ours.start.sizes)])
            excess, share, is_resolved = self._judge(wholes[0], wholes[1], sizes)
            names, worst = self._differing(own, other)
            if names or excess[0] > 1:
                later = (self._differing(*pair)[0] for pair in pairs)
                names = names or next(filter(None, later), [])
                return self._fault(own, other, names, worst or share[0])
            # Updates that are lost in the parameters' rounding are added up until they show.
            if is_resolved[0]:
                positions, self.judged = (own.whole[VALUES], other.whole[VALUES]), self.judged + 1
                self._harmless.update(self._evidence(own, other))
        return None

    def _pairs(self) -> Iterator[tuple[Step, Step]]:
        for own, other in itertools.zip_longest(self._ours.steps(), self._theirs.steps()):
            if not (own and other):
                longer = "This run" if own else "The reference"
                self.rest = f"{longer} goes on after their {counted(self.steps, 'step')}."
                return
            yield own, other

    def _judge(self, own: Table, other: Table, sizes: Table) -> tuple[Table, Table, Table]:
        """By row: the error over its limit, its share of the update, and whether that shows."""
        error = np.linalg.norm(own[:, VALUES] - other[:, VALUES], axis=1)
        ours, theirs = (np.linalg.norm(one[:, VALUES], axis=1) for one in (own, other))
        update = np.maximum(ours, theirs)
        usual = np.linalg.norm(update) / math.sqrt(max(sizes.sum(), 1))
        rounding = 2 * spacing_of(self._ours, self._theirs) * other[:, NORM]
        faint = _FAINT_UPDATES * usual * np.sqrt(np.maximum(own[:, FAINT], other[:, FAINT]))
        with np.errstate(all="ignore"):
            excess = np.where(error == 0, 0, error / (self.tolerance * update + rounding + faint))
            share = error / np.where(theirs > 0, theirs, ours)
        return np.nan_to_num(excess, nan=math.inf), share, update > 5 * rounding

    def _differing(self, own: Step, other: Step) -> tuple[list[str], float]:
        """The parameters, the worst first, and its share."""
        if own.table is None or other.table is None:
            return [], 0
        excess, share, _ = self._judge(own.table, other.table, np.array(self._ours.start.sizes))
        rows = [row for row in np.argsort(-excess, kind="stable") if excess[row] > 1]
        return [self._ours.start.names[row] for row in rows], share[rows[0]] if rows else 0

    def _evidence(self, own: Step, other: Step) -> dict[str, str]:
        """What differs, in the order of cause and effect."""
        found, (count, total, squares), theirs = {}, own.inputs, other.inputs
        slack = _INPUT_TOLERANCES[own.is_narrow or other.is_narrow]
        if count and theirs[0] and count != theirs[0]:
            found["inputs"] = (
                f"The inputs differ first: {count:,.0f} values against {theirs[0]:,.0f}."
            )
        elif (
            count
            and theirs[0]
            and (
                abs(squares - theirs[2]) > slack * squares
                or abs(total - theirs[1]) > slack * math.sqrt(count * squares)
            )
        ):
            found["inputs"] = "The inputs differ first: the ranks together saw other samples."
        if (share := _gradient_error(own, other)) > self.tolerance:
            same = " for the same inputs" * bool(count and theirs[0] and not found)
            found["gradients"] = f"The gradients differ first{same}, by {_percent(share)}."
        if (
            own.rates
            and other.rates
            and not math.isclose(own.rates[0], other.rates[0], rel_tol=1e-6)
        ):
            rates = f"{own.rates[0]:g} against {other.rates[0]:g}"
            found["rates"] = f"The update differs first: the learning rate is {rates}."
        return found

    def _fault(self, own: Step, other: Step, names: list[str], share: float) -> Fault:
        causes = {k: v for k, v in self._evidence(own, other).items() if k not in self._harmless}
        step = f"step {own.number}" + f" (its step {other.number})" * (own.number != other.number)
        summary = (
            f"it differs from {self._theirs.recording.name} in {step}: the update of"
            f" {name_some(names) or 'the parameters'} is {_percent(share)} off"
        )
        # Rounding errors grow as training goes on, and a ReLU can make one jump.
        is_slight = share < self.tolerance + min(4 * self.tolerance, 0.2)
        if (
            self.judged
            and is_slight
            and not self._given
            and not causes.keys() & {"inputs", "rates"}
        ):
            details = (
                f"The {counted(self.steps - 1, 'step')} before it agree, and rounding errors can"
                " grow this large. With --tolerance, any difference beyond it is wrong."
            )
            return Fault(Status.SKIPPED, summary, details=details)
        unexplained = (
            "The gradients agree, so the update differs first: the optimizer is not the same."
        )
        if math.isnan(_gradient_error(own, other)) or "gradients" in self._harmless:
            unexplained = (
                "The gradients or the update differ first. The recordings do not tell which."
            )
        start = "The start is the same" + self.offset().replace(" after", ", namely that after")
        return Fault(
            Status.WRONG, summary, details=f"{start}. {next(iter(causes.values()), unexplained)}"
        )


def _gradient_error(own: Step, other: Step) -> float:
    """As a share of the reference's gradient, or NaN if either is not known."""
    ours, theirs = own.whole[GRADIENT], other.whole[GRADIENT]
    return float(np.linalg.norm(ours - theirs)) / (float(np.linalg.norm(theirs)) or math.ulp(0))


def _percent(share: float) -> str:
    return (
        f"{100 * share:,.{0 if share >= 0.095 else 1}f}%"
        if 1e-3 <= share < 1e4
        else f"{100 * share:.2g}%"
    )
