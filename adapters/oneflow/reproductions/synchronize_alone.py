"""eager.Sync, with which flow.cuda.synchronize begins, hangs if rank 0 calls it alone."""

import oneflow as flow

if flow.env.get_rank() == 0:
    flow._oneflow_internal.eager.Sync()
total = flow.ones(1)
flow.comm.all_reduce(total)
print(total.numpy())
