"""Prints what torch's compiler makes of a wrapped model, and of an optimizer's step."""

import time

import torch
import torch.distributed as dist
import torch.distributed._functional_collectives as functional
from torch._dynamo.utils import counters

dist.init_process_group("gloo")
model = torch.nn.parallel.DistributedDataParallel(torch.nn.Linear(3, 3))
optimizer = torch.optim.Adam(model.parameters())
forward = torch.compile(model, backend="eager")
step = torch.compile(lambda: optimizer.step(), backend="eager")
for _ in range(3):
    forward(torch.ones(2, 3)).sum().backward()
    step()


@torch.compile(backend="eager", fullgraph=True)
def total(value):
    return functional.all_reduce(value, "sum", dist.group.WORLD) + 1


assert total(torch.ones(1)) == dist.get_world_size() + 1
print("compiled:", counters["stats"]["unique_graphs"], sum(counters["graph_break"].values()))
dist.destroy_process_group()
time.sleep(0.1)  # or torch may abort at exit, which is a known issue
