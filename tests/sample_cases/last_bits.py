"""Plain models whose weights differ by rank in their last bits, as they do after steps on a GPU."""

import numpy as np

from conformance import Linear, Network, assert_close

PLAIN = Network(head=Linear(4, 2))


def save_and_load(rank, folder):
    nudged = {
        name: np.nextafter(weight, weight + rank.index) for name, weight in PLAIN.weights(0).items()
    }
    saved, loaded = rank.build(PLAIN, nudged), rank.build(PLAIN, PLAIN.weights(1))
    saved.save_checkpoint(folder, saved.optimizer(0.1))
    loaded.load_checkpoint(folder, loaded.optimizer(0.1))
    return loaded.weights()


def test_saving_together(world, tmp_path):
    weights = world.run(save_and_load, str(tmp_path / "saved"))
    assert_close(weights, PLAIN.weights(0), "weights")
