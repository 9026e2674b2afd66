"""Random models, batches and wrapper options, against one process. `--examples` says how many."""

from __future__ import annotations

import random
from dataclasses import dataclass, replace

from conformance import (
    Feature,
    LayerNorm,
    Linear,
    Network,
    Tanh,
    assert_ranks_agree,
    assert_trained,
    must,
    needs,
)
from conformance.cases import reference
from conformance.cases.mismatches import judged_apart
from conformance.interface.refusals import Unsupported

from .workloads import INPUTS, OUTPUTS, batch

OPTIONS = ["find_unused", "small_buckets", "gradient_views"]
#: Small, so that a deep model does not blow up.
LEARNING_RATE = 0.02


@dataclass(frozen=True)
class Example:
    #: A width stands for a linear layer.
    layers: tuple[int | str, ...]
    options: tuple[str, ...]
    #: Of each rank's batches.
    rows: tuple[int, ...]
    steps: int

    @classmethod
    def draw(cls, seed, world_size, options):
        dice = random.Random(seed)
        return cls(
            layers=tuple(dice.choices([4, 5, 7, 9, "tanh", "tanh", "norm"], k=dice.randint(0, 7))),
            options=tuple(
                option for option in OPTIONS if dice.random() < 0.4 and option in options
            ),
            steps=dice.randint(1, 4),
            rows=tuple(dice.randint(1, 9) for _ in range(world_size)),
        )

    def simpler(self):
        for field in ("layers", "options"):
            items = getattr(self, field)
            for position in range(len(items)):
                yield replace(self, **{field: items[:position] + items[position + 1 :]})
        if self.steps > 1:
            yield replace(self, steps=self.steps - 1)
        if max(self.rows) > 1:
            yield replace(self, rows=(1,) * len(self.rows))

    def network(self):
        layers, width = {}, INPUTS
        for position, layer in enumerate([*self.layers, OUTPUTS]):
            if isinstance(layer, int):
                layers[f"layer{position}"], width = Linear(width, layer), layer
            else:
                layers[f"layer{position}"] = Tanh() if layer == "tanh" else LayerNorm(width)
        return Network(**layers)

    def batch(self, index, step):
        return batch(index, step, self.rows[index])


def available_options(rank):
    """An option that the framework lacks is left out, so that the rest is still tried."""
    found = []
    for option in OPTIONS:
        try:
            rank.build(Network(head=Linear(1, 1))).wrap(**{option: True})
            found.append(option)
        except Unsupported:
            continue
    return found


def train_example(rank, example):
    model = rank.build(example.network()).wrap(**dict.fromkeys(example.options, True))
    optimizer = model.optimizer(LEARNING_RATE)
    for step in range(example.steps):
        optimizer.clear()
        model.backward(*example.batch(rank.index, step))
        optimizer.step()
    return model.weights()


def assert_learnt(weights, example):
    __tracebackhide__ = True
    network, ranks = example.network(), range(len(weights))
    steps = [[example.batch(index, step) for index in ranks] for step in range(example.steps)]
    with judged_apart() as apart:
        with apart:
            assert_trained(
                weights,
                [reference.sgd(network, steps, LEARNING_RATE)] * len(weights),
                "weights",
                start=network.weights(),
                steps=example.steps,
                gain=reference.gain(network, steps, LEARNING_RATE),
            )
        with apart:
            assert_ranks_agree(weights, "weights")


def failure_of(world, example):
    try:
        assert_learnt(world.run(train_example, example), example)
    except AssertionError as failure:
        return failure
    return None


def shrink(world, example, failure):
    """The smallest example that still fails, and its failure."""
    for simpler in example.simpler():
        if simpler_failure := failure_of(world, simpler):
            return shrink(world, simpler, simpler_failure)
    return example, failure


@must("Any small model, with any of the wrapper's options, learns what one process learns.")
@needs(heavy=True)
def test_random_models(world, example_seeds):
    options = world.run(available_options)[0]
    for seed in example_seeds:
        example = Example.draw(seed, world.size, options)
        if not world.has(Feature.OWN_PROGRAMS):
            example = replace(example, rows=example.rows[:1] * world.size)
        if failure := failure_of(world, example):
            smallest, failure = shrink(world, example, failure)
            failure.args = (f"{failure}\nseed {seed} shrinks to {smallest}",)
            raise failure
