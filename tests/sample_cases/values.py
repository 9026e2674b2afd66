"""Functions that return, print or raise something awkward."""

import errno
import os
import sys
import threading
import time

import numpy as np

from conformance import Linear, Network
from conformance.interface.rank import Rank


def echo(rank, value):
    return rank.index, rank.world_size, value


def pid(rank):
    return os.getpid()


def large(rank, megabytes):
    return np.full(megabytes * 2**20, rank.index, "uint8")


def lock(rank):
    return threading.Lock()


def framework_object(rank):
    return type(rank)


def flood(rank, megabytes):
    if rank.index == 0:
        block = (b"x" * 1023 + b"\n") * 1024
        for _ in range(megabytes):
            sys.stdout.buffer.write(block)
        sys.stdout.buffer.write(b"\xff\xfe \x1b[2J\x07 last words\n")
        raise RuntimeError("done")


def import_path(rank):
    return sys.path


def full_disk(rank):
    with open("/dev/full", "wb", buffering=0) as file:  # noqa: PTH123
        file.write(b"x")


def port_clash(rank):
    raise OSError(errno.EADDRINUSE, os.strerror(errno.EADDRINUSE))


def misuse_interface(rank):
    rank.group.barrier("an argument too many")


def reach_adapter_bug(rank):
    rank.random.draw(None)


def omitted(rank):
    Rank.synchronize(rank)


def wrong_shape(rank):
    rank.build(Network(head=Linear(4, 2))).forward(np.ones((3, 5), "float32"))


def share_of_the_calling_thread(rank):
    """In the processor time of a product, from the call until the result has been read."""
    matrix = rank.tensor(np.ones((1500, 1500), "float32"))
    rank.numpy(matrix @ matrix)
    thread_began, process_began = time.thread_time(), time.process_time()
    product = matrix @ matrix
    of_the_call = time.thread_time() - thread_began
    rank.numpy(product)
    return of_the_call / (time.process_time() - process_began)


def unseeded(rank):
    return float(rank.random.uniform(1)[0]), np.random.rand(), hash("text")
