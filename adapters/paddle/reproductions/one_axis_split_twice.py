"""On a 2 by 2 mesh, a tensor that both mesh axes should split is split only once."""

import paddle
import paddle.distributed as dist

dist.init_parallel_env()
mesh = dist.ProcessMesh([[0, 1], [2, 3]], dim_names=["x", "y"])
split = dist.dtensor_from_fn(paddle.arange, mesh, [dist.Shard(0), dist.Shard(0)], 8)
own = split._local_value().tolist()
assert len(own) == 2, f"rank {dist.get_rank()} holds {own}, which is not a quarter of 8 values"
