"""Each worker of oneflow.multiprocessing.spawn is a world of one, whatever variables it sets."""

import os
import socket

import oneflow as flow
import oneflow.multiprocessing


def worker(index, port, sizes):
    os.environ.update(RANK=str(index), LOCAL_RANK=str(index), WORLD_SIZE="2")
    os.environ.update(MASTER_ADDR="127.0.0.1", MASTER_PORT=str(port))
    sizes.put(flow.env.get_world_size())


if __name__ == "__main__":
    port = socket.create_server(("127.0.0.1", 0)).getsockname()[1]
    sizes = oneflow.multiprocessing.get_context("spawn").SimpleQueue()
    oneflow.multiprocessing.spawn(worker, (port, sizes), nprocs=2)
    assert sizes.get() == 2, "the worker is alone"
