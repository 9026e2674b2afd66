"""What all kinds of operation have in common."""

from __future__ import annotations

from dataclasses import dataclass, field, fields
from typing import Any, Callable, ClassVar, Iterable, Sequence, Tuple

from conformance.interface.refusals import Missing


def factor(base: str, others: str | Iterable[str]) -> Any:
    """A field of an operation, with all the words that the operation knows the meaning of."""
    words = others.split() if isinstance(others, str) else others
    return field(default=base, metadata={"words": frozenset([base, *words])})


@dataclass(frozen=True)
class Operation:
    """One step of a program. Each field is a factor, whose value is a plain word."""

    #: The factors in which a program's later operations may differ from its first. `None` is all.
    VARYING: ClassVar[tuple[str, ...] | None] = None

    def require_known_words(self) -> None:
        """A word that nothing handles would act as the base's, and its cases would pass."""
        for declared in fields(self):
            word = getattr(self, declared.name)
            if word not in declared.metadata.get("words", [word]):
                raise ValueError(f"{type(self).__name__} does not know the {declared.name} {word}")

    def is_meaningful(self) -> bool:
        """Not so if a factor would change nothing, or if the frameworks document a misuse."""
        return True

    @classmethod
    def fit_together(cls, program: Sequence[Any]) -> bool:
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


def control(world: Any, fn: Callable[..., Any], *args: Any) -> list[Any]:
    """As `world.run`, for work without communication. What fails there says nothing about DDP."""
    try:
        return list(world.run(fn, *args))
    except Exception as fault:
        if hasattr(fault, "assume_ample_memory"):
            fault.assume_ample_memory()
        if status_of(fault) not in ("error", "crash", "hang"):
            raise
        world.skip(f"it fails without data parallelism too: {fault}")
        raise


def status_of(fault: Exception) -> str:
    """Ranks import this module too, and have no `Fault`."""
    return str(getattr(fault, "status", ""))


def check(world: Any, program: Program) -> None:
    __tracebackhide__ = True
    for operation in program:
        operation.require_known_words()
    program[0].check(world, program)
