"""Faults in the wrapper, and in what trains through it."""

import contextlib
from dataclasses import replace

import numpy as np

from conformance import BatchNorm, Linear, Network, SyncBatchNorm
from conformance.interface.features import Subject
from conformance.interface.structures import convert
from conformance.interface.training import ModelTrainer

from .planting import Faulty, adapter, after, around, ignore

MODEL, RANK = "model.TorchModel", "rank.TorchRank"
TRAINING = (
    *("test_gradients.py", "test_optimizers.py", "test_graph_shapes.py", "test_generated.py"),
    *("test_wrapping.py", "test_unused_parameters.py", "test_accumulation.py", "test_buffers.py"),
    *("test_structures.py", "test_uneven_work.py", "test_rank0_only.py", "test_checkpoints.py"),
    *("*::test_training_with_dropout", "*::test_autocast", "*::test_loss_scaling", "*::test_ddp_*"),
)


def force(**options):
    around(MODEL, "_wrap", lambda wrap, model, given: wrap(model, replace(given, **options)))


class SumsGradients(Faulty):
    aims = ("test_gradients.py",)

    def plant(self, rank):
        def add_up(_state, bucket):
            import torch

            work = torch.distributed.all_reduce(bucket.buffer(), async_op=True)
            return work.get_future().then(lambda future: future.value()[0])

        after(MODEL, "_wrap", lambda model: model._module.register_comm_hook(None, add_up) or model)


class NeverReduces(Faulty):
    aims = TRAINING

    def plant(self, rank):
        after(MODEL, "_wrap", lambda model: model.add_hook("none") or model)


class SkipsFirstBroadcast(Faulty):
    aims = ("*_are_broadcast", "*::test_wrapping_follows_global_rank_0")

    def plant(self, rank):
        force(broadcast_parameters=False)


class AlwaysBroadcasts(Faulty):
    aims = ("*::test_broadcast_can_be_switched_off", "*::test_buffers_stay_local")

    def plant(self, rank):
        force(broadcast_parameters=True, broadcast_buffers=True)


class NeverBroadcastsBuffers(Faulty):
    aims = ("test_buffers.py",)

    def plant(self, rank):
        force(broadcast_buffers=False)


class TakesBuffersFromLastRank(Faulty):
    aims = ("*::test_statistics_of_rank0",)

    def plant(self, rank):
        def backward(original, model, *batch):
            if model._module is not model._bare:
                for buffer in model._bare.buffers():
                    rank.group.broadcast(buffer, rank.world_size - 1)
            return original(model, *batch)

        around(MODEL, "backward", backward)


class StaysInTrainingMode(Faulty):
    aims = ("*::test_eval_mode_reaches_the_layers",)

    def plant(self, rank):
        ignore(MODEL, "set_training")


class NormalisesLocally(Faulty):
    aims = ("*::test_sync_batch_norm",)

    def plant(self, rank):
        adapter("layers._LAYERS")[SyncBatchNorm] = adapter("layers._LAYERS")[BatchNorm]


class ScalesOutputs(Faulty):
    aims = ("*_inputs", "*_outputs", "*::test_none_without_wrapper", "*::test_forward_is_local")

    def plant(self, rank):
        after(MODEL, "forward", lambda output: convert(output, np.ndarray, lambda x: x * 1.001))


class OverflowsInInception(Faulty):
    aims = ("*::test_inception_v3_without_wrapper",)

    def plant(self, rank):
        network = Network(lambda net, x: net.head(x[:, 0, 0]) / 0, head=Linear(299, 1000))
        around(RANK, "inception_v3", lambda *_: rank.build(network))


class WrapsAnotherInception(Faulty):
    aims = ("*::test_inception_v3",)

    def plant(self, rank):
        network = Network(lambda net, x: net.head(x[:, 0, 0]), head=Linear(299, 1000))
        around(RANK, "inception_v3", lambda *_: rank.build(network))
        around(MODEL, "_wrap", lambda *_: rank.build(network, network.weights(seed=1)))


class AveragesTheLoss(Faulty):
    aims = ("*::test_loss_is_local",)

    def plant(self, rank):
        def average(loss):
            return rank.group.all_reduce(rank.tensor(np.array(loss))).item() / rank.world_size

        after(MODEL, "backward", average)


class IgnoresNoSync(Faulty):
    aims = ("*::test_no_sync_keeps_gradients_local",)

    def plant(self, rank):
        around(MODEL, "no_sync", lambda *_: contextlib.nullcontext())


class SwapsHooks(Faulty):
    aims = ("*hook*",)

    def plant(self, rank):
        around(
            MODEL,
            "add_hook",
            lambda add, model, kind: add(model, "average" if kind == "none" else "none"),
        )


class ForgetsToWrapOnOtherRoutes(Faulty):
    aims = ("*::test_compiled_model", "*::test_second_route")

    def plant(self, rank):
        def trainer(_original, _rank, network, learning_rate):
            model = rank.build(network)
            return ModelTrainer(model, model.optimizer(learning_rate))

        around(RANK, "compiled_trainer", trainer)
        around(RANK, "second_trainer", trainer)


class LoadsNothing(Faulty):
    aims = ("test_checkpoints.py",)

    def plant(self, rank):
        ignore(MODEL, "load")


class LoadsNoCheckpoint(Faulty):
    aims = ("test_distributed_checkpoints.py",)

    def plant(self, rank):
        ignore(MODEL, "load_checkpoint")


class IgnoresTheSettingsOfALoop(Faulty):
    aims = ("test_loops.py", "test_loops.py::test_loop")
    subjects = tuple(Subject)

    def plant(self, rank):
        def train(original, fitter, inputs, targets, loop):
            plain = replace(loop, accumulation=1, is_scheduled=False)
            return original(fitter, inputs, targets, plain)

        around("loops.TorchFitter", "train", train)
