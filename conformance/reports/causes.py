"""The distinct defects behind a set of results."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from ..cases.mismatches import headline_in
from ..results.result import KnownMatch, Result
from ..results.status import Status

_INCIDENTAL = re.compile(r"ranks? [\d, ]+|0x[0-9a-f]+|\d+")


@dataclass
class Cause:
    framework: str
    text: str
    known: KnownMatch | None
    results: list[Result] = field(default_factory=list)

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
    for result in results:
        if result.status.is_defect:
            known = result.recorded_issue
            key = (result.framework, *([known.reason] if known else _symptom(result)))
            cause = Cause(result.framework, known.cause if known else result.summary, known)
            causes.setdefault(key, cause).results.append(result)
    return sorted(causes.values(), key=lambda c: (bool(c.known), c.level != "must", c.framework))


def _symptom(result: Result) -> list[str]:
    """An exception or a signal names its cause. A wrong value or a hang says too little."""
    is_telling = result.status in (Status.ERROR, Status.CRASH)
    test = "" if is_telling else result.case.partition("[")[0]
    return [
        result.status.value,
        test,
        _INCIDENTAL.sub("", headline_in(result.details) or result.summary),
    ]
