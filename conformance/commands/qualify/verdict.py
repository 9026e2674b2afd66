"""The verdict. It follows from two sets of results and the user's waivers, and runs nothing."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum

from conformance.results.comparison import Change, Comparison, Kind
from conformance.results.patterns import Selection
from conformance.results.runs import Run
from conformance.results.status import Status

from .gate import Concern, Effect, Gate, Offence
from .scope import Scope
from .waivers import Waiver


class Verdict(Enum):
    QUALIFIED = "QUALIFIED"
    NOT_QUALIFIED = "NOT QUALIFIED"
    INCONCLUSIVE = "INCONCLUSIVE"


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
        changes = {(change.case, change.nproc): change for change in self._changes()}
        (setup,) = self.candidate.setups.values()
        gate = Gate(setup, bool(self.baseline), self.regressions_only, self.waivers)
        found = (gate.examine(new, changes.get((new.case, new.nproc))) for new in self.in_scope)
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
        return self.about(Offence.DEFECT)

    @property
    def share_tested(self) -> tuple[int, int]:
        """How many cases were tested, and how many there are."""
        known = {*self.scope.known, *(result.case for result in self.in_scope)}
        judged = (result for result in self.in_scope if result.has_verdict)
        tested = {result.case for result in judged if not result.status.is_untested}
        return len(tested), len(known)

    def _changes(self) -> list[Change]:
        """The baseline has no say in a case that its suite did not yet have."""
        if not self.comparison:
            return []
        later = Selection(self.comparison.old_setup.later_cases)
        return [
            change
            for change in self.comparison.changes
            if change.old or not (later.cases and change.case in later)
        ]

    def about(self, offence: Offence) -> list[Concern]:
        return [concern for concern in self.concerns if concern.offence is offence]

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
