"""The decorators that say what a case promises and what it needs."""

from __future__ import annotations

import itertools
from dataclasses import dataclass, field, replace
from typing import Any, Callable, Mapping, Sequence, TypeVar, Union

from conformance.interface.features import Feature, Subject
from conformance.interface.framework import Framework

from .sweeps.operations import Program
from .sweeps.sweep import Sweep

LEVELS = ("must", "should", "observe")
Test = TypeVar("Test", bound=Callable[..., Any])
#: A parameter's values. The keys of a mapping name them in case ids.
Values = Union[Sequence[Any], Mapping[str, Any]]


@dataclass(frozen=True)
class Declaration:
    """All that the decorators said about one test function."""

    level: str | None = None
    promise: str | None = None
    parameters: Mapping[str, Values] = field(default_factory=dict)
    ranks: int = 1
    even: bool = False
    fresh: bool = False
    heavy: bool = False
    slow: bool = False
    provokes_hang: bool = False
    one_host: bool = False
    shared_files: bool = False
    features: tuple[Feature, ...] = ()
    stands_in: str | None = None
    misuse: bool = False
    unseeded: bool = False
    one_sided: bool = False
    porting: str | None = None
    subject: Subject = Subject.CORE

    def misfit(self, world_size: int, hosts: int = 1) -> str | None:
        """Why the case makes no sense with this many ranks and hosts."""
        if self.one_host and hosts > 1:
            return "is about the ranks of one host"
        if world_size < self.ranks:
            return f"needs {self.ranks} ranks"
        return "needs an even number of ranks" if self.even and world_size % 2 else None

    def is_one_sided(self, case: str) -> bool:
        return self.one_sided or any(operation.is_one_sided for operation in self._program_of(case))

    def is_for(self, framework: Framework, strategy: str, case: str) -> bool:
        """Whether that bundled case is in the scope of such a target."""
        if self.subject not in framework.subjects_under(strategy):
            return False
        return all(operation.is_for(framework, strategy) for operation in self._program_of(case))

    def _program_of(self, case: str) -> Program:
        """It is empty unless the case is a sweep's."""
        label = case.partition("[")[2][:-1]
        return self.sweep.get(label, ()) if label and self.sweep is not None else ()

    def fitting_sizes(self, sizes: Sequence[int], hosts: int = 1) -> list[int]:
        """Those of `sizes` that fit, and the least that does from 2 ranks on each host up."""
        least = next(size for size in itertools.count(2 * hosts, hosts) if not self.misfit(size))
        return sorted({least, *(size for size in sizes if not self.misfit(size))})

    @property
    def sweep(self) -> Sweep | None:
        """It is then the test's only parameter."""
        first, *others = self.parameters.values() or [None]
        return first if isinstance(first, Sweep) and not others else None

    @property
    def needs_unused_ranks(self) -> bool:
        return self.fresh or self.unseeded or self.provokes_hang

    @property
    def cost(self) -> int:
        """0 for a quick case, 1 if it needs a world of its own, and 2 if it takes long anyway."""
        takes_long = self.slow or self.heavy or self.provokes_hang
        return 2 if takes_long else int(self.needs_unused_ranks)


def declaration_of(test: object) -> Declaration:
    return getattr(test, "_conformance", Declaration())


def _declare(**facts: Any) -> Callable[[Test], Test]:
    def decorate(test: Test) -> Test:
        test._conformance = replace(declaration_of(test), **facts)  # type: ignore[attr-defined]
        return test

    return decorate


def must(promise: str, **parameters: Values) -> Callable[[Test], Test]:
    """It follows from what data parallelism means, or the frameworks document it."""
    return _declare(level="must", promise=promise, parameters=parameters)


def should(promise: str, **parameters: Values) -> Callable[[Test], Test]:
    """Real training code relies on it, but not every framework promises it."""
    return _declare(level="should", promise=promise, parameters=parameters)


def observe(question: str, **parameters: Values) -> Callable[[Test], Test]:
    """There is no right answer. The case gives its own to `world.observe`, and never fails."""
    return _declare(level="observe", promise=question, parameters=parameters)


def needs(
    *,
    ranks: int = 1,
    even: bool = False,
    fresh: bool = False,
    heavy: bool = False,
    slow: bool = False,
    provokes_hang: bool = False,
    one_host: bool = False,
    shared_files: bool = False,
) -> Callable[[Test], Test]:
    """Ask for at least `ranks` ranks or an `even` number, for longer limits, or for a new world.

    A `fresh` world has run nothing before the case, and must exit cleanly after it. With
    `shared_files`, all hosts see the case's `tmp_path`. A `slow` case starts interpreters or waits
    long. One that `provokes_hang` computes nothing, and so is given up on sooner. `--quick` leaves
    out both, and the cases that are fresh or heavy. Several `needs` on one case add up.
    """
    flags = {
        "even": even,
        "fresh": fresh,
        "heavy": heavy,
        "slow": slow,
        "provokes_hang": provokes_hang,
        "one_host": one_host,
        "shared_files": shared_files,
    }
    wanted = {name: True for name, is_wanted in flags.items() if is_wanted}

    def decorate(test: Test) -> Test:
        return _declare(ranks=max(ranks, declaration_of(test).ranks), **wanted)(test)

    return decorate


def relies_on(*features: Feature) -> Callable[[Test], Test]:
    """The case is `unsupported` on a framework whose adapter says that it lacks one of these."""

    def decorate(test: Test) -> Test:
        together = dict.fromkeys([*features, *declaration_of(test).features])
        return _declare(features=tuple(together))(test)

    return decorate


def about(subject: Subject) -> Callable[[Test], Test]:
    """A bundled case runs only on the targets that have this among their `subjects`."""
    return _declare(subject=subject)


def stands_in(scenario: str) -> Callable[[Test], Test]:
    """On CPU the case only stands in for this device scenario, and reports must say so."""
    return _declare(stands_in=scenario)


def unseeded(test: Test) -> Test:
    """A bundled case needs ranks that nothing has seeded. Their exit can wait."""
    return _declare(unseeded=True)(test)


def one_sided(test: Test) -> Test:
    """The ranks of a bundled case make different calls, so that only some may be refused."""
    return _declare(one_sided=True)(test)


def when_porting(advice: str) -> Callable[[Test], Test]:
    """What a script must do if it moves to a framework that answers this question otherwise."""
    return _declare(porting=advice)


def misuses(test: Test) -> Test:
    """A bundled case does what the frameworks forbid. If it observes, a failure is its answer."""
    return _declare(misuse=True)(test)
