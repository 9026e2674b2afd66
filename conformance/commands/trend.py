"""Put runs in the order of their dates or versions, and show when each case changed."""

import argparse
from dataclasses import replace

from conformance.cases.catalogue import case_ids
from conformance.errors import SetupError
from conformance.progress import say
from conformance.reports.markdown import markdown
from conformance.reports.pages.html import trend_page
from conformance.reports.terminal import blocks_text, screen
from conformance.reports.trend import trend_blocks
from conformance.results.carrying_over import explained
from conformance.results.known_issues import known_issues_of
from conformance.results.patterns import Selection
from conformance.results.reader import read_runs, results_files
from conformance.results.redaction import printable
from conformance.results.runs import Run
from conformance.results.trends import ORDERS, Trend, joined_shards, trends_of

from .cli.arguments import add_options, add_results
from .cli.exit_codes import ALL_WELL, NO_VERDICT
from .cli.output import add_output, deliver, format_of

EXAMPLE = "ddp-conformance trend nights/* --output trend.html"
_FORMATS = ("terminal", "markdown", "html")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_results(parser)
    parser.add_argument(
        "--by",
        choices=ORDERS,
        help="default: version if each run is of another release, or else date",
    )
    add_options(parser, ["--case", "--exclude", "--known-issues"])
    add_output(parser, _FORMATS)


def run(options: argparse.Namespace) -> int:
    form = format_of(options, _FORMATS)
    user_issues = known_issues_of(options.known_issues or (), frameworks=[])
    files = results_files(options.results, with_earlier=True)
    runs = list(joined_shards([run for path in files for run in read_runs(path)]))
    cases = {result.case for run in runs for result in run.results.values()}
    if not cases:
        raise SetupError("there are no results")
    asked = Selection(tuple(options.case or ()), tuple(options.exclude or ()))
    chosen = asked.resolved({*cases, *case_ids()}, ())
    trends = trends_of([explained(_narrowed(run, chosen), user_issues) for run in runs], options.by)
    if not trends:
        raise SetupError("none of the chosen cases has a result")
    gaps = [gap for run in runs for gap in run.gaps]
    deliver(options, _text(trends, gaps, form, is_shown=not options.output))
    for gap in gaps:
        say(f"WARNING: {printable(gap)}")
    return NO_VERDICT if gaps else ALL_WELL


def _narrowed(run: Run, chosen: Selection) -> Run:
    results = {key: result for key, result in run.results.items() if result.case in chosen}
    return replace(run, results=results)


def _text(trends: list[Trend], gaps: list[str], form: str, is_shown: bool) -> str:
    if form == "html":
        return trend_page(trends, gaps)
    blocks = [block for trend in trends for block in trend_blocks(trend)]
    if form == "markdown":
        return markdown(blocks)
    return blocks_text(blocks, *(screen() if is_shown else (None, False)))
