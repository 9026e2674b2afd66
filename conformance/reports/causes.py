"""The distinct defects behind a set of results."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from conformance.results.defects import Defect, defect_of
from conformance.results.result import KnownMatch, Result, first_sentence

from .blocks import Prose
from .folding import folds_of


@dataclass
class Cause:
    framework: str
    #: That of its first result.
    summary: str
    known: KnownMatch | None
    #: What the bundled known issues say of it. A user's own is only `known`.
    defect: Defect | None
    results: list[Result] = field(default_factory=list)
    #: By the name of a written case, or of a set of a sweep's factors: each target's simplest.
    simplest: dict[str, dict[str, Result]] = field(default_factory=dict)
    #: By the key of each result, that name.
    sets: dict[tuple[str, str, int], str] = field(default_factory=dict)

    @property
    def title(self) -> str:
        if self.defect:
            return Prose(self.defect.title)
        if self.known:
            return Prose(self.known.title or first_sentence(self.known.reason))
        return f"{min(self.simplest).partition('::')[2]}: {self.summary}"

    @property
    def text(self) -> str:
        if not self.known:
            return self.summary
        if len(self.targets) == 1 or not self.carried_to:
            return Prose(self.known.cause)
        cause = replace(self.known, carried_from=None).cause
        return Prose(f"{cause} (Cause carried over to {', '.join(self.carried_to)}.)")

    @property
    def examples(self) -> dict[str, Result]:
        """One result for each written case, and for each set of a sweep's factors."""
        return {name: next(iter(results.values())) for name, results in self.simplest.items()}

    @property
    def carried_to(self) -> list[str]:
        """The targets for which nobody has recorded it."""
        carried = (
            result for result in self.results if result.carried_over and not result.recorded_issue
        )
        return list(dict.fromkeys(result.target for result in carried))

    @property
    def statuses(self) -> list[str]:
        return sorted({result.status.value for result in self.results})

    @property
    def targets(self) -> list[str]:
        return list(dict.fromkeys(result.target for result in self.results))

    @property
    def cases(self) -> dict[str, Result]:
        """One result for each."""
        return dict(sorted({result.case: result for result in self.results}.items()))

    @property
    def level(self) -> str:
        levels = {result.level for result in self.results}
        return next((level for level in ("must", "should") if level in levels), "")

    @property
    def is_ordinary(self) -> bool:
        """Whether everyday training can meet it. What nobody has looked into may."""
        return not self.defect or self.defect.is_ordinary


def causes_of(results: Iterable[Result]) -> list[Cause]:
    """The unexplained come first, then those of ordinary training, and the silent among each."""
    causes: dict[tuple[str, ...], Cause] = {}
    results = list(results)
    folds = {result.key: fold for fold in folds_of(results) for result in fold.results}
    for result in filter(lambda result: result.status.is_defect, results):
        fold = folds.get(result.key)
        example, name = (fold.simplest, fold.pattern) if fold else (result, result.case)
        key = recorded_cause(result) or _symptom(example, is_of_sweep=bool(fold))
        if key not in causes:
            known, defect = result.explanation, defect_of(result)
            causes[key] = Cause(result.framework, example.summary, known, defect)
        cause = causes[key]
        if result.recorded_issue and not (cause.known and not cause.known.carried_from):
            cause.known = result.recorded_issue
        cause.results.append(result)
        cause.sets[result.key] = name
        cause.simplest.setdefault(name, {}).setdefault(result.target, example)
    return sorted(causes.values(), key=_urgency)


def recorded_cause(result: Result) -> tuple[str, ...]:
    """What tells it from others, if it has one. A bundled defect is one in all frameworks."""
    if defect := defect_of(result):
        return (defect.id,)
    known = result.explanation
    return (result.framework, known.id or known.reason) if known else ()


def _symptom(example: Result, is_of_sweep: bool) -> tuple[str, ...]:
    assert example.signature
    test = example.case if is_of_sweep else example.case.partition("[")[0]
    place = "" if example.status.names_its_cause else test
    return example.framework, *example.signature.key, place


def _urgency(cause: Cause) -> tuple[object, ...]:
    harm = cause.defect.harm if cause.defect else ()
    return bool(cause.known), harm, cause.level != "must", cause.framework
