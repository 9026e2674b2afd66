"""Seeds, and tensors that are made directly in a distributed layout."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Sequence, Union

from .layouts import Layout, Mesh
from .networks import Array
from .tracing import Surface, local

Shape = Union[int, Sequence[int]]


class Distributed(Surface):
    """One logical tensor that lies across the ranks."""

    @local
    def local(self) -> Array:
        """The part that this rank holds."""
        raise self._omitted()

    def full(self) -> Array:
        """The whole tensor. Every rank must ask."""
        raise self._omitted()


@dataclass(frozen=True)
class Draw:
    """A request for a tensor. `factory` is the name of the `Random` method that was called."""

    factory: str
    shape: tuple[int, ...]
    mesh: Mesh
    graph: bool
    high: int = 0


class Random(Surface):
    """The factories all go through `draw`. With `graph`, the tensor is made in graph mode."""

    def __init__(self, world_size: int) -> None:
        self._world_size = world_size

    @local
    def seed(self, seed: int) -> None:
        """Seed the framework's default generators on this rank."""
        raise self._omitted()

    @local
    def state(self) -> Any:
        """The state of this rank's default generator, in the framework's own form."""
        raise self._omitted()

    @local
    def restore(self, state: Any) -> None:
        """Go back to a `state`."""
        raise self._omitted()

    @local
    def uniform(self, size: int) -> Array:
        """Values in [0, 1) from this rank's default generator, in an ordinary tensor."""
        raise self._omitted()

    def draw(self, request: Draw) -> Distributed:
        """Make the tensor by the route that the framework documents."""
        raise self._omitted()

    def randperm(self, size: int, layout: Layout, graph: bool = False) -> Distributed:
        """The integers below `size` in a random order."""
        return self._draw("randperm", size, layout, graph)

    def arange(self, size: int, layout: Layout, graph: bool = False) -> Distributed:
        """The integers below `size` in order."""
        return self._draw("arange", size, layout, graph)

    def rand(self, shape: Shape, layout: Layout, graph: bool = False) -> Distributed:
        """Uniform values in [0, 1)."""
        return self._draw("rand", shape, layout, graph)

    def rand_like(self, shape: Shape, layout: Layout, graph: bool = False) -> Distributed:
        """As `rand`, but laid out after an existing distributed tensor."""
        return self._draw("rand_like", shape, layout, graph)

    def randn(self, shape: Shape, layout: Layout, graph: bool = False) -> Distributed:
        """Standard normal values."""
        return self._draw("randn", shape, layout, graph)

    def randint(
        self, shape: Shape, layout: Layout, graph: bool = False, high: int = 1_000_000
    ) -> Distributed:
        """Uniform integers in [0, high)."""
        return self._draw("randint", shape, layout, graph, high)

    def _draw(
        self, factory: str, shape: Shape, layout: Layout, graph: bool, high: int = 0
    ) -> Distributed:
        dimensions = (shape,) if isinstance(shape, int) else tuple(shape)
        return self.draw(Draw(factory, dimensions, Mesh.of(layout, self._world_size), graph, high))
