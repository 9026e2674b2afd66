"""What changed from one target's results to another's."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum

from .result import Result
from .runs import FACTS, Run, Setup
from .signatures import are_alike
from .status import Status
from .suite_corrections import is_corrected

#: A difference in one of these could explain a change as well as the framework's version can.
_CONFOUNDERS = (
    "suite",
    "hosts",
    "device",
    "device_model",
    "backend",
    "strategy",
    "requirements",
    "plugins",
    "precision",
    "distribution",
    "beneath",
    "numpy",
    "python",
    "platform",
    "launcher",
    "settings",
)


class Kind(Enum):
    REGRESSED = "regressed"
    FIXED = "fixed"
    #: It was unsupported, and now works.
    SUPPORTED = "newly supported"
    CHANGED = "changed"
    #: One side has no verdict, or one that another run may not repeat.
    UNDECIDED = "undecided"
    ADDED = "added"
    REMOVED = "removed"
    SAME = "unchanged"


@dataclass(frozen=True)
class Change:
    kind: Kind
    case: str
    nproc: int
    old: Result | None
    new: Result | None
    #: The suite has changed, and not the framework.
    is_corrected: bool = False

    @property
    def is_lost_support(self) -> bool:
        return self.kind is Kind.REGRESSED and not (self.new and self.new.signature)

    @property
    def may_hide_regression(self) -> bool:
        """Something passed, or may have, and is not known to pass now."""
        if self.kind is not Kind.UNDECIDED or not (self.old and self.new):
            return False
        works = (Status.PASS, Status.OBSERVED)
        may_have_worked = self.old.status in works or self.old.flaky or not self.old.has_verdict
        return may_have_worked and self.new.status not in works


class Comparison:
    """`old` and `new` each hold one target."""

    def __init__(self, old: Run, new: Run) -> None:
        self.old, self.new = old, new
        ((self.old_label, self.old_setup),) = old.setups.items()
        ((self.new_label, self.new_setup),) = new.setups.items()
        before, after = _cells(old.results.values()), _cells(new.results.values())
        self.changes = [
            change_of(cell, before.get(cell), after.get(cell), self.old_setup, self.new_setup)
            for cell in sorted(before.keys() | after.keys())
        ]

    def of_kind(self, kind: Kind) -> list[Change]:
        return [change for change in self.changes if change.kind is kind]

    def results_of(self, kind: Kind, with_corrected: bool = True) -> list[tuple[Result, Result]]:
        """The old and the new one, of each such change that has both."""
        changes = (c for c in self.of_kind(kind) if with_corrected or not c.is_corrected)
        return [(change.old, change.new) for change in changes if change.old and change.new]

    @property
    def is_in_doubt(self) -> bool:
        """Whether a regression could be hidden."""
        is_incomplete = self.old.gaps or self.new.gaps or self.new.unexplained
        may_hide_one = any(change.may_hide_regression for change in self.changes)
        return bool(is_incomplete or may_hide_one or not self.has_common_ground)

    @property
    def has_common_ground(self) -> bool:
        pairs = ((change.old, change.new) for change in self.changes)
        return any(old and new and old.has_verdict and new.has_verdict for old, new in pairs)

    def confounders(self) -> list[str]:
        differences = confounders(self.old_setup, self.new_setup)
        texts = [f"The two sides also differ in {text}." for text in differences]
        if count := sum(change.is_corrected for change in self.changes):
            texts.append(
                f"In {count:,} of the cases, the suite has changed and not the framework: today's"
                f" suite is recorded to give the new result on {self.old_label} too."
            )
        return texts


def change_of(
    cell: tuple[str, int], old: Result | None, new: Result | None, before: Setup, after: Setup
) -> Change:
    if before.suite != after.suite and old and new and is_corrected(old, new, before):
        return Change(Kind.CHANGED, *cell, old, new, is_corrected=True)
    return Change(_kind(old, new), *cell, old, new)


def confounders(before: Setup, after: Setup) -> list[str]:
    pairs = {name: (getattr(before, name), getattr(after, name)) for name in _CONFOUNDERS}
    return [
        f"{FACTS[name]}: {old or 'none'} against {new or 'none'}"
        for name, (old, new) in pairs.items()
        if old != new
    ]


def _cells(results: Iterable[Result]) -> dict[tuple[str, int], Result]:
    return {(result.case, result.nproc): result for result in results}


def _kind(old: Result | None, new: Result | None) -> Kind:
    if not (old and new):
        return Kind.REMOVED if old else Kind.ADDED
    if old.status is new.status is Status.SKIPPED:
        return Kind.SAME
    if not (old.has_verdict and new.has_verdict):
        return Kind.UNDECIDED
    if behave_alike(old, new) and old.flaky == new.flaky:
        return Kind.SAME
    if old.flaky and new.status.is_defect and not new.flaky and "pass" in old.attempts:
        return Kind.UNDECIDED
    if old.status is Status.PASS and new.status not in (Status.PASS, Status.OBSERVED):
        return Kind.UNDECIDED if old.is_race else Kind.REGRESSED
    if old.status is Status.OBSERVED and _has_begun_to_fail(old, new):
        return Kind.REGRESSED
    if old.status is Status.UNSUPPORTED and not new.signature:
        return Kind.UNDECIDED if new.is_race else Kind.SUPPORTED
    if new.status is Status.PASS and old.status not in (Status.PASS, Status.OBSERVED):
        return Kind.UNDECIDED if old.flaky or old.is_race or new.is_race else Kind.FIXED
    return Kind.CHANGED


def behave_alike(old: Result, new: Result) -> bool:
    """A race may fail in several ways, and an observed failure is known only by its status."""
    may_differ = old.is_race or new.is_race or not new.status.is_defect
    return old.behaviour == new.behaviour and (may_differ or are_alike(old, new))


def _has_begun_to_fail(old: Result, new: Result) -> bool:
    """An `observe` case that had an answer now has a failure for one, or is refused."""
    is_failure = new.signature is not None or new.status is Status.UNSUPPORTED
    return is_failure and old.signature is None
