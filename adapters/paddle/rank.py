"""The parallel environment, the device and what builds models."""

from __future__ import annotations

import os
from contextlib import nullcontext
from typing import ContextManager

import paddle
import paddle.distributed as dist

from conformance.interface.networks import Array, Arrays, Network
from conformance.interface.rank import Rank, Tensor
from conformance.interface.refusals import refusal
from conformance.interface.rendezvous import wait_for_listener
from conformance.interface.training import Fitter, Model

from .fit import PaddleFitter
from .model import PaddleModel, build_layer
from .random import PaddleRandom
from .tensors import to_numpy, to_paddle


class PaddleRank(Rank):
    random_class = PaddleRandom

    def connect(self) -> None:
        if self.index:
            master = os.environ.get("PADDLE_MASTER") or dist.ParallelEnv().trainer_endpoints[0]
            wait_for_listener(int(master.rpartition(":")[2]))
        dist.init_parallel_env()

    def position(self) -> tuple[int, int] | None:
        # Paddle makes no group for a lone rank.
        is_connected = dist.is_initialized() or self.world_size == 1
        return (dist.get_rank(), dist.get_world_size()) if is_connected else None

    def tensor(self, array: Array) -> Tensor:
        return to_paddle(array)

    def numpy(self, tensor: Tensor) -> Array:
        return to_numpy(tensor)

    def barrier(self) -> None:
        with self._needs_group():
            dist.barrier()

    def all_reduce(self, tensor: Tensor) -> Tensor:
        with self._needs_group():
            dist.all_reduce(tensor)
        return tensor

    def broadcast(self, tensor: Tensor, source: int) -> Tensor:
        with self._needs_group():
            dist.broadcast(tensor, source)
        return tensor

    def synchronize(self) -> None:
        with refusal(TypeError, "^device should be gpu", "Paddle refuses to synchronize a CPU"):
            paddle.device.synchronize()

    def empty_cache(self) -> None:
        paddle.device.cuda.empty_cache()

    def allocate(self, megabytes: int) -> Tensor:
        return paddle.ones([megabytes, 2**18])

    def layer_norm(self, inputs: Tensor, weight: Tensor, bias: Tensor) -> Tensor:
        return paddle.nn.functional.layer_norm(inputs, inputs.shape[-1:], weight=weight, bias=bias)

    def build(self, network: Network, weights: Arrays | None = None) -> Model:
        return PaddleModel(build_layer(network, weights))

    def inception_v3(self) -> Model:
        return PaddleModel(paddle.vision.models.inception_v3())

    def fitter(self, network: Network, learning_rate: float) -> Fitter:
        return PaddleFitter(build_layer(network), learning_rate)

    def _needs_group(self) -> ContextManager[None]:
        if self.world_size > 1:
            return nullcontext()
        return refusal(RuntimeError, "global group is not initialized", "a lone rank has no group")
