"""Compares known issues with a run, and brings a file of them up to date."""

import itertools
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import tomlkit
from packaging.specifiers import InvalidSpecifier, SpecifierSet
from tomlkit.items import AoT

from conformance.errors import SetupError
from conformance.interface.nodes import MOST_RANKS
from conformance.interface.registry import strategies_of

from .carrying_over import nearest_issues
from .cells import Cell, CellFilter, strategy_to_name
from .factor_sets import factor_set
from .known_issues import FORMAT_VERSION, KnownIssue, issue_of
from .patterns import names_a_combination, no_match
from .result import Result
from .status import Status
from .toml_entries import entry_text, signatures_value

#: The first words of a reason that nobody has written yet.
UNEXPLAINED = "Not yet explained"
_CLOSING_COMMENTS = re.compile(r"(?m)(?:^[ \t]*(?:#.*)?\n)*\Z")


@dataclass
class Audit:
    #: Defects and lost support that no entry records.
    new: list[Result] = field(default_factory=list)
    #: The results that contradict each entry.
    stale: dict[KnownIssue, list[Result]] = field(default_factory=lambda: defaultdict(list))
    #: What is said of each pattern that matches no case.
    dead: list[tuple[KnownIssue, str]] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.new or self.stale or self.dead)


def audit(issues: Sequence[KnownIssue], results: Sequence[Result], cases: Sequence[str]) -> Audit:
    """`cases` are all those of the catalogue, whether they ran or not."""
    found = Audit()
    for result in results:
        if not result.has_verdict:
            continue
        issue = issue_of(issues, result)
        if issue and issue.explains(result):
            continue
        if issue:
            found.stale[issue].append(result)
        if result.status.is_defect or result.lost_from:
            found.new.append(result)
    # A pattern for some other file may be for a user's tests that did not run.
    files = {case.partition("::")[0] for case in cases}
    found.dead = [
        (issue, no_match(pattern, cases))
        for issue in issues
        for pattern in issue.applies_to.dead_patterns(cases)
        if pattern.partition("::")[0] in files
    ]
    return found


def updated(
    text: str,
    user_issues: Sequence[KnownIssue],
    others: Sequence[KnownIssue],
    found: Audit,
    cases: Sequence[str],
) -> str:
    """The file that holds `user_issues`, corrected for the versions that ran. Its comments stay."""
    document = tomlkit.parse(text or f"format_version = {FORMAT_VERSION}\n")
    tables = document.get("issue", [])
    if "issue" in document and not isinstance(tables, AoT):
        raise SetupError("only entries that each begin with [[issue]] can be updated")
    additions, doomed = [], []
    for position, issue in reversed(list(enumerate(user_issues))):
        contradictions = found.stale.get(issue, [])
        _refuse_to_generalise(issue, contradictions)
        versions = sorted({result.release for result in contradictions})
        for version in versions:
            gone = [result for result in contradictions if result.release == version]
            additions += _remainder(tables[position].unwrap(), issue, gone, cases)
        if [f"=={version}" for version in versions] == [str(issue.applies_to.versions)]:
            doomed.append(position)
        elif versions:
            tables[position]["versions"] = ",".join(
                [_as_range(str(tables[position]["versions"])), *(f"!={v}" for v in versions)]
            )
    additions += _entries_for(found.new, [*user_issues, *others])
    before, *entries = re.split(r"(?m)^(?=[ \t]*\[\[\s*issue\s*\]\])", tomlkit.dumps(document))
    for position in doomed:  # the comments at an entry's end are those of the next one
        entries[position] = _CLOSING_COMMENTS.findall(entries[position])[0].lstrip()
    kept = "".join([before, *entries]).rstrip()
    return f"{kept}\n" + "".join(entry_text("issue", addition) for addition in additions)


def _remainder(
    keys: dict[str, Any], issue: KnownIssue, gone: list[Result], cases: Sequence[str]
) -> list[dict[str, Any]]:
    """What one version's results leave standing: other cases, and other rank counts."""
    version, groups = f"=={gone[0].release}", defaultdict(list)
    for name in _parts_of(issue.applies_to, cases):
        part = replace(issue.applies_to, cases=(name,))
        sizes = {result.nproc for result in gone if part.expects_failure(result.case)}
        if any(part.nproc.contains(str(n)) for n in set(range(1, MOST_RANKS + 1)) - sizes):
            limits = [str(part.nproc), *(f"!={size}" for size in sorted(sizes))]
            groups[",".join(filter(None, limits))].append(name)
    if issue.signatures:
        keys = {**keys, "signatures": signatures_value(issue.signatures)}
    return [
        {**keys, "cases": names, "versions": version, "nproc": nproc or None}
        for nproc, names in groups.items()
    ]


def _parts_of(applies_to: CellFilter, cases: Sequence[str]) -> list[str]:
    """Single cases, and for a set of factors one set for each of its simplest members."""
    sets = {text: factors for text in applies_to.cases if (factors := factor_set(text))}
    parts = {text: list(filter(names_a_combination, sets[text].parts())) for text in sets}
    unsplit = tuple(text for text in applies_to.cases if not parts.get(text))
    rest = replace(applies_to, cases=unsplit)
    named = [case for case in cases if rest.names(case)]
    return [*named, *rest.dead_patterns(cases), *itertools.chain(*parts.values())]


def _entries_for(defects: Iterable[Result], issues: Sequence[KnownIssue]) -> list[dict[str, Any]]:
    entries = defaultdict(list)
    for result in defects:
        entries[_draft(result, issues), result.nproc].append(result)
    return [
        {
            "framework": issue.applies_to.framework,
            "cases": sorted({result.case for result in results}),
            "versions": str(issue.applies_to.versions),
            "nproc": f"=={size}",
            "launcher": issue.applies_to.launcher,
            "hosts": str(issue.applies_to.hosts) or None,
            "device": issue.applies_to.device,
            "backend": issue.applies_to.backend,
            "strategy": next(iter(issue.applies_to.strategy), None),
            "status": issue.status.value,
            "summary_contains": issue.summary_contains or None,
            "signatures": signatures_value(filter(None, (result.signature for result in results))),
            "sometimes": [status.value for status in issue.sometimes] or None,
            "reason": issue.reason,
            "link": issue.link,
            "workaround": issue.workaround,
            "documented": issue.documented,
        }
        for (issue, size), results in entries.items()
    ]


def _draft(result: Result, issues: Sequence[KnownIssue]) -> KnownIssue:
    """An entry without cases. A neighbouring release that fails alike lends its cause."""
    try:
        version = SpecifierSet(f"=={result.release}")
    except InvalidSpecifier:
        raise SetupError(f"{result.target} has no version number that an entry can name") from None
    is_special = result.is_on_devices_or_hosts
    applies_to = CellFilter(
        framework=result.framework,
        cases=(),
        versions=version,
        nproc=SpecifierSet(),
        launcher="native" if result.launcher == "native" else None,
        hosts=SpecifierSet(">=2" if result.hosts > 1 else ""),
        device=result.device if is_special else None,
        backend=result.backend if is_special and result.backend else None,
        strategy=(result.strategy,) if strategy_to_name(result) else (),
    )
    others = [Status(name) for name in result.attempts if result.flaky and name != result.status]
    sometimes = tuple(status for status in others if status.is_defect or status is Status.PASS)
    for issue, _ in nearest_issues(issues, Cell.of(result), result):
        return replace(issue, applies_to=applies_to, sometimes=issue.sometimes or sometimes)
    reason = f"{UNEXPLAINED}: {result.summary}"
    return KnownIssue(applies_to, result.status, reason, sometimes=sometimes)


def _refuse_to_generalise(issue: KnownIssue, contradictions: list[Result]) -> None:
    """What a cluster, a device or a strategy shows says nothing against the rest of a record."""
    tried = {result.strategy for result in contradictions}
    defaults = {strategies_of(result.framework)[0] for result in contradictions}
    if tried and not tried.issuperset(issue.applies_to.strategy or defaults):
        raise SetupError(
            f"{issue.place}: the entry does not hold under {' and '.join(sorted(tried))}, but may"
            " under other strategies; narrow it with strategy"
        )
    for result in contradictions:
        on_one_cpu = replace(Cell.of(result), hosts=1, device="cpu")
        if result.is_on_devices_or_hosts and issue.applies_to.covers(on_one_cpu):
            raise SetupError(
                f"{issue.place}: the entry does not hold for {result.case} on {result.device} with"
                f" {result.hosts} hosts, but may elsewhere; narrow it with device, backend or hosts"
            )


def _as_range(versions: str) -> str:
    return f"=={versions}" if versions.strip()[:1].isdigit() else versions
