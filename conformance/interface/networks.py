"""Models described once, from neutral layers. Adapters build them from a framework's own."""

from __future__ import annotations

import copy
from dataclasses import dataclass
from typing import Any, Callable, Dict

import numpy as np

Array = Any  # numpy.typing cannot be subscripted on every supported NumPy and Python
Arrays = Dict[str, Array]


class Layer:
    """A kind of layer and its sizes."""

    def shapes(self) -> dict[str, tuple[int, ...]]:
        """The shape of each parameter, by name."""
        return {}


@dataclass(frozen=True)
class Linear(Layer):
    """`x @ weight.T + bias`."""

    inputs: int
    outputs: int

    def shapes(self) -> dict[str, tuple[int, ...]]:
        return {"weight": (self.outputs, self.inputs), "bias": (self.outputs,)}


@dataclass(frozen=True)
class Tanh(Layer):
    """The hyperbolic tangent."""


@dataclass(frozen=True)
class Relu(Layer):
    """`max(x, 0)`."""


@dataclass(frozen=True)
class Conv(Layer):
    """A square convolution of images, without a bias, and padded by half of its size."""

    inputs: int
    outputs: int
    size: int = 1
    stride: int = 1

    def shapes(self) -> dict[str, tuple[int, ...]]:
        return {"weight": (self.outputs, self.inputs, self.size, self.size)}


@dataclass(frozen=True)
class MaxPool(Layer):
    """The largest of each 3×3 pixels, with stride 2 and padding 1."""


@dataclass(frozen=True)
class Embedding(Layer):
    """Looks rows up. With `sparse`, its gradient holds only those rows."""

    rows: int
    features: int
    sparse: bool = False

    def shapes(self) -> dict[str, tuple[int, ...]]:
        return {"weight": (self.rows, self.features)}


@dataclass(frozen=True)
class Dropout(Layer):
    """Zeroes half of the values in training, and doubles the others."""


@dataclass(frozen=True)
class Recompute(Layer):
    """Called as `layer(function, x)`: runs the function now, and again during backward."""

    reentrant: bool = False


@dataclass(frozen=True)
class Norm(Layer):
    """A normalisation with epsilon 1e-5, then a scale and a shift for each feature."""

    features: int

    def shapes(self) -> dict[str, tuple[int, ...]]:
        return {"weight": (self.features,), "bias": (self.features,)}


class BatchNorm(Norm):
    """As `LayerNorm`, over the batch. Its buffers are `running_mean` and `running_var`."""


class SyncBatchNorm(BatchNorm):
    """Normalises over the batches of all ranks."""


class ImageNorm(Norm):
    """Batch norm for images, whose features are their channels."""


class LayerNorm(Norm):
    """Normalises over the last axis with epsilon 1e-5, and then scales and shifts."""


class Network:
    """Named layers, and a function `forward(net, *inputs)` that finds them as attributes of `net`.

    Without `forward` the layers run in order.
    """

    layers: dict[str, Layer]
    #: The names of the layers that are not trained.
    frozen: tuple[str, ...] = ()
    #: For each layer that uses another's very weight, that other layer's name.
    tied: dict[str, str]

    def __init__(self, forward: Callable[..., Any] | None = None, /, **layers: Layer) -> None:
        self.layers, self.tied, self.own_forward = layers, {}, forward

    def freezing(self, *names: str) -> Network:
        """A copy in which these layers are not trained."""
        network = copy.copy(self)
        network.frozen = names
        return network

    def tying(self, **owners: str) -> Network:
        """A copy in which each layer that a keyword names uses the very weight of its owner."""
        network = copy.copy(self)
        network.tied = owners
        return network

    def forward(self, net: Any, *inputs: Any, **named: Any) -> Any:
        """An adapter's module calls this, and passes itself as `net`."""
        if self.own_forward:
            return self.own_forward(net, *inputs, **named)
        (value,) = inputs
        for name in self.layers:
            value = getattr(net, name)(value)
        return value

    def weights(self, seed: int = 0) -> Arrays:
        """Values for every parameter, named `layer.parameter`; the same on every NumPy."""
        generator = np.random.RandomState(seed)
        return {
            f"{name}.{parameter}": generator.uniform(-0.8, 0.8, shape).astype("float32")
            for name, layer in self.layers.items()
            for parameter, shape in layer.shapes().items()
            if not (name in self.tied and parameter == "weight")
        }


def squared_error(net: Any, inputs: Any, targets: Any) -> Any:
    """The default loss, written with operators that every framework's tensors have."""
    error = net(inputs) - targets
    return (error * error).mean()
