"""Faults in seeds and in distributed random tensors."""

from functools import partial

import numpy as np

from conformance import Recompute

from .planting import Faulty, adapter, after, around, ignore

RANDOM, TENSOR = "random.TorchRandom", "random.TorchDistributed"


class RepeatsShards(Faulty):
    aims = ("test_sharded_random.py",)

    def plant(self, rank):
        around(TENSOR, "local", lambda local, tensor: tensor.full()[: len(local(tensor))])


class RollsReplicas(Faulty):
    aims = ("*replica*",)

    def plant(self, rank):
        after(TENSOR, "local", lambda part: np.roll(part, rank.index))


class IgnoresTheSeed(Faulty):
    aims = ("*::test_seed_decides",)

    def plant(self, rank):
        ignore(RANDOM, "seed")


class UsesOneSeedEverywhere(Faulty):
    aims = ("test_randomness.py",)

    def plant(self, rank):
        around(RANDOM, "seed", lambda seed, random, _value: seed(random, 0))


class DrawsInTheWrapper(Faulty):
    aims = ("test_randomness.py",)

    def plant(self, rank):
        def wrap(model):
            model._module.register_forward_pre_hook(lambda *_: [rank.random.uniform(1), None][1])
            return model

        after("model.TorchModel", "_wrap", wrap)


class ForgetsGeneratorState(Faulty):
    aims = ("*::test_generator_state", "*::test_recomputation_replays_dropout")

    def plant(self, rank):
        ignore(RANDOM, "restore")
        forgetful = partial(
            adapter("layers.checkpoint"), use_reentrant=False, preserve_rng_state=False
        )
        adapter("layers._LAYERS")[Recompute] = lambda _: forgetful
