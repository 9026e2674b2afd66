"""The things that people do, and how each target fares in them."""

import functools
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from conformance.results.result import Result
from conformance.results.status import Status

from .causes import Cause

#: Each with a regular expression that is searched in the ids of its cases.
ACTIVITIES = {
    "Averaging gradients": r"test_(gradients|wrapping|optimizers)\.|test_(training|loop)\[base",
    "Accumulation": r"accumul|no_sync|short_window",
    "Buffers": r"buffer|batch_norm",
    "Mixed precision": r"test_(training|loop|model)\[.*(float16|autocast|scaled)|test_autocast",
    "Evaluation on rank 0": r"test_rank0_only",
    "Fit under spawn": r"test_fit_built|test_ddp_under_spawn",
    "Launchers": r"test_launchers",
    "Collectives": r"test_all_reduce|test_collective|test_messages",
    "Sharded random tensors": r"test_sharded_random",
    "Data": r"test_data\.|test_samplers",
    "Checkpoints": r"checkpoint|resum",
    "Crashes": r"test_crashes",
    "Real models": r"test_zoo",
}
LEGEND = "✓ no defect. ✗ 2: two distinct defects. ? no verdict. – not offered, or not tested."


@dataclass
class Standing:
    """Of one target in one activity, or in the cases of one file."""

    statuses: Counter[Status] = field(default_factory=Counter)
    defects: int = 0

    @property
    def sign(self) -> tuple[str, str]:
        """Its style and its text."""
        if self.defects:
            return "wrong", f"✗ {self.defects}"
        if any(status.is_inconclusive for status in self.statuses):
            return "broken", "?"
        works = self.statuses[Status.PASS] or self.statuses[Status.OBSERVED]
        return ("pass", "✓") if works else ("quiet", "–")


def standings(results: Iterable[Result], causes: Sequence[Cause]) -> dict[str, dict[str, Standing]]:
    """By activity and target. An activity that no target was tested in is left out.

    A defect counts where its simplest cases are, and not in all that it happens to be crossed with.
    """
    table: dict[str, dict[str, Standing]] = {name: defaultdict(Standing) for name in ACTIVITIES}
    for result in results:
        for name in activities_of(result.case):
            table[name][result.target].statuses[result.status] += 1
    for cause in causes:
        for name, target in places_of(cause):
            table[name][target].defects += 1
    return {name: row for name, row in table.items() if row}


def places_of(cause: Cause) -> set[tuple[str, str]]:
    """Each activity that has it, with the target."""
    examples = (result for results in cause.simplest.values() for result in results.values())
    return {(name, result.target) for result in examples for name in activities_of(result.case)}


@functools.cache
def activities_of(case: str) -> list[str]:
    return [name for name, pattern in ACTIVITIES.items() if re.search(pattern, case)]
