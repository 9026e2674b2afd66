"""Features that are accepted and do nothing, and training that blows up everywhere alike."""

import contextlib
from dataclasses import replace

from conformance import BatchNorm, Dropout, Embedding, Recompute

from .data import change_sampling
from .planting import Faulty, adapter, after, around, ignore

MODEL, OPTIMIZER = "model.TorchModel", "model.TorchOptimizer"


def replace_layer(kind, make):
    adapter("layers._LAYERS")[kind] = make


class TrainsToNan(Faulty):
    aims = (
        *("*::test_optimizers", "*::test_tied_weights", "*::test_training_with_dropout"),
        *("*::test_wrapped_into_wrapped", "*::test_resuming_in_new_processes"),
    )

    def plant(self, rank):
        def step(_original, optimizer):
            for parameter in optimizer._module.parameters():
                parameter.data.fill_(float("nan"))

        around(OPTIMIZER, "step", step)


class CutsWeightsToHalf(Faulty):
    aims = ("*::test_three_sgd_steps",)

    def plant(self, rank):
        after(MODEL, "weights", lambda found: {n: x.astype("float16") for n, x in found.items()})


class IgnoresWrapperOptions(Faulty):
    aims = ("*::test_wrapper_options",)

    def plant(self, rank):
        around(MODEL, "_wrap", lambda wrap, model, given: wrap(model, type(given)()))


class MixedPrecisionDoesNothing(Faulty):
    aims = ("*::test_autocast", "*::test_compressing_hook")

    def plant(self, rank):
        around(MODEL, "autocast", lambda *_: contextlib.nullcontext())
        around(MODEL, "add_hook", lambda add, model, _kind: add(model, "average"))


class TrainingAidsDoNothing(Faulty):
    aims = (
        *("*::test_averaging_hook", "*::test_accumulation_without_sync", "*::test_optimizers"),
        *("*::test_training_with_clipping", "*::test_compiled_model"),
    )

    def plant(self, rank):
        import torch

        ignore(MODEL, "add_hook")
        ignore(MODEL, "clip")
        around(MODEL, "no_sync", lambda *_: contextlib.nullcontext())
        around(MODEL, "optimizer", lambda make, model, rate, *_: make(model, rate))
        torch.compile = lambda model, **_: model


class NeverClears(Faulty):
    aims = ("*::test_ways_of_clearing",)

    def plant(self, rank):
        ignore(OPTIMIZER, "clear")


class LayersDoNothingSpecial(Faulty):
    aims = (
        *("*::test_recomputation", "*::test_shared_layer_recomputed", "*::test_sparse_embedding"),
        *("*::test_training_with_dropout", "*::test_recomputation_replays_dropout"),
    )

    def plant(self, rank):
        from torch import nn

        replace_layer(Recompute, lambda _: lambda function, inputs: function(inputs))
        replace_layer(Embedding, lambda layer: nn.Embedding(layer.rows, layer.features))
        replace_layer(Dropout, lambda _: nn.Identity())


class KeepsNoStatistics(Faulty):
    aims = (
        *("*::test_buffers_are_broadcast_each_step", "*::test_buffers_stay_local"),
        *("*::test_statistics_of_rank0", "*::test_eval_mode_reaches_the_layers"),
    )

    def plant(self, rank):
        from torch import nn

        replace_layer(BatchNorm, lambda layer: nn.BatchNorm1d(layer.features, momentum=0))


class IgnoresLoaderOptions(Faulty):
    aims = (
        *("*::test_epoch_is_repeatable", "*::test_shuffle_ignores_global_seeds"),
        *("*::test_workers_change_nothing", "*::test_worker_seeds"),
    )

    def plant(self, rank):
        change_sampling(lambda sampling: replace(sampling, shuffle=False, workers=0))
