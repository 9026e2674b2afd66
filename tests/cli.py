"""Runs the product as a user does, in a process of its own."""

import json
import os
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
CASES = ROOT / "tests/sample_cases"
SCRIPTS = ROOT / "tests/scripts"
PYTEST = [sys.executable, "-m", "pytest", "-p", "no:cacheprovider"]
CLI = [sys.executable, "-m", "conformance"]
#: Before a command, gives it SIGINT as at a terminal. A shell's background job ignores that.
INTERRUPTIBLE = ["env", "--default-signal=INT"]


@dataclass
class Run:
    code: int
    output: str
    records: list

    @property
    def results(self):
        """By case, without the file."""
        results = [record for record in self.records if record["type"] == "result"]
        return {result["case"].partition("::")[2]: result for result in results}

    @property
    def statuses(self):
        return {case: result["status"] for case, result in self.results.items()}


def run(command, *arguments, report=None, cwd=ROOT, env=None, timeout=900):
    ended = subprocess.run(
        [*command, *map(str, arguments), *([f"--report-dir={report}"] if report else [])],
        cwd=cwd,
        env={**os.environ, **(env or {})},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=timeout,
    )
    return Run(ended.returncode, ended.stdout, read_records(report) if report else [])


def line_of(name, text):
    """The place of the first line of that script which holds the text."""
    lines = (SCRIPTS / name).read_text().splitlines()
    return f"{name}:{next(n for n, line in enumerate(lines, 1) if text in line)}"


def read_records(folder):
    path = Path(folder, "results.jsonl")
    return list(map(json.loads, path.read_text("utf-8").splitlines())) if path.exists() else []


def sampled(cases, count=1):
    """The first parameters of a test. The others are left to `make test-all`."""
    each = [case if isinstance(case, tuple) else (case,) for case in cases]
    return [
        pytest.param(*case, marks=[pytest.mark.exhaustive] if n >= count else [])
        for n, case in enumerate(each)
    ]


def wait_until(condition, seconds):
    deadline = time.monotonic() + seconds
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.05)
    return condition()
