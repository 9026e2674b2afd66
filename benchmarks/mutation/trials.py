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

from conformance.commands.cli.exit_codes import DEFECT

from .faults.mutants import Mutant
from .faults.switch import ARMED_FILE, CASE_FILE, FOLDER_VARIABLE, REACHED_FILE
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
        folder = self._new_folder(self._framework)
        exit_code = self._test(folder, options)
        results = _results_among((folder / "results.jsonl").read_text().splitlines())
        reached = defaultdict(list)
        for line in (folder / REACHED_FILE).read_text().splitlines():
            name, case = line.split("\t")
            reached[name].append(case)
        return Control(exit_code, {result["case"]: result for result in results}, dict(reached))

    def try_mutants(self, mutants: Sequence[Mutant], control: Control) -> dict[Mutant, Outcome]:
        """In one run of the command, since its start takes longer than most catches."""
        outcomes = dict.fromkeys(mutants, Outcome(NEVER_REACHED))
        plan = {mutant: cases for mutant in mutants if (cases := control.cases_for(mutant))}
        for mutant, cases in plan.items():
            outcomes[mutant] = Outcome(SURVIVED, f"{len(cases)} cases reach it, such as {cases[0]}")
        # A mutant's turn also ends at a failure that is no catch, such as a `broken` case.
        while plan:
            may_count, results = self._run_plan(plan)
            for mutant, cases in plan.items():
                catches = list(filter(control.is_contradicted_by, results[mutant]))
                if catches and may_count:
                    evidence = "{case} is {status}: {summary}".format(**catches[-1])
                    outcomes[mutant], plan[mutant] = Outcome(CAUGHT, evidence), []
                else:
                    done = {result["case"] for result in results[mutant]}
                    plan[mutant] = [case for case in cases if case not in done]
            plan = {mutant: cases for mutant, cases in plan.items() if cases}
        return outcomes

    def _run_plan(self, plan: dict[Mutant, list[str]]) -> tuple[bool, dict[Mutant, list[Result]]]:
        """Whether the exit code allows a catch, and each mutant's results."""
        first = next(iter(plan))
        folder = self._new_folder(first.name)
        plan_file, trials = folder / "plan.json", folder / "trials"
        plan_file.write_text(json.dumps({mutant.name: cases for mutant, cases in plan.items()}))
        trials.touch()
        tests = {_test_of(case) for cases in plan.values() for case in cases}
        options = [f"--plan={plan_file}", f"--trials={trials}"]
        options += [f"--case={test}" for test in sorted(tests)]
        if not first.depends_on_earlier_cases:
            options.append("--no-confirm")  # it would strike in new interpreters just the same
        exit_code = self._test(folder, options)
        lines = defaultdict(list)
        for name, line in (text.split("\t") for text in trials.read_text().splitlines()):
            lines[name].append(line)
        results = {mutant: _results_among(lines[mutant.name]) for mutant in plan}
        if not all(results.values()):
            raise RuntimeError(f"a mutant was not tried; see {folder / 'output'}")
        return len(plan) > 1 or exit_code == DEFECT, results

    def _new_folder(self, armed: str) -> Path:
        folder = self._folder / armed
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        (folder / ARMED_FILE).write_text(armed)
        (folder / CASE_FILE).touch()
        (folder / REACHED_FILE).touch()
        return folder

    def _test(self, folder: Path, options: list[str]) -> int:
        """Without workers, since the ranks are told of one case and one mutant at a time."""
        command = [
            *(str(self._command), "test", "--no-config", "-n0", "-p", "mutation_plugin"),
            *(f"--framework={self._framework}", f"--target-python={self._python}"),
            *(f"--report-dir={folder}", *options),
        ]
        variables = {FOLDER_VARIABLE: str(folder), "PYTHONPATH": str(self._overlay / "plugins")}
        with (folder / "output").open("w") as output:
            ended = subprocess.run(
                command, env=os.environ | variables, cwd=folder, stdout=output, stderr=output
            )
        if not (folder / "results.jsonl").exists():
            raise RuntimeError(f"no case ran; see {folder / 'output'}")
        return ended.returncode


def _results_among(lines: list[str]) -> list[Result]:
    return [record for record in map(json.loads, lines) if record["type"] == "result"]


def _test_of(case: str) -> str:
    return case.partition("[")[0]


def _is_new_defect(result: Result) -> bool:
    is_recorded = result["known_issue"] and result["known_issue"]["as_recorded"]
    return result["status"] in _DEFECTS and not is_recorded
