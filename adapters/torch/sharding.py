"""`fully_shard`, over a line of ranks for `fsdp` and over a grid of them for `hsdp`."""

from __future__ import annotations

import functools
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, Callable, ContextManager, Iterator

import torch.distributed as dist
from torch import nn

from conformance.interface.networks import Arrays, squared_error
from conformance.interface.refusals import Unsupported, refusal
from conformance.interface.tracing import collective
from conformance.interface.training import Model, Optimizer, Wrapping

from .devices import OWN
from .model import TorchModel
from .tensors import dtensor_module, to_numpy

_UNUSED = "set_reduce_scatter_unused_params"
_SPARSE = "^Could not run 'fsdp::chunk_cat' with arguments from the 'Sparse"
_SYNC_NORM = "^SyncBatchNorm expected input tensor to be on GPU"


class ShardableModel(TorchModel):
    def _wrap(self, options: Wrapping) -> Model:
        from torch.distributed import fsdp

        if not hasattr(fsdp, "fully_shard"):
            raise Unsupported("fully_shard is not public")
        if options.broadcast_parameters or options.broadcast_buffers:
            raise Unsupported("fully_shard broadcasts nothing")
        replace(options, broadcast_buffers=None, find_unused=None, group=None).arguments()
        if options.find_unused and not hasattr(fsdp.FSDPModule, _UNUSED):
            raise Unsupported("fully_shard has no option for unused parameters")
        mesh = self._mesh(getattr(options.group, "native", None))
        # Each group is gathered as it runs, so layers that a rank may skip must share the root's.
        layers = _separable_layers(self._module) if options.find_unused is None else []
        for module in (*layers, self._module):
            fsdp.fully_shard(module, mesh=mesh)
        if options.find_unused:
            getattr(self._module, _UNUSED)(True)
        return ShardedModel(self._module)

    def _mesh(self, group: Any) -> Any:
        return _line_of(group or dist.group.WORLD)


class HybridShardableModel(ShardableModel):
    def _mesh(self, group: Any) -> Any:
        if group:
            raise Unsupported("hsdp needs a grid of ranks, and not one group")
        return _grid_of(dist.group.WORLD)


def _line_of(group: Any) -> Any:
    return dtensor_module().DeviceMesh.from_group(group, OWN.device.type)


@functools.lru_cache(maxsize=None)  # each grid makes new process groups
def _grid_of(world: Any) -> Any:
    """Two replicas where the ranks divide: 2 give 2×1, 3 give 1×3, and 4 give 2×2."""
    replicas = 2 - world.size() % 2
    shape, names = (replicas, world.size() // replicas), ("replicate", "shard")
    return dtensor_module().init_device_mesh(OWN.device.type, shape, mesh_dim_names=names)


def _separable_layers(module: Any) -> list[Any]:
    """Layers that share a parameter must be in one group, so they are left to the root."""
    uses = [id(parameter) for _, parameter in module.named_parameters(remove_duplicate=False)]
    counts = {layer: {uses.count(id(p)) for p in layer.parameters()} for layer in module.children()}
    return [layer for layer, held in counts.items() if held == {1}]


class ShardedModel(TorchModel):
    def inner(self) -> Model:
        raise Unsupported("fully_shard changes the model in place")

    def copy(self) -> Model:
        with refusal(AssertionError, "does not support deepcopy", "fully_shard refuses a copy"):
            return super().copy()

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
    def clip(self, norm: float) -> None:
        nn.utils.clip_grad_norm_(self._shards().values(), norm)

    @collective
    def weights(self) -> Arrays:
        return {name: _whole(shard) for name, shard in self._shards().items()}

    @collective
    def gradients(self) -> Arrays:
        return {name: _whole(shard.grad) for name, shard in self._shards().items()}

    def optimizer(self, learning_rate: float, kind: str = "sgd") -> Optimizer:
        self._reshard()
        return super().optimizer(learning_rate, kind)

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


def _whole(shard: Any) -> Any:
    return None if shard is None else to_numpy(shard.full_tensor())
