"""The process group, the device and what builds models."""

from __future__ import annotations

import os

import torch
import torch.distributed as dist

from conformance.interface.networks import Array, Arrays, Network
from conformance.interface.rank import Rank, Tensor
from conformance.interface.refusals import optional_package
from conformance.interface.rendezvous import wait_for_listener
from conformance.interface.training import Fitter, Model

from .model import TorchModel, build_module
from .random import TorchRandom
from .tensors import to_numpy, to_torch


class TorchRank(Rank):
    random_class = TorchRandom

    def connect(self) -> None:
        if self.index:
            wait_for_listener(int(os.environ["MASTER_PORT"]))
        dist.init_process_group("gloo")

    def position(self) -> tuple[int, int] | None:
        return (dist.get_rank(), dist.get_world_size()) if dist.is_initialized() else None

    def disconnect(self) -> None:
        dist.destroy_process_group()

    def tensor(self, array: Array) -> Tensor:
        return to_torch(array)

    def numpy(self, tensor: Tensor) -> Array:
        return to_numpy(tensor)

    def barrier(self) -> None:
        dist.barrier()

    def all_reduce(self, tensor: Tensor) -> Tensor:
        dist.all_reduce(tensor)
        return tensor

    def broadcast(self, tensor: Tensor, source: int) -> Tensor:
        dist.broadcast(tensor, source)
        return tensor

    def synchronize(self) -> None:
        torch.cpu.synchronize()

    def empty_cache(self) -> None:
        torch.cuda.empty_cache()

    def allocate(self, megabytes: int) -> Tensor:
        return torch.ones(megabytes, 2**18)

    def layer_norm(self, inputs: Tensor, weight: Tensor, bias: Tensor) -> Tensor:
        return torch.nn.functional.layer_norm(inputs, inputs.shape[-1:], weight, bias)

    def build(self, network: Network, weights: Arrays | None = None) -> Model:
        return TorchModel(build_module(network, weights))

    def inception_v3(self) -> Model:
        models = optional_package("torchvision").models
        return TorchModel(models.inception_v3(init_weights=False))

    def fitter(self, network: Network, learning_rate: float) -> Fitter:
        optional_package("lightning")
        from .fit import LightningFitter

        return LightningFitter(build_module(network), learning_rate, self.world_size)
