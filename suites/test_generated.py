"""Random models, batches and wrapper options, against one process. `--examples` says how many."""

from __future__ import annotations

import random
from dataclasses import dataclass, replace

import numpy as np

from conformance import Feature, LayerNorm, Linear, Network, Tanh, assert_close, must, needs
from conformance.cases import reference
from conformance.interface.refusals import Unsupported

from .workloads import INPUTS, OUTPUTS, batch

OPTIONS = ["small_buckets", "gradient_views", "find_unused"]
#: Small, so that a deep model does not amplify rounding from step to step.
LEARNING_RATE = 0.02


@dataclass(frozen=True)
class Example:
    #: A width stands for a linear layer.
    layers: tuple[int | str, ...]
    options: tuple[str, ...]
    rows: tuple[int, ...]
    steps: int

    @classmethod
    def generate(cls, seed, world_size):
        dice = random.Random(seed)
        return cls(
            layers=tuple(dice.choices([4, 5, 7, 9, "tanh", "tanh", "norm"], k=dice.randint(0, 7))),
            options=tuple(option for option in OPTIONS if dice.random() < 0.4),
            rows=tuple(dice.randint(1, 9) for _ in range(world_size)),
            steps=dice.randint(1, 4),
        )

    def simpler(self):
        for field in ("layers", "options"):
            items = getattr(self, field)
            for n in range(len(items)):
                yield replace(self, **{field: items[:n] + items[n + 1 :]})
        if self.steps > 1:
            yield replace(self, steps=self.steps - 1)
        if max(self.rows) > 1:
            yield replace(self, rows=(1,) * len(self.rows))

    def network(self):
        layers, width = {}, INPUTS
        for n, layer in enumerate([*self.layers, OUTPUTS]):
            if isinstance(layer, int):
                layers[f"layer{n}"], width = Linear(width, layer), layer
            else:
                layers[f"layer{n}"] = Tanh() if layer == "tanh" else LayerNorm(width)
        return Network(**layers)

    def batch(self, index, step):
        return batch(index, step, self.rows[index])


def train_example(rank, example):
    """An option that the framework lacks is left out, so that the rest is still tried."""
    options = {}
    for option in example.options:
        try:
            rank.build(Network(head=Linear(1, 1))).wrap(**{option: True})
            options[option] = True
        except Unsupported:
            continue
    model = rank.build(example.network()).wrap(**options)
    optimizer = model.optimizer(LEARNING_RATE)
    for step in range(example.steps):
        optimizer.clear()
        model.backward(*example.batch(rank.index, step))
        optimizer.step()
    return np.concatenate([value.ravel() for _, value in sorted(model.weights().items())])


def complaint_about(world, example):
    steps = [[example.batch(i, step) for i in range(world.size)] for step in range(example.steps)]
    weights = reference.sgd(example.network(), steps, LEARNING_RATE)
    expected = np.concatenate([value.ravel() for _, value in sorted(weights.items())])
    try:
        assert_close(world.run(train_example, example), expected, "weights")
    except AssertionError as error:
        return str(error)
    return None


def shrink(world, example):
    failing = next((other for other in example.simpler() if complaint_about(world, other)), None)
    return shrink(world, failing) if failing else example


@must("Any small model, with any of the wrapper's options, learns what one process learns.")
@needs(heavy=True)
def test_random_models(world, example_seeds):
    for seed in example_seeds:
        example = Example.generate(seed, world.size)
        if not world.has(Feature.OWN_PROGRAMS):
            example = replace(example, rows=example.rows[:1] * world.size)
        if complaint_about(world, example):
            smallest = shrink(world, example)
            raise AssertionError(
                f"seed {seed} shrinks to {smallest}\n{complaint_about(world, smallest)}"
            )
