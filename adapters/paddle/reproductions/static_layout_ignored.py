"""Under to_static, dtensor_from_fn ignores its layout and returns the whole tensor."""

import zlib  # noqa: F401 - Paddle 2.6.2 crashes if this comes after it

import paddle
import paddle.distributed as dist


class Maker(paddle.nn.Layer):
    def forward(self):
        return dist.dtensor_from_fn(*self.arguments)


dist.init_parallel_env()
maker = Maker()
maker.arguments = paddle.arange, dist.ProcessMesh([0, 1], dim_names=["data"]), [dist.Shard(0)], 8
values = paddle.jit.to_static(maker, full_graph=True)()
assert values.is_dist(), values.shape
