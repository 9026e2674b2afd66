"""Models, wrapped or not, and what trains them. Values go in and come out as NumPy arrays."""

from __future__ import annotations

from typing import Any, Callable

from .networks import Array, Arrays, squared_error
from .tracing import Surface, local


class Optimizer(Surface):
    """One of the framework's optimizers, bound to a model's parameters."""

    @local
    def step(self) -> None:
        """Update the parameters from their gradients."""
        raise self._omitted()

    @local
    def clear(self) -> None:
        """Clear the gradients in the framework's default way."""
        raise self._omitted()


class Model(Surface):
    """One of the framework's modules, or its DDP wrapper around one."""

    def wrap(self, *, broadcast_buffers: bool | None = None) -> Model:
        """Put the DDP wrapper around it. An option left at `None` keeps the framework's default."""
        raise self._omitted()

    @local
    def inner(self) -> Model:
        """The module inside a wrapper, whose calls go past the wrapper."""
        raise self._omitted()

    @local
    def set_training(self, training: bool) -> None:
        """Switch between training and evaluation mode."""
        raise self._omitted()

    def forward(self, *inputs: Any, no_grad: bool = True) -> Any:
        """Call the model. Its output keeps its structure, with arrays in place of tensors."""
        raise self._omitted()

    def backward(self, *batch: Any, loss: Callable[..., Any] = squared_error) -> float:
        """Add the gradients of `loss(model, *batch)` to the model's, and return the loss."""
        raise self._omitted()

    @local
    def sgd(self, learning_rate: float) -> Optimizer:
        """Plain stochastic gradient descent over all parameters."""
        raise self._omitted()

    @local
    def weights(self) -> Arrays:
        """A copy of each parameter, named and laid out as in `Network.weights`."""
        raise self._omitted()

    @local
    def gradients(self) -> Arrays:
        """As `weights`, with `None` for a parameter that has no gradient."""
        raise self._omitted()


class Fitter(Surface):
    """The framework's high-level training object, with a squared-error loss and plain SGD."""

    def fit(self, inputs: Array, targets: Array, batch_size: int, epochs: int) -> Arrays:
        """Train on the whole data set, unshuffled, and return this rank's weights.

        The framework splits the data. `batch_size` is for one rank.
        """
        raise self._omitted()
