"""Show what a case promises, what its ranks do, and what is recorded of it for each release."""

import argparse
from dataclasses import replace

from conformance.cases.catalogue import entry_of
from conformance.errors import SetupError
from conformance.folders import user_path
from conformance.interface.registry import installed_frameworks
from conformance.reports.explanation import explanation_of
from conformance.results.carrying_over import explained
from conformance.results.known_issues import bundled_issues_of, known_issues_of
from conformance.results.merging import read_and_merge
from conformance.results.patterns import Selection, matches_case, read_case_pattern
from conformance.results.published import published_results
from conformance.supervisor.checkers.wording import name_some

from .cli.arguments import add_options
from .cli.exit_codes import ALL_WELL
from .cli.output import show
from .repro.outline import outline_of

EXAMPLE = "ddp-conformance explain 'test_all_reduce.py::test_all_reduce_dtypes[float16]'"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("case", metavar="CASE", help="a bundled case or test; * matches anything")
    parser.add_argument(
        "--results",
        type=user_path,
        action="append",
        metavar="PATH",
        help="show your own results too; may be repeated",
    )
    add_options(parser, ["--known-issues"])


def run(options: argparse.Namespace) -> int:
    cases = _cases_of_one_test(options.case)
    user_issues = known_issues_of(options.known_issues or (), frameworks=[])
    stored = explained(read_and_merge(options.results or ()), user_issues).results.values()
    results = [result for result in published_results().values() if result.case in cases]
    results += [
        replace(result, target=f"{result.target} (yours)")
        for result in stored
        if result.case in cases
    ]
    bundled = [issue for name in installed_frameworks() for issue in bundled_issues_of(name)]
    outline = outline_of(entry_of(cases[0]), cases[0])
    show(explanation_of(cases, results, [*user_issues, *bundled], outline))
    return ALL_WELL


def _cases_of_one_test(text: str) -> list[str]:
    known = Selection((text,)).declarations()
    pattern = read_case_pattern("CASE", text, known)
    cases = [case for case in known if matches_case(pattern, case)]
    tests = list(dict.fromkeys(case.partition("[")[0] for case in cases))
    if len(tests) > 1:
        raise SetupError(f"{pattern!r} matches several tests; choose one of {name_some(tests, 8)}")
    return cases
