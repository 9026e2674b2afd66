"""How one logical tensor lies across the ranks."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Union

import numpy as np


@dataclass(frozen=True)
class Shard:
    """Each rank holds one slice along `axis`, in rank order."""

    axis: int


@dataclass(frozen=True)
class Replicate:
    """Each rank holds the whole tensor."""


@dataclass(frozen=True)
class Partial:
    """Each rank holds an addend of the whole tensor."""


Placement = Union[Shard, Replicate]


@dataclass(frozen=True)
class Mesh:
    """Ranks arranged row by row in a grid, with one placement for each of its dimensions."""

    shape: tuple[int, ...]
    placements: tuple[Placement, ...]

    @classmethod
    def of(cls, layout: Layout, world_size: int) -> Mesh:
        """A lone placement means a line of all ranks."""
        return layout if isinstance(layout, Mesh) else cls((world_size,), (layout,))

    @property
    def ranks(self) -> list[object]:
        """The rank numbers as nested lists."""
        return list(np.arange(np.prod(self.shape)).reshape(self.shape).tolist())


Layout = Union[Shard, Replicate, Mesh]
