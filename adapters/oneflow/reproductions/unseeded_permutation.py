"""Without a common seed, a split randperm is no permutation."""

import oneflow as flow

order = flow.randperm(24, placement=flow.placement("cpu", [0, 1]), sbp=flow.sbp.split(0))
values = sorted(order.numpy().tolist())
assert values == list(range(24)), values
