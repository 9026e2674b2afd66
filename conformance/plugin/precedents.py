"""Spares a sweep from confirming one defect again in every combination that holds it."""

from collections import defaultdict

from ..programs.sweeps import BASE
from ..results.factor_sets import split
from ..results.result import Result
from ..results.symptoms import without_numbers
from .attempts import Attempt


class Precedents:
    """The combinations that have failed twice alike, the second time in fresh processes."""

    def __init__(self) -> None:
        self._labels: dict[tuple[object, ...], list[str]] = defaultdict(list)

    def add(self, result: Result) -> None:
        if (
            result.status.is_defect
            and result.attempts[result.status.value] > 1
            and not result.flaky
        ):
            test, label = split(result.case)
            self._labels[test, result.target, result.nproc, _way(result)].append(label)

    def find(self, case: str, target: str, size: int, attempt: Attempt) -> str | None:
        test, label = split(case)
        earlier, words = self._labels[test, target, size, _way(attempt)], {BASE, *label.split("-")}
        return next((one for one in earlier if words.issuperset(one.split("-"))), None)


def _way(seen: Result | Attempt) -> str:
    return f"{seen.status} {without_numbers(seen.summary) * seen.status.names_its_cause}"
