"""Trains inside a function, whose variables must be freed as soon as it returns."""

import gc
import time
import weakref

import numpy as np
from kits import kit


class Variable:
    pass


def train():
    variable, model = Variable(), kit.wrap(kit.framework.nn.Linear(2, 2))
    head = kit.framework.nn.Linear(2, 1)
    optimizer = kit.optimizer([*model.parameters(), *head.parameters()])
    for _ in range(2):
        kit.clear(optimizer)
        head(model(kit.tensor(np.ones((2, 2), "float32")))).mean().backward()
        optimizer.step()
    kit.dist.barrier()
    return [weakref.ref(tensor) for tensor in (variable, head)]


train()  # a framework's first imports leave cycles of their own
gc.disable()
assert [reference() for reference in train()] == [None, None]
time.sleep(0.1)  # or torch may abort at exit, which is a known issue
