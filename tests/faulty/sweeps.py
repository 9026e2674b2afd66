"""Faults and traits that show only when two things come together."""

from .planting import Faulty, after, around


class GathersBytesBackwards(Faulty):
    def plant(self, rank):
        def gather(original, group, tensor, *args, **named):
            parts = original(group, tensor, *args, **named)
            return parts and (parts[::-1] if str(tensor.dtype) == "torch.int8" else parts)

        around("group.TorchGroup", "gather", gather)


class NarrowsComplexNumbers(Faulty):
    """As MLX does, it makes complex64 tensors of complex128 arrays."""

    def plant(self, rank):
        after("rank.TorchRank", "tensor", lambda made: made.cfloat() if made.is_complex() else made)
