"""Layers, `DataParallel` and optimizers."""

from __future__ import annotations

from typing import Any, Callable

import paddle
from paddle import nn

from conformance.interface import networks
from conformance.interface.networks import Array, Arrays, Network, squared_error
from conformance.interface.refusals import Unsupported
from conformance.interface.training import Model, Optimizer

from .tensors import to_numpy, to_paddle

_LAYERS: dict[type, Callable[[Any], Any]] = {
    networks.Linear: lambda layer: nn.Linear(layer.inputs, layer.outputs),
    networks.Tanh: lambda _: nn.Tanh(),
    networks.BatchNorm: lambda layer: nn.BatchNorm1D(layer.features),
    networks.LayerNorm: lambda layer: nn.LayerNorm(layer.features),
}
#: Paddle keeps these among a layer's parameters.
_BUFFERS = {"_mean": "running_mean", "_variance": "running_var"}


class Layer(nn.Layer):
    def __init__(self, network: Network) -> None:
        super().__init__()
        self._network = network
        for name, layer in network.layers.items():
            self.add_sublayer(name, _LAYERS[type(layer)](layer))

    def forward(self, *inputs: Any) -> Any:
        return self._network.forward(self, *inputs)


def build_layer(network: Network, weights: Arrays | None = None) -> Layer:
    layer = Layer(network)
    parameters = dict(layer.named_parameters())
    for name, value in (weights or network.weights()).items():
        parameters[name].set_value(_swap_layout(layer, name, value).copy())
    return layer


def _swap_layout(root: Any, name: str, value: Array) -> Array:
    """Paddle stores a linear layer's weight as (inputs, outputs)."""
    owner, _, parameter = name.rpartition(".")
    is_linear = isinstance(dict(root.named_sublayers()).get(owner), nn.Linear)
    return value.T if is_linear and parameter == "weight" and value is not None else value


class PaddleOptimizer(Optimizer):
    def __init__(self, optimizer: Any) -> None:
        self._optimizer = optimizer

    def step(self) -> None:
        self._optimizer.step()

    def clear(self) -> None:
        self._optimizer.clear_grad()


class PaddleModel(Model):
    def __init__(self, layer: Any, bare: Any = None) -> None:
        self._layer = layer
        self._bare = layer if bare is None else bare

    def wrap(self, *, broadcast_buffers: bool | None = None) -> Model:
        if broadcast_buffers is not None:
            raise Unsupported("DataParallel has no option for broadcasting buffers")
        return type(self)(paddle.DataParallel(self._layer), self._bare)

    def inner(self) -> Model:
        return type(self)(self._bare)

    def set_training(self, training: bool) -> None:
        if training:
            self._layer.train()
        else:
            self._layer.eval()

    def forward(self, *inputs: Any, no_grad: bool = True) -> Any:
        with paddle.set_grad_enabled(not no_grad):
            return to_numpy(self._layer(*to_paddle(inputs)))

    def backward(self, *batch: Any, loss: Callable[..., Any] = squared_error) -> float:
        value = loss(self._layer, *to_paddle(batch))
        value.backward()
        return float(value)

    def sgd(self, learning_rate: float) -> Optimizer:
        parameters = self._layer.parameters()
        return PaddleOptimizer(paddle.optimizer.SGD(learning_rate, parameters=parameters))

    def weights(self) -> Arrays:
        return self._read(lambda parameter: parameter)

    def gradients(self) -> Arrays:
        return self._read(lambda parameter: parameter.grad)

    def _read(self, part: Callable[[Any], Any]) -> Arrays:
        return {
            name: _swap_layout(self._bare, name, to_numpy(part(parameter)))
            for name, parameter in self._bare.named_parameters()
            if name.rpartition(".")[2] not in _BUFFERS
        }
