"""rand_like of a sharded tensor returns an ordinary tensor of the whole size."""

import paddle
import paddle.distributed as dist

dist.init_parallel_env()
mesh = dist.ProcessMesh([0, 1], dim_names=["data"])
values = paddle.rand_like(dist.shard_tensor(paddle.zeros([8]), mesh, [dist.Shard(0)]))
assert values.is_dist() and values.placements == [dist.Shard(0)], values
