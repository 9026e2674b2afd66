"""Faults that new interpreters do not show."""

import itertools
import os

from .planting import Faulty, after, around


def stop_reducing_if(is_due):
    after("model.TorchModel", "_wrap", lambda model: (is_due() and model.add_hook("none")) or model)


class TiresOfWrapping(Faulty):
    def plant(self, rank):
        wrappers = itertools.count(1)
        stop_reducing_if(lambda: next(wrappers) > 1)


class NeverGetsOverAMisuse(Faulty):
    def plant(self, rank):
        operators = set()

        def all_reduce(original, group, tensor, op="sum", **named):
            operators.add(op)
            return original(group, tensor, op, **named)

        around("group.TorchGroup", "all_reduce", all_reduce)
        stop_reducing_if(lambda: "max" in operators)


class DislikesForks(Faulty):
    def plant(self, rank):
        stop_reducing_if(lambda: os.sched_getscheduler(0) == os.SCHED_BATCH)
