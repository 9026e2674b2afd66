"""Times `matrix` on made-up results of growing size: `python -m benchmarks.large_reports`."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from conformance.reports.files import SUFFIXES
from conformance.results.result import RankReport, Result
from conformance.results.status import Status
from conformance.results.writer import ResultsWriter

TARGETS = 10


def write_runs(folder: Path, count: int) -> list[str]:
    """One run for each target. One result in twenty is a defect with its own evidence."""
    for target in range(TARGETS):
        writer = ResultsWriter(folder / str(target))
        writer.begin()
        for n in range(count // TARGETS):
            fails = (n + target) % 20 == 0
            ranks = tuple(
                RankReport(i, "blocked", stack=f"frame {n}\n" * 20) for i in range(2 * fails)
            )
            case, status = f"test_{n % 50}.py::test_{n}", Status.HANG if fails else Status.PASS
            writer.add(
                Result(case, f"f=={target}", "f", str(target), 2, status, str(status), ranks=ranks)
            )
        writer.finish()
        writer.close()
    return [str(folder / str(target)) for target in range(TARGETS)]


def main() -> None:
    print("results  format    seconds  peak MB  file MB")
    for count in (10_000, 100_000):
        with tempfile.TemporaryDirectory() as name:
            runs = write_runs(Path(name), count)
            for suffix, form in SUFFIXES.items():
                output, began = Path(name, f"matrix{suffix}"), time.monotonic()
                command = [sys.executable, "-m", "conformance", "matrix", *runs, "-o", str(output)]
                _, code, usage = os.wait4(
                    subprocess.Popen(command, stderr=subprocess.DEVNULL).pid, 0
                )
                seconds, size = time.monotonic() - began, output.stat().st_size / 1e6
                assert code == 0
                print(
                    f"{count:7}  {form:8} {seconds:8.1f} {usage.ru_maxrss / 1024:8.0f} {size:8.1f}"
                )


if __name__ == "__main__":
    main()
