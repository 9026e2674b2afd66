"""Run the founding suites ten times on each framework, and look for changed verdicts and survivors.

The runs differ in order, workers, launcher and isolation. In half of them every core is also
kept busy by another process. A framework without a launcher leaves out the runs that need one.
It exits with 1 if anything changed or survived.
"""

import argparse
import contextlib
import json
import os
import subprocess
import sys
import tempfile
import time
import uuid
from collections.abc import Iterator
from pathlib import Path

from conformance.errors import SetupError
from conformance.targets.preparation import prepare_targets
from conformance.targets.specs import parse_specs

from .survivors import marked_processes

MARK = "DDP_CONFORMANCE_SOAK"
#: The options of each run, and whether the cores are loaded.
RUNS: list[tuple[list[str], bool]] = [
    (["-n0"], False),
    (["--random-order", "--random-order-bucket=global", "--random-order-seed=1"], False),
    (["-n2"], False),
    (["--launcher=native"], False),
    (["--isolate", "-n2"], False),
    (["-n0"], True),
    (["-n2", "--random-order", "--random-order-bucket=global", "--random-order-seed=2"], True),
    (["-n2", "--launcher=native"], True),
    (["-n2"], True),
    (["-n2", "--random-order", "--random-order-bucket=global", "--random-order-seed=3"], True),
]
#: The whole catalogue would take hours, mostly under --isolate.
FOUNDING = [
    *("test_rank0_only.py", "test_eval_outputs.py", "test_memory_pressure.py", "test_import.py"),
    *("test_fit_and_spawn.py", "test_sharded_random.py"),
    *("*::test_gradients_equal_the_joined_batch", "*::test_three_sgd_steps"),
]
Verdicts = dict[str, tuple[object, ...]]


@contextlib.contextmanager
def loaded_cores(count: int) -> Iterator[None]:
    spin = "import os\nparent = os.getppid()\nwhile os.getppid() == parent: pass"
    hogs = [subprocess.Popen([sys.executable, "-c", spin]) for _ in range(count)]
    try:
        yield
    finally:
        for hog in hogs:
            hog.kill()
            hog.wait()


def has_launcher(framework: str) -> bool:
    (target,) = prepare_targets(parse_specs([framework], use_current=False))
    try:
        target.require_launcher()
    except SetupError:
        return False
    return True


def run_suites(framework: str, options: list[str], folder: Path, mark: str) -> tuple[int, Verdicts]:
    command = [sys.executable, "-m", "conformance", "test", f"--framework={framework}", *options]
    with (folder / "output.txt").open("w") as output:
        code = subprocess.call(
            [*command, f"--report-dir={folder}"],
            env={**os.environ, MARK: mark},
            stdout=output,
            stderr=output,
        )
    path = folder / "results.jsonl"
    records = map(json.loads, path.read_text().splitlines() if path.exists() else [])
    return code, {
        record["case"]: (record["status"], record["observation"], record["flaky"])
        for record in records
        if record["type"] == "result"
    }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("frameworks", nargs="*", default=["jax", "oneflow", "paddle", "torch"])
    parser.add_argument("--all", action="store_true", help="run the whole catalogue")
    parser.add_argument("--runs", type=int, nargs="+", help="only these of the runs 1 to 10")
    arguments = parser.parse_args()
    frameworks = arguments.frameworks
    cases = [] if arguments.all else [f"--case={pattern}" for pattern in FOUNDING]
    root = Path(tempfile.mkdtemp(prefix="soak-"))
    print(f"Each run's results and output are kept in {root}", flush=True)
    first: dict[str, Verdicts] = {}
    runs = failures = 0
    for number in arguments.runs or range(1, len(RUNS) + 1):
        options, is_loaded = RUNS[number - 1]
        for framework in frameworks:
            name = " ".join([framework, str(number), "loaded" if is_loaded else "idle", *options])
            if "--launcher=native" in options and not has_launcher(framework):
                print(f"{name}: left out, as it has no launcher", flush=True)
                continue
            folder, mark, began = root / f"{framework}-{number}", uuid.uuid4().hex, time.monotonic()
            folder.mkdir()
            with loaded_cores(len(os.sched_getaffinity(0)) if is_loaded else 0):
                code, verdicts = run_suites(framework, [*options, *cases], folder, mark)
            expected = first.setdefault(framework, verdicts)
            changed = sorted(
                c for c in {*expected, *verdicts} if expected.get(c) != verdicts.get(c)
            )
            left = marked_processes(MARK, mark)
            runs += 1
            failures += bool(code or changed or left)
            print(
                f"{name}:"
                f" {len(verdicts)} cases in {time.monotonic() - began:.0f} s, exit code {code},"
                f" {len(changed)} changed, {len(left)} surviving",
                flush=True,
            )
            for case in changed:
                print(f"  {case}: {expected.get(case)} became {verdicts.get(case)}", flush=True)
    print(f"{failures} of {runs} runs had a problem")
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
