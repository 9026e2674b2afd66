"""Show what regressed, was fixed or changed between two runs. Exit with 1 on a regression."""

import argparse
from pathlib import Path

from conformance.errors import SetupError
from conformance.folders import user_path
from conformance.reports.blocks import Bullets, section
from conformance.reports.changes import comparison_blocks
from conformance.reports.markdown import markdown
from conformance.results.carrying_over import explained
from conformance.results.comparison import Comparison, Kind
from conformance.results.merging import read_and_merge
from conformance.results.pairing import choose_target, pair_targets
from conformance.results.runs import Run

from .cli.exit_codes import ALL_WELL, DEFECT, NO_VERDICT
from .cli.output import show, write

EXAMPLE = "ddp-conformance diff before/results.jsonl after/results.jsonl"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    for side in ("old", "new"):
        parser.add_argument(
            side, type=user_path, metavar=side.upper(), help="a results file or its folder"
        )
        parser.add_argument(
            f"--{side}-target", metavar="LABEL", help=f"one of the targets in {side.upper()}"
        )
    parser.add_argument("--format", choices=("terminal", "markdown"), default="terminal")


def run(options: argparse.Namespace) -> int:
    old, new = _side(options.old, options.old_target), _side(options.new, options.new_target)
    comparisons, alone = pair_targets(old, new)
    if not comparisons:
        raise SetupError(
            f"no target of {options.old} goes with one of {options.new}; choose with --old-target"
            " and --new-target"
        )
    blocks = [block for comparison in comparisons for block in comparison_blocks(comparison)]
    blocks += section("Targets on one side only", Bullets(alone))
    if options.format == "markdown":
        write(markdown(blocks))
    else:
        show(blocks)
    if any(comparison.of_kind(Kind.REGRESSED) for comparison in comparisons):
        return DEFECT
    return NO_VERDICT if any(map(_is_in_doubt, comparisons)) else ALL_WELL


def _side(path: Path, target: str | None) -> Run:
    run = explained(read_and_merge([path]))
    return choose_target(run, target, path) if target else run


def _is_in_doubt(comparison: Comparison) -> bool:
    is_incomplete = comparison.old.gaps or comparison.new.gaps or comparison.new.unexplained
    may_hide_one = any(change.may_hide_regression for change in comparison.changes)
    return bool(is_incomplete or may_hide_one or not comparison.has_common_ground)
