"""Times HEAD beside an earlier commit and torch's own harnesses: `python -m benchmarks.speed`."""

import argparse
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import uv

from conformance.results.merging import read_and_merge
from conformance.results.reader import results_files
from conformance.targets.pip_settings import uv_variables
from conformance.targets.preparation import prepare_targets
from conformance.targets.specs import parse_specs

from .contenders import Contender

ROOT = Path(__file__).parent.parent
PEERS = "benchmarks.peers"
TORCH = "torch==2.13.0"
FRAMEWORKS = ("torch", "paddle", "oneflow")
_COMMANDS = {
    "one case": "test --framework paddle --case test_all_reduce_of_a_row",
    "--thorough": "test --framework torch --thorough --case '*::test_collective{gather, int8}'",
    "explain": "explain test_all_reduce_dtypes",
    "repro": "repro test_all_reduce_of_a_column --framework torch --force",
    "bisect": "bisect '*::test_all_reduce_dtypes[float16]' --framework paddle --good 2.6.2"
    " --bad 3.3.1 --releases 3.0.0",
    "run": "run --framework torch source/tests/scripts/torch_train.py",
}


def run_uv(*words: object) -> None:
    command = [uv.find_uv_bin(), "-q", *map(str, words)]
    subprocess.run(command, check=True, env=uv_variables(os.environ))


def install(commit: str, folder: Path) -> None:
    """Into an environment of its own, as a user would."""
    source = folder / "source"
    source.mkdir(parents=True)
    archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
    subprocess.run(["tar", "-x"], input=archive, cwd=source, check=True)
    run_uv("venv", "--python", sys.executable, folder / "env")
    run_uv("pip", "install", "--compile-bytecode", "--python", folder / "env", source)


def test_command(folder: Path, *words: str) -> list[str]:
    return [str(folder / "env/bin/ddp-conformance"), "test", *words]


def catalogues(old: Path, new: Path) -> Iterator[Contender]:
    """HEAD also runs only the cases that the earlier commit has."""
    (recorded, *_) = results_files([old / "source/reports/results"])
    (setup,) = read_and_merge([recorded]).setups.values()
    for framework in FRAMEWORKS:
        name, target = f"catalogue on {framework}", f"--framework={framework}"
        for side in (old, new):
            command = test_command(side, target, f"--report-dir={framework}")
            yield Contender(f"{name}, {side.name}", command, side, is_long=True)
            quick = test_command(side, target, "--quick")
            yield Contender(f"{name}, {side.name}, --quick", quick, side, is_long=True)
        command = test_command(new, target, *(f"--exclude={cases}" for cases in setup.later_cases))
        yield Contender(f"{name}, {new.name}, the cases of {old.name}", command, new, is_long=True)


def commands(old: Path, new: Path) -> Iterator[Contender]:
    for side in (old, new):
        program = str(side / "env/bin/ddp-conformance")
        for name, words in _COMMANDS.items():
            command = [program, *shlex.split(words)]
            yield Contender(f"command: {name}, {side.name}", command, side, is_long=True)
        pytest = [str(side / "env/bin/pytest"), "-p", "conformance.plugin", "--framework=paddle"]
        command = [*pytest, "--pyargs", "conformance.suites.test_messages"]
        yield Contender(f"command: one file under pytest, {side.name}", command, side, is_long=True)


def ours(side: Path, count: int, kind: str = "body", nproc: int = 2, crashes: int = 0) -> Contender:
    options = [f"--framework={TORCH}", f"--nproc={nproc}", "--known-issues=known_issues.toml"]
    name = f"{count} {'empty tests' if kind == 'empty' else 'tests'}, {side.name}"
    if nproc != 2:
        name += f", {nproc} ranks"
    return Contender(
        f"{name}, {crashes} crashes" if crashes else name,
        test_command(side, f"ours.py::test_{kind}", *options),
        side / "source/benchmarks/peers",
        {"BODIES": str(count), "CRASHES": str(crashes)},
    )


def harnesses(old: Path, new: Path) -> Iterator[Contender]:
    python = prepare_targets(parse_specs([TORCH]))[0].runtime.python
    run_uv("pip", "install", "--python", python, "--target", new / "extras", "expecttest")
    unittest = [python, "-m", "unittest"]
    torchrun = [python, "-m", "torch.distributed.run", "--nproc_per_node=2"]
    peers = {
        "MultiProcContinuousTest": [*unittest, f"{PEERS}.torch_harnesses.Continuous"],
        "a bare loop under torchrun": [*torchrun, "--master_addr=127.0.0.1", "-m", f"{PEERS}.bare"],
    }
    variables = {"PYTHONPATH": str(new / "extras")}
    for count in (20, 200):
        yield from (ours(side, count) for side in (old, new))
        for name, command in peers.items():
            bodies = {**variables, "BODIES": str(count)}
            yield Contender(f"{count} tests, {name}", command, ROOT, bodies)
    per_test = [*unittest, f"{PEERS}.torch_harnesses.ProcessPerTest"]
    yield Contender("20 tests, MultiProcessTestCase", per_test, ROOT, variables, is_long=True)
    yield from (ours(new, 20, crashes=5), ours(new, 20, nproc=4))
    yield from (ours(side, count, "empty") for side in (old, new) for count in (20, 2000))


def changed_verdicts(old: Path, new: Path) -> Iterator[str]:
    """Of the cases that the earlier commit has."""
    for framework in (
        name for name in FRAMEWORKS if (old / name).exists() and (new / name).exists()
    ):
        then, now = (read_and_merge([side / framework]).results for side in (old, new))
        found = {key: now[key].behaviour if key in now else "missing" for key in then}
        changed = [key for key in then if found[key] != then[key].behaviour]
        yield f"{framework}: {len(then) - len(changed)} of {len(then)} verdicts are the same"
        kinds = Counter(f"{then[key].behaviour} became {found[key]}" for key in changed)
        yield from (f"  {count} times, {kind}" for kind, count in kinds.most_common())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", default="dc1adcc", metavar="COMMIT")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--long-rounds", type=int, default=1, help="for what takes minutes")
    parser.add_argument("--only", nargs="*", default=[""], help="parts of the contenders' names")
    parser.add_argument("--keep", type=Path, help="a folder for HEAD's results")
    parser.add_argument("--no-memory", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        old, new = Path(scratch, options.against), Path(scratch, "HEAD")
        install(options.against, old)
        install("HEAD", new)
        everyone = [*harnesses(old, new), *catalogues(old, new), *commands(old, new)]
        chosen = [
            benchmark
            for benchmark in everyone
            if any(part in benchmark.name for part in options.only)
        ]
        for benchmark in chosen:
            if not (benchmark.is_long or options.no_memory):
                benchmark.run(weighs=True)
        for number in range(max(options.rounds, options.long_rounds)):
            for benchmark in chosen:
                if number < (options.long_rounds if benchmark.is_long else options.rounds):
                    benchmark.run(weighs=False)
        if options.keep:
            for name in filter(lambda name: (new / name).exists(), FRAMEWORKS):
                shutil.copytree(new / name, options.keep / name, dirs_exist_ok=True)
        print("| What | Seconds | Peak MB | Failed runs |\n| --- | --- | --- | --- |")
        print(*(benchmark.row() for benchmark in chosen), *changed_verdicts(old, new), sep="\n")


if __name__ == "__main__":
    main()
