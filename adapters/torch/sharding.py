"""`fully_shard`, over a line of ranks for `fsdp` and over a grid of them for `hsdp`."""

from __future__ import annotations

import functools
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, Callable, ContextManager, Iterator

import torch
import torch.distributed as dist
from torch import nn

from conformance.interface.networks import Arrays, squared_error
from conformance.interface.refusals import Unsupported, refusal, taken_by
from conformance.interface.tracing import collective
from conformance.interface.training import Model, Optimizer, Wrapping

from . import SHARDING_OPTIONS, compiling
from .devices import OWN
from .model import TorchModel
from .real_models import blocks_of
from .tensors import dtensor_module, to_numpy

_UNUSED = "set_reduce_scatter_unused_params"
_SPARSE = "^Could not run 'fsdp::chunk_cat' with arguments from the 'Sparse"
_SYNC_NORM = "^SyncBatchNorm expected input tensor to be on GPU"


class ShardableModel(TorchModel):
    def _wrap(self, options: Wrapping) -> Model:
        _require_fully_shard()  # older releases could not make the mesh either
        shard(self._module, self._mesh(getattr(options.group, "native", None)), options)
        return ShardedModel(self._module)

    def _mesh(self, group: Any) -> Any:
        return _line_of(group or dist.group.WORLD)


class HybridShardableModel(ShardableModel):
    def _mesh(self, group: Any) -> Any:
        if group:
            raise Unsupported("hsdp needs a grid of ranks, and not one group")
        return grid_of(dist.group.WORLD)


def _line_of(group: Any) -> Any:
    return dtensor_module().DeviceMesh.from_group(group, OWN.device.type)


@functools.lru_cache(maxsize=None)  # each grid makes new process groups
def grid_of(world: Any) -> Any:
    """Two replicas where the ranks divide: 2 give 2×1, 3 give 1×3, and 4 give 2×2."""
    replicas = 2 - world.size() % 2
    shape, names = (replicas, world.size() // replicas), ("replicate", "shard")
    return dtensor_module().init_device_mesh(OWN.device.type, shape, mesh_dim_names=names)


def _require_fully_shard() -> None:
    from torch.distributed import fsdp

    if not hasattr(fsdp, "fully_shard"):
        raise Unsupported("fully_shard is not public")


def shard(module: Any, mesh: Any, options: Wrapping) -> None:
    from torch.distributed import fsdp

    _require_fully_shard()
    if options.broadcast_parameters or options.broadcast_buffers:
        raise Unsupported("fully_shard broadcasts nothing")
    others = replace(options, broadcast_buffers=None, find_unused=None, group=None)
    chosen = {
        **others.arguments(SHARDING_OPTIONS),
        **({_UNUSED: True} if options.find_unused else {}),
    }
    methods = {name: value for name, value in chosen.items() if name.startswith("set_")}
    for name in methods.keys() - set(dir(fsdp.FSDPModule)):
        raise Unsupported(f"a sharded module has no {name}")
    given = {name: _argument(name, chosen[name], mesh) for name in chosen.keys() - methods.keys()}
    # Each group is gathered as it runs, so layers that a rank may skip must share the root's.
    blocks = blocks_of(module) if options.find_unused is None else []
    with refusal(ValueError, "doesn't support scalar param", "fully_shard refuses a scalar"):
        for part in (*blocks, module):
            fsdp.fully_shard(part, mesh=mesh, **taken_by(fsdp.fully_shard, given))
    for name, value in methods.items():
        _set(name, value, [module, *blocks], mesh)


def _argument(name: str, value: Any, mesh: Any) -> Any:
    """The table holds plain values, since the controller reads it too."""
    from torch.distributed import fsdp

    if name == "mp_policy":
        return fsdp.MixedPrecisionPolicy(**{key: getattr(torch, x) for key, x in value.items()})
    if name == "offload_policy":
        return fsdp.CPUOffloadPolicy(**value)
    if name == "shard_placement_fn":  # other axes than the first must divide evenly
        columns, ranks = dtensor_module().Shard(1), mesh.size(mesh.ndim - 1)
        return lambda x: columns if x.ndim > 1 and x.size(1) % ranks == 0 else None
    return value


def _set(method: str, value: Any, parts: list[Any], mesh: Any) -> None:
    for position, part in enumerate(parts):
        given = value
        if method.endswith("_prefetch"):  # the value says how far away the neighbour is
            given = [parts[position + value]] if 0 < position + value < len(parts) else []
        elif method == "set_gradient_divide_factor":
            given = value * mesh.size()
        getattr(part, method)(given)


class ShardedModel(TorchModel):
    def inner(self) -> Model:
        raise Unsupported("fully_shard changes the model in place")

    def copy(self) -> Model:
        with refusal(AssertionError, "does not support deepcopy", "fully_shard refuses a copy"):
            return super().copy()

    def compile(self, default_backend: bool = False) -> None:
        """Its hooks cannot be traced, so each block is compiled apart."""
        self._earlier_graphs = compiling.start()
        for block in blocks_of(self._module):
            block.forward = compiling.compiled(block.forward, default_backend)

    def reloaded(self) -> Model:
        raise Unsupported("a sharded model is saved only through its state dict")

    def set_trainable(self, layer: str, trainable: bool) -> None:
        self._reshard()
        super().set_trainable(layer, trainable)

    def cast(self, dtype: str) -> None:
        self._reshard()
        super().cast(dtype)

    def backward(
        self, *batch: Any, loss: Callable[..., Any] = squared_error, passes: int = 1
    ) -> float:
        with _refusals():
            return super().backward(*batch, loss=loss, passes=passes)

    def scaled_step(
        self, optimizer: Optimizer, *batch: Any, loss: Callable[..., Any] = squared_error
    ) -> float:
        with _refusals():
            return super().scaled_step(optimizer, *batch, loss=loss)

    @contextmanager
    def no_sync(self) -> Iterator[None]:
        self._module.set_requires_gradient_sync(False)
        try:
            yield
        finally:
            self._module.set_requires_gradient_sync(True)

    def join(self) -> ContextManager[None]:
        raise Unsupported("fully_shard has no join")

    def join_by_active_ranks(self) -> ContextManager[None]:
        return self.join()

    def add_hook(self, kind: str) -> None:
        raise Unsupported("fully_shard has no ready-made communication hooks")

    @collective
    def clip(self, norm: float, order: float = 2) -> None:
        nn.utils.clip_grad_norm_(self._shards().values(), norm, order)

    @collective
    def weights(self) -> Arrays:
        return {name: to_numpy(shard) for name, shard in self._shards().items()}

    @collective
    def gradients(self) -> Arrays:
        return {name: to_numpy(value.grad) for name, value in self._shards().items()}

    def parameters(self) -> list[Any]:
        return list(self._shards().values())

    def _shards(self) -> dict[str, Any]:
        self._reshard()
        return dict(self._bare.named_parameters())

    def _reshard(self) -> None:
        """As documented, a forward leaves the root's gathered parameters in the shards' place."""
        self._bare.reshard()


@contextmanager
def _refusals() -> Iterator[None]:
    sparse = refusal(NotImplementedError, _SPARSE, "fully_shard has no sparse reduction")
    with sparse, refusal(ValueError, _SYNC_NORM, "SyncBatchNorm needs a GPU"):
        yield
