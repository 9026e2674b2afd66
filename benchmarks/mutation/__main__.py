"""Measure the mutation score. docs/mutation.md explains the method."""

import argparse
import json
import math
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from fnmatch import fnmatchcase
from pathlib import Path

from .faults.mutants import MUTANTS, Mutant
from .trials import CAUGHT, Bench, Control, Outcome

#: The share of the mutants that a default run must catch.
_GOAL = 0.95
#: So many mutants take about as long as the start of a run.
_WORTH_A_START = 10


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.mutation", description=__doc__)
    add = parser.add_argument
    add("names", nargs="*", default=["*"], metavar="NAME", help="mutants; * matches anything")
    add("--list", action="store_true", help="only print their names")
    ours = Path(sys.executable).with_name("ddp-conformance")
    add("--command", type=Path, default=ours, help="the ddp-conformance to measure")
    add("--folder", type=Path, default=Path("build/mutation"), help="for runs and outcomes")
    add("--case", action="append", default=[], help="use only these cases, as for `test`")
    add("--exclude", action="append", default=[], help="leave these cases out, as for `test`")
    add("--jobs", type=int, default=2, help="how many runs go side by side")
    add("--keep-controls", action="store_true", help="reuse the controls' runs in the folder")
    add("--keep-catches", action="store_true", help="try only what the folder has no catch for")
    options = parser.parse_args()
    for pattern in options.names:
        if not any(fnmatchcase(name, pattern) for name in MUTANTS):
            parser.error(f"no mutant is called {pattern}; --list prints the names")
    return options


class Measurement:
    """Each control and outcome is stored as soon as it is known, for a later run to keep."""

    def __init__(self, options: argparse.Namespace) -> None:
        self._options = options
        self._folder: Path = options.folder.absolute()
        self._benches: dict[str, Bench] = {}
        self.controls: dict[str, Control] = {}

    def prepare(self, framework: str) -> None:
        bench = Bench(framework, self._options.command.absolute(), self._folder)
        file = self._folder / f"{framework}.json"
        if not (self._options.keep_controls and file.exists()):
            control = bench.run_control(self._options.case, self._options.exclude)
            file.write_text(json.dumps(asdict(control)))
        self._benches[framework] = bench
        self.controls[framework] = Control(**json.loads(file.read_text()))

    def batches(self, mutants: list[Mutant]) -> list[list[Mutant]]:
        """The mutants of a batch share a run. Those that take longest come last."""
        jobs, batches = self._options.jobs, []
        can_share = [mutant for mutant in mutants if not mutant.needs_own_run]
        for framework in self.controls:
            sharing = [mutant for mutant in can_share if mutant.framework == framework]
            count = min(jobs, math.ceil(len(sharing) / _WORTH_A_START))
            batches += [sharing[start::count] for start in range(count)]
        batches += [[mutant] for mutant in mutants if mutant.needs_own_run]
        return sorted(batches, key=lambda batch: batch[0].depends_on_earlier_cases)

    def try_batch(self, batch: list[Mutant]) -> None:
        framework = batch[0].framework
        outcomes = self._benches[framework].try_mutants(batch, self.controls[framework])
        for mutant, outcome in outcomes.items():
            self._file_of(mutant).write_text(json.dumps(asdict(outcome)))

    def stored_outcome(self, mutant: Mutant) -> Outcome:
        return Outcome(**json.loads(self._file_of(mutant).read_text()))

    def is_caught(self, mutant: Mutant) -> bool:
        return self._file_of(mutant).exists() and self.stored_outcome(mutant).verdict == CAUGHT

    def _file_of(self, mutant: Mutant) -> Path:
        return self._folder / f"{mutant.name}.json"


def main() -> int:
    options = parse_options()
    names = [name for name in MUTANTS if any(fnmatchcase(name, text) for text in options.names)]
    if options.list:
        print(*names, sep="\n")
        return 0
    mutants = [MUTANTS[name] for name in names]
    measurement = Measurement(options)
    untried = mutants
    if options.keep_catches:
        untried = [mutant for mutant in mutants if not measurement.is_caught(mutant)]
    with ThreadPoolExecutor(options.jobs) as pool:
        list(pool.map(measurement.prepare, dict.fromkeys(mutant.framework for mutant in untried)))
        list(pool.map(measurement.try_batch, measurement.batches(untried)))
    verdicts: Counter[str] = Counter()
    for mutant in mutants:
        outcome = measurement.stored_outcome(mutant)
        verdicts[outcome.verdict] += 1
        print(f"{outcome.verdict:13}  {mutant.name:46}  {outcome.evidence}"[:240])
    controls = measurement.controls
    for framework, control in controls.items():
        print(
            f"The control of {framework} ran {len(control.results)} cases, and exited with"
            f" {control.exit_code}.",
            *control.failures,
        )
    score = verdicts[CAUGHT] / len(mutants)
    tally = ", ".join(f"{count} {verdict}" for verdict, count in sorted(verdicts.items()))
    print(f"Score: {score:.0%} of {len(mutants)} mutants ({tally}).")
    return 1 if score < _GOAL or any(control.exit_code for control in controls.values()) else 0


if __name__ == "__main__":
    sys.exit(main())
