"""Devices, and the way between one process's arrays and those that span the processes."""

from __future__ import annotations

from contextlib import nullcontext
from typing import Any, Sequence

import jax
import numpy as np
from jax.sharding import Mesh, NamedSharding
from jax.sharding import PartitionSpec as P

from conformance.interface.nccl import SHARING_NCCL, loaded_release
from conformance.interface.nodes import Devices, Node
from conformance.interface.refusals import Unsupported
from conformance.interface.structures import convert

#: The one axis of a line of processes.
AXIS = "data"
_WIDE = ("float64", "int64", "uint64", "complex128")


def survey(node: Node) -> Devices:
    backend = {"cpu": "gloo", "cuda": "nccl"}.get(node.device, "xla")
    if node.backend not in ("", backend):
        raise Unsupported(f"on {node.device} its backend is {backend}, and not {node.backend}")
    if node.device == "cpu":
        return Devices(backend)
    try:
        devices = jax.local_devices(backend=node.device)
    except (RuntimeError, AssertionError) as error:
        raise Unsupported(f"it has no plugin for {node.device}, or no such device") from error
    precision = {"matmul": jax.config.jax_default_matmul_precision or "default"}
    can_share = backend == "nccl" and loaded_release() >= SHARING_NCCL
    return Devices(backend, len(devices), devices[0].device_kind, precision, can_share)


def devices_of(ranks: Sequence[int]) -> list[Any]:
    return [jax.local_devices(process_index=index)[0] for index in ranks]


def line_of(ranks: Sequence[int] | None = None) -> Any:
    return Mesh(devices_of(range(jax.process_count()) if ranks is None else ranks), (AXIS,))


def stacked(local: Any, mesh: Any) -> Any:
    """The global array whose rows are the processes' `own` ones."""
    sharding, shape = NamedSharding(mesh, P(AXIS)), (mesh.size, *local.shape)
    return jax.make_array_from_single_device_arrays(
        shape, sharding, [jax.numpy.asarray(local)[None]]
    )


def gathered(array: Any) -> Any:
    """All processes of its mesh must call this, unless each has the whole array already."""
    if array.is_fully_replicated:
        return array
    return jax.device_put(array, NamedSharding(array.sharding.mesh, P()))


def own_part(array: Any) -> Any:
    return array.addressable_data(0)


def to_numpy(value: Any) -> Any:
    return convert(value, jax.Array, lambda array: np.array(own_part(array)))


def keeping_64_bits(*values: Any) -> Any:
    """JAX documents that it narrows such values unless it is told not to."""
    is_wide = any(leaf.dtype.name in _WIDE for leaf in jax.tree.leaves(values))
    return jax.enable_x64(True) if is_wide else nullcontext()
