"""A fault that shows only when two things come together."""

from .planting import Faulty, around


class GathersBytesBackwards(Faulty):
    def plant(self, rank):
        def gather(original, group, tensor, *args, **named):
            parts = original(group, tensor, *args, **named)
            return parts and (parts[::-1] if str(tensor.dtype) == "torch.int8" else parts)

        around("group.TorchGroup", "gather", gather)
