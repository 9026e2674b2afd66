"""DataParallel does not average a second backward through a retained graph."""

import paddle
import paddle.distributed as dist

dist.init_parallel_env()
net = paddle.nn.Linear(1, 1, bias_attr=False)
model = paddle.DataParallel(net)
loss = model(paddle.ones([1, 1]) * (dist.get_rank() + 1)).sum()
loss.backward(retain_graph=True)
loss.backward()
assert net.weight.grad.item() == 3, net.weight.grad
