"""Faults that show only when two things come together."""

from dataclasses import replace

from .planting import Faulty, around

SWEEPS = "test_sweeps.py::test_"


class GathersBytesBackwards(Faulty):
    aims = (f"{SWEEPS}collective",)

    def plant(self, rank):
        def gather(original, group, tensor, *args, **named):
            parts = original(group, tensor, *args, **named)
            return parts and (parts[::-1] if str(tensor.dtype) == "torch.int8" else parts)

        around("group.TorchGroup", "gather", gather)


class ForgetsToAddUpBeforeTransposing(Faulty):
    aims = (f"{SWEEPS}arithmetic",)

    def plant(self, rank):
        def evaluate(original, arithmetic, names, operands, compiled):
            x, *others = operands
            if names == ["transpose"] and hasattr(x, "placements") and x.placements[0].is_partial():
                x = type(x).from_local(x.to_local(), x.device_mesh, run_check=False)
            return original(arithmetic, names, [x, *others], compiled)

        around("arithmetic.TorchArithmetic", "evaluate", evaluate)


class DropsViewsFromSmallBuckets(Faulty):
    aims = (f"{SWEEPS}training",)

    def plant(self, rank):
        def wrap(original, model, options):
            wrapper = original(model, options)
            if options.small_buckets and options.gradient_views:
                wrapper.add_hook("none")
            return wrapper

        around("model.TorchModel", "_wrap", wrap)


class IgnoresAStaticGraph(Faulty):
    aims = (f"{SWEEPS}misused_wrapper",)

    def plant(self, rank):
        def wrap(original, model, options):
            return original(model, replace(options, static_graph=None))

        around("model.TorchModel", "_wrap", wrap)
