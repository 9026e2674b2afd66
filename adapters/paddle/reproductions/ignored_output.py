"""With find_unused_parameters, DataParallel raises after a loss that ignores one output."""

import paddle


class Net(paddle.nn.LayerList):
    def forward(self, x):
        return self[0](x), self[1](x)


paddle.distributed.init_parallel_env()
net = Net([paddle.nn.Linear(1, 1), paddle.nn.Linear(1, 1)])
model = paddle.DataParallel(net, find_unused_parameters=True)
for _ in range(2):
    model(paddle.ones([1, 1]))[0].sum().backward()
