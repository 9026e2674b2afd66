"""Decide whether a release is fit to ship, and write the report to attach to it."""

import argparse
import math
from dataclasses import replace
from pathlib import Path

from ..errors import SetupError
from ..plugin.options import rank_counts
from ..progress import say
from ..qualification import speed
from ..qualification.report import Report, set_earlier_reports_aside
from ..qualification.verdict import Effect, Qualification, Verdict
from ..qualification.waivers import draft_waivers, read_waivers
from ..reports.blocks import Block, Heading
from ..reports.files import write_file
from ..results.comparison import choose_target
from ..results.coverage import matches_case
from ..results.merging import read_and_merge
from ..results.result import Result
from ..results.runs import Run
from ..results.writer import FILE_NAME
from ..targets.specs import Spec, Wheel
from ..targets.target import Target
from .exit_codes import ALL_WELL, DEFECT, NO_VERDICT
from .output import show, whole_number
from .sessions import add_test_options, one_spec, prepare, run_suites, test_options

EXAMPLE = "ddp-conformance qualify --framework paddle==3.3.1 --baseline paddle==2.6.2"
_EXIT_CODES = {
    Verdict.QUALIFIED: ALL_WELL,
    Verdict.NOT_QUALIFIED: DEFECT,
    Verdict.INCONCLUSIVE: NO_VERDICT,
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--framework",
        required=True,
        metavar="TARGET",
        help="the candidate: NAME, NAME==VERSION or NAME@FILE.whl",
    )
    add("--target-python", metavar="PATH", help="the candidate is in this interpreter")
    add(
        "--results",
        type=Path,
        metavar="PATH",
        help="judge these stored results of the candidate, and do not run it",
    )
    add("--baseline", help="a target as for --framework, a wheel, an interpreter or a results file")
    add(
        "--baseline-target",
        metavar="LABEL",
        help="one of the targets in the baseline's results file",
    )
    add(
        "--gate",
        choices=("full", "regressions"),
        default="full",
        help="full: must cases and regressions",
    )
    add(
        "--regressions-only",
        dest="gate",
        action="store_const",
        const="regressions",
        help="the same as --gate regressions",
    )
    add(
        "--waivers",
        type=Path,
        metavar="FILE",
        help="the defects that you have decided to ship with",
    )
    add(
        "--draft-waivers",
        type=Path,
        metavar="FILE",
        help="write a waiver for each defect that rejects",
    )
    add(
        "--report-dir",
        type=Path,
        default=Path("qualification"),
        metavar="DIR",
        help="default: qualification",
    )
    add("-n", dest="workers", type=whole_number, metavar="N", help="run this many worlds at once")
    add_test_options(
        parser,
        "--nproc",
        "--case",
        "--exclude",
        "--launcher",
        "--isolate",
        "--repeat",
        "--examples",
    )
    parser.set_defaults(nproc=None, launcher=None, repeat=None, examples=None)
    add = parser.add_argument_group("speed").add_argument
    add("--speed", action="store_true", help="also time a ResNet-50 step and the data loader")
    add("--speed-peer", metavar="TARGET", help="time this target too, such as another framework")
    add("--speed-batches", type=_batch_sizes, default="1,2,4", metavar="N,N", help="default: 1,2,4")
    add(
        "--speed-image",
        type=whole_number,
        default=224,
        metavar="PIXELS",
        help="the images' side (default: 224)",
    )
    add("--speed-rounds", type=whole_number, default=3, metavar="N", help="default: 3")
    add(
        "--max-slowdown",
        type=_percent,
        metavar="PERCENT",
        help="reject a candidate that is slower than this",
    )


def run(options: argparse.Namespace) -> int:
    set_earlier_reports_aside(options.report_dir)
    spec = one_spec(options.framework, options.target_python)
    baseline = _baseline(options, spec)
    _check(options, baseline)
    waivers = read_waivers(options.waivers) if options.waivers else []
    candidate = _stored(options, spec) if options.results else prepare(spec)
    before = baseline if isinstance(baseline, Run | None) else prepare(baseline)
    peers = (
        [prepare(one_spec(options.speed_peer, None, "--speed-peer"))] if options.speed_peer else []
    )
    judged = Qualification(
        _results(candidate, "candidate", options),
        _results(before, "baseline", options) if before else None,
        options.gate == "regressions",
        waivers,
    )
    timed = [target for target in (candidate, before, *peers) if isinstance(target, Target)]
    timings = _time(timed, judged, options) if options.speed else []
    packages = candidate.runtime.packages() if isinstance(candidate, Target) else {}
    report = Report(judged, timings, packages)
    report.write(options.report_dir)
    show([Heading(report.title), *report.brief(), *timings])
    print(f"\nReport: {options.report_dir / 'qualification.html'}, also as .md and as JUnit .xml")
    if options.draft_waivers:
        excusable = [f for f in judged.findings if f.effect in (Effect.REJECTS, Effect.WAIVED)]
        write_file(options.draft_waivers, draft_waivers((one.result for one in excusable), waivers))
        print(f"Draft waivers: {options.draft_waivers}")
    return _EXIT_CODES[judged.verdict]


def _check(options: argparse.Namespace, baseline: Spec | Run | None) -> None:
    """Before any long work."""
    _sizes(options)
    if options.gate == "regressions" and not baseline:
        raise SetupError("the gate on regressions needs a --baseline")
    if options.draft_waivers and options.draft_waivers.exists():
        raise SetupError(f"--draft-waivers: {options.draft_waivers} exists, and would be lost")
    if (options.speed_peer or options.max_slowdown is not None) and not options.speed:
        raise SetupError("--speed-peer and --max-slowdown need --speed")
    if options.speed and (options.results or isinstance(baseline, Run)):
        raise SetupError("--speed runs both sides in turn, so neither can be a results file")
    if options.max_slowdown is not None and not baseline:
        raise SetupError("--max-slowdown needs a --baseline")
    if options.speed and options.speed_image < 33:
        raise SetupError("--speed-image must be 33 or more, or batch norm sees a single value")
    only_for_runs = (options.launcher, options.isolate, options.repeat, options.examples)
    if options.results and any(only_for_runs):
        raise SetupError("--launcher, --isolate, --repeat and --examples cannot apply to --results")


def _baseline(options: argparse.Namespace, candidate: Spec) -> Spec | Run | None:
    if not options.baseline:
        return None
    name, path = candidate.framework.name, Path(options.baseline).expanduser()
    if path.suffix == ".whl" and "@" not in options.baseline:
        return one_spec(f"{name}@{path}", None, "--baseline")
    if (path / "bin/python").exists() or (
        path.name.startswith("python") and path.is_file() and path.suffix != ".jsonl"
    ):
        return one_spec(name, str(path), "--baseline")
    is_results = path.is_file() or (path / FILE_NAME).exists() or path.suffix == ".jsonl"
    if is_results or ("/" in options.baseline and "@" not in options.baseline):
        return choose_target(read_and_merge([path]), options.baseline_target or name, path)
    return one_spec(options.baseline, None, "--baseline")


def _stored(options: argparse.Namespace, spec: Spec) -> Run:
    wanted = spec.key if "==" in options.framework else spec.framework.name
    stored = read_and_merge([options.results])
    if isinstance(spec, Wheel) or options.target_python:
        wanted = prepare(spec).label  # it tells this very build from others of its version
    return choose_target(stored, wanted, options.results)


def _results(side: Target | Run, role: str, options: argparse.Namespace) -> Run:
    if isinstance(side, Run):
        chosen = {key: one for key, one in side.results.items() if _is_chosen(one, options)}
        return replace(side, results=chosen)
    say(f"Running the {role}, {side.label}")
    workers = [f"-n{options.workers}"] if options.workers else []
    return run_suites(side, [*test_options(options), *workers], options.report_dir / role)


def _is_chosen(result: Result, options: argparse.Namespace) -> bool:
    """Whether a stored result is among those that the options would have had run."""
    has_any_size = options.results and not options.nproc
    return (
        (has_any_size or result.nproc in _sizes(options))
        and any(matches_case(pattern, result.case) for pattern in options.case or ["*"])
        and not any(matches_case(pattern, result.case) for pattern in options.exclude or ())
    )


def _sizes(options: argparse.Namespace) -> list[int]:
    return rank_counts(options.nproc or "2")


def _time(targets: list[Target], judged: Qualification, options: argparse.Namespace) -> list[Block]:
    size = max(_sizes(options))
    plan = speed.Plan(size, options.speed_batches, options.speed_image, options.speed_rounds)
    labels = [target.label for target in targets]
    if judged.baseline and labels[1] == labels[0]:
        labels[1] += " (baseline)"
    timings = speed.measure(targets, labels, plan, say)
    if options.max_slowdown is not None:
        judged.rejections, judged.doubts = timings.gate(options.max_slowdown)
    return timings.blocks()


def _batch_sizes(text: str) -> list[int]:
    return list(dict.fromkeys(map(whole_number, text.split(","))))


def _percent(text: str) -> float:
    try:
        percent = float(text.strip().removesuffix("%"))
    except ValueError:
        percent = math.nan
    if not 0 <= percent < math.inf:
        raise argparse.ArgumentTypeError(f"needs a percentage of 0 or more, not {text!r}")
    return percent
