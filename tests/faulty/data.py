"""Faults in samplers, loaders and the high-level loops over them."""

from dataclasses import replace

import numpy as np

from conformance.interface.features import Subject

from .planting import Faulty, after, around, ignore

LOADER, FITTER = "data.TorchLoader", "fit.LightningFitter"


def change_sampling(change):
    around(LOADER, "__init__", lambda make, loader, sampling: make(loader, change(sampling)))


class DropsTheFirstBatch(Faulty):
    aims = ("test_samplers.py", "*::test_hosts_get_different_samples")

    def plant(self, rank):
        after(LOADER, "epoch", lambda batches: batches[1:])


class IgnoresTheEpoch(Faulty):
    aims = ("*::test_epochs_differ",)

    def plant(self, rank):
        ignore(LOADER, "set_epoch")


class CountsEpochsItself(Faulty):
    aims = ("*::test_epoch_is_repeatable",)

    def plant(self, rank):
        around(LOADER, "set_epoch", lambda tell, loader, _: tell(loader, loader._sampler.epoch + 1))


class ShufflesByRank(Faulty):
    aims = ("test_samplers.py",)

    def plant(self, rank):
        change_sampling(lambda sampling: replace(sampling, shuffle=True, seed=rank.index))


class ReordersWorkersBatches(Faulty):
    aims = ("*::test_workers_change_nothing",)

    def plant(self, rank):
        around(LOADER, "epoch", lambda epoch, it: epoch(it)[:: -1 if it._loader.num_workers else 1])


class SeedsWorkersAlike(Faulty):
    aims = ("*::test_worker_seeds",)

    def plant(self, rank):
        def epoch(original, loader):
            loader._loader.worker_init_fn = lambda _: np.random.seed(0)
            return original(loader)

        around(LOADER, "epoch", epoch)


class LosesARowInHighLevelLoops(Faulty):
    aims = ("test_evaluate_and_predict.py", "*::test_fit_*")

    def plant(self, rank):
        after(FITTER, "predict", lambda rows: rows[1:])
        for method in ("fit", "accuracy"):
            around(FITTER, method, lambda loop, it, x, y, *a, **k: loop(it, x[1:], y[1:], *a, **k))


class DealsByLocalRank(Faulty):
    """It is right on one host, so it aims at nothing there."""

    def plant(self, rank):
        def make(original, loader, sampling):
            original(loader, sampling)
            loader._sampler.rank = rank.local_position()

        around(LOADER, "__init__", make)


class ShufflesALoopAlwaysAlike(Faulty):
    aims = ("*::test_each_sample_once", "*::test_order_follows_the_seed")
    subjects = tuple(Subject)

    def plant(self, rank):
        from torch.utils.data import DistributedSampler

        def train(original, fitter, samples, loop):
            return original(fitter, samples, replace(loop, seed=0))

        around(FITTER, "_train", train)
        DistributedSampler.set_epoch = lambda *_: None
