"""What the checks of a script have covered, and what they have not."""

from collections.abc import Iterator

from conformance.interface.events import BATCHES
from conformance.reports.blocks import counted
from conformance.supervisor.checkers.failure import failed_helpers
from conformance.supervisor.history.history import History
from conformance.supervisor.history.optimizer_steps import ModelSteps

from .sums import what_did_not_add_up
from .world_formation import has_world


def checked(history: History, checks_parameters: bool) -> str:
    """The summary of a pass."""
    orders = history.call_orders.values()
    collectives = counted(sum(order.matched for order in orders), "collective")
    models = _distinct([model for model in history.models.values() if model.latest])
    compared = list(filter(_was_compared, models))
    total = counted(sum(map(_size, models)), "parameter")
    if compared:
        longest = max(compared, key=lambda model: model.compared)
        count = sum(model.most_compared for model in compared)
        steps = _steps(longest.compared, longest)
        return f"checked {count} of {total} over {steps}, and {collectives}"
    if finite := sum(model.most_read for model in models):
        longest = max(models, key=lambda model: model.steps)
        return (
            f"checked that {finite} of {total} stay finite over"
            f" {_steps(min(longest.checked.values()), longest)}, and {collectives}; no replicas"
            f" were compared, since {_why_not_compared(history, models)}"
        )
    reason = _why_not_compared(history, models) if checks_parameters else "that was turned off"
    return f"training was not checked, since {reason}; checked {collectives}"


def remarks_on(history: History, nproc: int) -> Iterator[str]:
    if nproc > 1 and not has_world(history):
        yield "No process was seen to join a world of several."
    for failure in failed_helpers(history)[:3]:
        yield f"A process that is no rank {failure.event}."
    models = list(history.models.values())
    compared = list(filter(_was_compared, models))
    is_amiss = any(model.diverged or model.overflows or _is_uneven(model) for model in compared)
    if compared and not is_amiss:
        count = counted(sum(model.compared for model in compared), "optimizer step")
        models_too = f", those of {len(compared)} models together" if len(compared) > 1 else ""
        yield f"The ranks held the same parameters after each of {count}{models_too}."
    yield from what_did_not_add_up(history)
    if uneven := next(filter(_is_uneven, models), None):
        taken = dict.fromkeys(uneven.held, 0)
        taken |= {index: stepped.step for index, stepped in uneven.latest.items()}
        counts = ", ".join(f"rank {index} took {steps}" for index, steps in sorted(taken.items()))
        yield f"The ranks took different numbers of optimizer steps: {counts}."
    if compared and not any(model.likeness[BATCHES].seen for model in models):
        yield "Their batches were not compared."
    orders = history.call_orders.values()
    if any(order.has_overflowed for order in orders):
        yield "One rank ran so far ahead that the later collectives were not compared."
    if any(order.disagreement and not order.has_disagreed for order in orders):
        yield "The ranks were seen to make different numbers of collectives."


def _was_compared(model: ModelSteps) -> bool:
    """The pieces of a split model are meant to differ."""
    return bool(model.compared) and not (model.diverged and model.is_split and not model.is_wrapped)


def _is_uneven(model: ModelSteps) -> bool:
    some_never_stepped = bool(model.latest and model.held.keys() - model.latest.keys())
    return some_never_stepped or len({stepped.step for stepped in model.latest.values()}) > 1


def _size(model: ModelSteps) -> int:
    return max(stepped.size or len(stepped.fingerprints) for stepped in model.latest.values())


def _steps(count: int, model: ModelSteps) -> str:
    is_thinned = any(model.checked[rank] < event.step for rank, event in model.latest.items())
    return f"{count:,} of {counted(model.steps, 'step')}" if is_thinned else counted(count, "step")


def _distinct(models: list[ModelSteps]) -> list[ModelSteps]:
    """The groups of a mesh each report their part of one model."""
    return list({next(iter(x.latest.values())).mesh or id(x): x for x in models}.values())


def _why_not_compared(history: History, models: list[ModelSteps]) -> str:
    if not (models or history.has_framework):
        return "no process was seen to import the framework"
    if not models:
        has_trained = any(process.has_trained for process in history.processes.values())
        return "no model was seen" if has_trained else "no optimizer step was seen"
    is_on_mesh = any(event.mesh for model in models for event in model.latest.values())
    if not is_on_mesh and all(len(model.latest) == 1 for model in models):
        return "no two ranks trained the same model"
    return "the parameters are sharded, or meant to differ"
