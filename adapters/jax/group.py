"""The collectives of `jax.lax` under `shard_map`, and those of `multihost_utils`."""

from __future__ import annotations

import functools
from typing import Any, Callable, Sequence

import jax
from jax import lax
from jax import numpy as jnp
from jax.experimental import multihost_utils
from jax.sharding import PartitionSpec as P

from conformance.interface.groups import Group, Pending, Tensor
from conformance.interface.refusals import Unsupported, blaming_the_framework, refusal
from conformance.interface.tracing import note_route

from .meshes import AXIS, keeping_64_bits, line_of, own_part, stacked

_REDUCTIONS = {"sum": lax.psum, "min": lax.pmin, "max": lax.pmax, "mean": lax.pmean}
_NO_ROOTS = "JAX's collectives treat all processes alike"
_NO_BROADCAST = "rule for primitive 'pbroadcast' not found"
_NO_OBJECTS = "JAX sends only arrays"


@functools.lru_cache(maxsize=None)
def _mapped(collective: Callable[..., Any], mesh: Any, *options: Any) -> Any:
    def on_each(block: Any) -> Any:
        return collective(block[0], AXIS, *options)[None]

    return jax.jit(jax.shard_map(on_each, mesh=mesh, in_specs=P(AXIS), out_specs=P(AXIS)))


def _broadcast(block: Any, axis: str, source: int) -> Any:
    """`pbroadcast` would take each letter of a lone name for an axis."""
    return lax.pbroadcast(block, (axis,), source)


def _call(mesh: Any, collective: Callable[..., Any], tensor: Tensor, *options: Any) -> Tensor:
    refused = refusal(TypeError, "does not accept dtype", "this collective refuses the dtype")
    with keeping_64_bits(tensor):
        mapped, whole = _mapped(collective, mesh, *options), stacked(tensor, mesh)
        with refused, blaming_the_framework():  # JAX hides its own frames from a traceback
            return own_part(mapped(whole))[0]


@functools.lru_cache(maxsize=None)
def _tiled(collective: Callable[..., Any]) -> Callable[..., Any]:
    return functools.partial(collective, tiled=True)


def _scattering(op: str) -> Any:
    if op != "sum":
        raise Unsupported("jax.lax scatters only sums")
    return lax.psum_scatter


def _stack(tensors: list[Tensor]) -> Tensor:
    with keeping_64_bits(tensors):
        return jnp.stack(tensors)


def _require_no_outputs(into: Any) -> None:
    if into is not None:
        raise Unsupported("JAX's arrays cannot be written to")


def _pass_on(tensor: Tensor, source: int, destination: int) -> Tensor:
    note_route("a message is lax.ppermute on a mesh of its two processes")
    return _call(line_of([source, destination]), lax.ppermute, tensor, ((0, 1),))


class JaxPending(Pending):
    def __init__(self, tensor: Tensor) -> None:
        self._tensor = tensor

    def wait(self) -> Tensor:
        return self._tensor.block_until_ready()


class JaxGroup(Group):
    def __init__(self, ranks: Sequence[int] | None = None) -> None:
        self.ranks = ranks

    def subgroup(self, ranks: Sequence[int]) -> Group:
        return type(self)(list(ranks))

    def asynchronous(self) -> Group:
        return self

    def wait(self) -> None:
        """Every call returns before its work is done, and reading its result waits for that."""

    def barrier(self) -> None:
        if self.ranks is not None:
            raise Unsupported("the barrier of multihost_utils takes all processes")
        multihost_utils.sync_global_devices("barrier")

    def all_reduce(self, tensor: Tensor, op: str = "sum") -> Tensor:
        if op not in _REDUCTIONS:
            raise Unsupported(f"jax.lax has no collective {op}")
        return self._call(_REDUCTIONS[op], tensor)

    def start_all_reduce(self, tensor: Tensor) -> Pending:
        return JaxPending(self.all_reduce(tensor))  # every call returns before its work is done

    def reduce(self, tensor: Tensor, destination: int, op: str = "sum") -> Tensor:
        raise Unsupported(_NO_ROOTS)

    def broadcast(self, tensor: Tensor, source: int) -> Tensor:
        if self.ranks is not None:  # that of multihost_utils takes all processes
            with refusal(NotImplementedError, _NO_BROADCAST, "this device has no lax.pbroadcast"):
                return self._call(_broadcast, tensor, self.ranks.index(source))
        with keeping_64_bits(tensor):
            is_source = jax.process_index() == source
            return jnp.asarray(multihost_utils.broadcast_one_to_all(tensor, is_source))

    def all_gather(self, tensor: Tensor, into: list[Tensor] | None = None) -> list[Tensor]:
        _require_no_outputs(into)
        return list(self._call(lax.all_gather, tensor))

    def gather(
        self, tensor: Tensor, destination: int, into: list[Tensor] | None = None
    ) -> list[Tensor] | None:
        raise Unsupported(_NO_ROOTS)

    def scatter(self, into: Tensor, tensors: list[Tensor] | None, source: int) -> Tensor:
        raise Unsupported(_NO_ROOTS)

    def reduce_scatter(self, tensors: list[Tensor], op: str = "sum", into: Tensor = None) -> Tensor:
        _require_no_outputs(into)
        return self._call(_scattering(op), _stack(tensors))

    def all_to_all(self, tensors: list[Tensor], into: list[Tensor] | None = None) -> list[Tensor]:
        _require_no_outputs(into)
        return list(self._call(lax.all_to_all, _stack(tensors), 0, 0))

    def all_gather_tensor(self, tensor: Tensor, into: Tensor) -> Tensor:
        return self._call(_tiled(lax.all_gather), tensor)

    def reduce_scatter_tensor(self, tensor: Tensor, into: Tensor, op: str = "sum") -> Tensor:
        return self._call(_tiled(_scattering(op)), tensor)

    def all_to_all_tensor(self, tensor: Tensor, into: Tensor) -> Tensor:
        return self._call(_tiled(lax.all_to_all), tensor, 0, 0)

    def send(self, tensor: Tensor, destination: int) -> None:
        _pass_on(tensor, jax.process_index(), destination).block_until_ready()

    def receive(self, into: Tensor, source: int) -> Tensor:
        return _pass_on(into, source, jax.process_index())

    def all_gather_objects(self, value: Any) -> list[Any]:
        raise Unsupported(_NO_OBJECTS)

    def broadcast_object(self, value: Any, source: int) -> Any:
        raise Unsupported(_NO_OBJECTS)

    def _call(self, collective: Callable[..., Any], tensor: Tensor, *options: Any) -> Tensor:
        return _call(line_of(self.ranks), collective, tensor, *options)
