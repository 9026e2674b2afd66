"""Write a script that shows a case's defect with only the framework and NumPy, and a bug report."""

import argparse
import re
from pathlib import Path

from conformance.cases.catalogue import entry_of
from conformance.commands.cli.arguments import (
    add_one_target,
    add_options,
    cluster_options_of,
    named_spec,
    prepare,
    whole_number,
)
from conformance.commands.cli.bundled_suites import run_suites
from conformance.commands.cli.exit_codes import ALL_WELL, NO_VERDICT
from conformance.commands.cli.output import write
from conformance.errors import SetupError
from conformance.folders import user_path
from conformance.progress import say
from conformance.reports.diagnosis import headline
from conformance.reports.files import write_file
from conformance.reports.markdown import markdown
from conformance.results.patterns import Selection, matches_case, read_case_pattern
from conformance.results.runs import Run
from conformance.results.status import Status
from conformance.supervisor.checkers.wording import name_some
from conformance.targets.cluster_options import DEVICE_OPTIONS, NO_PRIVATE_NETWORK
from conformance.targets.target import Target

from .bug_report import bug_report
from .scripts import write_script
from .verification import Outcome

EXAMPLE = (
    "ddp-conformance repro test_rank0_only.py::test_synchronize_is_local --framework oneflow==0.8.0"
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("case", metavar="CASE", help="a bundled case's id; * matches anything")
    add_one_target(parser)
    add("--nproc", type=whole_number, metavar="N", help="default: 2, or as many as the case needs")
    add("-o", "--output", type=user_path, metavar="FILE.py", help="default: named after the case")
    add("--force", action="store_true", help="replace files that are there")
    add_options(parser, [*DEVICE_OPTIONS, NO_PRIVATE_NETWORK])


def run(options: argparse.Namespace) -> int:
    case = find_case(options.case)
    script = options.output or Path(script_name(case))
    if script.suffix != ".py":
        raise SetupError(f"--output must end in .py, and {script} does not")
    zipapp = options.output or script.with_suffix(".pyz")  # Python runs one under any name
    report = script.with_suffix(".md")
    for path in (script, zipapp, report):
        if path.exists() and not options.force:
            raise SetupError(f"{path} exists; choose another --output, or add --force")
    cluster_options = cluster_options_of(options)
    target = prepare(named_spec(options), cluster_options)
    say(f"Running {case} on {target.label}")
    size = options.nproc or max(2, entry_of(case).declaration.ranks)
    results = run_suites(target, [f"--case={case}", f"--nproc={size}"])
    (result,) = results.results.values()
    write(f"{headline(result)}\n")
    if not (result.status.is_defect or result.status is Status.OBSERVED):
        raise SetupError(
            f"the case is {result.status} on {target.label}, so there is no defect to reproduce"
        )
    script, outcome = write_reproduction(script, zipapp, target, results)
    if not outcome.is_alike:
        say(outcome.output[-2000:])
    likeness = "in the same way" if outcome.is_alike else "DIFFERENTLY"
    write(f"The script ends {likeness}: {outcome.text}\nWrote {script} and {report}\n")
    return ALL_WELL if outcome.is_alike else NO_VERDICT


def find_case(text: str) -> str:
    cases = Selection((text,)).declarations()
    pattern = read_case_pattern("CASE", text, cases)
    found = [case for case in cases if matches_case(pattern, case)]
    if len(found) == 1:
        return found[0]
    raise SetupError(f"{pattern!r} matches several cases; choose one of {name_some(found, 8)}")


def script_name(case: str) -> str:
    name = re.sub(r"\W+", "_", case.partition("::test_")[2]).strip("_")
    return f"repro_{name[:200]}.py"


def write_reproduction(
    path: Path, zipapp_path: Path, target: Target, results: Run
) -> tuple[Path, Outcome]:
    """The script for the run's one result, at one of the paths, and a bug report beside it."""
    (result,) = results.results.values()
    script, path, outcome = write_script(path, zipapp_path, target, result)
    report = bug_report(result, results, script, path.name, outcome)
    write_file(path.with_suffix(".md"), markdown(report))
    return path, outcome
