"""The gates. They decide from two sets of results and the user's waivers, and run nothing."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum

from ..results.comparison import Change, Comparison, Kind
from ..results.result import Result
from ..results.runs import Run
from ..results.status import Status
from ..results.symptoms import is_same_defect
from .scope import Scope
from .waivers import Waiver


class Verdict(Enum):
    QUALIFIED = "QUALIFIED"
    NOT_QUALIFIED = "NOT QUALIFIED"
    INCONCLUSIVE = "INCONCLUSIVE"


class Origin(Enum):
    REGRESSION = "regression"
    #: The baseline had no such defect, and no pass to lose either.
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
    """A result that is a defect, a regression, or no firm verdict."""

    result: Result
    baseline: Result | None
    origin: Origin
    effect: Effect
    waiver: Waiver | None = None


@dataclass
class Qualification:
    """`candidate` and `baseline` each hold one target."""

    candidate: Run
    baseline: Run | None
    regressions_only: bool = False
    waivers: Sequence[Waiver] = ()
    scope: Scope = field(default_factory=Scope)
    #: What other gates, such as that on speed, have against the candidate.
    rejections: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.comparison = Comparison(self.baseline, self.candidate) if self.baseline else None
        #: A case that needs another rank count is out of scope at this one.
        self.in_scope = [result for result in self.candidate.results.values() if result.applies]
        changes = {(c.case, c.nproc): c for c in self.comparison.changes} if self.comparison else {}
        found = (self._examine(one, changes.get((one.case, one.nproc))) for one in self.in_scope)
        self.concerns = sorted(filter(None, found), key=lambda concern: concern.result.key)

    @property
    def verdict(self) -> Verdict:
        """A firm defect rejects whatever else is in doubt, unless the run itself is incomplete."""
        if self.candidate.gaps:
            return Verdict.INCONCLUSIVE
        if self.rejections or self.having(Effect.REJECTS):
            return Verdict.NOT_QUALIFIED
        is_in_doubt = self.doubts or self.gaps() or self.having(Effect.DOUBT)
        return Verdict.INCONCLUSIVE if is_in_doubt else Verdict.QUALIFIED

    @property
    def defects(self) -> list[Concern]:
        return [concern for concern in self.concerns if concern.result.status.is_defect]

    @property
    def lost_support(self) -> list[Concern]:
        regressions = (one for one in self.concerns if one.origin is Origin.REGRESSION)
        return [concern for concern in regressions if not concern.result.status.is_defect]

    def having(self, effect: Effect) -> list[Concern]:
        return [concern for concern in self.concerns if concern.effect is effect]

    def gaps(self) -> list[str]:
        """What keeps the runs as a whole from showing that the candidate is fit."""
        gaps = [*self.candidate.gaps, *self.candidate.unexplained, *self.scope.gaps(self.candidate)]
        if not any(result.status is Status.PASS for result in self.in_scope):
            gaps.append("No case passed, so nothing was shown to work.")
        if self.comparison:
            gaps += [f"Baseline: {gap}" for gap in self.comparison.old.gaps]
            removed = (change.old for change in self.comparison.of_kind(Kind.REMOVED))
            if lost := sum(bool(old and old.status is Status.PASS) for old in removed):
                gaps.append(f"The candidate has no result for {lost} of the baseline's passes.")
            if self.regressions_only and not self.comparison.old_setup.confirms:
                gaps.append("The baseline's defects were not confirmed, so they excuse nothing.")
            if not self.comparison.has_common_ground:
                gaps.append("The baseline has no verdict on any of these cases and rank counts.")
        return gaps

    def used_waivers(self) -> set[Waiver]:
        return {concern.waiver for concern in self.having(Effect.WAIVED) if concern.waiver}

    def unused_waivers(self) -> list[Waiver]:
        used = {concern.waiver for concern in self.concerns}
        return [waiver for waiver in self.waivers if waiver not in used]

    def _examine(self, result: Result, change: Change | None) -> Concern | None:
        baseline = change.old if change else None
        origin = _origin(result, change)
        is_must = result.level == "must"
        if not (result.status.is_defect or origin is Origin.REGRESSION):
            is_firm = result.has_verdict and not (result.flaky or result.is_race)
            in_doubt = (is_must and not is_firm) or _may_be_lost(result, change)
            return Concern(result, baseline, origin, Effect.DOUBT) if in_doubt else None
        if waiver := next((waiver for waiver in self.waivers if waiver.excuses(result)), None):
            effect = Effect.DOUBT if is_must and result.flaky else Effect.WAIVED
            return Concern(result, baseline, origin, effect, waiver)
        return Concern(result, baseline, origin, self._effect(result, origin))

    def _effect(self, result: Result, origin: Origin) -> Effect:
        is_must = result.level == "must"
        if origin is Origin.REGRESSION or (is_must and not self.regressions_only):
            is_unsure = result.flaky or result.was_retried_in_vain
            is_confirmed = self.candidate.setups[result.target].confirms and not is_unsure
            return Effect.REJECTS if is_confirmed else Effect.DOUBT
        may_be_regression = self.baseline is not None and origin is Origin.UNKNOWN
        return Effect.DOUBT if may_be_regression or (is_must and result.flaky) else Effect.NONE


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
    if change.is_corrected:
        return Origin.INHERITED
    was_alike = is_same_defect(change.old, result) or change.old.foreseen == result.status.value
    return Origin.INHERITED if was_alike else Origin.NEW
