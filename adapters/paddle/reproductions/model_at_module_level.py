"""A paddle.Model that is built at module level trains alone on each spawned rank."""

import os
import tempfile

import numpy as np
import paddle

paddle.seed(0)
net = paddle.nn.Linear(1, 1)
model = paddle.Model(net)


def worker(folder):
    model.prepare(paddle.optimizer.SGD(0.1, parameters=net.parameters()), paddle.nn.MSELoss())
    rows = paddle.arange(4, dtype="float32").reshape([4, 1])
    model.fit(paddle.io.TensorDataset([rows, rows * 2]), shuffle=False, verbose=0)
    np.save(f"{folder}/{paddle.distributed.get_rank()}.npy", net.weight.numpy())


if __name__ == "__main__":
    os.environ["GLOO_SOCKET_IFNAME"] = "lo"
    with tempfile.TemporaryDirectory() as folder:
        paddle.distributed.spawn(worker, (folder,), nprocs=2, backend="gloo")
        weights = [np.load(f"{folder}/{rank}.npy") for rank in range(2)]
    assert np.array_equal(*weights), weights
