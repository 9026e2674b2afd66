"""Faults in samplers."""

from .planting import Faulty, around

LOADER = "data.TorchLoader"


def change_sampling(change):
    around(LOADER, "__init__", lambda make, loader, sampling: make(loader, change(sampling)))


class DealsByLocalRank(Faulty):
    """It is right on one host."""

    def plant(self, rank):
        def make(original, loader, sampling):
            original(loader, sampling)
            loader._sampler.rank = rank.local_position()

        around(LOADER, "__init__", make)
