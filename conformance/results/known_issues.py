"""Recorded defects. They change a run's exit code, and never a status."""

import functools
import hashlib
import inspect
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from pathlib import Path

from conformance.cases.catalogue import case_ids
from conformance.cases.mismatches import headline_in
from conformance.folders import user_path
from conformance.interface.framework import Framework
from conformance.interface.nodes import DDP
from conformance.interface.registry import installed_frameworks
from conformance.progress import say

from .cells import Cell, CellFilter
from .published import recorded_defects, records_of
from .redaction import unredacted
from .result import KnownMatch, Result
from .signatures import Outcome, Signature, is_among
from .status import DEFECTS, Status
from .toml_entries import TomlEntry, read_entries
from .uses import vocabulary

FILE_NAME = "known_issues.toml"
FORMAT_VERSION = 1


@dataclass(frozen=True)
class KnownIssue:
    applies_to: CellFilter
    status: Status
    reason: str
    #: Entries with the same one record one cause. It stays when they are reworded.
    id: str = ""
    #: The API and the symptom. One entry of each id has it.
    title: str = ""
    #: What a training must use to meet it, in the words of `uses.toml`.
    uses: tuple[str, ...] = ()
    #: When somebody last looked for an upstream report, and found none.
    searched: date | None = None
    #: Text that the summary must hold, so that another fault with the same status is not excused.
    summary_contains: str = ""
    link: str | None = None
    workaround: str | None = None
    #: Where the framework itself admits to this limit.
    documented: str | None = None
    #: The other statuses that a race can give, a pass among them.
    sometimes: tuple[Status, ...] = ()
    #: Texts that together suggest it in the evidence from a user's script.
    signs: tuple[str, ...] = ()
    #: A program that shows it, for a defect whose case `repro` cannot print.
    script: Path | None = field(default=None, compare=False)
    file: Path | None = field(default=None, compare=False)
    #: Its file and line.
    place: str = field(default="", compare=False)
    #: The failures that it excuses, if the entry lists them.
    signatures: tuple[Signature, ...] = ()
    #: For a bundled entry, the framework whose published results say where it shows, and how.
    recorded_on: str | None = None

    @property
    def is_race(self) -> bool:
        return any(status is not self.status for status in self.sometimes)

    def compare(self, cell: Cell, outcome: Outcome) -> KnownMatch:
        return KnownMatch(
            self.status.value,
            self.reason,
            as_recorded=self.excuses(cell, outcome),
            link=self.link,
            workaround=self.workaround,
            is_race=self.is_race,
            documented=self.documented,
            id=self.id,
            title=self.title,
        )

    def excuses(self, cell: Cell, outcome: Outcome) -> bool:
        """Whether it is the failure that was recorded, in a case that was recorded to have it."""
        if outcome.status is not self.status and outcome.status not in self.sometimes:
            return False
        records = self.records_of(cell)
        is_sound = records and not any(record.status.is_defect for record in records)
        if is_sound and self.status.is_defect and Status.PASS not in self.sometimes:
            return False
        if outcome.status in self.sometimes:
            return True
        recorded = self.signatures or self._recorded_signatures(cell, records)
        is_named = summary_holds(outcome, self.summary_contains)
        return is_named and is_among(outcome.signature, recorded)

    def explains(self, result: Result) -> bool:
        """A stored summary may have lost a variable's value, which the run itself still saw."""
        match = self.compare(Cell.of(result), result)
        was_seen = "$" in result.summary and result.known_issue == replace(match, as_recorded=True)
        return match.as_recorded or was_seen

    def records_of(self, cell: Cell) -> list[Result]:
        """The published results of that case, on releases that this entry speaks of."""
        if not self.recorded_on:
            return []
        cell = replace(cell, framework=self.recorded_on)
        # A strategy's column leaves out the cases that are alike under every strategy.
        records = records_of(cell) or records_of(replace(cell, strategy=DDP))
        return list(filter(self._speaks_of, records))

    def _recorded_signatures(self, cell: Cell, records: Sequence[Result]) -> list[Signature]:
        """A case without a record, as under `--thorough`, must fail as a recorded one does."""
        if self.is_race:  # its record is of one run
            records = [record for record in records if record.status is self.status]
        if records or not self.recorded_on:
            return [record.signature for record in records if record.signature]
        defects = recorded_defects(replace(cell, framework=self.recorded_on))
        return [
            defect.signature.without_values()
            for defect in defects
            if defect.signature and defect.status is self.status and self._speaks_of(defect)
        ]

    def _speaks_of(self, record: Result) -> bool:
        framework = self.applies_to.framework or record.framework
        return self.applies_to.covers(replace(Cell.of(record), framework=framework))


def summary_holds(outcome: Outcome, text: str) -> bool:
    """A failed assertion's headline counts too: it has no values, which differ between releases."""
    said = outcome.summary, headline_in(outcome.details)
    return any(text in sentence or text in unredacted(sentence) for sentence in said)


def unmatched_issues(
    issues: Sequence[KnownIssue], results: Collection[Result], cases: Collection[str]
) -> Iterator[str]:
    """Why each entry covers no result, unless its cases were simply left out of the run."""
    cells = list(map(Cell.of, results))
    for issue in issues:
        applies_to = issue.applies_to
        has_run = any(applies_to.names(cell.case) for cell in cells)
        if (has_run or applies_to.dead_patterns(cases)) and not any(map(applies_to.covers, cells)):
            why = applies_to.why_nothing(cells, cases)
            yield f"The known issue at {issue.place} matches nothing: {why}"


def unmatched_in(issues: Sequence[KnownIssue], results: Collection[Result]) -> Iterator[str]:
    """Of stored results. An entry whose cause was carried over has found its use."""
    used = {result.carried_over.reason for result in results if result.carried_over}
    if unused := [issue for issue in issues if issue.reason not in used]:
        cases = {*case_ids(), *(result.case for result in results)}
        yield from unmatched_issues(unused, results, cases)


def covering_issues(issues: Sequence[KnownIssue], cell: Cell) -> list[KnownIssue]:
    return [issue for issue in issues if issue.applies_to.covers(cell)]


def find_known_issue(
    issues: Sequence[KnownIssue], cell: Cell, outcome: Outcome
) -> KnownIssue | None:
    """The first entry that expects this case to fail, or that covers it and excuses its failure."""
    # That another strategy refuses a case does not outdate an entry which never named it.
    is_refused = outcome.status is Status.UNSUPPORTED and cell.strategy != DDP
    for issue in covering_issues(issues, cell):
        if outcome.status is not Status.PASS and issue.excuses(cell, outcome):
            return issue
        is_other_strategy = is_refused and not issue.applies_to.strategy
        if issue.applies_to.expects_failure(cell.case) and not is_other_strategy:
            return issue
    return None


def known_match(issues: Sequence[KnownIssue], cell: Cell, outcome: Outcome) -> KnownMatch | None:
    issue = find_known_issue(issues, cell, outcome)
    return issue.compare(cell, outcome) if issue else None


def issue_of(issues: Sequence[KnownIssue], result: Result) -> KnownIssue | None:
    return find_known_issue(issues, Cell.of(result), result)


def likely_issues(
    issues: Sequence[KnownIssue], result: Result, facts: Sequence[str], code: str = ""
) -> Iterator[str]:
    """`facts` are what the script did. By them a silent defect is named even if the script passed.

    Its `code` and output are weaker evidence, and count only where it failed as the issue would.
    """
    stacks = (rank.stack for rank in result.ranks)
    said = [result.summary, result.details, *result.notes, *facts, *stacks]
    everything = [*said, code, *(rank.output for rank in result.ranks)]
    saw_wrong_value = result.status is Status.ERROR and "AssertionError" in result.summary
    for issue in issues:
        is_silent = issue.status is Status.WRONG
        fails_alike = result.status.is_defect and result.status in (issue.status, *issue.sometimes)
        texts = everything if fails_alike or (is_silent and saw_wrong_value) else said
        if (
            issue.applies_to.covers_setup(Cell.of(result))
            and (is_silent or fails_alike)
            and issue.signs
            and all(any(sign in text for text in texts) for sign in issue.signs)
        ):
            seen = [f"Seen: {fact}." for fact in facts if any(sign in fact for sign in issue.signs)]
            settings = re.findall(r"`([^`]*=[^`]*)`", issue.workaround or "")
            is_untried = issue.workaround and not any(setting in code for setting in settings)
            workaround = f"Workaround: {issue.workaround}" if is_untried else ""
            yield "\n".join(filter(None, [issue.reason, *seen, workaround, issue.link]))


def bundled_file(adapter: type[Framework]) -> Path:
    return Path(inspect.getfile(adapter)).with_name(FILE_NAME)


def bundled_known_issues(framework: Framework) -> list[KnownIssue]:
    """Its own, and then those of the adapters that it extends."""
    lineage = type(framework).__mro__ if framework.inherits_known_issues else (type(framework),)
    adapters = [adapter for adapter in lineage if issubclass(adapter, Framework)]
    # Where adapters share a file, it is that of the one which the others extend.
    owners = {bundled_file(adapter): adapter for adapter in adapters if hasattr(adapter, "name")}
    return [
        replace(issue, recorded_on=owner.name)
        for path, owner in owners.items()
        if path.exists()
        for issue in read_known_issues(path, framework.name)
    ]


@functools.cache
def bundled_issues_of(name: str) -> Sequence[KnownIssue]:
    """There are none if that framework's adapter is not installed."""
    framework = installed_frameworks().get(name)
    return bundled_known_issues(framework) if isinstance(framework, Framework) else ()


def known_issues_of(files: Sequence[str], frameworks: Sequence[Framework]) -> list[KnownIssue]:
    """Those of the user's files come first."""
    user_issues = [issue for name in files for issue in read_known_issues(user_path(name))]
    distinct = {framework.name: framework for framework in frameworks}.values()
    bundled = [issue for framework in distinct for issue in bundled_known_issues(framework)]
    return user_issues + bundled


def read_known_issues(path: Path, framework: str | None = None) -> list[KnownIssue]:
    """`framework` is that of the entries which name none."""
    return [_issue(entry, framework) for entry in read_entries(path, "issue", FORMAT_VERSION)]


def _issue(entry: TomlEntry, framework: str | None) -> KnownIssue:
    script = entry.optional_text("script")
    applies_to = CellFilter.read(entry, framework, needs_versions=True, needs_cases=not script)
    status = Status(entry.choice("status", [*DEFECTS, Status.UNSUPPORTED]))
    reason = " ".join(entry.text("reason").split())
    issue = KnownIssue(
        applies_to=applies_to,
        status=status,
        reason=reason,
        id=entry.optional_text("id") or _id_from(reason, applies_to.framework),
        title=" ".join((entry.optional_text("title") or "").split()),
        uses=entry.optional_choices("uses", list(vocabulary())),
        searched=entry.optional_date("searched"),
        summary_contains=entry.optional_text("summary_contains") or "",
        link=entry.optional_text("link"),
        workaround=entry.optional_text("workaround"),
        documented=entry.optional_text("documented"),
        signatures=entry.signatures(status),
        sometimes=_other_statuses(entry, status),
        signs=entry.optional_texts("signs"),
        script=entry.path.parent / script if script else None,
        file=entry.path,
        place=f"{entry.path}, line {entry.line}",
    )
    entry.reject_unread_keys()
    return issue


def _id_from(reason: str, framework: str | None) -> str:
    return f"{framework or 'issue'}-{hashlib.sha256(reason.encode()).hexdigest()[:6]}"


def _other_statuses(entry: TomlEntry, status: Status) -> tuple[Status, ...]:
    """An entry that lists every defect could never fail, so only its own status counts."""
    others = tuple(map(Status, entry.optional_choices("sometimes", [Status.PASS, *DEFECTS])))
    if not {status, *others}.issuperset(DEFECTS):
        return others
    say(str(entry.mistake("sometimes", f"lists every defect, so only {status} is excused")))
    return tuple(other for other in others if other is Status.PASS)
