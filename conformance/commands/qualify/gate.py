"""What one result means for a release: what is amiss, where it comes from, and what it does."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum

from conformance.interface.framework import Framework
from conformance.interface.registry import installed_frameworks
from conformance.results.cells import Cell
from conformance.results.comparison import Change, Kind
from conformance.results.known_issues import bundled_issues_of, issue_of
from conformance.results.published import earlier_record, lost_from, records_of
from conformance.results.result import Result
from conformance.results.runs import Setup
from conformance.results.signatures import are_alike
from conformance.results.status import Status

from .waivers import Waiver


class Offence(Enum):
    DEFECT = "defect"
    #: It works on the baseline or on a recorded release, and is now refused.
    LOST_SUPPORT = "lost support"
    #: A `must` is refused, and nothing declares that lack.
    REFUSAL = "refusal"
    #: An `observe` case has another answer than before.
    CHANGE = "changed behaviour"
    NO_FIRM_VERDICT = "no firm verdict"


class Origin(Enum):
    REGRESSION = "regression"
    #: The baseline did not fail in this way, and had no pass to lose either.
    NEW = "new"
    INHERITED = "inherited"
    #: There is no baseline, or it has no verdict on the case.
    UNKNOWN = "unknown"


class Effect(Enum):
    REJECTS = "rejects the release"
    #: It might reject, if it were known better.
    DOUBT = "leaves doubt"
    WAIVED = "waived"
    NONE = "does not reject the release"


@dataclass(frozen=True)
class Concern:
    result: Result
    #: The baseline's result. Without a baseline, that of a recorded release if it is the measure.
    earlier: Result | None
    offence: Offence
    origin: Origin
    effect: Effect = Effect.NONE
    waiver: Waiver | None = None


@dataclass(frozen=True)
class Gate:
    #: The candidate's.
    setup: Setup
    has_baseline: bool
    regressions_only: bool
    waivers: Sequence[Waiver]

    def examine(self, result: Result, change: Change | None) -> Concern | None:
        earlier = change.old if change else self._record_for(result)
        offence, origin = self._offence(result, earlier, change), _origin(result, change)
        if offence is None:
            return None
        concern = Concern(result, earlier, offence, origin)
        if offence is Offence.NO_FIRM_VERDICT:
            return replace(concern, effect=Effect.DOUBT)
        if waiver := next((waiver for waiver in self.waivers if waiver.excuses(result)), None):
            is_unsure = result.level == "must" and result.flaky
            effect = Effect.DOUBT if is_unsure else Effect.WAIVED
            return replace(concern, effect=effect, waiver=waiver)
        return replace(concern, effect=self._effect(concern))

    def _record_for(self, result: Result) -> Result | None:
        """An older suite may have given the recorded release another result too."""
        is_comparable = not (self.setup.is_of_older_suite or result.file or result.status.is_defect)
        return earlier_record(Cell.of(result)) if is_comparable else None

    def _offence(
        self, result: Result, earlier: Result | None, change: Change | None
    ) -> Offence | None:
        is_must = result.level == "must"
        if result.status.is_defect:
            return Offence.DEFECT
        if result.status is Status.UNSUPPORTED:
            if change.is_lost_support if change else _is_lost(result, earlier):
                return Offence.LOST_SUPPORT
            if is_must and not self.regressions_only and not is_declared_lack(result):
                return Offence.REFUSAL
        if _has_changed(result, earlier) and not (change and change.is_corrected):
            return Offence.CHANGE
        is_firm = result.has_verdict and not (result.flaky or result.is_race)
        # Without a baseline any case can reject, so none may go without its verdict.
        may_hide_defect = result.status.is_inconclusive and not self.has_baseline
        is_in_doubt = (is_must and not is_firm) or may_hide_defect or _may_be_lost(result, change)
        return Offence.NO_FIRM_VERDICT if is_in_doubt else None

    def _effect(self, concern: Concern) -> Effect:
        result = concern.result
        if self._is_inside(concern):
            is_unsure = result.flaky or result.was_retried_in_vain
            # What an older suite called a refusal may have been a gap in our adapter.
            may_be_ours = concern.offence is Offence.REFUSAL and self.setup.is_of_older_suite
            is_firm = self.setup.confirms and not (is_unsure or may_be_ours)
            return Effect.REJECTS if is_firm else Effect.DOUBT
        may_be_regression = self.has_baseline and concern.origin is Origin.UNKNOWN
        is_flaky_must = result.level == "must" and result.flaky
        return Effect.DOUBT if may_be_regression or is_flaky_must else Effect.NONE

    def _is_inside(self, concern: Concern) -> bool:
        """Whether this gate rejects a release for it."""
        result, origin = concern.result, concern.origin
        if origin is Origin.REGRESSION or concern.offence in (Offence.LOST_SUPPORT, Offence.CHANGE):
            return True
        is_unexplained = concern.offence is Offence.DEFECT and not result.explanation
        if self.regressions_only:
            failed_otherwise = concern.earlier and concern.earlier.status.is_defect
            return bool(is_unexplained and origin is Origin.NEW and failed_otherwise)
        is_new = origin is Origin.NEW or not self.has_baseline
        return result.level == "must" or (is_unexplained and is_new)


def is_declared_lack(result: Result) -> bool:
    """By the adapter's `lacks`, by a known issue, or by the published results of the framework."""
    issue = issue_of(bundled_issues_of(result.framework), result)
    # What a framework lacks on a CPU at 2 ranks, it lacks elsewhere too.
    usual = replace(Cell.of(result), device="cpu", backend="")
    records = records_of(usual) or records_of(replace(usual, nproc=2))
    return bool(
        result.summary in _lacks_of(result)
        or result.recorded_issue
        or (issue and issue.explains(result))
        or any(record.status is Status.UNSUPPORTED for record in records)
    )


def _lacks_of(result: Result) -> list[str]:
    adapter = installed_frameworks().get(result.framework)
    if isinstance(adapter, Framework) and result.strategy in adapter.strategies:
        return list(adapter.lacks_under(result.strategy).values())
    return []


def _is_lost(result: Result, record: Result | None) -> bool:
    return bool(result.lost_from or (record and lost_from(Cell.of(result))))


def _has_changed(result: Result, earlier: Result | None) -> bool:
    if earlier is None or not (earlier.status is result.status is Status.OBSERVED):
        return False
    return earlier.summary != result.summary


def _may_be_lost(result: Result, change: Change | None) -> bool:
    """It was not tested now, and the baseline may have passed it."""
    if not change or (result.has_verdict and result.status is not Status.UNSUPPORTED):
        return False
    return not change.old or change.may_hide_regression


def _origin(result: Result, change: Change | None) -> Origin:
    if not change or not change.old or change.kind is Kind.UNDECIDED:
        return Origin.UNKNOWN
    if change.kind is Kind.REGRESSED:
        return Origin.REGRESSION
    is_inherited = change.is_corrected or are_alike(change.old, result) or _is_one_race(change)
    return Origin.INHERITED if is_inherited else Origin.NEW


def _is_one_race(change: Change) -> bool:
    """Both sides fail as one known issue says, which allows several ways."""
    old, new = (side and side.explanation for side in (change.old, change.new))
    return bool(old and new and new.is_race and old.reason == new.reason)
