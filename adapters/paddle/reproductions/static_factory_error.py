"""Under to_static, dtensor_from_fn raises AttributeError for arange."""

import paddle
import paddle.distributed as dist

dist.init_parallel_env()
mesh = dist.ProcessMesh([0, 1], dim_names=["data"])


class Maker(paddle.nn.Layer):
    def forward(self):
        return dist.dtensor_from_fn(paddle.arange, mesh, [dist.Replicate()], 8)


print(paddle.jit.to_static(Maker(), full_graph=True)())
