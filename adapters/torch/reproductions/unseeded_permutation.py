"""A DTensor that is made from each rank's own randperm is no permutation."""

import torch
import torch.distributed as dist
from torch.distributed import tensor as dtensor

dist.init_process_group("gloo")
torch.seed()
mesh = dtensor.DeviceMesh("cpu", [0, 1])
order = dtensor.distribute_tensor(torch.randperm(24), mesh, [dtensor.Shard(0)], src_data_rank=None)
values = sorted(order.full_tensor().tolist())
dist.destroy_process_group()
assert values == list(range(24)), values
