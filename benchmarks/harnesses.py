"""Times this product beside torch's own harnesses: `python -m benchmarks.harnesses`."""

import argparse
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
import uv

from conformance.targets.indexes import uv_variables
from conformance.targets.preparation import prepare_targets
from conformance.targets.specs import parse_specs

ROOT = Path(__file__).parent.parent
PEERS = "benchmarks.peers"


@dataclass
class Contender:
    name: str
    bodies: int
    command: list[str]
    variables: dict[str, str] = field(default_factory=dict)
    seconds: list[float] = field(default_factory=list)
    megabytes: float = 0
    #: It starts processes for each test: it is timed once, and its peak is reached in the first.
    is_slow: bool = False

    def run(self, weighs: bool) -> None:
        """Weighing takes CPU time, so a run is either weighed or timed."""
        if self.is_slow and self.seconds:
            return
        bodies = 1 if self.is_slow and weighs else self.bodies
        variables = {"BODIES": str(bodies), "OMP_NUM_THREADS": "1", "GLOO_SOCKET_IFNAME": "lo"}
        variables["PYTHONDONTWRITEBYTECODE"] = ""  # as for any installed package
        with tempfile.TemporaryFile() as output:
            began, has_ended = time.monotonic(), threading.Event()
            process = subprocess.Popen(
                self.command,
                cwd=ROOT,
                env={**os.environ, **variables, **self.variables},
                stdout=output,
                stderr=output,
            )
            if weighs:
                threading.Thread(
                    target=self._weigh, args=(psutil.Process(process.pid), has_ended)
                ).start()
            code = process.wait()
            has_ended.set()
            self.seconds += [] if weighs else [time.monotonic() - began]
            output.seek(0)
            if code:
                raise SystemExit(f"{self.name} failed:\n{output.read().decode()[-3000:]}")

    def _weigh(self, process: psutil.Process, has_ended: threading.Event) -> None:
        """Shared pages count once, by each process's proportional share."""
        while not has_ended.wait(0.1):
            with contextlib.suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                self.megabytes = max(
                    self.megabytes, sum(one.memory_full_info().pss for one in family) / 1e6
                )


def contenders(python: str, extras: str) -> list[Contender]:
    def ours(
        name: str, bodies: int, test: str = "test_body", nproc: int = 2, **variables: str
    ) -> Contender:
        options = [
            "--framework=torch==2.13.0",
            f"--nproc={nproc}",
            "--known-issues=benchmarks/peers/known_issues.toml",
        ]
        command = [
            sys.executable,
            "-m",
            "conformance",
            "test",
            f"benchmarks/peers/ours.py::{test}",
            *options,
        ]
        return Contender(name, bodies, command, variables)

    def harness(name: str, bodies: int, kind: str) -> Contender:
        command = [python, "-m", "unittest", f"{PEERS}.torch_harnesses.{kind}"]
        return Contender(
            name, bodies, command, {"PYTHONPATH": extras}, is_slow=kind == "ProcessPerTest"
        )

    torchrun = [
        python,
        "-m",
        "torch.distributed.run",
        "--nproc_per_node=2",
        "--master_addr=127.0.0.1",
        "-m",
        f"{PEERS}.bare",
    ]
    return [
        *(ours("ddp-conformance", bodies) for bodies in (20, 200)),
        harness("MultiProcessTestCase", 20, "ProcessPerTest"),
        *(harness("MultiProcContinuousTest", bodies, "Continuous") for bodies in (20, 200)),
        *(Contender("bare loop under torchrun", bodies, torchrun) for bodies in (20, 200)),
        ours("ddp-conformance, 5 crashes", 20, CRASHES="5"),
        *(ours(f"ddp-conformance, {nproc} ranks", 20, nproc=nproc) for nproc in (4, 8)),
        *(ours("ddp-conformance, empty cases", bodies, "test_empty") for bodies in (20, 200, 2000)),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--only", nargs="*", default=[""], help="parts of the contenders' names")
    parser.add_argument("--no-memory", action="store_true")
    options = parser.parse_args()
    python = prepare_targets(parse_specs(["torch==2.13.0"]))[0].runtime.python
    with tempfile.TemporaryDirectory() as extras:
        install = [
            "pip",
            "install",
            "-q",
            "--python",
            python,
            "--target",
            extras,
            "--compile-bytecode",
            "expecttest",
        ]
        subprocess.run([uv.find_uv_bin(), *install], check=True, env=uv_variables(os.environ))
        chosen = [
            one
            for one in contenders(python, extras)
            if any(part in one.name for part in options.only)
        ]
        for weighs in [True] * (not options.no_memory) + [False] * options.runs:
            for contender in chosen:
                contender.run(weighs)
    print(
        "| Harness | Tests | Seconds: median (least to most) | Peak MB |\n| --- | --- | --- | --- |"
    )
    for one in chosen:
        spread = (
            f"{statistics.median(one.seconds):.2f} ({min(one.seconds):.2f} to"
            f" {max(one.seconds):.2f})"
        )
        print(f"| {one.name} | {one.bodies} | {spread} | {one.megabytes:.0f} |")


if __name__ == "__main__":
    main()
