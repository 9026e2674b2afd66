"""What the supervisor raises when ranks do not simply answer."""

import math
from dataclasses import dataclass

from conformance.results.result import RankReport
from conformance.results.status import Status


@dataclass(eq=False)
class Fault(Exception):
    """`world.run` did not get a value from every rank."""

    status: Status
    summary: str
    #: The first rank at fault, if the evidence points to one.
    culprit: int | None = None
    ranks: tuple[RankReport, ...] = ()
    details: str = ""
    #: The environment failed in a way that may not happen again.
    is_transient: bool = False
    #: A machine, a network or a missing package is to blame.
    is_environmental: bool = False
    #: What a failed start would have been in a case.
    original_status: Status | None = None
    #: When it began, by the monotonic clock, if that is known.
    time: float = math.inf
    #: If a rank was refused memory during a call: what this is unless the machine was short.
    status_with_ample_memory: Status | None = None

    def charge_to_machine(self, trouble: str) -> None:
        self.status, self.is_transient, self.is_environmental = Status.BROKEN, True, True
        self.summary = f"{trouble}: {self.summary}"

    def assume_ample_memory(self) -> None:
        """For work that needs next to none. A rank that reads freed memory may ask for any size."""
        self.status = self.status_with_ample_memory or self.status

    def __str__(self) -> str:
        return f"{self.status}: {self.summary}"
