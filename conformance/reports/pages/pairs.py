"""The pairs of targets that the matrix page can compare, each with its answer."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass

from conformance.reports.blocks import Block
from conformance.reports.matrix import Matrix
from conformance.reports.porting import is_port, porting_blocks
from conformance.reports.upgrade import upgrade_blocks
from conformance.results.comparison import Comparison, Kind
from conformance.results.releases import in_order
from conformance.results.runs import Run

#: Up to so many targets are all compared with each other.
_FEW_TARGETS = 4


@dataclass(frozen=True)
class Pair:
    #: The positions of the two targets.
    old: int
    new: int
    blocks: list[Block]
    #: By `fixed` and `regressed`, the cases.
    changed: dict[str, list[str]]


def pairs_of(matrix: Matrix) -> Iterator[Pair]:
    runs = {label: matrix.run.only(label) for label in matrix.targets}
    for old, new in dict.fromkeys([*_upgrades(runs), *_ports(runs)]):
        comparison = Comparison(runs[old], runs[new])
        answer = porting_blocks if is_port(comparison) else upgrade_blocks
        kinds = () if is_port(comparison) else (Kind.FIXED, Kind.REGRESSED)
        changed = {kind.value: [c.case for c in comparison.of_kind(kind)] for kind in kinds}
        positions = matrix.targets.index(old), matrix.targets.index(new)
        yield Pair(*positions, answer(comparison, None), changed)


def _upgrades(runs: dict[str, Run]) -> Iterator[tuple[str, str]]:
    """Of many releases, only neighbours, since each comparison takes time and room."""
    for labels in _lines(runs).values():
        is_few = len(labels) <= _FEW_TARGETS
        yield from itertools.combinations(labels, 2) if is_few else itertools.pairwise(labels)


def _ports(runs: dict[str, Run]) -> Iterator[tuple[str, str]]:
    """Between each framework's first target. A stack shares few cases with a plain framework."""
    firsts: dict[str, str] = {}
    for label, run in runs.items():
        firsts.setdefault(run.frameworks()[label], label)
    newest = [labels[-1] for labels in _lines(runs).values() if set(labels) & {*firsts.values()}]
    for old, new in itertools.permutations(newest, 2):
        are_alike = bool(runs[old].setups[old].beneath) == bool(runs[new].setups[new].beneath)
        if are_alike or len(runs) <= _FEW_TARGETS:
            yield old, new


def _lines(runs: dict[str, Run]) -> dict[str, list[str]]:
    """The targets that differ only in their build, oldest first."""
    firsts = {label: next(iter(run.results.values())) for label, run in runs.items()}
    lines: dict[str, list[str]] = {}
    for label in sorted(firsts, key=lambda label: in_order(firsts[label].version)):
        lines.setdefault(firsts[label].line, []).append(label)
    return lines
