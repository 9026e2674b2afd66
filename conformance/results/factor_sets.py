"""Patterns such as `test_collective{all_reduce|reduce, float16}`, for a sweep's combinations."""

import functools
import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeVar

from conformance.cases.catalogue import sweeps
from conformance.cases.sweeps.sweep import BASE, Sweep

_FORM = re.compile(r"([^\[{]+)\{([\w\s,|+]*)\}")
_MOST_SIMPLEST = 4096
T = TypeVar("T")
Choices = tuple[frozenset[str], ...]


@dataclass(frozen=True)
class FactorSet:
    """Every combination that has one word of each choice, whatever else it changes.

    A `+` begins the choices of a later operation, as in `{embed, rows + transpose}`.
    """

    #: A pattern for the sweep's test.
    test: str
    operations: tuple[Choices, ...]

    def covers(self, case: str) -> bool:
        """Other operations may come before, between and after its own."""
        rest = iter(words_of(case))
        return all(
            any(all(choice & words for choice in choices) for words in rest)
            for choices in self.operations
        )

    def simplest_labels(self, sweep: Sweep) -> Iterator[str]:
        """The labels of the combinations that change nothing else."""
        return filter(None, map(sweep.label_of, self._each()))

    def is_simplest(self, case: str) -> bool:
        """Of a case that it covers. In a set without simplest members, every member counts."""
        test, label = split(case)
        simplest = _simplest(self, test) if test in sweeps() else ()
        return not simplest or label in simplest

    def parts(self) -> Iterator[str]:
        """The patterns of the sets with one word of each choice."""
        return (f"{self.test}{{{' + '.join(map(', '.join, member))}}}" for member in self._each())

    def _each(self) -> Iterator[tuple[tuple[str, ...], ...]]:
        each = (_first(itertools.product(*map(sorted, choices))) for choices in self.operations)
        return _first(itertools.product(*each))


@functools.cache
def factor_set(pattern: str) -> FactorSet | None:
    match = _FORM.fullmatch(pattern)
    if not match:
        return None
    return FactorSet(match[1], tuple(map(_choices, "".join(match[2].split()).split("+"))))


def set_around(case: str) -> str:
    """The pattern of the set whose one simplest member is this case."""
    test, label = split(case)
    operations = ("" if part == BASE else part.replace("-", ", ") for part in label.split("+"))
    return f"{test}{{{' + '.join(operations)}}}"


def split(case: str) -> tuple[str, str]:
    """The test's id, and what stands in brackets."""
    test, _, label = case.partition("[")
    return test, label[:-1]


@functools.lru_cache(maxsize=2**16)
def words_of(case: str) -> list[set[str]]:
    """For each operation. Only a bundled sweep's base is known, so others have just their label."""
    test, label = split(case)
    try:
        return sweeps()[test].words(label)
    except KeyError:
        return [set(part.split("-")) for part in label.split("+")]


def _choices(text: str) -> Choices:
    return tuple(frozenset(part.split("|")) for part in text.split(",") if part)


def _first(combinations: Iterator[T]) -> Iterator[T]:
    return itertools.islice(combinations, _MOST_SIMPLEST)


@functools.cache
def _simplest(chosen: FactorSet, test: str) -> frozenset[str]:
    return frozenset(chosen.simplest_labels(sweeps()[test]))
