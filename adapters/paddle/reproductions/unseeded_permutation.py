"""Without a common seed, a sharded randperm from dtensor_from_fn is no permutation."""

import paddle
import paddle.distributed as dist

dist.init_parallel_env()
mesh = dist.ProcessMesh([0, 1], dim_names=["data"])
order = dist.dtensor_from_fn(paddle.randperm, mesh, [dist.Shard(0)], 24)
values = sorted(order.numpy().tolist())
assert values == list(range(24)), values
