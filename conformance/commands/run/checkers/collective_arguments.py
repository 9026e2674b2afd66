"""Whether the ranks' matching collectives agree on what the API needs them to."""

from collections import defaultdict

from conformance.results.status import Status
from conformance.supervisor.checkers.wording import name_call, name_ranks
from conformance.supervisor.history.call_matching import CallOrder, disagreements
from conformance.supervisor.history.history import History
from conformance.supervisor.jobs.faults import Fault


def disagreement(history: History, ending: Fault | None) -> Fault | None:
    """`ending` is what ended the script, if it did not end well."""
    orders = (order for order in history.call_orders.values() if _is_lined_up(order, ending))
    return min(map(_of_order, orders), key=lambda fault: fault.time, default=None)


def _is_lined_up(order: CallOrder, ending: Fault | None) -> bool:
    """Or else the script ended in that very call."""
    if not order.disagreement:
        return False
    number, calls = order.disagreement
    if ending and ending.status is Status.HANG and "kind" in disagreements(calls):
        return False  # the hang says where the ranks part
    return order.has_disagreed or bool(ending and min(order.made) == number)


def _of_order(order: CallOrder) -> Fault:
    assert order.disagreement
    _, calls = order.disagreement
    term = next(disagreements(calls))
    by_value, by_text = defaultdict(list), defaultdict(list)
    for rank, call in zip(order.ranks, calls, strict=True):
        value = call.name if term == "kind" else call.terms.get(term)
        by_value[str(list(value) if isinstance(value, tuple) else value)].append(rank)
        by_text[name_call(call)].append(rank)
    values = " against ".join(
        f"{value} on {name_ranks(ranks)}" for value, ranks in by_value.items()
    )
    name = "a collective" if term == "kind" else f"{calls[0].name}()"
    details = "\n".join(f"{name_ranks(ranks)} entered {text}" for text, ranks in by_text.items())
    summary = f"the ranks disagree on the {term} of {name}: {values}"
    return Fault(Status.WRONG, summary, details=details, time=min(call.time for call in calls))
