"""Compare known issues with results: list new defects and stale entries, or update a file."""

import argparse
from collections.abc import Sequence

from conformance.cases.catalogue import case_ids
from conformance.errors import SetupError
from conformance.folders import user_path
from conformance.interface.framework import Framework
from conformance.interface.registry import installed_frameworks
from conformance.reports.blocks import Block, Bullets, Paragraph, counted, section
from conformance.reports.files import write_file
from conformance.results.issue_updates import UNEXPLAINED, Audit, audit, updated
from conformance.results.known_issues import (
    KnownIssue,
    bundled_file,
    bundled_known_issues,
    read_known_issues,
    unmatched_issues,
)
from conformance.results.merging import read_and_merge
from conformance.results.result import Result
from conformance.results.text_files import read_text

from .cli.arguments import add_results
from .cli.exit_codes import ALL_WELL, DEFECT, NO_VERDICT
from .cli.output import show

EXAMPLE = "ddp-conformance known-issues out/results.jsonl --file ours.toml --update"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_results(parser)
    add = parser.add_argument
    add(
        "--file",
        type=user_path,
        help="known issues of your own, which come before the bundled ones",
    )
    add("--update", action="store_true", help="make --file agree with the results, or create it")
    add("--no-bundled-issues", action="store_true", help="ignore the bundled known issues")


def run(options: argparse.Namespace) -> int:
    file = options.file
    if options.update and not file:
        raise SetupError("--update needs the --file to write")
    merged = read_and_merge(options.results)
    results = sorted(merged.results.values(), key=lambda result: result.key)
    if options.update and not all(setup.confirms for setup in merged.setups.values()):
        raise SetupError("these results were not confirmed; run again without --no-confirm")
    frameworks = {result.framework for result in results}
    user_issues, bundled = _issues(options, frameworks)
    found = audit([*user_issues, *bundled], results, case_ids())
    cases = list(dict.fromkeys([*case_ids(), *(result.case for result in results)]))
    alive = [issue for issue in user_issues if issue not in dict(found.dead)]
    warnings = [*merged.gaps, *unmatched_issues(alive, results, cases)]
    show([*section("Warnings", Bullets(warnings)), *_blocks(found)])
    if options.update and (found.new or any(issue in user_issues for issue in found.stale)):
        text = read_text(file) if file.exists() else ""
        write_file(file, updated(text, user_issues, bundled, found, cases))
        print(f'\nUpdated {file}. Confirm and explain each "{UNEXPLAINED}" in it.')
        found = audit([*_issues(options, frameworks)[0], *bundled], results, case_ids())
        if found:
            show([Paragraph("This is left for you to mend:"), *_blocks(found)])
    if found:
        return DEFECT
    return NO_VERDICT if merged.gaps or not any(r.has_verdict for r in results) else ALL_WELL


def _issues(
    options: argparse.Namespace, names: set[str]
) -> tuple[list[KnownIssue], list[KnownIssue]]:
    """Those of `--file`, which may be an adapter's own, and the bundled ones besides."""
    file, owner, bundled = options.file, None, []
    for name, framework in installed_frameworks().items():
        if not isinstance(framework, Framework):
            continue
        if file and file.resolve() == bundled_file(type(framework)).resolve():
            owner = name
        elif name in names and not options.no_bundled_issues:
            bundled += bundled_known_issues(framework)
    is_to_be_read = file and (file.exists() or not options.update)
    return read_known_issues(file, owner) if is_to_be_read else [], bundled


def _blocks(found: Audit) -> list[Block]:
    new = [f"{_cell(result)}: {result.summary}" for result in found.new]
    stale = [
        f"{issue.place} records {issue.status}, but {_cells(results)}"
        for issue, results in found.stale.items()
    ]
    stale += [f"{issue.place}: {problem}" for issue, problem in found.dead]
    return [
        *section("Defects that are not recorded", Bullets(new)),
        *section("Stale entries", Bullets(stale)),
    ] or [Paragraph("The known issues agree with the results.")]


def _cells(results: Sequence[Result]) -> str:
    return "; ".join(map(_cell, results))


def _cell(result: Result) -> str:
    return f"{result.case} is {result.status} on {result.target} at {counted(result.nproc, 'rank')}"
