"""The wrapper moves the values of a list of dicts to other keys."""

import oneflow as flow


class Net(flow.nn.Linear):
    def forward(self, x):
        y = super().forward(x)
        return [{"a": y}, {"b": y * 2, "c": y * 3}]


output = flow.nn.parallel.DistributedDataParallel(Net(1, 1))(flow.ones(1, 1))
assert [list(part) for part in output] == [["a"], ["b", "c"]], output
