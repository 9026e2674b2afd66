"""The whole catalogue against a sample of it under --isolate: `python -m benchmarks.isolation`."""

import argparse
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from conformance.results.merging import read_and_merge
from conformance.results.result import Result

#: These start real launchers or spawn functions, with or without --isolate.
LAUNCHING = ("test_launchers.py", "test_fit_and_spawn.py", "test_checkpoints.py::test_resuming")


def run(framework: str, *options: str) -> tuple[float, dict[str, Result]]:
    with tempfile.TemporaryDirectory() as folder:
        words = ["test", f"--framework={framework}", f"--report-dir={folder}", *options]
        began = time.monotonic()
        subprocess.run([sys.executable, "-m", "conformance", *words], stdout=subprocess.DEVNULL)
        seconds, results = time.monotonic() - began, read_and_merge([Path(folder)]).results
    return seconds, {result.case: result for result in results.values()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("frameworks", nargs="*", default=["torch", "paddle", "oneflow"])
    parser.add_argument("--sample", type=int, default=10)
    options = parser.parse_args()
    print(
        "| Target | Catalogue, s | Of which launching, s | --isolate, s | Ratio | Without"
        " launching | Same verdicts |"
    )
    print("| --- " * 7 + "|")
    for framework in options.frameworks:
        seconds, whole = run(framework)
        launching = sum(one.seconds for case, one in whole.items() if case.startswith(LAUNCHING))
        others = [
            case for case, one in whole.items() if one.applies and not case.startswith(LAUNCHING)
        ]
        sample = random.Random(0).sample(others, options.sample)
        _, alone = run(framework, "--isolate", *(f"--case={case}" for case in sample))
        isolated = statistics.mean(one.seconds for one in alone.values()) * len(others)
        same = sum(alone[case].behaviour == whole[case].behaviour for case in sample)
        ratios = f"{(isolated + launching) / seconds:.1f} | {isolated / (seconds - launching):.1f}"
        times = f"{seconds:.0f} | {launching:.0f} | {isolated + launching:.0f}"
        print(
            f"| {whole[sample[0]].target} | {times} | {ratios} | {same} of {len(sample)} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
