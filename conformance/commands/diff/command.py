"""Show what an upgrade or a port changes. Exit with 1 if something that worked no longer does."""

import argparse
from dataclasses import replace

from conformance.cases.catalogue import case_ids
from conformance.commands.cli.arguments import add_options, add_uses, usage_of
from conformance.commands.cli.exit_codes import ALL_WELL, DEFECT, NO_VERDICT
from conformance.commands.cli.output import show, write
from conformance.errors import SetupError
from conformance.reports import one_screen
from conformance.reports.blocks import Block, Bullets, Paragraph, section
from conformance.reports.changes import case_tables
from conformance.reports.markdown import markdown
from conformance.reports.porting import is_port, porting_blocks
from conformance.reports.upgrade import upgrade_blocks
from conformance.results.comparison import Comparison, Kind
from conformance.results.defects import defect_of
from conformance.results.pairing import pair_targets
from conformance.results.patterns import Selection
from conformance.results.runs import Run
from conformance.results.uses import Usage, uses_of_case, vocabulary

from .sides import Side

EXAMPLE = "ddp-conformance diff torch==2.13.0 torch==2.16.0"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    for side in ("old", "new"):
        parser.add_argument(
            side,
            metavar=side.upper(),
            help="a release such as torch==2.13.0, or a results file or its folder",
        )
        parser.add_argument(
            f"--{side}-target", metavar="LABEL", help=f"one of the targets in {side.upper()}"
        )
    add_options(parser, ["--strategy", "--case", "--exclude"])
    add_uses(parser)
    parser.add_argument("--format", choices=("terminal", "markdown"), default="terminal")


def run(options: argparse.Namespace) -> int:
    usage = usage_of(options)
    sides = [
        Side.named(options.old, options.old_target, options.strategy, usage),
        Side.named(options.new, options.new_target, options.strategy, usage),
    ]
    selection = _selection(options, sides)
    old, new = _narrowed([side.results(selection) for side in sides], selection, usage)
    comparisons, alone = pair_targets(old, new)
    if not comparisons:
        raise SetupError(
            f"no target of {options.old} goes with one of {options.new} in the chosen cases;"
            " choose with --old-target and --new-target"
        )
    blocks = [block for pair in comparisons for block in _blocks(pair, options.verbose)]
    blocks += section("Targets on one side only", Bullets(alone))
    if untested := _untested(comparisons, usage):
        blocks += [Paragraph(""), Paragraph(f"No case on both sides tests {', '.join(untested)}.")]
    if options.format == "markdown":
        write(markdown(blocks))
    else:
        show(blocks)
    if any(comparison.of_kind(Kind.REGRESSED) for comparison in comparisons):
        return DEFECT
    return NO_VERDICT if any(comparison.is_in_doubt for comparison in comparisons) else ALL_WELL


def _selection(options: argparse.Namespace, sides: list[Side]) -> Selection:
    asked = Selection(tuple(options.case or ()), tuple(options.exclude or ()))
    if asked == Selection():
        return asked
    stored = {result.case for side in sides for result in side.stored.results.values()}
    return asked.resolved({*stored, *case_ids(), *asked.declarations()}, ())


def _narrowed(runs: list[Run], selection: Selection, usage: Usage | None) -> list[Run]:
    """A case stays if it has one of the uses, or if a defect that fails it does."""
    results = [result for run in runs for result in run.results.values()]
    cases = {result.case for result in results if result.case in selection}
    if usage:
        defects = ((result.case, defect_of(result)) for result in results)
        affected = {case for case, defect in defects if defect and usage.concerns(defect.uses)}
        cases = {case for case in cases if case in affected or usage.concerns_case(case)}
    return [
        replace(run, results={key: x for key, x in run.results.items() if x.case in cases})
        for run in runs
    ]


def _untested(comparisons: list[Comparison], usage: Usage | None) -> list[str]:
    if not usage:
        return []
    changes = (change for comparison in comparisons for change in comparison.changes)
    tested = {use for x in changes if x.old and x.new for use in uses_of_case(x.case)}
    return [use for use in sorted(usage.uses) if vocabulary()[use].cases and use not in tested]


def _blocks(comparison: Comparison, is_verbose: bool) -> list[Block]:
    answer = porting_blocks if is_port(comparison) else upgrade_blocks
    if is_verbose:
        return [*answer(comparison, None), *case_tables(comparison)]
    return answer(comparison, one_screen.LINES)
