"""What two failures must share before we say that they fail alike."""

import re

from ..cases.mismatches import headline_in
from .result import Result

_INCIDENTAL = re.compile(r"ranks? [\d, ]+|0x[0-9a-f]+|\d+")
_EXCEPTION_OR_SIGNAL = re.compile(r"(?<=raised )[\w.]*\w|SIG[A-Z]+")


def without_numbers(summary: str) -> str:
    """Ranks, addresses and sizes differ between failures that have one cause."""
    return _INCIDENTAL.sub("", summary)


def symptom_of(result: Result) -> tuple[str, str]:
    return result.status.value, without_numbers(headline_in(result.details) or result.summary)


def exception_or_signal(summary: str) -> str:
    found = _EXCEPTION_OR_SIGNAL.search(summary)
    return found[0] if found else ""


def named_cause(result: Result) -> str:
    """The exception of an `error`, or the signal of a `crash`."""
    return exception_or_signal(result.summary) if result.status.names_its_cause else ""


def is_same_defect(old: Result, new: Result) -> bool:
    """Of one case in two releases, between which a message may have been reworded."""
    if old.status is not new.status:
        return False
    if old.explanation and new.explanation and old.explanation.reason == new.explanation.reason:
        return True
    return named_cause(old) == named_cause(new)
