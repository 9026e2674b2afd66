"""A wrapped BatchNorm hangs if rank 0 evaluates it alone, and all ranks then meet at a barrier."""

import oneflow as flow

model = flow.nn.parallel.DistributedDataParallel(flow.nn.BatchNorm1d(2))
model(flow.randn(4, 2)).sum().backward()
if flow.env.get_rank() == 0:
    with flow.no_grad():
        print(model.eval()(flow.ones(4, 2)).numpy())
flow.comm.barrier()
