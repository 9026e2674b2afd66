"""new_group on gloo fails to connect when it reads the addresses of an earlier group."""

import itertools
import time

import paddle
import paddle.distributed as dist

dist.init_parallel_env()
for late, members in itertools.product(range(3), ([0, 1], [1, 2], [0, 2], [0, 1, 2])):
    time.sleep(0.2 * (dist.get_rank() == late))
    group = dist.new_group(members)
    if dist.get_rank() in members:
        dist.all_reduce(paddle.ones([1]), group=group)
