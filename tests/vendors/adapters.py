"""Adapters that extend torch's, or begin from nothing. Most are named after their fault."""

import os
from dataclasses import replace

from conformance.adapters.torch import Torch
from conformance.interface.framework import Framework
from conformance.interface.groups import Group
from conformance.interface.nodes import Devices
from conformance.interface.rank import Rank

from ..faulty.planting import after, around
from .slips import slip


class Acme(Torch):
    name = "acme"


class Toy(Torch):
    """It claims four devices and computes on the CPU: a test of the harness, not of a device."""

    name = "toy"
    visibility_variables = {"toy": "TOY_VISIBLE_DEVICES"}

    def survey(self, node):
        return Devices("gloo", 4, "Toy 1", {"fast_math": False}, can_be_shared=True)

    def load(self, index, node):
        rank = super().load(index, node)
        connect = rank.connect

        def connect_on_the_cpu():
            rank.node = replace(node, device="cpu")
            connect()
            rank.node = node

        rank.connect = connect_on_the_cpu
        if not os.environ.get("TOY_IS_HONEST"):
            rank.device_of = lambda _: ("toy", node.device_index(index))
        return rank


class ForgetsToTranspose(Torch):
    name = "forgets-to-transpose"

    def load(self, index, node):
        if not hasattr(self, "is_planted"):
            self.is_planted = after(
                "model.TorchModel",
                "gradients",
                lambda found: {**found, "first.weight": found["first.weight"].T},
            )
        return super().load(index, node)


class LauncherEndsBadly(Torch):
    name = "ends-badly"

    def launcher(self, node):
        shell = "import subprocess, sys; subprocess.call([sys.executable, *sys.argv[1:]]); exit(5)"
        return ["-c", shell, *super().launcher(node)]


class Handful(Framework):
    """The least that runs a case."""

    name = "handful"
    module = "torch"
    distributions = ("torch",)
    default_version = "0"

    def variables(self, node):
        return {"GLOO_SOCKET_IFNAME": node.interface}

    def load(self, index, node):
        import torch
        import torch.distributed as dist

        class Everyone(Group):
            def all_reduce(self, tensor, op="sum"):
                dist.all_reduce(tensor, getattr(dist.ReduceOp, op.upper()))
                return tensor

        class Least(Rank):
            group_class = Everyone

            def connect(self):
                dist.init_process_group("gloo")

            def position(self):
                return dist.get_rank(), dist.get_world_size()

            def disconnect(self):
                dist.destroy_process_group()

            def tensor(self, array):
                return torch.tensor(array)

            def numpy(self, tensor):
                return tensor.numpy()

        return Least(index, node)


class Nameless(Framework):
    module = "torch"


class SlipsInAnotherFile(Torch):
    name = "slips"

    def load(self, index, node):
        rank = super().load(index, node)
        rank.synchronize = slip
        return rank


class CannotConnect(Torch):
    name = "cannot-connect"

    def variables(self, node):
        return {**super().variables(node), "GLOO_DEVICE_TRANSPORT": "absent"}


class SlipsOnlyWithOtherRanks(Torch):
    """In the methods that no control calls."""

    name = "slips-only-with-other-ranks"

    def load(self, index, node):
        around("arithmetic.TorchArithmetic", "distribute", lambda *given: given.axis)
        around("model.TorchModel", "_wrap", lambda *given: given.options)
        return super().load(index, node)


class Lossy(Torch):
    """Its wrapper has an option that is meant to be neutral, and sends gradients as float16."""

    name = "lossy"
    neutral_options = {"compressed": {"compress": True}}

    def load(self, index, node):
        def wrap(original, model, options):
            arguments = options.arguments(self.neutral_options)
            wrapper = original(model, type(options)())
            if arguments.get("compress"):
                wrapper.add_hook("float16")
            return wrapper

        around("model.TorchModel", "_wrap", wrap)
        return super().load(index, node)
