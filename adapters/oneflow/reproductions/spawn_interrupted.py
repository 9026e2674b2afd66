"""oneflow.multiprocessing.spawn returns normally although a worker was interrupted."""

import oneflow.multiprocessing


def worker(index):
    if index == 1:
        raise KeyboardInterrupt


def spawn_fails():
    try:
        oneflow.multiprocessing.spawn(worker, nprocs=2)
    except Exception:
        return True
    return False


if __name__ == "__main__":
    assert spawn_fails(), "the interrupted worker went unnoticed"
