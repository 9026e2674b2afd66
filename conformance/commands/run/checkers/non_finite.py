"""Where parameters that hold NaN or infinity got it from."""

from conformance.results.status import Status
from conformance.supervisor.checkers.wording import name_place, name_ranks, name_some
from conformance.supervisor.history.history import History
from conformance.supervisor.history.optimizer_steps import ModelSteps
from conformance.supervisor.jobs.faults import Fault

#: Each is passed on to the next. Only the first two are a rank's own.
_STAGES = ("inputs", "loss", "gradients")


def overflow(history: History) -> Fault | None:
    faults = filter(None, map(_of_model, history.models.values()))
    return min(faults, key=lambda fault: fault.time, default=None)


def _of_model(model: ModelSteps) -> Fault | None:
    spoilt = [last for _, last in model.overflows.values() if last.parameters]
    if not spoilt:
        return None
    event = min(spoilt, key=lambda overflow: overflow.step)
    beginnings = {
        rank: (first.step, _STAGES.index(first.causes[0]))
        for rank, (first, last) in sorted(model.overflows.items())
        if first.causes and first.step <= event.step <= last.step
    }
    summary = (
        f"after optimizer step {event.step}, NaN or infinity is in {name_some(event.parameters)}"
    )
    details, culprit = f"The step is at {name_place(event.place)}.", None
    if beginnings:
        step, stage = min(beginnings.values())
        ranks = [rank for rank in beginnings if beginnings[rank] == (step, stage)]
        summary += f"; it began in the {_STAGES[stage]} of {name_ranks(ranks)} in step {step}"
        culprit = ranks[0] if len(ranks) == 1 else None
        if _STAGES[stage] == "gradients" and not culprit:
            details += " Gradients are seen once they are averaged, so one rank may be the source."
    else:
        details += " No loss or gradient was seen to hold any, so it began in the update."
    return Fault(Status.WRONG, summary, culprit, details=details, time=event.time)
