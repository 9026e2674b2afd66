"""Adapters in their first hour. They need only NumPy, and their ranks never communicate."""

from conformance.interface.framework import Framework
from conformance.interface.networks import Linear, Tanh
from conformance.interface.rank import Rank
from conformance.interface.refusals import Missing
from conformance.interface.training import Model


class NumpyRank(Rank):
    def connect(self):
        pass

    def position(self):
        return self.index, self.world_size

    def tensor(self, array):
        return array.copy()

    def numpy(self, tensor):
        return tensor.copy()

    def build(self, network, weights=None):
        if not all(isinstance(layer, (Linear, Tanh)) for layer in network.layers.values()):
            raise Missing("this layer is still to do")
        return Model()


class Beginner(Framework):
    """Its framework is a single file, and it has not mapped `LayerNorm`."""

    name = "beginner"
    module = "single_file"
    distributions = ("single-file",)
    default_version = "1"

    def load(self, index, node):
        return NumpyRank(index, node)
