"""nn.Dropout drops the same values on ranks with different seeds."""

import oneflow as flow

flow.manual_seed(flow.env.get_rank() + 1)
masks = [flow.zeros(64), flow.zeros(64)]
flow.comm.all_gather(masks, flow.nn.Dropout(0.5)(flow.ones(64)))
assert masks[0].tolist() != masks[1].tolist(), masks
