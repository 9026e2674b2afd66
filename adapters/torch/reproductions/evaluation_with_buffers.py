"""A wrapped BatchNorm hangs if rank 0 evaluates it alone, and all ranks then meet at a barrier."""

import torch
import torch.distributed as dist

dist.init_process_group("gloo")
model = torch.nn.parallel.DistributedDataParallel(torch.nn.BatchNorm1d(2))
model(torch.randn(4, 2)).sum().backward()
if dist.get_rank() == 0:
    with torch.no_grad():
        print(model.eval()(torch.ones(4, 2)))
dist.barrier()
