"""Runs `ddp-conformance test` on a framework's control, and then on its mutants."""

import json
import os
import shutil
import subprocess
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from conformance.cli.exit_codes import DEFECT

from .faults.mutants import Mutant
from .faults.switch import CASE_FILE, FOLDER_VARIABLE, REACHED_FILE
from .overlay import make_overlay

#: A line of results.jsonl. It stays plain, since the measured command may be another release.
Result = dict[str, Any]
_DEFECTS = ("wrong", "error", "crash", "hang")
#: JAX compiles each combination of a sweep, which would take longer than all the rest.
_WITHOUT_SWEEPS = ("jax",)
CAUGHT, SURVIVED, NEVER_REACHED = "caught", "survived", "never reached"


@dataclass(frozen=True)
class Outcome:
    verdict: str
    evidence: str = ""


@dataclass(frozen=True)
class Control:
    """A run with every patch in place and no fault."""

    exit_code: int
    #: By case, in the order of a default run.
    results: dict[str, Result]
    #: For each mutant, the cases in which it would have had an effect.
    reached: dict[str, list[str]]

    @property
    def failures(self) -> list[str]:
        return [case for case, result in self.results.items() if _is_new_defect(result)]

    def cases_for(self, mutant: Mutant) -> list[str]:
        """Those that can catch it, in the order in which to try them."""
        reached = set(self.reached.get(mutant.name, ())).difference(self.failures)
        cases = [case for case in self.results if case in reached]
        if mutant.depends_on_earlier_cases:
            return cases
        # Each test gets an equal share of the time, so that a sweep does not hold up the others.
        spent: dict[str, float] = defaultdict(float)
        turn = {}
        for case in cases:
            spent[_test_of(case)] += self.results[case]["seconds"]
            turn[case] = spent[_test_of(case)]
        return sorted(cases, key=turn.__getitem__)

    def is_contradicted_by(self, result: Result) -> bool:
        """Whether a mutant's result is a new defect or lost support."""
        was_supported = self.results[result["case"]]["status"] != "unsupported"
        return _is_new_defect(result) or (result["status"] == "unsupported" and was_supported)


class Bench:
    """One framework under one `ddp-conformance` command."""

    def __init__(self, framework: str, command: Path, folder: Path) -> None:
        self._framework = framework
        self._command = command
        self._folder = folder
        self._overlay = folder / "environments" / framework
        self._python = make_overlay(framework, self._overlay)

    def run_control(self, cases: Sequence[str], excluded: Sequence[str]) -> Control:
        """Without patterns of cases, on the default catalogue."""
        options = [f"--case={case}" for case in cases] + [f"--exclude={case}" for case in excluded]
        if self._framework in _WITHOUT_SWEEPS:
            options.append("--no-sweeps")
        exit_code, results = self._test(self._framework, options)
        reached = defaultdict(list)
        for line in (self._folder / self._framework / REACHED_FILE).read_text().splitlines():
            name, case = line.split("\t")
            reached[name].append(case)
        return Control(exit_code, {result["case"]: result for result in results}, dict(reached))

    def try_mutant(self, mutant: Mutant, control: Control) -> Outcome:
        cases = remaining = control.cases_for(mutant)
        if not cases:
            return Outcome(NEVER_REACHED)
        # A run also stops at a failure that is no catch, such as a `broken` case. Go on after it.
        while remaining:
            exit_code, results = self._test_until_failure(mutant, remaining)
            catches = list(filter(control.is_contradicted_by, results))
            if exit_code == DEFECT and catches:
                return Outcome(CAUGHT, "{case} is {status}: {summary}".format(**catches[-1]))
            done = {result["case"] for result in results}
            remaining = [case for case in remaining if case not in done]
        return Outcome(SURVIVED, f"{len(cases)} cases reach it, such as {cases[0]}")

    def _test_until_failure(self, mutant: Mutant, cases: list[str]) -> tuple[int, list[Result]]:
        listing = self._folder / f"{mutant.name}.cases"
        listing.write_text("\n".join(cases))
        options = ["--exitfirst", f"--in-order={listing}"]
        options += [f"--case={test}" for test in sorted(set(map(_test_of, cases)))]
        if not mutant.depends_on_earlier_cases:
            options.append("--no-confirm")  # it would strike in new interpreters just the same
        return self._test(mutant.name, options)

    def _test(self, armed: str, options: list[str]) -> tuple[int, list[Result]]:
        folder = self._folder / armed
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        (folder / CASE_FILE).touch()
        (folder / REACHED_FILE).touch()
        command = [
            *(str(self._command), "test", "--no-config", "-p", "mutation_plugin"),
            *(f"--framework={self._framework}", f"--target-python={self._python}"),
            *(f"--report-dir={folder}", *options),
        ]
        variables = {FOLDER_VARIABLE: str(folder), "PYTHONPATH": str(self._overlay / "plugins")}
        with (folder / "output").open("w") as output:
            ended = subprocess.run(
                command, env=os.environ | variables, cwd=folder, stdout=output, stderr=output
            )
        file = folder / "results.jsonl"
        lines = map(json.loads, file.read_text().splitlines() if file.exists() else [])
        results = [line for line in lines if line["type"] == "result"]
        if not results:
            raise RuntimeError(f"no case ran for {armed}; see {folder / 'output'}")
        return ended.returncode, results


def _test_of(case: str) -> str:
    return case.partition("[")[0]


def _is_new_defect(result: Result) -> bool:
    is_recorded = result["known_issue"] and result["known_issue"]["as_recorded"]
    return result["status"] in _DEFECTS and not is_recorded
