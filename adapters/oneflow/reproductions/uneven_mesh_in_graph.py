"""In a graph, randperm of 27 values on a 2 x 2 mesh fails an internal check."""

import oneflow as flow

mesh = flow.placement("cpu", [[0, 1], [2, 3]])


class Maker(flow.nn.Graph):
    def build(self):
        return flow.randperm(27, placement=mesh, sbp=[flow.sbp.split(0), flow.sbp.split(0)])


flow.manual_seed(7)
print(Maker()().to_local().numpy())
