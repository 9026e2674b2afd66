"""What a checker can find, besides nothing."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from conformance.supervisor.history.events import Source, Suspected
from conformance.supervisor.history.history import History

from .faults import Fault


@dataclass(frozen=True)
class Request:
    """The checker needs this evidence about these processes before it can say more."""

    what: str
    sources: Sequence[Source]


@dataclass(frozen=True)
class Notice:
    """For the user, while the job goes on."""

    topic: str
    text: str


class Unsettled:
    """Something has failed, and the next moments will show what came first."""


Finding = Fault | Request | Notice | Suspected | Unsettled | None
Checker = Callable[[History], Finding]
