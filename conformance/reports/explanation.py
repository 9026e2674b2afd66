"""All that is known of one test's cases without running them."""

import shlex
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from packaging.utils import canonicalize_version
from packaging.version import Version

from conformance.cases.catalogue import Entry, entry_of
from conformance.results.carrying_over import recorded_releases
from conformance.results.known_issues import KnownIssue
from conformance.results.result import Result

from .blocks import Block, Bullets, Heading, Paragraph, Table, Verbatim, counted, section
from .catalogue import promise_of

_LEVELS = {
    "must": "Level must: a failure rejects a release.",
    "should": "Level should: training code relies on it, but not every framework promises it.",
    "observe": "Level observe: there is no right answer.",
}
_MOST_NAMED = 6


def explanation_of(
    cases: Sequence[str], results: Sequence[Result], issues: Sequence[KnownIssue], outline: str
) -> list[Block]:
    """`outline` is what the ranks do in the first case, as code."""
    entry = entry_of(cases[0])
    naming = [issue for issue in issues if any(map(issue.applies_to.names, cases))]
    name = cases[0] if len(cases) == 1 else entry.id
    command = ["ddp-conformance", "test", "--case", name, "--framework", "NAME", "--nproc", "auto"]
    example = f" in {_short(cases[0])}" if _is_example(entry, cases) else ""
    return [
        Heading(f"{name}, {counted(len(cases), 'case')}" if len(cases) > 1 else name, 1),
        Paragraph(promise_of(entry)),
        Paragraph(_LEVELS[entry.declaration.level or "should"]),
        Heading(f"What the ranks do{example}"),
        Verbatim(outline),
        *section("Recorded results", _results_table(cases, results, naming, issues)),
        *section("Causes", Bullets([_cause(issue, cases) for issue in naming])),
        Heading("Run it"),
        Verbatim(shlex.join(command)),
    ]


def _is_example(entry: Entry, cases: Sequence[str]) -> bool:
    return len(cases) > 1 and entry.declaration.sweep is not None


def _results_table(
    cases: Sequence[str],
    results: Sequence[Result],
    naming: Sequence[KnownIssue],
    issues: Sequence[KnownIssue],
) -> Table:
    """A release without stored results still has its known issues."""
    columns = defaultdict(list)
    for result in results:
        columns[result.target, result.nproc].append(result.behaviour)
    rows = [
        [label, f"{_tally(seen)}, at {counted(n, 'rank')}"] for (label, n), seen in columns.items()
    ]
    stored = {(result.framework, canonicalize_version(result.release)) for result in results}
    for name in dict.fromkeys(issue.applies_to.framework for issue in naming):
        for release in recorded_releases([i for i in issues if i.applies_to.framework == name]):
            if name and (name, canonicalize_version(release)) not in stored:
                found = ", ".join(dict.fromkeys(_recorded(naming, name, release)))
                said = f"{found}, by its known issue" if found else "no defect is recorded"
                rows.append([f"{name}=={release}", said])
    return Table(["Release", "Result"], sorted(rows))


def _recorded(issues: Sequence[KnownIssue], name: str | None, release: Version) -> Iterator[str]:
    for issue in (issue for issue in issues if issue.applies_to.framework == name):
        if issue.applies_to.versions.contains(release, prereleases=True):
            yield f"{issue.status}{_conditions(issue)}"


def _tally(behaviours: list[str]) -> str:
    counts = Counter(behaviours).most_common()
    return behaviours[0] if len(behaviours) == 1 else "; ".join(f"{n:,} {b}" for b, n in counts)


def _conditions(issue: KnownIssue) -> str:
    applies_to = issue.applies_to
    facts = [
        f"under {' or '.join(applies_to.strategy)}" if applies_to.strategy else "",
        f"with ranks {applies_to.nproc}" if not applies_to.nproc.contains("2") else "",
        f"with the {applies_to.launcher} launcher" if applies_to.launcher else "",
        "in some runs" if issue.sometimes else "",
    ]
    return "".join(f" {fact}" for fact in facts if fact)


def _cause(issue: KnownIssue, cases: Sequence[str]) -> str:
    applies_to = issue.applies_to
    named = [_short(case) for case in cases if applies_to.expects_failure(case)]
    more = f" and {len(named) - _MOST_NAMED} more" if len(named) > _MOST_NAMED else ""
    where = f" in {', '.join(named[:_MOST_NAMED])}{more}" if len(cases) > 1 and named else ""
    versions = ",".join(sorted(map(str, applies_to.versions), key=lambda bound: bound[0] == "<"))
    lines = [
        f"{applies_to.framework or 'any framework'} {versions}, {issue.status}"
        f"{_conditions(issue)}{where}: {issue.reason}",
        issue.documented and f"  Documented: {issue.documented}",
        issue.workaround and f"  Workaround: {issue.workaround}",
        issue.link and f"  Upstream: {issue.link}",
    ]
    return "\n".join(filter(None, lines))


def _short(case: str) -> str:
    return case[case.find("[") :] if "[" in case else case.partition("::")[2]
