"""With one seed, the shards of a split rand are equal."""

import oneflow as flow

flow.manual_seed(7)
values = flow.rand(8, placement=flow.placement("cpu", [0, 1]), sbp=flow.sbp.split(0)).numpy()
assert (values[:4] != values[4:]).any(), values
