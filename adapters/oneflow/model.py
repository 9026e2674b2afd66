"""Modules, `DistributedDataParallel` and optimizers."""

from __future__ import annotations

from contextlib import nullcontext
from typing import Any, Callable

import oneflow as flow
from oneflow import nn

from conformance.interface import networks
from conformance.interface.networks import Arrays, Network, squared_error
from conformance.interface.refusals import Unsupported
from conformance.interface.training import Model, Optimizer

from .tensors import to_flow, to_numpy

_LAYERS: dict[type, Callable[[Any], Any]] = {
    networks.Linear: lambda layer: nn.Linear(layer.inputs, layer.outputs),
    networks.Tanh: lambda _: nn.Tanh(),
    networks.BatchNorm: lambda layer: nn.BatchNorm1d(layer.features),
    networks.LayerNorm: lambda layer: nn.LayerNorm(layer.features),
}


class Module(nn.Module):
    def __init__(self, network: Network) -> None:
        super().__init__()
        self._network = network
        for name, layer in network.layers.items():
            self.add_module(name, _LAYERS[type(layer)](layer))

    def forward(self, *inputs: Any) -> Any:
        return self._network.forward(self, *inputs)


def build_module(network: Network, weights: Arrays | None = None) -> Module:
    module = Module(network)
    module.load_state_dict(to_flow(weights or network.weights()), strict=False)
    return module


class OneFlowOptimizer(Optimizer):
    def __init__(self, optimizer: Any) -> None:
        self._optimizer = optimizer

    def step(self) -> None:
        self._optimizer.step()

    def clear(self) -> None:
        self._optimizer.zero_grad()


class OneFlowModel(Model):
    def __init__(self, module: Any) -> None:
        self._module = module

    def wrap(self, *, broadcast_buffers: bool | None = None) -> Model:
        options = {} if broadcast_buffers is None else {"broadcast_buffers": broadcast_buffers}
        return type(self)(nn.parallel.DistributedDataParallel(self._module, **options))

    def inner(self) -> Model:
        raise Unsupported("the wrapper hooks into the module itself, so there is no inner one")

    def set_training(self, training: bool) -> None:
        self._module.train(training)

    def forward(self, *inputs: Any, no_grad: bool = True) -> Any:
        with flow.no_grad() if no_grad else nullcontext():
            return to_numpy(self._module(*to_flow(inputs)))

    def backward(self, *batch: Any, loss: Callable[..., Any] = squared_error) -> float:
        value = loss(self._module, *to_flow(batch))
        value.backward()
        return float(value.numpy())

    def sgd(self, learning_rate: float) -> Optimizer:
        return OneFlowOptimizer(flow.optim.SGD(self._module.parameters(), lr=learning_rate))

    def weights(self) -> Arrays:
        return {name: to_numpy(value) for name, value in self._module.named_parameters()}

    def gradients(self) -> Arrays:
        return {name: to_numpy(value.grad) for name, value in self._module.named_parameters()}
