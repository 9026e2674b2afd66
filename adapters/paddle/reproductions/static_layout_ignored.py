"""Under to_static, dtensor_from_fn ignores its layout and returns the whole tensor."""

import paddle
import paddle.distributed as dist

dist.init_parallel_env()
mesh = dist.ProcessMesh([0, 1], dim_names=["data"])


class Maker(paddle.nn.Layer):
    def forward(self):
        return dist.dtensor_from_fn(paddle.arange, mesh, [dist.Shard(0)], 8)


values = paddle.jit.to_static(Maker(), full_graph=True)()
assert values.is_dist(), values
