"""Finds the first fault among the ranks, and sets aside the failures that only followed from it."""

import re
import signal
from collections.abc import Sequence
from dataclasses import dataclass

from ..results.status import Status
from .member import Member

_LAST_WORDS = 4000


@dataclass(frozen=True)
class Failure:
    member: Member
    status: Status
    time: float
    #: Completes "rank 1 …".
    event: str
    #: What it said as it failed.
    words: str
    code: int | None = None


def failures_of(
    members: Sequence[Member], is_leaving: bool, needs_answers: bool = True
) -> list[Failure]:
    """While the world `is_leaving`, an exit with code 0 after the last answer is no failure."""
    found = (
        _failure(m, is_leaving and (m.answer is not None or not needs_answers)) for m in members
    )
    return [failure for failure in found if failure]


def first_fault(failures: Sequence[Failure], lost_peer: str) -> Failure:
    """A refusal cannot harm a peer, and a lost connection is only blamed if nothing else failed."""
    return min(
        failures,
        key=lambda failure: (
            failure.status.is_untested,
            is_consequence(failure, lost_peer),
            failure.time,
        ),
    )


def is_consequence(failure: Failure, lost_peer: str) -> bool:
    # These are how a rank ends when it gives up on a peer, or its launcher gives up on it.
    if failure.code not in (None, 1, -signal.SIGABRT, -signal.SIGPIPE):
        return False
    return failure.code == -signal.SIGPIPE or bool(re.search(lost_peer, failure.words))


def describe_exit(code: int) -> str:
    if code >= 0:
        return f"exited with code {code}"
    try:
        return f"died of {signal.Signals(-code).name}"
    except ValueError:
        return f"died of signal {-code}"


def where_ranks_part(members: Sequence[Member]) -> str:
    """The first point at which the ranks' sequences of communicating calls differ, if any."""
    for position in range(max((len(member.calls) for member in members), default=0)):
        groups: dict[str | None, list[int | None]] = {}
        for member in members:
            name = member.calls[position].name if position < len(member.calls) else None
            groups.setdefault(name, []).append(member.index)
        if len(groups) > 1:
            steps = (
                f"{name_ranks(ranks)} {f'entered {name}' if name else 'made no further call'}"
                for name, ranks in groups.items()
            )
            return f"The ranks part at call {position + 1}: {', '.join(steps)}."
    return ""


def name_ranks(indexes: Sequence[int | None]) -> str:
    if None in indexes:
        return "a process"
    return ("rank " if len(indexes) == 1 else "ranks ") + ", ".join(map(str, indexes))


def _failure(member: Member, may_exit: bool) -> Failure | None:
    if raised := member.raised:
        status = Status(raised["kind"])
        headline = _headline(raised["message"])
        event = f"raised {raised['type']}" + (f": {headline}" if headline else "")
        words = f"{raised['type']}: {raised['message']}"
        return Failure(
            member, status, raised["time"], headline if status.is_untested else event, words
        )
    death = member.exiting or member.death
    if not death or (may_exit and death.code == 0):
        return None
    words = member.output.text()[-_LAST_WORDS:]
    return Failure(member, Status.CRASH, death.time, describe_exit(death.code), words, death.code)


def _headline(message: str) -> str:
    return next((line.strip() for line in message.splitlines() if re.search(r"\w", line)), "")
