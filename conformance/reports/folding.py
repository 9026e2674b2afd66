"""Folds a sweep's failing combinations into the smallest sets of factors that explain them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from conformance.cases.catalogue import sweeps
from conformance.cases.sweeps.sweep import BASE, Sweep
from conformance.results.factor_sets import split
from conformance.results.result import Result
from conformance.results.status import Status


@dataclass(frozen=True)
class Fold:
    #: The combination with the fewest changes.
    simplest: Result
    #: Those with the simplest one's changes that fail with the same status, itself included.
    results: list[Result]
    #: As `--case` and known issues take it.
    pattern: str


def folds_of(results: Iterable[Result]) -> Iterator[Fold]:
    """Results that are not a bundled sweep's are ignored."""
    columns = defaultdict(list)
    for result in results:
        test, label = split(result.case)
        if result.status.is_verdict and test in sweeps() and "+" not in label:
            columns[test, result.target, result.nproc].append(result)
    for (test, *_), column in columns.items():
        if any(result.status.is_defect for result in column):
            yield from _folds(test, column)


def _folds(test: str, results: list[Result]) -> Iterator[Fold]:
    sweep = sweeps()[test]
    changes = {result.case: set(split(result.case)[1].split("-")) - {BASE} for result in results}
    results = [result for result in results if changes[result.case] <= sweep.changes]
    left = sorted(
        (result for result in results if result.status.is_defect),
        key=lambda result: len(changes[result.case]),
    )
    while left:
        simplest, words = left[0], changes[left[0].case]
        members = (result for result in left if words <= changes[result.case])
        alike = {result.case: result for result in members if _alike(result, simplest)}
        passed = (result for result in results if result.status is Status.PASS)
        sound = [result for result in passed if words <= changes[result.case]]
        choices = _choices(sweep, words, list(alike.values()), sound)
        yield Fold(simplest, list(alike.values()), f"{test}{{{', '.join(choices)}}}")
        left = [result for result in left if result.case not in alike]


def _alike(result: Result, simplest: Result) -> bool:
    if result.explanation and simplest.explanation:
        return (
            result.status is simplest.status
            and result.explanation.reason == simplest.explanation.reason
        )
    if result.explanation or simplest.explanation or not simplest.signature:
        return False
    return simplest.signature.without_values().matches(result.signature)


def _choices(
    sweep: Sweep, words: set[str], failed: list[Result], passed: list[Result]
) -> list[str]:
    """Beside its own words, each factor in which those that pass differ from all that fail."""
    failures, passes = (
        [vars(sweep.read(split(result.case)[1])[0]) for result in side] for side in (failed, passed)
    )
    seen = {
        name: list(dict.fromkeys(failure[name] for failure in failures)) for name in failures[0]
    }
    telling = (
        values
        for name, values in seen.items()
        if values[0] in words or any(passing[name] not in values for passing in passes)
    )
    return ["|".join(values) for values in telling]
