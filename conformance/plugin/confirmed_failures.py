"""Spares a sweep from confirming one failure again in every combination that holds it."""

from collections import defaultdict

from conformance.cases.sweeps.sweep import BASE
from conformance.results.factor_sets import split
from conformance.results.result import Result
from conformance.supervisor.attempts import Attempt


class ConfirmedFailures:
    """The combinations that have failed twice alike, the second time in fresh processes."""

    def __init__(self) -> None:
        #: By their test, target and rank count: each one's label, and how it failed.
        self._failures: dict[tuple[str, str, int], list[tuple[str, Attempt]]] = defaultdict(list)

    def add(self, result: Result, attempt: Attempt) -> None:
        is_failure = result.status.is_defect or result.lost_from
        if is_failure and result.attempts[result.status.value] > 1 and not result.flaky:
            test, label = split(result.case)
            self._failures[test, result.target, result.nproc].append((label, attempt))

    def find(self, case: str, target: str, size: int, attempt: Attempt) -> str | None:
        """The label of a simpler combination that fails in the same way."""
        test, label = split(case)
        words = {BASE, *label.split("-")}
        for simpler, failure in self._failures[test, target, size]:
            if words.issuperset(simpler.split("-")) and failure.resembles(attempt):
                return simpler
        return None
