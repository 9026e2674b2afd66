"""Decide whether a release is fit to ship, and write the report to attach to it."""

import argparse
from dataclasses import replace
from pathlib import Path

from ..progress import say
from ..qualification import speed
from ..qualification.report import Report, set_earlier_reports_aside
from ..qualification.verdict import Effect, Qualification, Verdict
from ..qualification.waivers import draft_waivers, read_waivers
from ..reports.blocks import Block, Heading
from ..reports.files import write_file
from ..results.coverage import matches_case
from ..results.merging import read_and_merge
from ..results.pairing import choose_target
from ..results.result import Result
from ..results.runs import Run
from ..results.writer import FILE_NAME
from ..targets.specs import Spec, Wheel
from ..targets.target import Target
from .arguments import (
    one_spec,
    prepare,
    test_options,
    venue_of,
)
from .exit_codes import ALL_WELL, DEFECT, NO_VERDICT
from .output import show
from .qualify_options import add_arguments, check_options, world_sizes
from .sessions import run_suites

__all__ = ["EXAMPLE", "add_arguments", "run"]

EXAMPLE = "ddp-conformance qualify --framework paddle==3.3.1 --baseline paddle==2.6.2"
_EXIT_CODES = {
    Verdict.QUALIFIED: ALL_WELL,
    Verdict.NOT_QUALIFIED: DEFECT,
    Verdict.INCONCLUSIVE: NO_VERDICT,
}


def run(options: argparse.Namespace) -> int:
    set_earlier_reports_aside(options.report_dir)
    venue = venue_of(options)
    spec = one_spec(options.framework, options.target_python, venue)
    baseline = _baseline(options, spec)
    check_options(options, isinstance(baseline, Run))
    waivers = read_waivers(options.waivers) if options.waivers else []
    candidate = _stored(options, spec) if options.results else prepare(spec, venue)
    before = baseline if isinstance(baseline, Run | None) else prepare(baseline, venue)
    peers = (
        [prepare(one_spec(options.speed_peer, None, venue, "--speed-peer"), venue)]
        if options.speed_peer
        else []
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


def _baseline(options: argparse.Namespace, candidate: Spec) -> Spec | Run | None:
    if not options.baseline:
        return None
    name, path = candidate.framework.name, Path(options.baseline).expanduser()
    if path.suffix == ".whl" and "@" not in options.baseline:
        return one_spec(f"{name}@{path}", None, venue_of(options), "--baseline")
    if (path / "bin/python").exists() or (
        path.name.startswith("python") and path.is_file() and path.suffix != ".jsonl"
    ):
        return one_spec(name, str(path), venue_of(options), "--baseline")
    is_results = path.is_file() or (path / FILE_NAME).exists() or path.suffix == ".jsonl"
    if is_results or ("/" in options.baseline and "@" not in options.baseline):
        return choose_target(read_and_merge([path]), options.baseline_target or name, path)
    return one_spec(options.baseline, None, venue_of(options), "--baseline")


def _stored(options: argparse.Namespace, spec: Spec) -> Run:
    wanted = spec.key if "==" in options.framework else spec.framework.name
    stored = read_and_merge([options.results])
    if isinstance(spec, Wheel) or options.target_python:
        wanted = prepare(
            spec, venue_of(options)
        ).label  # it tells this very build from others of its version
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
        (has_any_size or result.nproc in world_sizes(options))
        and any(matches_case(pattern, result.case) for pattern in options.case or ["*"])
        and not any(matches_case(pattern, result.case) for pattern in options.exclude or ())
    )


def _time(targets: list[Target], judged: Qualification, options: argparse.Namespace) -> list[Block]:
    size = max(world_sizes(options))
    plan = speed.Plan(size, options.speed_batches, options.speed_image, options.speed_rounds)
    labels = [target.label for target in targets]
    if judged.baseline and labels[1] == labels[0]:
        labels[1] += " (baseline)"
    timings = speed.measure(targets, labels, plan, say)
    if options.max_slowdown is not None:
        judged.rejections, judged.doubts = timings.gate(options.max_slowdown)
    return timings.blocks()
