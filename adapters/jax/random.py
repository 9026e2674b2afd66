"""Keys, and arrays that are made in a sharding."""

from __future__ import annotations

from types import SimpleNamespace
from typing import Any

import jax
import numpy as np
from jax import numpy as jnp
from jax.experimental import multihost_utils
from jax.sharding import AxisType, Mesh, NamedSharding
from jax.sharding import PartitionSpec as P

from conformance.interface.layouts import Shard
from conformance.interface.networks import Array
from conformance.interface.random import Distributed, Draw, Random
from conformance.interface.refusals import Unsupported, refusal

from .meshes import devices_of, to_numpy

_NO_GENERATOR = "JAX has no default generator; every draw takes a key"
#: The key that a script would carry along.
_SCRIPT = SimpleNamespace(key=None)


def next_key() -> Any:
    if _SCRIPT.key is None:
        raise Unsupported(_NO_GENERATOR)
    _SCRIPT.key, key = jax.random.split(_SCRIPT.key)
    return key


class JaxDistributed(Distributed):
    def __init__(self, array: Any) -> None:
        self._array = array

    def local(self) -> Array:
        return to_numpy(self._array)

    def full(self) -> Array:
        return multihost_utils.process_allgather(self._array, tiled=True)


class JaxRandom(Random):
    def seed(self, seed: int) -> None:
        _SCRIPT.key = jax.random.key(seed)

    def state(self) -> Any:
        raise Unsupported(_NO_GENERATOR)

    def restore(self, state: Any) -> None:
        raise Unsupported(_NO_GENERATOR)

    def uniform(self, size: int) -> Array:
        raise Unsupported(_NO_GENERATOR)

    def draw(self, request: Draw) -> Distributed:
        if request.factory == "rand_like":
            raise Unsupported("JAX has no rand_like")
        key = None if request.factory == "arange" else next_key()
        sharding = _sharding(request)
        with refusal(ValueError, "divisible|evenly divide", "JAX shards only into equal parts"):
            if request.graph:
                make = jax.jit(lambda key: _make(request, key), out_shardings=sharding)
                return JaxDistributed(make(key))
            with jax.set_mesh(sharding.mesh):
                return JaxDistributed(_make(request, key, out_sharding=sharding.spec))


def _sharding(request: Draw) -> Any:
    """The compiler partitions a jitted function. Outside one, a sharding must be explicit."""
    grid, placements = request.mesh.shape, request.mesh.placements
    names = tuple(f"axis{axis}" for axis in range(len(grid)))
    kinds = (AxisType.Auto if request.graph else AxisType.Explicit,) * len(grid)
    mesh = Mesh(np.reshape(devices_of(range(jax.process_count())), grid), names, kinds)
    along = [
        tuple(name for name, placement in zip(names, placements) if placement == Shard(axis))
        for axis in range(len(request.shape))
    ]
    return NamedSharding(mesh, P(*(axes or None for axes in along)))


def _make(request: Draw, key: Any, **sharding: Any) -> Any:
    if request.factory == "arange":
        return jnp.arange(*request.shape, **sharding)
    if request.factory == "randperm":
        return jax.random.permutation(key, *request.shape, **sharding)
    if request.factory == "randint":
        return jax.random.randint(key, request.shape, 0, request.high, **sharding)
    factory = {"rand": jax.random.uniform, "randn": jax.random.normal}[request.factory]
    return factory(key, request.shape, **sharding)
