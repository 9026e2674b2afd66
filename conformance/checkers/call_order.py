"""Where the ranks' sequences of calls part."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from ..events import Entered
from ..jobs.history import History
from ..jobs.matching import CallOrder
from ..jobs.processes import ProcessState
from .stacks import is_exiting


def latest_order(history: History) -> CallOrder | None:
    ranks = history.ranks
    return history.call_order(ranks[-1]) if ranks else None


def have_parted(history: History) -> bool:
    """The ranks have made different calls, or one waits for a call that no other can get to."""
    order = latest_order(history)
    if not order or not any(order.heads):
        return False
    behind = [_rank(history, index) for index, call in enumerate(order.heads) if not call]
    return order.differs or all(one and (one.inside or _has_ended(history, one)) for one in behind)


def is_ahead(history: History, process: ProcessState) -> bool:
    """It has made a call that some peer has not."""
    order, index = history.call_order(process), process.index or 0
    return bool(order and index < len(order.pending) and order.pending[index])


def describe_parting(history: History) -> Iterator[str]:
    order = latest_order(history)
    if order and any(order.heads):
        yield f"The ranks part at call {order.matched + 1}: {_listed(history, order.heads)}."
    if order and order.drift:
        number, calls = order.drift
        yield (
            f"Their calls matched by name, but from different lines, at call {number}:"
            f" {_listed(history, calls)}."
        )


def name_ranks(indexes: Sequence[int | None]) -> str:
    if None in indexes:
        return "a process"
    return ("rank " if len(indexes) == 1 else "ranks ") + ", ".join(map(str, indexes))


def _listed(history: History, calls: Sequence[Entered | None]) -> str:
    groups: dict[str, list[int | None]] = defaultdict(list)
    for index, call in enumerate(calls):
        groups[f"entered {call}" if call else _instead(history, _rank(history, index))].append(
            index
        )
    return ", ".join(f"{name_ranks(ranks)} {step}" for step, ranks in groups.items())


def _instead(history: History, process: ProcessState | None) -> str:
    """A rank that is still under way may well be in a call that is not watched."""
    if process and _has_ended(history, process):
        return "ended without it"
    if process and process.inside:
        return f"is in {process.inside}"
    return "was not seen to enter it"


def _has_ended(history: History, process: ProcessState) -> bool:
    has_stopped = process.death or process.raised or process.answer is not None
    return bool(has_stopped or is_exiting(history, process))


def _rank(history: History, index: int) -> ProcessState | None:
    return next((one for one in reversed(history.ranks) if one.index == index), None)
