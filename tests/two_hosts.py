"""Runs the founding suites on one host and on two, and lists the cases whose verdicts differ.

Run it as root: `python -m tests.two_hosts [TARGET…] [pytest's options]`.
"""

import sys
import tempfile
from pathlib import Path

from benchmarks.soak import FOUNDING

from .cli import CLI, wait_until
from .lab import Lab, lacking

PLACES = {"one": ["--nproc=2"], "two": ["--hosts=alpha,beta", "--nproc=1"]}


def compare(lab, target, options):
    runs = [
        lab.run(
            CLI,
            "test",
            f"--framework={target}",
            *where,
            *options,
            report=lab.folder / target / name,
        )
        for name, where in PLACES.items()
    ]
    first, two = (
        {case: (found["status"], found["observation"]) for case, found in run.results.items()}
        for run in runs
    )
    differing = [case for case in {**first, **two} if first.get(case) != two.get(case)]
    wait_until(lambda: not lab.processes(), 20)
    codes, left = [run.code for run in runs], lab.processes()
    print(f"{target}: {len(first)} cases, exit codes {codes}, surviving {left}", flush=True)
    for case in differing:
        summary = runs[1].results.get(case, {}).get("summary")
        print(f"  {case}: {first.get(case)} became {two.get(case)}: {summary}", flush=True)
    return not (any(codes) or left)


def main(words):
    if reason := lacking("ip", "unshare", "nsenter", "ssh", "sshd"):
        sys.exit(reason)
    targets = [word for word in words if not word.startswith("-")] or [
        "torch",
        "paddle",
        "oneflow",
        "jax",
    ]
    options = [word for word in words if word.startswith("-")] or [
        f"--case={case}" for case in FOUNDING
    ]
    lab = Lab(Path(tempfile.mkdtemp(prefix="two-hosts-")))
    print(f"The results are kept in {lab.folder}", flush=True)
    try:
        lab.open()
        outcomes = [compare(lab, target, options) for target in targets]
    finally:
        lab.close()
    sys.exit(not all(outcomes))


if __name__ == "__main__":
    main(sys.argv[1:])
