"""rand_like of a DTensor on a CPU mesh gives every shard the same values."""

import torch
import torch.distributed as dist
from torch.distributed import tensor as dtensor

dist.init_process_group("gloo")
torch.manual_seed(7)
mesh = dtensor.DeviceMesh("cpu", [0, 1])
zeros = dtensor.zeros(8, device_mesh=mesh, placements=[dtensor.Shard(0)])
values = torch.rand_like(zeros).full_tensor()
dist.destroy_process_group()
assert not torch.equal(values[:4], values[4:]), values
