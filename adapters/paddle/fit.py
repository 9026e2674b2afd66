"""`paddle.Model`."""

from __future__ import annotations

from typing import Any

import paddle

from conformance.interface.data import Sampling
from conformance.interface.networks import Array, Arrays
from conformance.interface.training import Fitter

from .data import Dataset
from .model import PaddleModel


class PaddleFitter(Fitter):
    def __init__(self, layer: Any, learning_rate: float) -> None:
        self._layer = layer
        self._model = paddle.Model(layer, inputs=paddle.static.InputSpec([None, None], name="x"))
        optimizer = paddle.optimizer.SGD(learning_rate, parameters=layer.parameters())
        self._model.prepare(optimizer, paddle.nn.MSELoss())

    def fit(self, inputs: Array, targets: Array, batch_size: int, epochs: int) -> Arrays:
        samples = _samples(inputs, targets)
        self._model.fit(samples, batch_size=batch_size, epochs=epochs, shuffle=False, verbose=0)
        return PaddleModel(self._layer).weights()

    def predict(self, inputs: Array, batch_size: int) -> Array:
        return self._model.predict(_samples(inputs), batch_size, stack_outputs=True, verbose=0)[0]

    def accuracy(self, inputs: Array, labels: Array, batch_size: int) -> float:
        self._model.prepare(metrics=paddle.metric.Accuracy())
        samples = _samples(inputs, labels[:, None])
        return float(self._model.evaluate(samples, batch_size, verbose=0)["acc"])


def _samples(*columns: Array) -> Dataset:
    return Dataset(Sampling(len(columns[0]), sample=lambda i: tuple(c[i] for c in columns)))
