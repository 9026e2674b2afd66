"""Computing on arrays that span the processes, which the compiler partitions."""

from __future__ import annotations

from typing import Any, ContextManager, Sequence

import jax
import optax
from jax import numpy as jnp
from jax.experimental import multihost_utils
from jax.sharding import NamedSharding
from jax.sharding import PartitionSpec as P

from conformance.interface.arithmetic import Arithmetic, compose
from conformance.interface.groups import Tensor
from conformance.interface.layouts import Partial, Placement, Shard
from conformance.interface.networks import Array
from conformance.interface.refusals import Unsupported, refusal

from .functions import functions
from .meshes import AXIS, line_of


def _sharding(*axes: str | None) -> Any:
    return NamedSharding(line_of(), P(*axes))


def _refusals() -> ContextManager[None]:
    return refusal(ValueError, "divisible|evenly divide", "JAX shards only into equal parts")


_FUNCTIONS = functions(jax, jnp, optax, _sharding)


class JaxArithmetic(Arithmetic):
    def distribute(self, array: Array, placement: Placement | Partial) -> Tensor:
        if isinstance(placement, Partial):
            raise Unsupported("JAX makes no array from the addends of its processes")
        axes = [*[None] * placement.axis, AXIS] if isinstance(placement, Shard) else []
        with _refusals():
            return jax.make_array_from_callback(array.shape, _sharding(*axes), array.__getitem__)

    def whole(self, tensor: Tensor) -> Array:
        return multihost_utils.process_allgather(tensor, tiled=True)

    def evaluate(
        self, names: Sequence[str], operands: Sequence[Tensor], compiled: bool = False
    ) -> Tensor:
        formula = compose(names, _FUNCTIONS)
        with _refusals():
            return (jax.jit(formula) if compiled else formula)(*operands)

    def differentiate(
        self,
        names: Sequence[str],
        operands: Sequence[Tensor],
        wanted: Sequence[int],
        compiled: bool = False,
    ) -> list[Tensor]:
        formula = compose(names, _FUNCTIONS)
        gradients = jax.grad(lambda *given: (formula(*given) ** 2).sum(), tuple(wanted))
        with _refusals():
            return list((jax.jit(gradients) if compiled else gradients)(*operands))
