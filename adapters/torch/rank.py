"""The process group, the device and what builds models."""

from __future__ import annotations

import os

import torch
import torch.distributed as dist

from conformance.interface.data import Loader, Sampling
from conformance.interface.groups import Tensor
from conformance.interface.networks import Array, Arrays, Network
from conformance.interface.rank import Rank
from conformance.interface.refusals import Unsupported, optional_package
from conformance.interface.rendezvous import wait_for_listener
from conformance.interface.tracing import note_route
from conformance.interface.training import Fitter, Model, ModelTrainer, Trainer

from .data import TorchLoader
from .group import TorchGroup
from .layers import build_module
from .model import TorchModel
from .random import TorchRandom
from .tensors import to_numpy, to_torch


class TorchRank(Rank):
    group_class = TorchGroup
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

    def loader(self, sampling: Sampling) -> Loader:
        return TorchLoader(sampling)

    def fitter(self, network: Network, learning_rate: float) -> Fitter:
        optional_package("lightning")
        from .fit import LightningFitter

        return LightningFitter(build_module(network), learning_rate, self.world_size)

    def compiled_trainer(self, network: Network, learning_rate: float) -> Trainer:
        note_route("torch.compile uses the backend aot_eager, which needs no C++ compiler")
        module = build_module(network)
        wrapper = torch.nn.parallel.DistributedDataParallel(module)
        model = TorchModel(torch.compile(wrapper, backend="aot_eager"), module)
        return ModelTrainer(model, model.optimizer(learning_rate))

    def second_trainer(self, network: Network, learning_rate: float) -> Trainer:
        raise Unsupported("torch's other route, replicate, is not public")
