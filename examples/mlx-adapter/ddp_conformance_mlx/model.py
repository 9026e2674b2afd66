"""Models, `average_gradients` and SGD."""

from __future__ import annotations

from typing import Any, Callable

import mlx.core as mx
import numpy as np
from mlx import nn, optimizers
from mlx.utils import tree_flatten

from conformance.interface import networks
from conformance.interface.networks import Array, Arrays, Network, squared_error
from conformance.interface.refusals import Missing, Unsupported
from conformance.interface.structures import convert
from conformance.interface.training import Model, Optimizer, Wrapping

_LAYERS: dict[type, Callable[[Any], Any]] = {
    networks.Linear: lambda layer: nn.Linear(layer.inputs, layer.outputs),
    networks.Tanh: lambda _: mx.tanh,
    networks.LayerNorm: lambda layer: nn.LayerNorm(layer.features),
}


def to_mlx(value: Any) -> Any:
    def exactly(array: Array) -> Any:  # unless it is told, MLX narrows a float64
        return mx.array(array, mx.float64 if array.dtype == np.float64 else None)

    return convert(value, np.ndarray, exactly)


def to_numpy(value: Any) -> Any:
    return convert(value, mx.array, np.array)


class Module(nn.Module):
    def __init__(self, network: Network, weights: Arrays) -> None:
        super().__init__()
        self._network = network
        if network.tied or network.frozen:
            raise Missing("the adapter neither ties nor freezes parameters")
        for name, layer in network.layers.items():
            if type(layer) not in _LAYERS:
                raise Missing(f"the adapter has no {type(layer).__name__}")
            setattr(self, name, _LAYERS[type(layer)](layer))
        self.load_weights(list(to_mlx(weights).items()))

    def __call__(self, *inputs: Any, **named: Any) -> Any:
        return self._network.forward(self, *inputs, **named)


class MlxModel(Model):
    def __init__(self, module: Module, is_parallel: bool = False) -> None:
        self.module = module
        self.last_gradients: Any = None
        self._is_parallel = is_parallel

    def _wrap(self, options: Wrapping) -> Model:
        options.arguments()  # MLX has none of the options, and this refuses each
        return MlxModel(self.module, is_parallel=True)

    def set_training(self, training: bool) -> None:
        self.module.train(training)

    def forward(self, *inputs: Any, no_grad: bool = True, **named: Any) -> Any:
        return to_numpy(self.module(*to_mlx(inputs), **to_mlx(named)))

    def backward(
        self, *batch: Any, loss: Callable[..., Any] = squared_error, passes: int = 1
    ) -> float:
        if passes > 1 or any(isinstance(part, Model) for part in batch):
            raise Unsupported("value_and_grad differentiates one module, once")
        differentiate = nn.value_and_grad(self.module, lambda: loss(self.module, *to_mlx(batch)))
        value, gradients = differentiate()
        self.last_gradients = nn.average_gradients(gradients) if self._is_parallel else gradients
        mx.eval(self.last_gradients)  # MLX is lazy, and the other ranks wait for this one's part
        return float(value.item())

    def optimizer(self, learning_rate: float, kind: str = "sgd") -> Optimizer:
        if kind != "sgd":
            raise Missing(f"the adapter has no optimizer {kind}")
        return MlxOptimizer(optimizers.SGD(learning_rate), self)

    def weights(self) -> Arrays:
        return dict(to_numpy(tree_flatten(self.module.parameters())))

    def gradients(self) -> Arrays:
        return dict(to_numpy(tree_flatten(self.last_gradients)))


class MlxOptimizer(Optimizer):
    def __init__(self, optimizer: Any, model: MlxModel) -> None:
        self._optimizer = optimizer
        self._model = model

    def step(self) -> None:
        self._optimizer.update(self._model.module, self._model.last_gradients)

    def clear(self, how: str = "default") -> None:
        if how != "default":
            raise Unsupported("MLX keeps no gradients that could be cleared")
