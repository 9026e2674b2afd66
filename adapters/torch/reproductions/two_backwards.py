"""DistributedDataParallel does not average a second backward through a retained graph."""

import torch
import torch.distributed as dist

dist.init_process_group("gloo")
net = torch.nn.Linear(1, 1, bias=False)
model = torch.nn.parallel.DistributedDataParallel(net)
loss = model(torch.ones(1, 1) * (dist.get_rank() + 1)).sum()
loss.backward(retain_graph=True)
loss.backward()
assert net.weight.grad.item() == 3, net.weight.grad
