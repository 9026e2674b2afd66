"""What healthy scripts do with processes. Its argument names one, which asserts what it expects."""

import multiprocessing
import os
import resource
import signal
import sys
import time


def reads_variables():
    assert [os.environ[name] for name in ("SLURM_TMPDIR", "ROLE_ARN", "PADDLE_DATA")] == ["x"] * 3
    assert "PYTHONUNBUFFERED" not in os.environ


def _await_signal(ready):
    signal.signal(signal.SIGUSR1, lambda *_: sys.exit(7))
    ready.set()
    time.sleep(60)


def signals_a_child():
    ready = multiprocessing.Event()
    child = multiprocessing.Process(target=_await_signal, args=(ready,))
    child.start()
    ready.wait()
    os.kill(child.pid, signal.SIGUSR1)
    child.join()
    assert child.exitcode == 7


def loses_a_helper():
    child = multiprocessing.Process(target=int, args=("no number",))
    child.start()
    child.join()
    assert child.exitcode == 1


def starts_many_children():
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.prlimit(int(os.environ["SUPERVISOR"]), resource.RLIMIT_NOFILE, (256, most))
    with multiprocessing.Pool(2, maxtasksperchild=1) as pool:
        assert pool.map(abs, range(150), chunksize=1) == list(range(150))


def reuses_descriptors():
    os.closerange(3, 100)
    files = [open(f"own{number}", "w+") for number in range(20)]  # noqa: PTH123, SIM115
    try:
        sys.exit(0)  # which we would report
    finally:
        assert not any(os.fstat(file.fileno()).st_size for file in files)


def starts_itself_again():
    if "AGAIN" not in os.environ:
        os.execve(sys.executable, [sys.executable, *sys.argv], {**os.environ, "AGAIN": "1"})
    import torch.distributed as dist

    dist.init_process_group("gloo")
    dist.barrier()
    dist.destroy_process_group()  # or gloo's threads now and then abort the exit


if __name__ == "__main__":
    globals()[sys.argv[1]]()
