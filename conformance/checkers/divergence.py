"""Whether the ranks of a script hold the same parameters after each optimizer step."""

import itertools
from collections.abc import Iterator

from ..jobs.faults import Fault
from ..jobs.findings import Notice
from ..jobs.history import History
from ..jobs.matching import differing_names
from ..jobs.paths import tidy
from ..reports.blocks import counted
from ..results.status import Status


def divergence(history: History) -> Fault | None:
    faults = (_of_step(history, model, step) for model, step in history.steps.diverged.items())
    return min(faults, key=lambda fault: fault.time, default=None)


def announce_divergence(history: History) -> Notice | None:
    fault = None if "divergence" in history.announced else divergence(history)
    return Notice("divergence", f"WRONG: {fault.summary}. The script goes on.") if fault else None


def comparisons_made(history: History) -> Iterator[str]:
    steps = history.steps
    if not steps.compared:
        yield "No parameters could be compared: no two ranks stepped an optimizer on a replica."
    elif not steps.diverged:
        count = counted(steps.compared, "optimizer step")
        yield f"The ranks held the same parameters after each of {count}."
    for taken in [own for own in steps.steps.values() if len(set(own.values())) > 1][:1]:
        counts = ", ".join(f"rank {index} took {n}" for index, n in sorted(taken.items()))
        yield f"The ranks took different numbers of optimizer steps: {counts}."


def _of_step(history: History, model: object, step: int) -> Fault:
    pairs = itertools.combinations(sorted(history.steps.unmatched[model][step].items()), 2)
    (first, one), (second, other) = next(p for p in pairs if differing_names(p[0][1], p[1][1]))
    name, *more = differing_names(one, other)
    summary = (
        f"after optimizer step {step}, ranks {first} and {second} hold different values of {name}"
        + f" and {len(more)} more" * bool(more)
    )
    details = "The step is at {}:{}.".format(*other.place)
    return Fault(Status.WRONG, tidy(summary), details=tidy(details), time=min(one.time, other.time))
