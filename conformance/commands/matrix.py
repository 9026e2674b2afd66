"""Merge results, also from different machines, into one matrix."""

import argparse

from conformance.progress import say
from conformance.reports.files import FORMATS
from conformance.reports.matrix import Matrix
from conformance.reports.terminal import matrix_text, screen
from conformance.results.carrying_over import explained
from conformance.results.known_issues import known_issues_of, unmatched_in
from conformance.results.merging import read_and_merge
from conformance.results.redaction import printable

from .cli.arguments import add_options, add_results
from .cli.exit_codes import ALL_WELL, NO_VERDICT
from .cli.output import add_output, deliver, format_of

EXAMPLE = "ddp-conformance matrix laptop/ server/results.jsonl --output matrix.html"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_results(parser)
    add_options(parser, ["--known-issues"])
    add_output(parser, list(FORMATS))


def run(options: argparse.Namespace) -> int:
    form = format_of(options, list(FORMATS))
    user_issues = known_issues_of(options.known_issues or (), frameworks=[])
    matrix = Matrix(explained(read_and_merge(options.results), user_issues))
    is_shown = form == "terminal" and not options.output
    deliver(options, matrix_text(matrix, *screen()) if is_shown else FORMATS[form](matrix))
    warnings = [*matrix.warnings(), *unmatched_in(user_issues, matrix.results)]
    if not matrix.results:
        warnings.append("There are no results.")
    for warning in warnings:
        say(f"WARNING: {printable(warning)}")
    return NO_VERDICT if matrix.run.gaps or not matrix.results else ALL_WELL
