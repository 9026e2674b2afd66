"""With one rank in each shard group, `fully_shard` applies a given divide factor twice."""

import torch
import torch.distributed as dist
from torch.distributed.device_mesh import init_device_mesh
from torch.distributed.fsdp import fully_shard

dist.init_process_group("gloo")
size = dist.get_world_size()
mesh = init_device_mesh("cpu", (size, 1), mesh_dim_names=("replicate", "shard"))
layer = fully_shard(torch.nn.Linear(1, 1, bias=False), mesh=mesh)
layer.set_force_sum_reduction_for_comms(True)
layer.set_gradient_divide_factor(4)
layer(torch.ones(1)).backward()  # each rank's gradient is 1
gradient = layer.weight.grad.full_tensor().item()
assert gradient == size / 4, f"{gradient}, expected {size / 4}"
