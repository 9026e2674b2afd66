"""The deepspeed command leaves its ranks running when it gets SIGTERM."""

import os
import subprocess
import sys
import time

import psutil

if __name__ == "__main__" and "RANK" in os.environ:
    print("rank is up as", os.getpid(), flush=True)
    time.sleep(30)
elif __name__ == "__main__":
    command = [sys.executable, "-m", "deepspeed.launcher.runner", "--num_gpus=1", __file__]
    launcher = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
    line = next(line for line in launcher.stdout if line.startswith("rank is up"))
    rank = psutil.Process(int(line.split()[-1]))
    launcher.terminate()
    launcher.wait()
    _, left = psutil.wait_procs([rank], timeout=10)
    for process in left:
        process.kill()
    assert not left, left
