"""A wrapper whose buckets are smaller than 1 MB cannot be compiled."""

import torch


class Net(torch.nn.Module):  # older compilers leave torch's own layers alone
    def __init__(self):
        super().__init__()
        self.layer = torch.nn.Linear(2, 2)

    def forward(self, x):
        return self.layer(x)


torch.distributed.init_process_group("gloo")
wrapper = torch.nn.parallel.DistributedDataParallel(Net(), bucket_cap_mb=0.5)
torch.compile(wrapper, backend="aot_eager")(torch.ones(2))
