"""The distinct defects behind a set of results."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from conformance.results.result import KnownMatch, Result

from .blocks import Prose
from .folding import folds_of


@dataclass
class Cause:
    framework: str
    #: That of its first result.
    summary: str
    known: KnownMatch | None
    results: list[Result] = field(default_factory=list)
    #: One result for each written case, and for each set of a sweep's factors.
    examples: dict[str, Result] = field(default_factory=dict)

    @property
    def text(self) -> str:
        if not self.known:
            return self.summary
        if len(self.targets) == 1 or not self.carried_to:
            return Prose(self.known.cause)
        cause = replace(self.known, carried_from=None).cause
        return Prose(f"{cause} (Cause carried over to {', '.join(self.carried_to)}.)")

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


def causes_of(results: Iterable[Result]) -> list[Cause]:
    """Those that nobody has explained come first, and then those that break a `must`."""
    causes: dict[tuple[str, ...], Cause] = {}
    results = list(results)
    folds = {result.key: fold for fold in folds_of(results) for result in fold.results}
    for result in filter(lambda result: result.status.is_defect, results):
        fold, known = folds.get(result.key), result.explanation
        example, name = (fold.simplest, fold.pattern) if fold else (result, result.case)
        test = example.case if fold else example.case.partition("[")[0]
        assert example.signature
        symptom = [*example.signature.key, "" if example.status.names_its_cause else test]
        key = (result.framework, *([known.reason] if known else symptom))
        cause = causes.setdefault(key, Cause(result.framework, example.summary, known))
        cause.known = result.recorded_issue or cause.known
        cause.results.append(result)
        cause.examples.setdefault(name, example)
    return sorted(causes.values(), key=lambda c: (bool(c.known), c.level != "must", c.framework))
