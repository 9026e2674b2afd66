"""The page of findings: each distinct defect that is recorded, with its script."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from conformance.interface.registry import find_framework
from conformance.reports.blocks import (
    Block,
    Bullets,
    Heading,
    Paragraph,
    Prose,
    Table,
    Verbatim,
    counted,
)
from conformance.results.cells import CellFilter
from conformance.results.confirmed_scripts import scripts_beside
from conformance.results.known_issues import KnownIssue, bundled_issues_of
from conformance.results.result import Result

#: The entries that give one reason.
Defect = Sequence[KnownIssue]


def findings(names: Sequence[str], results: Iterable[Result]) -> Iterator[Block]:
    """`results` say in which releases each defect was last seen."""
    defects = {name: _defects_of(name, names) for name in names}
    seen: dict[tuple[str, str], dict[str, None]] = defaultdict(dict)
    for result in results:
        if result.recorded_issue:
            seen[result.framework, result.recorded_issue.reason][result.target] = None
    yield Heading("Findings", 1)
    yield Paragraph(
        f"{counted(sum(map(len, defects.values())), 'distinct defect')}, as the known issues record"
        " them. Each script needs only its framework and NumPy, and runs on a CPU."
    )
    rows = [
        [
            name,
            str(len(of_framework)),
            str(sum(any(issue.link for issue in defect) for defect in of_framework)),
        ]
        for name, of_framework in defects.items()
    ]
    yield Table(["Framework", "Defects", "With an upstream report"], rows)
    for name, of_framework in defects.items():
        yield Heading(name)
        for number, defect in enumerate(of_framework, 1):
            first = defect[0]
            case = next(iter(first.applies_to.cases), "a script").rpartition("::")[2]
            yield Heading(f"{name} {number}: {first.status} in {case}", 3)
            yield Paragraph(Prose(first.reason))
            yield Bullets(list(_facts(defect, seen[name, first.reason])))
            yield _script(first)


def _defects_of(name: str, names: Sequence[str]) -> list[Defect]:
    """One that a framework only borrows from a stack is the stack's."""
    stacks = (other for other in names if find_framework(other).beneath == name)
    borrowed = {issue.reason for stack in stacks for issue in bundled_issues_of(stack)}
    by_reason = defaultdict(list)
    for issue in bundled_issues_of(name):
        if issue.reason not in borrowed:
            by_reason[issue.reason].append(issue)
    return list(by_reason.values())


def _facts(defect: Defect, targets: Iterable[str]) -> Iterator[str]:
    yield f"Releases: {'; '.join(dict.fromkeys(_scope(issue.applies_to) for issue in defect))}"
    if targets:
        yield f"In the matrix: {', '.join(targets)}"
    for label, text in {"Workaround": "workaround", "Documented": "documented"}.items():
        for value in dict.fromkeys(filter(None, (getattr(issue, text) for issue in defect))):
            yield Prose(f"{label}: {value}")
    links = dict.fromkeys(issue.link for issue in defect if issue.link)
    yield f"Upstream report: {', '.join(links) or 'none was found'}"


def _scope(applies_to: CellFilter) -> str:
    versions = sorted(map(str, applies_to.versions), reverse=True)
    needs_more = applies_to.nproc and not applies_to.nproc.contains("2")
    return (
        " and ".join(versions)
        + (f", under {' or '.join(applies_to.strategy)}" if applies_to.strategy else "")
        + (f", with {applies_to.nproc} ranks" if needs_more else "")
    )


def _script(issue: KnownIssue) -> Block:
    assert issue.file
    if text := scripts_beside(issue.file).get(issue.reason):
        return Verbatim(text)
    return Paragraph(Prose("Its script is too long for this page. `repro` writes it."))
