"""The jitted forward and backward. Over a mesh, each runs on every process through `shard_map`.

The loss is averaged with `pmean`, and JAX's own differentiation then sums the gradients of the
replicated parameters. Sharded ones are gathered for the forward, which scatters their gradients.
"""

from __future__ import annotations

import functools
from typing import Any, Callable, NamedTuple

import jax
from flax import nnx
from jax.sharding import PartitionSpec as P

from .meshes import AXIS


class Arguments(NamedTuple):
    """All that is no array in a call's arguments. It is part of the compiled program."""

    structure: Any
    #: `None` for an array, a model's position in a list, or a plain value in a tuple.
    leaves: tuple[Any, ...]

    def filled(self, arrays: list[Any], modules: list[Any]) -> Any:
        rest = iter(arrays)
        return self.structure.unflatten(
            next(rest) if leaf is None else modules[leaf] if isinstance(leaf, int) else leaf[0]
            for leaf in self.leaves
        )


class Program(NamedTuple):
    graphs: tuple[Any, ...]
    arguments: Arguments
    #: Without one, the program is a forward.
    loss: Callable[..., Any] | None
    mesh: Any
    is_sharded: bool = False


@functools.partial(jax.jit, static_argnums=0)
def run(program: Program, trained: Any, frozen: Any, local: Any) -> Any:
    """`own` are this process's statistics and arrays, and over a mesh they are stacked.

    It returns the gradients, and this process's output or loss with its new statistics.
    """
    if program.mesh is None:
        return _compute(program, trained, frozen, local)
    layouts = jax.tree.map(lambda array: layout(array, program.mesh, program.is_sharded), trained)

    def whole(shards: Any) -> Any:
        return jax.tree.map(_all_gather, shards, layouts)

    def on_each(trained: Any, frozen: Any, block: Any) -> Any:
        local = jax.tree.map(lambda x: x[0], block)
        gradients, results = _compute(program, trained, frozen, local, whole)
        return gradients, jax.tree.map(lambda x: jax.numpy.asarray(x)[None], results)

    specs = {
        "in_specs": (layouts, P(), P(AXIS)),
        "out_specs": (layouts if program.loss else P(), P(AXIS)),
    }
    return jax.shard_map(on_each, mesh=program.mesh, **specs)(trained, frozen, local)


def layout(array: Any, mesh: Any, is_sharded: bool) -> Any:
    """A trained parameter is split along the first axis that divides: all shards must be alike."""
    axes = [axis for axis, length in enumerate(array.shape) if length % mesh.size == 0]
    return P(*[None] * axes[0], AXIS) if axes and is_sharded else P()


def _all_gather(shard: Any, spec: Any) -> Any:
    return jax.lax.all_gather(shard, AXIS, axis=len(spec) - 1, tiled=True) if len(spec) else shard


def _compute(
    program: Program, trained: Any, frozen: Any, local: Any, whole: Callable[[Any], Any] = list
) -> Any:
    statistics, arrays = local

    def evaluate(trained: Any) -> Any:
        parts = zip(program.graphs, whole(trained), frozen, statistics)
        modules = [nnx.merge(*part, copy=True) for part in parts]
        inputs, named = program.arguments.filled(arrays, modules)
        value = program.loss(modules[0], *inputs) if program.loss else modules[0](*inputs, **named)
        return value, [nnx.state(module, nnx.Not(nnx.Param)) for module in modules]

    def mean_loss(trained: Any) -> Any:
        results = evaluate(trained)
        return results[0] if program.mesh is None else jax.lax.pmean(results[0], AXIS), results

    return jax.grad(mean_loss, has_aux=True)(trained) if program.loss else (None, evaluate(trained))
