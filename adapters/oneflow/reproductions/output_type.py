"""The wrapper turns a list of outputs into another type."""

import oneflow as flow


class Net(flow.nn.Linear):
    def forward(self, x):
        return [super().forward(x), super().forward(x * 2)]


output = flow.nn.parallel.DistributedDataParallel(Net(1, 1))(flow.ones(1, 1))
assert type(output) is list, type(output)
