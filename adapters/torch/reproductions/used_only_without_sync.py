"""DistributedDataParallel does not average a parameter that was used only inside no_sync."""

import torch
import torch.distributed as dist


class Net(torch.nn.ModuleList):
    def forward(self, x, layer):
        return self[layer](x).sum()


dist.init_process_group("gloo")
net = Net(torch.nn.Linear(1, 1, bias=False) for _ in range(2))
model = torch.nn.parallel.DistributedDataParallel(net, find_unused_parameters=True)
x = torch.ones(1, 1) * (dist.get_rank() + 1)
with model.no_sync():
    model(x, 0).backward()
model(x, 1).backward()
assert net[0].weight.grad.item() == 1.5, net[0].weight.grad
