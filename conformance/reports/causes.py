"""The distinct defects behind a set of results."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from ..cases.mismatches import headline_in
from ..results.result import KnownMatch, Result
from .folding import folds_of

_INCIDENTAL = re.compile(r"ranks? [\d, ]+|0x[0-9a-f]+|\d+")


@dataclass
class Cause:
    framework: str
    text: str
    known: KnownMatch | None
    results: list[Result] = field(default_factory=list)
    #: One result for each written case, and for each set of a sweep's factors.
    examples: dict[str, Result] = field(default_factory=dict)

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
    """Those that nobody has recorded come first, and then those that break a `must`."""
    causes: dict[tuple[str, ...], Cause] = {}
    results = list(results)
    folds = {one.key: fold for fold in folds_of(results) for one in fold.results}
    for result in (one for one in results if one.status.is_defect):
        fold, known = folds.get(result.key), result.recorded_issue
        example, name = (fold.core, fold.pattern) if fold else (result, result.case)
        symptom = _symptom(example, example.case if fold else example.case.partition("[")[0])
        key = (result.framework, *([known.reason] if known else symptom))
        cause = Cause(result.framework, known.cause if known else example.summary, known)
        causes.setdefault(key, cause).results.append(result)
        causes[key].examples.setdefault(name, example)
    return sorted(causes.values(), key=lambda c: (bool(c.known), c.level != "must", c.framework))


def without_numbers(summary: str) -> str:
    """Ranks, addresses and sizes differ between failures that have one cause."""
    return _INCIDENTAL.sub("", summary)


def _symptom(result: Result, test: str) -> list[str]:
    return [
        result.status.value,
        "" if result.status.names_its_cause else test,
        without_numbers(headline_in(result.details) or result.summary),
    ]
