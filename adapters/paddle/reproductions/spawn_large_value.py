"""paddle.distributed.spawn never returns if a worker returns a megabyte."""

import faulthandler

import paddle


def worker():
    faulthandler.dump_traceback_later(15, exit=True)
    return bytes(2**20)


if __name__ == "__main__":
    faulthandler.dump_traceback_later(12, exit=True)
    paddle.distributed.spawn(worker, nprocs=2, backend="gloo")
