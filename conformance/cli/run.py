"""Run your own script, unmodified, and say whether and where it hangs, crashes or diverges."""

import argparse
import contextlib
import math

from ..errors import SetupError
from ..folders import user_path
from ..interface.framework import Framework
from ..options import OPTIONS, rank_counts, seconds
from ..reports.blocks import Table
from ..reports.diagnosis import diagnosis_text
from ..reports.files import write_matrix
from ..reports.matrix import Matrix
from ..results.known_issues import known_issues_of
from ..results.runs import Run
from ..results.status import Status
from ..results.writer import ResultsWriter
from ..scripts.launch import Script, script_specs
from ..scripts.running import INTERRUPTED, Settings, run_script
from ..targets.cluster_options import OPTIONS as CLUSTER_FLAGS
from ..targets.header import header_of
from ..targets.preparation import prepare_targets
from ..targets.target import Target
from .arguments import (
    add_options,
    cluster_options_of,
)
from .exit_codes import ALL_WELL, DEFECT, NO_VERDICT
from .output import show, write

EXAMPLE = "ddp-conformance run --framework torch --nproc 2 train.py --epochs 1"
#: Under the 30 s after which Paddle's gloo turns a deadlock into a connection error.
_PATIENCE = "25"
_DEVICE_PATIENCE = "120"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--framework", required=True, **OPTIONS["--framework"])
    add_options(parser, ("--nproc", "--target-python", "--report-dir", "--known-issues"))
    add_options(parser, CLUSTER_FLAGS)
    add(
        "--launcher",
        choices=("native", "none"),
        default="native",
        help="none is for a script that starts its own ranks",
    )
    add(
        "--patience",
        metavar="SECONDS",
        help=f"how long a deadlock must last (default: {_PATIENCE}; on a device,"
        f" {_DEVICE_PATIENCE})",
    )
    add("--time-limit", metavar="SECONDS", help="end the script after this long (default: never)")
    add("--no-divergence-check", action="store_true", help="do not compare the ranks' parameters")
    add("-m", dest="module", nargs=argparse.REMAINDER, help="run a module: -m MODULE [ARG ...]")
    add(
        "script",
        nargs=argparse.REMAINDER,
        metavar="SCRIPT [ARG ...]",
        help="all that follows the script is its own",
    )


def run(options: argparse.Namespace) -> int:
    script, cluster_options = _script(options), cluster_options_of(options)
    if cluster_options.hosts and options.launcher == "none":
        raise SetupError("--hosts needs the framework's launcher, so not --launcher none")
    sizes = cluster_options.world_sizes(rank_counts(options.nproc))
    usual = _PATIENCE if cluster_options.device == "cpu" else _DEVICE_PATIENCE
    patience = seconds("--patience", usual if options.patience is None else options.patience)
    limit = seconds("--time-limit", options.time_limit) if options.time_limit else math.inf
    folder = user_path(options.report_dir) if options.report_dir else None
    with contextlib.closing(ResultsWriter(folder)) as writer:
        specs = script_specs(
            options.framework, options.target_python or (), bool(cluster_options.hosts)
        )
        for framework in (spec.framework for spec in specs):
            if type(framework).watch is Framework.watch:
                raise SetupError(f"the {framework.name} adapter cannot watch scripts")
        issues = known_issues_of(options.known_issues or (), [spec.framework for spec in specs])
        targets = prepare_targets(specs, cluster_options=cluster_options, for_scripts=True)
        for target in targets:
            target.require_devices(max(sizes) // cluster_options.host_count)
        header = header_of(targets, sizes, launcher=options.launcher)
        writer.begin(**header)
        results = Run.of_header(header)
        for target, size in ((target, size) for target in targets for size in sizes):
            write(f"Running {script.name} on {_where(target)}\n")
            settings = Settings(
                size, options.launcher == "native", patience, limit, not options.no_divergence_check
            )
            result = run_script(script, target, settings, issues, write)
            results.add(result)
            writer.add(result)
            write(f"\n{diagnosis_text(result, target.options)}\n\n")
            if any(INTERRUPTED in text for text in (result.summary, *result.notes)):
                raise KeyboardInterrupt
        writer.finish(results=len(results.results))
    if folder:
        write_matrix(Matrix(results), folder)
    return _conclude(results)


def _script(options: argparse.Namespace) -> Script:
    words = [*options.module, *options.script] if options.module is not None else options.script
    words = words[words[:1] == ["--"] :]
    if not words:
        raise SetupError("name a script, or a module with -m, after the options")
    return Script(words[0], options.module is not None, tuple(words[1:]))


def _where(target: Target) -> str:
    if target.runtime.is_managed:
        return f"{target.label}, in a managed environment that has none of your own packages"
    return f"{target.label}, in your own environment: {target.runtime.python}"


def _conclude(run: Run) -> int:
    results = list(run.results.values())
    if len(results) > 1:
        rows = [[one.target, str(one.nproc), one.status.value, one.summary] for one in results]
        show([Table(["Target", "Ranks", "Status", "Summary"], rows)])
    if any(result.status.is_defect for result in results):
        return DEFECT
    return ALL_WELL if all(result.status is Status.PASS for result in results) else NO_VERDICT
