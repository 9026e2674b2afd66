"""Patterns such as `test_collective{all_reduce|reduce, float16}`, for a sweep's combinations."""

import functools
import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass

from ..cases.catalogue import sweeps
from ..programs.sweeps import Sweep

_FORM = re.compile(r"([^\[{]+)\{([\w\s,|]*)\}")
_MOST_CORES = 4096


@dataclass(frozen=True)
class FactorSet:
    """Every combination that has one word of each choice, whatever else it changes."""

    #: A pattern for the sweep's test.
    test: str
    choices: tuple[frozenset[str], ...]

    def covers(self, case: str) -> bool:
        return any(all(one & words for one in self.choices) for words in words_of(case))

    def cores(self, sweep: Sweep) -> Iterator[str]:
        """The labels of the combinations that change nothing else."""
        return filter(None, map(sweep.label_of, self._each()))

    def is_core(self, case: str) -> bool:
        """Of a case that it covers. Where no core can be found, every member counts as one."""
        test, label = split(case)
        cores = _cores(self, test) if test in sweeps() else ()
        return not cores or label in cores

    def parts(self) -> Iterator[str]:
        """The patterns of the sets with one word of each choice."""
        return (f"{self.test}{{{', '.join(words)}}}" for words in self._each())

    def _each(self) -> Iterator[tuple[str, ...]]:
        return itertools.islice(itertools.product(*map(sorted, self.choices)), _MOST_CORES)


@functools.cache
def factor_set(pattern: str) -> FactorSet | None:
    match = _FORM.fullmatch(pattern)
    if not match:
        return None
    parts = filter(None, "".join(match[2].split()).split(","))
    return FactorSet(match[1], tuple(frozenset(part.split("|")) for part in parts))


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


@functools.cache
def _cores(chosen: FactorSet, test: str) -> frozenset[str]:
    return frozenset(chosen.cores(sweeps()[test]))
