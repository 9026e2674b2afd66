"""Finds the first of a row of releases that behaves differently."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

Item = TypeVar("Item")


@dataclass(frozen=True)
class Boundary(Generic[Item]):
    last_same: Item
    first_different: Item
    #: Those in between, which could not be tried. Any of them may be the first.
    untried: list[Item]


def find_boundary(
    releases: Sequence[Item], is_same: Callable[[Item], bool | None]
) -> Boundary[Item]:
    """The first release is taken to be the same and the last to differ. `None` steps over one."""
    low, high, untried = 0, len(releases) - 1, set[int]()
    while candidates := [n for n in range(low + 1, high) if n not in untried]:
        middle = candidates[(len(candidates) - 1) // 2]
        answer = is_same(releases[middle])
        if answer is None:
            untried.add(middle)
        elif answer:
            low = middle
        else:
            high = middle
    return Boundary(releases[low], releases[high], list(releases[low + 1 : high]))
