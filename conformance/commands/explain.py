"""Show what is known of a case or of a defect, or which defects can affect your training."""

import argparse
from collections.abc import Sequence
from dataclasses import replace

from conformance.cases.catalogue import entry_of
from conformance.errors import SetupError
from conformance.folders import user_path
from conformance.interface.registry import installed_frameworks
from conformance.reports import one_screen
from conformance.reports.blocks import Block
from conformance.reports.defects import defect_blocks, exposure_blocks
from conformance.reports.explanation import explanation_of
from conformance.results.carrying_over import explained
from conformance.results.defects import bundled_defects, defects_of
from conformance.results.exposure import defects_in, libraries_of
from conformance.results.known_issues import KnownIssue, bundled_issues_of, known_issues_of
from conformance.results.merging import read_and_merge
from conformance.results.patterns import Selection, matches_case, read_case_pattern
from conformance.results.published import published_results_of
from conformance.supervisor.checkers.wording import name_some

from .cli.arguments import add_options, add_uses, one_release, usage_of
from .cli.exit_codes import ALL_WELL
from .cli.output import show
from .repro.outline import outline_of

EXAMPLE = "ddp-conformance explain --framework transformers --uses bf16,accumulation"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("case", nargs="?", metavar="CASE", help="a bundled case or test, or a defect's id")
    add("--framework", metavar="TARGET", help="list the defects of NAME or NAME==VERSION")
    add_uses(parser, nargs="+")
    add(
        "--results",
        type=user_path,
        action="append",
        metavar="PATH",
        help="show your own results too; may be repeated",
    )
    add_options(parser, ["--strategy", "--known-issues"])


def run(options: argparse.Namespace) -> int:
    user_issues = known_issues_of(options.known_issues or (), frameworks=[])
    defects = {**bundled_defects(), **defects_of(user_issues)}
    if options.case in defects:
        show(defect_blocks(defects[options.case]))
    elif options.case:
        show(_of_case(options, user_issues))
    elif options.framework:
        show(_of_target(options, user_issues))
    else:
        raise SetupError("name a CASE or a defect's id, or a target with --framework")
    return ALL_WELL


def _of_target(options: argparse.Namespace, user_issues: Sequence[KnownIssue]) -> list[Block]:
    usage = usage_of(options)
    spec = one_release(options.framework, options.strategy, usage)
    named = (*(usage.strategies if usage else ()), *(options.strategy or ()))
    is_named = spec.strategy in named or ":" in options.framework
    strategies = (spec.strategy,) if is_named else tuple(spec.framework.strategies)
    libraries = libraries_of(spec.framework, str(spec.version), strategies)
    if usage and is_named:
        usage = replace(usage, uses=usage.uses.union(spec.framework.uses_under(spec.strategy)))
    lines = None if options.verbose else one_screen.LINES
    return exposure_blocks(libraries, defects_in(libraries, user_issues), usage, lines)


def _of_case(options: argparse.Namespace, user_issues: Sequence[KnownIssue]) -> list[Block]:
    cases = _cases_of_one_test(options.case)
    stored = explained(read_and_merge(options.results or ()), user_issues).results.values()
    results = published_results_of(cases)
    results += [
        replace(result, target=f"{result.target} (yours)")
        for result in stored
        if result.case in cases
    ]
    bundled = [issue for name in installed_frameworks() for issue in bundled_issues_of(name)]
    outline = outline_of(entry_of(cases[0]), cases[0])
    return explanation_of(cases, results, [*user_issues, *bundled], outline)


def _cases_of_one_test(text: str) -> list[str]:
    known = Selection((text,)).declarations()
    pattern = read_case_pattern("CASE", text, known)
    cases = [case for case in known if matches_case(pattern, case)]
    tests = list(dict.fromkeys(case.partition("[")[0] for case in cases))
    if len(tests) > 1:
        raise SetupError(f"{pattern!r} matches several tests; choose one of {name_some(tests, 8)}")
    return cases
