"""Data parallelism without a collective in sight: the compiler partitions a jitted step."""

from __future__ import annotations

from typing import Any

import jax
import optax
from flax import nnx
from jax.sharding import NamedSharding
from jax.sharding import PartitionSpec as P

from conformance.interface.networks import Array, Arrays, squared_error
from conformance.interface.training import Trainer

from .meshes import AXIS, line_of, to_numpy
from .model import Values


class AutomaticTrainer(Trainer):
    def __init__(self, values: Values, learning_rate: float) -> None:
        self._values, self._mesh, sgd = values, line_of(), optax.sgd(learning_rate)
        replicated = NamedSharding(self._mesh, P())
        values.trained = jax.device_put(jax.tree.map(to_numpy, values.trained), replicated)

        def loss(trained: Any, *batch: Any) -> Any:
            return squared_error(nnx.merge(values.graph, trained), *batch)

        def step(trained: Any, *batch: Any) -> Any:
            updates, _ = sgd.update(jax.grad(loss)(trained, *batch), sgd.init(trained))
            return optax.apply_updates(trained, updates)

        self._step = jax.jit(step, out_shardings=replicated)

    def step(self, inputs: Array, targets: Array) -> None:
        rows = NamedSharding(self._mesh, P(AXIS))
        batch = jax.make_array_from_process_local_data(rows, (inputs, targets))
        self._values.trained = self._step(self._values.trained, *batch)

    def weights(self) -> Arrays:
        return self._values.named(self._values.trained)
