"""fully_shard averages the gradients of two different layers when each rank uses another."""

import torch
import torch.distributed as dist
from torch.distributed.fsdp import fully_shard


class Heads(torch.nn.ModuleList):
    def forward(self, x):
        return self[dist.get_rank() % 2](x)


dist.init_process_group("gloo")
model = fully_shard(Heads(torch.nn.Linear(1, 2, bias=False) for _ in range(2)))
own = 1.0 if dist.get_rank() % 2 else 100.0
model(torch.tensor([own])).sum().backward()
shard = model[dist.get_rank() % 2].weight.grad.to_local()
assert shard.item() == own / 2, shard
