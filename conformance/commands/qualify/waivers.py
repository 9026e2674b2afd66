"""The defects that a user has decided to ship with. Nothing else excuses one."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from conformance.results.cells import Cell, CellFilter, strategy_to_name
from conformance.results.known_issues import summary_holds
from conformance.results.redaction import printable
from conformance.results.result import Result
from conformance.results.signatures import Signature, is_among
from conformance.results.status import DEFECTS, Status
from conformance.results.toml_entries import TomlEntry, entry_text, read_entries, signatures_value

FORMAT_VERSION = 1
_PREFACE = f"""\
# A draft. Remove what you will not ship with, and for the rest write why it may ship.
format_version = {FORMAT_VERSION}
"""


@dataclass(frozen=True)
class Waiver:
    applies_to: CellFilter
    status: Status
    reason: str
    #: Its file's name and its line.
    place: str
    summary_contains: str | None = None
    link: str | None = None
    approved_by: str | None = None
    #: The last day on which it holds.
    expires: date | None = None
    signatures: tuple[Signature, ...] = ()

    def __str__(self) -> str:
        approval = self.approved_by and f"Approved by {self.approved_by}."
        expiry = f"Expires after {self.expires}." if self.expires else None
        return " ".join(filter(None, [self.reason, approval, expiry, self.link]))

    @property
    def has_expired(self) -> bool:
        return self.expires is not None and self.expires < date.today()

    def excuses(self, result: Result) -> bool:
        return (
            result.status is self.status
            and not self.has_expired
            and summary_holds(result, self.summary_contains or "")
            and is_among(result.signature, self.signatures)
            and self.applies_to.covers(Cell.of(result))
        )

    def why_unused(self, results: Collection[Result], cases: Collection[str]) -> str:
        if self.has_expired:
            return f"it expired after {self.expires}."
        covered = [result for result in results if self.applies_to.covers(Cell.of(result))]
        if not covered:
            return self.applies_to.why_nothing(list(map(Cell.of, results)), cases)
        alike = [result for result in covered if result.status is self.status]
        if not alike:
            return f"it is for {self.status}, and {covered[0].case} is {covered[0].status}."
        if not any(is_among(result.signature, self.signatures) for result in alike):
            return f"{alike[0].case} now fails in another way: {alike[0].summary}"
        if not any(map(self.excuses, alike)):
            return f"{self.summary_contains!r} is not in the summary: {alike[0].summary}"
        return "an earlier waiver covers its cases, or they need none."


def read_waivers(path: Path) -> list[Waiver]:
    return list(map(_waiver, read_entries(path, "waiver", FORMAT_VERSION)))


def _waiver(entry: TomlEntry) -> Waiver:
    applies_to = CellFilter.read(entry, None, needs_versions=False)
    # A refusal and a changed observation stand in a release's way too, so they can be waived.
    status = Status(entry.choice("status", [*DEFECTS, Status.UNSUPPORTED, Status.OBSERVED]))
    waiver = Waiver(
        applies_to=applies_to,
        status=status,
        signatures=entry.signatures(status),
        reason=" ".join(entry.text("reason").split()),
        place=f"{entry.path.name}, line {entry.line}",
        summary_contains=entry.optional_text("summary_contains"),
        link=entry.optional_text("link"),
        approved_by=entry.optional_text("approved_by"),
        expires=entry.optional_date("expires"),
    )
    entry.reject_unread_keys()
    return waiver


def draft_waivers(results: Iterable[Result], earlier: Sequence[Waiver] = ()) -> str:
    """Only an earlier waiver lends its reason: a defect's cause is no reason to ship with it."""
    groups: dict[tuple[object, ...], list[Result]] = defaultdict(list)
    for result in results:
        failure = result.status, _cause(result)
        groups[_waiver_of(result, earlier), result.nproc, failure].append(result)
    return _PREFACE + "".join(_draft(group, earlier) for group in groups.values())


def _draft(results: list[Result], earlier: Sequence[Waiver]) -> str:
    first = results[0]
    waiver = _waiver_of(first, earlier)
    is_observed = first.status is Status.OBSERVED
    signatures = [result.signature for result in results if result.signature]
    kept = ("summary_contains", "reason", "link", "approved_by", "expires")
    keys = {
        "cases": [result.case for result in results],
        "framework": first.framework,
        "versions": f"=={first.version}",
        "nproc": f"=={first.nproc}",
        "device": first.device,
        "strategy": strategy_to_name(first),
        "status": first.status.value,
        "summary_contains": first.summary if is_observed else None,
        "signatures": None if is_observed else signatures_value(signatures),
        **({key: getattr(waiver, key) for key in kept} if waiver else {"reason": ""}),
    }
    return f"\n# {' '.join(printable(_cause(first)).split())}{entry_text('waiver', keys)}"


def _waiver_of(result: Result, waivers: Sequence[Waiver]) -> Waiver | None:
    return next((waiver for waiver in waivers if waiver.excuses(result)), None)


def _cause(result: Result) -> str:
    test = result.case.partition("[")[0]
    return result.explanation.cause if result.explanation else f"{test}: {result.summary}"
