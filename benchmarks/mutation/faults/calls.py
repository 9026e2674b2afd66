"""What a patch tells about one pass through a site, which is a place where a fault can strike."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from numpy.typing import NDArray

Array = NDArray[Any]


@dataclass
class Call:
    site: str
    #: The right values. NumPy has no bfloat16, so those come as float32.
    values: Array
    dtype: str = ""
    #: What was there before: an output's earlier content, or the last step's or epoch's values.
    old: Array | None = None
    rank: int = 0
    #: The wrapper's step, from 1.
    step: int = 0
    #: The same, counted over all wrappers of the process. For a collective, its calls.
    process_step: int = 0
    #: From 0.
    epoch: int = 0
    #: The options in use, and other circumstances.
    traits: Collection[str] = ()
    #: What is put here lives as long as the wrapper or sampler.
    hoard: list[Any] = field(default_factory=list)


def holding(**conditions: object) -> set[str]:
    """The names of those that are true, as traits."""
    return {name for name, holds in conditions.items() if holds}
