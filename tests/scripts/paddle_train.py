"""Fits a `paddle.Model` under spawn. With `early`, the model is built before the ranks exist."""

import sys

import numpy as np
import paddle


def build():
    paddle.seed(1)
    network = paddle.nn.Sequential(paddle.nn.Linear(3, 3), paddle.nn.BatchNorm1D(3))
    model = paddle.Model(network)
    model.prepare(paddle.optimizer.Adam(parameters=network.parameters()), paddle.nn.MSELoss())
    return model


def work():
    paddle.distributed.init_parallel_env()
    rows = np.random.RandomState(0).rand(2, 16, 3).astype("float32")
    samples = paddle.io.TensorDataset(list(map(paddle.to_tensor, rows)))
    (early or build()).fit(samples, batch_size=4, verbose=0)


early = sys.argv[1] == "early" and build()

if sys.argv[1] == "launched":
    work()
elif __name__ == "__main__":
    paddle.distributed.spawn(work, nprocs=2, ips="127.0.0.1")
