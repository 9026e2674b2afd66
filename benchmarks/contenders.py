"""A command that is timed, or weighed, in several rounds."""

import contextlib
import os
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from dataclasses import dataclass, field
from pathlib import Path

import psutil

#: Bytecode is cached, as for any installed package.
_VARIABLES = {"OMP_NUM_THREADS": "1", "GLOO_SOCKET_IFNAME": "lo", "PYTHONDONTWRITEBYTECODE": ""}
_TRIES = 3


@dataclass
class Contender:
    name: str
    command: list[str]
    folder: Path
    variables: dict[str, str] = field(default_factory=dict)
    #: It takes minutes, and so is timed in fewer rounds and never weighed.
    is_long: bool = False
    seconds: list[float] = field(default_factory=list)
    megabytes: float = 0
    failures: int = 0

    @property
    def median(self) -> float:
        return statistics.median(self.seconds) if self.seconds else float("nan")

    def row(self) -> str:
        spread = (
            f" ({min(self.seconds):.1f} to {max(self.seconds):.1f})" if self.seconds[1:] else ""
        )
        memory = f"{self.megabytes:.0f}" if self.megabytes else ""
        return f"| {self.name} | {self.median:.1f}{spread} | {memory} | {self.failures or ''} |"

    def run(self, weighs: bool) -> None:
        """Weighing takes CPU time, so a run is weighed or timed. One that fails is only counted."""
        for _ in range(_TRIES):
            with tempfile.TemporaryFile() as output:
                began = time.monotonic()
                if not self._call(output.fileno(), weighs):
                    self.seconds += [] if weighs else [time.monotonic() - began]
                    return
                self.failures += 1
                output.seek(0)
                ending = output.read()[-1500:].decode(errors="replace")
                print(f"{self.name} failed:\n{ending}", file=sys.stderr)

    def _call(self, output: int, weighs: bool) -> int:
        variables, has_ended = {**os.environ, **_VARIABLES, **self.variables}, threading.Event()
        process = subprocess.Popen(
            self.command, cwd=self.folder, env=variables, stdout=output, stderr=output
        )
        if weighs:
            family = psutil.Process(process.pid)
            threading.Thread(target=self._weigh, args=(family, has_ended)).start()
        try:
            return process.wait()
        finally:
            has_ended.set()

    def _weigh(self, process: psutil.Process, has_ended: threading.Event) -> None:
        """Shared pages count once, by each process's proportional share."""
        while not has_ended.wait(0.1):
            with contextlib.suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                self.megabytes = max(
                    self.megabytes, sum(process.memory_full_info().pss for process in family) / 1e6
                )
