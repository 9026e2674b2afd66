"""Faults in collectives and in synchronizing."""

from conformance.interface.structures import convert

from .planting import Faulty, after, around, ignore

GROUP = "group.TorchGroup"


class SynchronizesCollectively(Faulty):
    aims = ("*::test_synchronize_is_local",)

    def plant(self, rank):
        around("rank.TorchRank", "synchronize", lambda *_: rank.group.barrier())


class LosesTheLastValue(Faulty):
    aims = (
        "test_all_reduce.py",
        "test_collectives.py",
        "test_messages.py",
        "test_memory_pressure.py",
        "*::test_source_is_a_global_rank",
        "*::test_sum_within_and_across_hosts",
    )

    def plant(self, rank):
        import torch

        def lose(tensor):
            # A world whose health check, of three values, fails would not even start.
            if tensor.numel() not in (0, 3):
                tensor[(-1,) * tensor.dim()] = 0
            return tensor

        methods = "all_reduce reduce broadcast all_gather gather scatter reduce_scatter all_to_all"
        for method in (*methods.split(), "receive"):
            after(GROUP, method, lambda result: convert(result, torch.Tensor, lose))
        after("group.TorchPending", "wait", lose)


class CutsObjectsShort(Faulty):
    aims = ("*_object", "*_objects")

    def plant(self, rank):
        for method in ("all_gather_objects", "broadcast_object"):
            after(GROUP, method, lambda result: convert(result, str, lambda text: text[:4096]))


class SkipsBarriers(Faulty):
    aims = ("*::test_barrier",)

    def plant(self, rank):
        ignore(GROUP, "barrier")
