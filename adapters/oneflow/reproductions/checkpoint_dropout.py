"""checkpoint recomputes dropout with another mask than the forward had."""

import oneflow as flow
from oneflow.utils.checkpoint import checkpoint

x, dropout = flow.ones(64, requires_grad=True), flow.nn.Dropout(0.5)
output = checkpoint(lambda given: dropout(given) * given, x)
output.sum().backward()
assert (output != 0).tolist() == (x.grad != 0).tolist(), (output, x.grad)
