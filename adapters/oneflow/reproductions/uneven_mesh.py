"""arange of 27 values on a 2 x 2 mesh aborts."""

import oneflow as flow

mesh = flow.placement("cpu", [[0, 1], [2, 3]])
values = flow.arange(27, placement=mesh, sbp=[flow.sbp.split(0), flow.sbp.split(0)])
assert values.numpy().tolist() == list(range(27))
