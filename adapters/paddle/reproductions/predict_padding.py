"""Model.predict on two ranks returns four rows for a data set of three."""

import paddle

paddle.distributed.init_parallel_env()
model = paddle.Model(paddle.nn.Linear(1, 1), paddle.static.InputSpec([None, 1], name="x"))
model.prepare()
rows = paddle.io.TensorDataset([paddle.arange(3, dtype="float32").reshape([3, 1])])
(own,) = model.predict(rows, batch_size=1, stack_outputs=True, verbose=0)
counts = []
paddle.distributed.all_gather_object(counts, len(own))
assert sum(counts) == 3 or counts == [3, 3], counts
