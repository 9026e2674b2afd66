"""The one answer to "is this the same failure?"."""

import math
import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Protocol

import numpy as np

from conformance.cases.checks import tolerance
from conformance.cases.mismatches import Difference, Mismatch, failures_in, headline_in

from .status import DEFECTS, Status

_INCIDENTAL = re.compile(r"ranks? [\d, ]+|0x[0-9a-f]+|\d+")
_WORD = re.compile(r"[^\W\d]{2,}")
_RAISED = re.compile(r"raised (?:[\w.]+\.)?(\w+):?(.*)")
_ENDING = re.compile(r"SIG[A-Z]+|exited with code \d+")
_CALL = re.compile(r"(?<= in )\w+(?=\(\))")
#: Each gives one number of a sketch. They are far from any period that test data has.
_FREQUENCIES = (0.618034, 1.324718, 2.236068, 2.718282)
#: Sketches are stored with five digits, and large errors have large roundings of their own.
_RELATIVE_MARGIN = 1e-3
#: An error of more than so many times the expected values counts as that much, as does a NaN.
_LARGEST_ERROR = 1000.0


@dataclass(frozen=True)
class Signature:
    """How a case failed. A part that is empty or `None` is not known, and matches anything."""

    status: Status
    #: What was compared, or the calls in which the ranks hung.
    subject: str = ""
    #: Such as "NaN", "shape", "dtype" or "values"; or the exception's class; or the signal.
    kind: str = ""
    #: That of an exception or of a plain `assert`.
    message: str = ""
    #: A sketch of the wrong values. It is empty if they differ from run to run.
    values: tuple[float, ...] | None = None
    #: How far rounding can move that sketch, as on another processor.
    margin: float | None = None

    @classmethod
    def of_summary(cls, status: Status, summary: str, details: str = "") -> "Signature":
        """For a fault of the ranks, and for a stored result that has no signature."""
        if status is Status.HANG:
            return cls(status, subject=", ".join(sorted(set(_CALL.findall(summary)))))
        if status is Status.CRASH and (ending := _ENDING.search(summary)):
            return cls(status, kind=ending[0])
        if status is Status.ERROR and (raised := _RAISED.search(summary)):
            return cls(status, kind=raised[1], message=raised[2].strip())
        if status is Status.WRONG and (headline := headline_in(details)):
            return cls(status, subject=headline.rpartition(": ")[0])
        return cls(status, message=summary)

    @classmethod
    def of_assertion(cls, error: BaseException, summary: str) -> "Signature":
        """Its kind also tells of the failures that were judged apart from the first."""
        mismatches = [getattr(failure, "mismatch", None) for failure in failures_in(error)]
        first, *others = mismatches
        further = {f"{other.what}: {_kind_of(other)}" if other else "assertion" for other in others}
        kind = "; ".join([_kind_of(first), *sorted(further)])
        values, margin = _sketch_of([mismatch for mismatch in mismatches if mismatch])
        return cls(
            Status.WRONG,
            subject=first.what if first else "",
            kind=kind,
            message="" if first else summary,
            values=values,
            margin=margin,
        )

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Signature":
        texts = {name: data.get(name, "") for name in ("subject", "kind", "message")}
        values = tuple(data["values"]) if "values" in data else None
        return cls(Status(data["status"]), **texts, values=values, margin=data.get("margin"))

    def to_json(self) -> dict[str, Any]:
        parts = {**vars(self), "status": self.status.value}
        return {name: part for name, part in parts.items() if part not in ("", None)}

    def __str__(self) -> str:
        said = ": ".join(filter(None, [self.subject, self.kind, self.message]))
        return f"{self.status} ({said})" if said else self.status.value

    @property
    def key(self) -> tuple[str, ...]:
        """It is equal for the failures that a report shows as one."""
        texts = map(without_numbers, (self.subject, self.kind, self.message))
        return self.status.value, *texts

    def matches(self, other: "Signature | None") -> bool:
        if other is None or self.status is not other.status:
            return False
        pairs = [(self.subject, other.subject), (self.kind, other.kind)]
        return (
            all(_is_same_text(*pair) for pair in pairs)
            and _is_same_message(self.message, other.message)
            and _are_same_values(self, other)
        )

    def without_values(self) -> "Signature":
        """For comparing with another case, whose data differs."""
        return replace(self, values=None, margin=None)

    def seen_again_as(self, other: "Signature | None") -> "Signature":
        """Values that another attempt does not repeat, such as unseeded ones, say nothing."""
        if other is None or not self.without_values().matches(other):
            return self
        do_vary = other.values == () or not self.matches(other)
        return self.with_varying_values() if do_vary else self

    def with_varying_values(self) -> "Signature":
        return replace(self, values=(), margin=None)


class Outcome(Protocol):
    """What an attempt and a result have in common."""

    @property
    def status(self) -> Status: ...
    @property
    def summary(self) -> str: ...
    @property
    def details(self) -> str: ...
    @property
    def signature(self) -> Signature | None: ...


def signature_for(outcome: Outcome) -> Signature | None:
    """Its own, or else one from its texts. An `observed` outcome has one if it names a failure."""
    status, summary, details = outcome.status, outcome.summary, outcome.details
    if status is Status.OBSERVED and summary in [defect.value for defect in DEFECTS]:
        status, summary, details = Status(summary), details, ""
    if not status.is_defect:
        return None
    if outcome.signature and outcome.signature.status is status:
        return outcome.signature
    return Signature.of_summary(status, summary, details)


def are_alike(first: Outcome, second: Outcome) -> bool:
    """Of one case: the same status, and the same failure if there is one."""
    if first.status is not second.status:
        return False
    if first.signature is None:
        return second.signature is None
    return first.signature.matches(second.signature)


def is_among(signature: Signature | None, listed: Sequence[Signature]) -> bool:
    """An entry that lists no signatures goes by the status alone."""
    return not listed or any(candidate.matches(signature) for candidate in listed)


def without_numbers(text: str) -> str:
    """Ranks, addresses and sizes differ between failures that have one cause."""
    return _INCIDENTAL.sub("", text)


def _is_same_text(first: str, second: str) -> bool:
    return not (first and second) or first == second


def _is_same_message(first: str, second: str) -> bool:
    """A release may reword a message, so half of the words are enough."""
    old, new = (set(_WORD.findall(without_numbers(text))) for text in (first, second))
    return not (old and new) or 2 * len(old & new) >= max(len(old), len(new))


def _are_same_values(first: Signature, second: Signature) -> bool:
    if not (first.values and second.values) or len(first.values) != len(second.values):
        return True
    rounding = max(first.margin or 0, second.margin or 0)
    margin = rounding + _RELATIVE_MARGIN * math.hypot(*first.values)
    return math.dist(first.values, second.values) <= margin


def _kind_of(mismatch: Mismatch | None) -> str:
    if mismatch is None:
        return "assertion"
    places = (place for places in mismatch.differences for place in places)
    return " and ".join(sorted({"NaN" if _has_new_nan(place) else place.kind for place in places}))


def _has_new_nan(place: Difference) -> bool:
    """Infinities count too, since an overflow gives either."""
    if not _has_numbers(place):
        return False
    value, wanted = _numbers(place.value), _numbers(place.wanted)
    return bool(np.any(~np.isfinite(value) & np.isfinite(wanted)))


def _sketch_of(mismatches: Sequence[Mismatch]) -> tuple[tuple[float, ...] | None, float | None]:
    """A few weighted sums of all the errors, and their margin. Close errors give close sums."""
    places = {
        f"{mismatch.what} {rank} {place.path}": place
        for mismatch in mismatches
        for rank, places in enumerate(mismatch.differences)
        for place in filter(_has_numbers, places)
    }
    if not places:
        return None, None
    sums = np.sum([_sketch(place, name) for name, place in places.items()], axis=0)
    # Ranks are compared with each other exactly, but have the roundings of the other comparisons.
    rounding = max(map(_rounding_of, places.values()))
    margin = rounding * math.sqrt(len(places) * len(_FREQUENCIES))
    return tuple(float(f"{total:.5g}") for total in sums), float(f"{margin:.2g}")


def _rounding_of(place: Difference) -> float:
    return max(place.allowed / _unit_of(place), tolerance(np.asarray(place.value).dtype, 1))


def _unit_of(place: Difference) -> float:
    """The largest expected value."""
    wanted = _numbers(place.wanted)
    return float(np.abs(wanted[np.isfinite(wanted)]).max(initial=0)) or 1.0


def _sketch(place: Difference, name: str) -> list[float]:
    """The weights follow the name, so that an error counts differently in each place."""
    value, wanted = _numbers(place.value), _numbers(place.wanted)
    (positions,) = np.nonzero((value != wanted) & ~(np.isnan(value) & np.isnan(wanted)))
    with np.errstate(all="ignore"):
        errors = (value[positions] - wanted[positions]) / _unit_of(place)
    errors = np.nan_to_num(errors.real + errors.imag, nan=_LARGEST_ERROR)
    errors = errors.clip(-_LARGEST_ERROR, _LARGEST_ERROR) / np.sqrt(value.size)
    offset = zlib.crc32(name.encode(errors="replace"))
    # Squares keep the weights from cancelling out over an error that is the same everywhere.
    angles = (positions.astype(float) ** 2 + offset) % 2**32
    return [float(errors @ np.cos(frequency * angles)) for frequency in _FREQUENCIES]


def _has_numbers(place: Difference) -> bool:
    is_comparable = place.kind == "values" and place.value is not None
    return is_comparable and np.shape(place.value) == np.shape(place.wanted)


def _numbers(value: Any) -> Any:
    with np.errstate(invalid="ignore"):
        return np.asarray(value).astype(complex).ravel()
