"""Where the ranks' sequences of calls part."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from conformance.interface.events import Entered
from conformance.supervisor.history.call_matching import CallOrder
from conformance.supervisor.history.history import History
from conformance.supervisor.history.processes import ProcessState

from .tracebacks import is_exiting
from .wording import name_call, name_ranks


def latest_order(history: History) -> CallOrder | None:
    ranks = history.ranks
    return history.call_order(ranks[-1]) if ranks else None


def have_parted(history: History) -> bool:
    """The ranks have made different calls, or one waits for a call that no other can get to."""
    order = latest_order(history)
    if not order or not any(order.heads):
        return bool(order and order.has_disagreed)
    behind = _behind(history, order)
    return order.differs or all(
        rank and (rank.inside or _has_ended(history, rank)) for rank in behind
    )


def awaits_the_ended(history: History) -> bool:
    """A rank has made a call, and a peer has ended without it."""
    order = latest_order(history)
    behind = _behind(history, order) if order and any(order.heads) else []
    return any(rank and _has_ended(history, rank) for rank in behind)


def is_ahead(history: History, process: ProcessState) -> bool:
    """It has made a call that some peer has not."""
    order, index = history.call_order(process), process.index or 0
    return bool(order and index < len(order.pending) and order.pending[index])


def describe_parting(history: History) -> Iterator[str]:
    generation = history.ranks[-1].generation if history.ranks else None
    orders = {
        group: order for (at, group), order in history.call_orders.items() if at == generation
    }
    parted = [group for group, order in orders.items() if any(order.heads)]
    waiting = {
        rank.index: rank.inside for rank in history.ranks if rank.inside and rank.inside.group
    }
    if len(parted) > 1 and len({call.group for call in waiting.values()}) > 1:
        yield f"The ranks wait in different groups: {_listed(history, waiting)}."
        return
    for order in (orders[group] for group in parted[:2]):
        calls = dict(zip(order.ranks, order.heads, strict=True))
        yield f"The ranks part at call {order.matched + 1}: {_listed(history, calls)}."
    if (world := latest_order(history)) and world.drift:
        number, matched = world.drift
        yield (
            f"Their calls matched by name, but from different lines, at call {number}:"
            f" {_listed(history, dict(enumerate(matched)))}."
        )


def _listed(history: History, calls: Mapping[Any, Entered | None]) -> str:
    groups: dict[str, list[int | None]] = defaultdict(list)
    for index, call in calls.items():
        deed = f"entered {name_call(call)}" if call else _instead(history, _rank(history, index))
        groups[deed].append(index)
    return ", ".join(f"{name_ranks(ranks)} {deed}" for deed, ranks in groups.items())


def _instead(history: History, process: ProcessState | None) -> str:
    """A rank that is still under way may well be in a call that is not watched."""
    if process and _has_ended(history, process):
        return "ended without it"
    if process and process.inside:
        return f"is in {name_call(process.inside)}"
    return "was not seen to enter it"


def _behind(history: History, order: CallOrder) -> list[ProcessState | None]:
    return [_rank(history, index) for index, call in enumerate(order.heads) if not call]


def _has_ended(history: History, process: ProcessState) -> bool:
    has_stopped = process.death or process.raised or process.answer is not None
    return bool(has_stopped or is_exiting(history, process))


def _rank(history: History, index: int) -> ProcessState | None:
    return next((rank for rank in reversed(history.ranks) if rank.index == index), None)
