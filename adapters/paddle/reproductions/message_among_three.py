"""After a message between two of three ranks, the next all_reduce hangs."""

import paddle
import paddle.distributed as dist

dist.init_parallel_env()
x = paddle.ones([1])
if dist.get_rank() == 0:
    dist.send(x, 1)
if dist.get_rank() == 1:
    dist.recv(x, 0)
dist.all_reduce(x)
