"""Draw longer programs than the sweeps have, and write a script for each new defect."""

import argparse
import contextlib
import random
import time
from pathlib import Path

from conformance.commands.cli.arguments import (
    add_one_target,
    add_options,
    add_test_options,
    cluster_options_of,
    named_spec,
    prepare,
    test_options,
    whole_number,
)
from conformance.commands.cli.bundled_suites import run_suites
from conformance.commands.cli.exit_codes import ALL_WELL, DEFECT, NO_VERDICT
from conformance.commands.cli.output import write
from conformance.commands.repro.command import script_name, write_reproduction
from conformance.commands.repro.recording import Bench
from conformance.errors import SetupError
from conformance.folders import user_path
from conformance.interface.nodes import MOST_RANKS
from conformance.plugin.options import seconds
from conformance.progress import say
from conformance.reports.blocks import counted
from conformance.reports.diagnosis import headline
from conformance.reports.files import write_file
from conformance.results.known_issues import known_issues_of
from conformance.results.status import Status
from conformance.results.writer import claiming
from conformance.targets.cluster_options import DEVICE_OPTIONS, NO_PRIVATE_NETWORK
from conformance.targets.target import Target

from .fuzzer import Fuzzer

EXAMPLE = "ddp-conformance fuzz --framework paddle --seed 7 --minutes 15"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add_one_target(parser)
    add("--seed", type=int, metavar="S", help="the same seed draws the same programs")
    add("--minutes", default="5", metavar="M", help="how long to draw programs (default: 5)")
    add("--nproc", type=whole_number, default=2, metavar="N", help="default: 2")
    add("--report-dir", type=user_path, default=Path("fuzz"), metavar="DIR", help="default: fuzz")
    add_test_options(parser, "--known-issues", "--no-bundled-issues")
    add_options(parser, [*DEVICE_OPTIONS, NO_PRIVATE_NETWORK])


def run(options: argparse.Namespace) -> int:
    with claiming(options.report_dir):
        return _fuzz(options)


def _fuzz(options: argparse.Namespace) -> int:
    duration = 60 * seconds("--minutes", options.minutes, unit="minutes")
    if not 2 <= options.nproc <= MOST_RANKS:
        raise SetupError(f"--nproc needs 2 ranks or more, and {MOST_RANKS} at most")
    seed = random.SystemRandom().randrange(10**6) if options.seed is None else options.seed
    cluster_options = cluster_options_of(options)
    spec = named_spec(options)
    issues = known_issues_of(
        options.known_issues or [], [] if options.no_bundled_issues else [spec.framework]
    )
    write_file(options.report_dir / "seed.txt", f"{seed}\n")
    target = prepare(spec, cluster_options)
    say(f"Fuzzing {target.label} with --seed {seed}")
    with contextlib.closing(Bench(target, options.nproc)) as bench:
        fuzzer, deadline = Fuzzer(bench, issues, seed), time.monotonic() + duration
        with contextlib.suppress(KeyboardInterrupt):  # what has been found is still reported
            while time.monotonic() < deadline:
                if case := fuzzer.step():
                    say(f"Found {case}")
    new = [case for case in fuzzer.found if case not in fuzzer.resembling]
    confirmed = sum(_report(case, fuzzer, target, options) for case in new)
    seen = (status for status in Status if fuzzer.tally[status])
    tally = ", ".join(f"{fuzzer.tally[status]:,} {status}" for status in seen)
    write(
        f"Seed {seed}: {counted(fuzzer.tally.total(), 'program')} ran ({tally or 'none'}), and"
        f" {fuzzer.set_aside:,} were set aside for known issues.\n"
        f"{counted(confirmed, 'new defect')}.\n"
    )
    for case, reason in fuzzer.resembling.items():
        write(f"{case} is likely a known issue: {reason}\n")
    for case, summary in fuzzer.doubtful.items():
        write(f"No verdict on {case}: {summary}\n")
    if confirmed:
        return DEFECT
    return ALL_WELL if fuzzer.tally[Status.PASS] and not fuzzer.doubtful else NO_VERDICT


def _report(case: str, fuzzer: Fuzzer, target: Target, options: argparse.Namespace) -> bool:
    """Confirm a finding as any case is confirmed, and write its script."""
    chosen = [f"--case={case}", f"--nproc={options.nproc}", *test_options(options)]
    results = run_suites(target, chosen)
    (result,) = results.results.values()
    if not result.status.is_defect:
        fuzzer.doubtful[case] = f"it failed twice, but in another run it is {result.status}"
        return False
    path = options.report_dir / script_name(case)
    path, outcome = write_reproduction(path, path.with_suffix(".pyz"), target, results)
    likeness = "" if outcome.is_alike else f", which ends DIFFERENTLY: {outcome.text}"
    repeats = f"  It is in {counted(fuzzer.found[case], 'drawn program')}."
    write(f"{headline(result)}\n{repeats} Wrote {path}{likeness}\n")
    return True
