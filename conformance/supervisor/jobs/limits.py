"""How long the supervisor waits, in seconds."""

from dataclasses import dataclass, replace

from conformance.supervisor.history.activity import SUSPECT_SECONDS
from conformance.supervisor.history.events import Awaited

HEAVY_FACTOR = 5
#: Launchers poll their ranks every few seconds, so they get this long unless a hang is expected.
LAUNCHER_SECONDS = 10.0


@dataclass(frozen=True)
class Limits:
    start: float = 120
    body: float = 120
    teardown: float = 60
    #: How long all ranks may be idle.
    patience: float = 3
    #: How long their main threads may wait while other threads are busy.
    busy_patience: float = 30
    #: The least that a launcher gets to end after a rank has.
    launcher: float = LAUNCHER_SECONDS

    @classmethod
    def usual(cls, device: str) -> "Limits":
        """While a device compiles or runs a long kernel, all of a rank's threads may be idle."""
        return cls() if device == "cpu" else cls(300, 600, 120, patience=60, busy_patience=120)

    def of_wait(self, deadline: float, when: str = "") -> Awaited:
        """For a case. What it waits for outside its world gets the busy patience."""
        return Awaited(deadline, self.patience, self.busy_patience, self.busy_patience, when)

    def for_heavy_case(self) -> "Limits":
        return replace(
            self, body=self.body * HEAVY_FACTOR, busy_patience=self.busy_patience * HEAVY_FACTOR
        )

    def expecting_hang(self) -> "Limits":
        short = min(self.busy_patience, SUSPECT_SECONDS)
        return replace(self, busy_patience=short, launcher=SUSPECT_SECONDS)
