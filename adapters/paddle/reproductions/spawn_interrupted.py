"""paddle.distributed.spawn returns normally although a worker was interrupted."""

import paddle


def worker():
    if paddle.distributed.get_rank() == 1:
        raise KeyboardInterrupt


def spawn_fails():
    try:
        paddle.distributed.spawn(worker, nprocs=2, backend="gloo")
    except Exception:
        return True
    return False


if __name__ == "__main__":
    assert spawn_fails(), "the interrupted worker went unnoticed"
