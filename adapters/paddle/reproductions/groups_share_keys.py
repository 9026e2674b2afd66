"""new_group on gloo fails to connect when it reads the addresses of an earlier group."""

import time

import paddle
import paddle.distributed as dist

dist.init_parallel_env()
for members in ([0, 1], [1, 2], [0, 2]):
    if dist.get_rank() == members[0]:
        time.sleep(0.5)
    group = dist.new_group(members)
    if dist.get_rank() in members:
        dist.all_reduce(paddle.ones([1]), group=group)
