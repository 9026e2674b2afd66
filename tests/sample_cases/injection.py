"""Functions that go wrong in a rank, each in one way."""

import asyncio
import contextlib
import ctypes
import fcntl
import os
import signal
import socket
import sys
import threading
import time
from pathlib import Path
from unittest import mock

import numpy as np

from conformance.interface.refusals import Missing, Unsupported


def raise_error():
    raise RuntimeError("planted")


def block_on_lock():
    lock = threading.Lock()
    lock.acquire()
    lock.acquire()


def block_with_gil():
    """On a mutex. The signal that asks for stacks would end a `pause`."""
    mutex = ctypes.create_string_buffer(64)
    ctypes.PyDLL(None).pthread_mutex_lock(mutex)
    ctypes.PyDLL(None).pthread_mutex_lock(mutex)


FAULTS = {
    "raise": raise_error,
    "exit 0": lambda: sys.exit(0),
    "exit 3": lambda: os._exit(3),
    "SIGSEGV": lambda: ctypes.string_at(0),
    "SIGKILL": lambda: os.kill(os.getpid(), signal.SIGKILL),
    "SIGSTOP": lambda: os.kill(os.getpid(), signal.SIGSTOP),
    "lock": block_on_lock,
    "GIL": block_with_gil,
}
MOMENTS = ["before", "between", "after"]


def add_indexes(rank):
    return float(rank.numpy(rank.group.all_reduce(rank.tensor(np.float32([rank.index + 1]))))[0])


def own_pid(rank):
    return os.getpid()


def refuse_on(rank, indexes):
    if rank.index in indexes:
        raise Unsupported("it has none")


def skip_and_then_abort(rank, folder):
    flag = Path(folder, str(rank.index))
    if flag.exists():
        os.abort()
    flag.touch()
    raise Missing("the plain model raises too")


def without_mpi(rank, function):
    asking = "lightning.pytorch.plugins.environments.MPIEnvironment.detect"
    with mock.patch(asking, side_effect=OSError("MPI cannot start here")):
        return function(rank)


def inject(rank, fault, victim, moment):
    for now in MOMENTS:
        if now == moment and rank.index == victim:
            FAULTS[fault]()
        if now != "after":
            add_indexes(rank)


def compute(seconds):
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        pass


def in_thread(function, *args):
    thread = threading.Thread(target=function, args=args)
    thread.start()
    thread.join()


def wait_for_a_timer(seconds):
    rung = threading.Event()
    threading.Timer(seconds, rung.set).start()
    rung.wait()


def wait_for_an_event_loop(seconds):
    in_thread(asyncio.run, asyncio.sleep(seconds))


DELAYS = {
    "sleep": time.sleep,
    "native sleep": lambda seconds: ctypes.CDLL(None).sleep(seconds),
    "compute": compute,
    "timed wait": lambda seconds: threading.Event().wait(seconds),
    "sleeping thread": lambda seconds: in_thread(time.sleep, seconds),
    "computing thread": lambda seconds: in_thread(compute, seconds),
    "timer": wait_for_a_timer,
    "event loop": wait_for_an_event_loop,
    "sleeping child": lambda seconds: os.system(f"sleep {seconds}"),
}


def delay(rank, how, seconds):
    if rank.index == 0:
        DELAYS[how](seconds)
    return add_indexes(rank)


def starve(rank, seconds):
    """Compute at the lowest priority on one core, beside a process that wants all of it."""
    if rank.index == 0:
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
        if not os.fork():
            if not os.fork():  # a grandchild, so that it is not taken for the rank's own work
                compute(seconds)
            os._exit(0)
        os.wait()
        os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
        compute(seconds)
    return add_indexes(rank)


def block_gil_in_thread(rank):
    if rank.index == 1:
        threading.Timer(0.05, block_with_gil).start()
        compute(1)
    return add_indexes(rank)


def reduce_alone_in_paddle(rank):
    import paddle

    if rank.index == 0:
        paddle.distributed.all_reduce(paddle.ones([1]))


def part_ways(rank):
    add_indexes(rank)
    if rank.index == 0:
        add_indexes(rank)
    else:
        rank.group.barrier()


def wait_for_a_signal(rank):
    if rank.index == 1:
        signal.pause()


def block_after_python(rank):
    if rank.index == 1:
        libc = ctypes.CDLL(None)
        libc.on_exit(libc.pause, None)


def wait_for_a_file_lock(rank, path):
    with Path(path).open() as file:
        fcntl.flock(file, fcntl.LOCK_SH)


def wait_for_a_server(rank, address):
    with socket.create_connection(address) as connection:
        connection.recv(1)


def pause_after_a_refusal(rank, seconds):
    with contextlib.suppress(Unsupported):
        rank.synchronize()
    threading.Event().wait(seconds)
