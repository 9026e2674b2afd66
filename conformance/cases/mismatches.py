"""How a failed assertion over the ranks' values is put into words."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import Any, Sequence

_HEADLINE = re.compile(r".*: (?:wrong|not finite) on ranks? [\d, ]+$", re.MULTILINE)


@dataclass(frozen=True)
class Difference:
    """The first place at which one rank's value is not as expected."""

    #: The keys and positions that lead there.
    path: str
    got: str
    expected: str
    evidence: str = ""
    #: For numbers, the two objects that were compared and by how much they may differ.
    value: Any = field(default=None, compare=False)
    wanted: Any = field(default=None, compare=False)
    allowed: float = 0.0

    def __str__(self) -> str:
        return f"{self.path}: {self.evidence or f'expected {self.expected}, got {self.got}'}"


def fail_on(differences: Sequence[Difference | None], what: str, of: str, verdict: str) -> None:
    """There is one for each rank, which is `None` if all is well.

    The error's message is a headline without values, and then each rank's evidence. Its `summary`
    is one sentence with values.
    """
    __tracebackhide__ = True
    found = {index: one for index, one in enumerate(differences) if one}
    if found:
        ranks = ("rank " if len(found) == 1 else "ranks ") + ", ".join(map(str, found))
        evidence = "".join(f"\nrank {index}{one}" for index, one in found.items())
        error = AssertionError(f"{what}: {verdict} on {ranks}{evidence}")
        error.summary = _sentence(found, what, of, len(differences) > 1)  # type: ignore[attr-defined]
        error.differences = found  # type: ignore[attr-defined]
        raise error


def headline_in(details: str) -> str:
    """The headline with which a result's details begin, if they do."""
    match = _HEADLINE.match(details)
    return match[0] if match else ""


def _sentence(found: dict[int, Difference], what: str, of: str, names_ranks: bool) -> str:
    """A lone value may be any rank's, or have been joined from those of all."""
    first = next(iter(found.values()))
    alike = [
        index
        for index, one in found.items()
        if (one.path, one.got, one.expected) == (first.path, first.got, first.expected)
    ]
    others = [index for index in found if index not in alike]
    subject = (of or what) + "," * ("," in (of or what))
    words = (
        f"{subject} {'gave' if of else 'came out as'} {first.got}, expected {first.expected}"
        + f", at {first.path.strip()}" * bool(first.path)
        + f", on {_name_ranks(alike)}" * names_ranks
        + (f"; also wrong on {_name_ranks(others)}" if others else "")
    )
    return " ".join(words.splitlines())


def _name_ranks(indexes: Sequence[int]) -> str:
    *rest, last = map(str, indexes)
    return f"ranks {', '.join(rest)} and {last}" if rest else f"rank {last}"
