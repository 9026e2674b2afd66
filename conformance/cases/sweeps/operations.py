"""What the operations of all sweeps have in common."""

from __future__ import annotations

import functools
from dataclasses import dataclass, field, fields
from typing import Any, Callable, ClassVar, Iterable, Sequence, Tuple

from conformance.interface.framework import Framework
from conformance.interface.groups import Group
from conformance.interface.rank import Rank
from conformance.interface.refusals import Missing


def factor(base: str, others: str | Iterable[str]) -> Any:
    """A field of an operation: its word in the base, and the other words that it can have."""
    words = others.split() if isinstance(others, str) else others
    return field(default=base, metadata={"others": [word for word in words if word != base]})


@dataclass(frozen=True)
class Operation:
    """One step of a program. Each field is a factor, whose value is a plain word."""

    #: The factors in which a program's later operations may differ from its first. `None` is all.
    VARYING: ClassVar[tuple[str, ...] | None] = None

    @classmethod
    def factors(cls) -> dict[str, str]:
        """The words of each `factor` other than the base's, as `Sweep` takes them."""
        declared = (entry for entry in fields(cls) if entry.metadata)
        return {entry.name: " ".join(entry.metadata["others"]) for entry in declared}

    def require_known_words(self) -> None:
        """A word that nothing handles would act as the base's, and its cases would pass."""
        for entry in fields(self):
            word = getattr(self, entry.name)
            if entry.metadata and word not in (entry.default, *entry.metadata["others"]):
                raise ValueError(f"{type(self).__name__} does not know the {entry.name} {word}")

    def is_meaningful(self) -> bool:
        """Not so if a factor would change nothing, or if the frameworks document a misuse."""
        return True

    @property
    def is_one_sided(self) -> bool:
        """Whether the ranks make different calls, so that only some of them may be refused."""
        return False

    def is_for(self, framework: Framework, strategy: str) -> bool:
        """Not so if a word comes from another adapter's list. Its column then stays empty."""
        return True

    @classmethod
    def can_be_chained(cls, program: Sequence[Any]) -> bool:
        """Whether these operations, each of which is meaningful, make sense in a row."""
        return True

    @classmethod
    def perform(cls, rank: Any, program: Sequence[Any]) -> Any:
        """What each rank does, for `explain`."""
        raise Missing("these operations have no one function for the ranks")

    @classmethod
    def check(cls, world: Any, program: Sequence[Any]) -> None:
        """Run the program on the ranks, and assert that it gives what it should."""
        raise NotImplementedError


#: Operations of one kind.
Program = Tuple[Operation, ...]


def check(world: Any, program: Program) -> None:
    __tracebackhide__ = True
    for operation in program:
        operation.require_known_words()
    program[0].check(world, program)


def control(world: Any, fn: Callable[..., Any], *args: Any) -> list[Any]:
    """As `world.run`, for work without communication. What fails there says nothing about DDP."""
    try:
        return list(world.run(fn, *args))
    except Exception as fault:
        if hasattr(fault, "assume_ample_memory"):
            fault.assume_ample_memory()
        if status_of(fault) in ("error", "crash", "hang"):
            world.skip(f"it fails without data parallelism too: {fault}")
        raise


def status_of(fault: Exception) -> str:
    """Ranks import this module too, and have no `Fault`."""
    return str(getattr(fault, "status", ""))


@functools.lru_cache(maxsize=8)
def subgroup_of(rank: Rank, members: tuple[int, ...]) -> Group:
    """Kept, since a world serves thousands of cases and each group costs threads and sockets."""
    return rank.group.subgroup(members)
