"""The ten things that can come of a case."""

from enum import Enum


class Status(str, Enum):
    PASS = "pass"
    WRONG = "wrong"
    ERROR = "error"
    CRASH = "crash"
    HANG = "hang"
    TIMEOUT = "timeout"
    UNSUPPORTED = "unsupported"
    SKIPPED = "skipped"
    OBSERVED = "observed"
    BROKEN = "broken"

    def __str__(self) -> str:
        return self.value

    @property
    def meaning(self) -> str:
        return _MEANINGS[self]

    @property
    def is_defect(self) -> bool:
        """The framework, or a user's own code, misbehaved."""
        return self in (Status.WRONG, Status.ERROR, Status.CRASH, Status.HANG)

    @property
    def names_its_cause(self) -> bool:
        """An exception or a signal does. A wrong value or a hang says too little."""
        return self in (Status.ERROR, Status.CRASH)

    @property
    def is_inconclusive(self) -> bool:
        """The case should have given a verdict, and did not."""
        return self in (Status.TIMEOUT, Status.BROKEN)

    @property
    def is_untested(self) -> bool:
        return self in (Status.UNSUPPORTED, Status.SKIPPED)

    @property
    def is_verdict(self) -> bool:
        """It says something about the framework."""
        return not (self.is_inconclusive or self is Status.SKIPPED)


DEFECTS = tuple(status for status in Status if status.is_defect)
_MEANINGS = {
    Status.PASS: "it works as promised",
    Status.WRONG: "a bad value, with no error",
    Status.ERROR: "an exception",
    Status.CRASH: "a process died",
    Status.HANG: "it got stuck",
    Status.TIMEOUT: "too slow, so no verdict",
    Status.UNSUPPORTED: "the framework does not offer it",
    Status.SKIPPED: "not tested in this run",
    Status.OBSERVED: "there is no right answer",
    Status.BROKEN: "the test or the machine failed, so no verdict",
}
