"""Without a common seed, a broadcast rand differs between the ranks."""

import oneflow as flow

own = flow.rand(4, placement=flow.placement("cpu", [0, 1]), sbp=flow.sbp.broadcast).to_local()
replicas = [flow.zeros(4), flow.zeros(4)]
flow.comm.all_gather(replicas, own)
assert replicas[0].tolist() == replicas[1].tolist(), replicas
