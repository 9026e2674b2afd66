"""What a reader of a qualification wants first: the verdict, what changed, and what to do next."""

import shlex
from collections import Counter
from dataclasses import dataclass

from conformance.reports.blocks import counted
from conformance.reports.diagnosis import next_steps
from conformance.results.comparison import Kind
from conformance.results.status import Status

from .gate import Concern, Effect, Offence, Origin
from .verdict import Qualification, Verdict

_MEANINGS = {
    Verdict.QUALIFIED: "Nothing that was tested stands in the way of this release.",
    Verdict.NOT_QUALIFIED: "This release should not ship as it is.",
    Verdict.INCONCLUSIVE: "The results do not show whether this release is fit to ship.",
}
_RARE = {
    Offence.LOST_SUPPORT: ("lost support", "worked before, and are now refused"),
    Offence.REFUSAL: ("refused", "are required, and refused with no declared lack"),
    Offence.CHANGE: ("changed", "have no right answer, and give another than before"),
}


@dataclass(frozen=True)
class Count:
    number: int
    name: str
    meaning: str


class Summary:
    def __init__(self, judged: Qualification) -> None:
        self._judged = judged
        ((self.label, self._setup),) = judged.candidate.setups.items()
        against = f" against {judged.comparison.old_label}" if judged.comparison else ""
        self.verdict, self.subject = judged.verdict, f"{self.label}{against}"
        self.meaning = _MEANINGS[self.verdict]
        self.headline = f"{self.verdict.value} {self.limits}".rstrip()
        self.title = f"{self.headline}: {self.subject}"
        self.date = self._setup.started[:10] or "not recorded"

    @property
    def limits(self) -> str:
        """A QUALIFIED says what it rests on."""
        judged = self._judged
        waivers, kind = judged.used_waivers(), judged.scope.selection.kind
        limits = [
            f"with {counted(len(waivers), 'waiver')}" if waivers else "",
            f"on {self._share_of_cases}",
            f"{kind} only" if kind else "",
            "for regressions only" if judged.regressions_only else "",
        ]
        return ", ".join(filter(None, limits)) if self.verdict is Verdict.QUALIFIED else ""

    @property
    def scope(self) -> str:
        sizes = sorted({result.nproc for result in self._judged.in_scope})
        listed = " and ".join(", ".join(map(str, sizes)).rsplit(", ", 1))
        ranks = f", at {listed} {'rank' if sizes == [1] else 'ranks'}" if sizes else ""
        device = f", on {self._setup.device.upper()}" if self._setup.device else ""
        return f"{self._share_of_cases}{ranks}{device}"

    @property
    def counts(self) -> list[Count]:
        """Of results, so one defect can count several times."""
        judged, defects = self._judged, self._judged.defects
        rare = [
            Count(len(judged.about(offence)), name, meaning)
            for offence, (name, meaning) in _RARE.items()
            if judged.about(offence)
        ]
        if not judged.comparison:
            known = sum(bool(defect.result.explanation) for defect in defects)
            return [
                Count(len(defects) - known, "new", "fail for a cause that nobody has recorded"),
                Count(known, "known", "fail for a recorded cause"),
                *rare,
            ]
        origins = Counter(defect.origin for defect in defects)
        # An `observe` case whose answer is now a crash has regressed too.
        answers = judged.about(Offence.CHANGE)
        origins[Origin.REGRESSION] += sum(answer.origin is Origin.REGRESSION for answer in answers)
        fixed = len(judged.comparison.of_kind(Kind.FIXED))
        if gained := len(judged.comparison.of_kind(Kind.SUPPORTED)):
            rare.append(Count(gained, "newly supported", "were refused, and now work"))
        if unknown := origins[Origin.UNKNOWN]:
            rare.append(Count(unknown, "not compared", "fail, and have no baseline result"))
        return [
            Count(origins[Origin.NEW], "new", "fail in a way that the baseline did not"),
            Count(origins[Origin.REGRESSION], "regressed", "worked on the baseline, and now fail"),
            Count(origins[Origin.INHERITED], "inherited", "fail as they did on the baseline"),
            Count(fixed, "fixed", "had a defect on the baseline, and now pass"),
            *rare,
        ]

    @property
    def changes(self) -> str:
        return ", ".join(f"{count.number:,} {count.name}" for count in self.counts)

    @property
    def next_step(self) -> str:
        judged = self._judged
        if judged.candidate.gaps:
            return "The run did not finish. Remove the cause, and qualify the release again."
        if rejecting := judged.having(Effect.REJECTS):
            return self._after_rejection(rejecting)
        if judged.rejections:
            return "Find out why the release is slower, or allow more with `--max-slowdown`."
        if self.verdict is Verdict.INCONCLUSIVE:
            doubts = judged.having(Effect.DOUBT)
            is_unmatched = any(c.origin is Origin.UNKNOWN and c.result.has_verdict for c in doubts)
            if judged.baseline and (is_unmatched or judged.baseline.gaps):
                return (
                    "The baseline has no firm result for some cases. Run it again, by naming its"
                    " release after `--baseline`, or leave those cases out with `--exclude`."
                )
            if doubts and all(concern.result.status is Status.SKIPPED for concern in doubts):
                test = shlex.quote(doubts[0].result.case.partition("[")[0])
                return (
                    "Give the skipped cases what they lack, or leave them out, as with"
                    f" `--exclude {test}`. Then qualify the release again."
                )
            return "Get a firm result for what is listed under Reasons, and qualify it again."
        new = (defect for defect in judged.defects if defect.origin is Origin.NEW)
        if any(defect.effect is Effect.NONE for defect in new):
            return "This gate lets the new defects through. Decide on them before you ship."
        return "Attach this report to the release, and keep its results as the next baseline."

    def _after_rejection(self, rejecting: list[Concern]) -> str:
        waive = "To ship it as it is, write waivers with `--draft-waivers FILE`."
        if all(concern.offence is Offence.CHANGE for concern in rejecting):
            return f"Check that each changed behaviour is intended. {waive}"
        if not self._judged.baseline:
            return f"Fix what is listed. `--baseline` shows which failures are new. {waive}"
        if all(defect.origin is Origin.INHERITED for defect in rejecting):
            return (
                "Every defect that rejects this release was in the baseline too. To judge only"
                f" what changed, add `--regressions-only`. {waive}"
            )
        failures = (concern for concern in rejecting if concern.offence is not Offence.CHANGE)
        worst = min(failures, key=lambda concern: list(Origin).index(concern.origin)).result
        if not worst.status.is_defect:
            return f"Find out why the release refuses {worst.case}. {waive}"
        *_, command = next_steps(worst, self._judged.candidate.options_of(worst)).values()
        return f"Report or fix the defects. Start with `{command}`. {waive}"

    @property
    def _share_of_cases(self) -> str:
        tested, known = self._judged.share_tested
        return f"{tested:,} of {counted(known, 'case')}"
