"""Recorded defects. They change a run's exit code, and never a status."""

import functools
import inspect
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from packaging.specifiers import InvalidSpecifier, SpecifierSet
from packaging.version import InvalidVersion, Version

from ..interface.framework import Framework
from .entries import Entry, read_entries
from .result import KnownMatch
from .status import Status

FILE_NAME = "known_issues.toml"
FORMAT_VERSION = 1
DEFECTS = [status.value for status in Status if status.is_defect]


@dataclass(frozen=True)
class Cell:
    """What a known issue can depend on."""

    case: str
    framework: str
    version: str
    nproc: int
    launcher: str


@dataclass(frozen=True)
class KnownIssue:
    framework: str
    cases: tuple[str, ...]
    versions: SpecifierSet
    status: Status
    reason: str
    nproc: SpecifierSet
    launcher: str | None = None
    #: Text that the summary must hold, so that another fault with the same status is not excused.
    summary_contains: str = ""
    link: str | None = None
    workaround: str | None = None
    #: The other statuses that a race can give, a pass among them.
    sometimes: tuple[Status, ...] = ()

    def covers(self, cell: Cell) -> bool:
        return (
            cell.framework == self.framework
            and any(matches_case(pattern, cell.case) for pattern in self.cases)
            and _in_range(cell.version, self.versions)
            and self.nproc.contains(str(cell.nproc))
            and self.launcher in (None, cell.launcher)
        )

    def compare(self, status: Status, summary: str) -> KnownMatch:
        is_main = status is self.status and self.summary_contains in summary
        return KnownMatch(
            self.status.value,
            self.reason,
            as_recorded=is_main or status in self.sometimes,
            link=self.link,
            workaround=self.workaround,
            is_race=bool(self.sometimes),
        )


def find_known_issue(issues: Sequence[KnownIssue], cell: Cell) -> KnownIssue | None:
    return next((issue for issue in issues if issue.covers(cell)), None)


def matches_case(pattern: str, case: str) -> bool:
    """`*` matches anything, and a pattern without brackets covers all of a test's parameters."""
    return bool(_compile(pattern).fullmatch(case))


def bundled_known_issues(framework: Framework) -> list[KnownIssue]:
    path = Path(inspect.getfile(type(framework))).with_name(FILE_NAME)
    return read_known_issues(path, framework.name) if path.exists() else []


def read_known_issues(path: Path, framework: str) -> list[KnownIssue]:
    return [_issue(entry, framework) for entry in read_entries(path, "issue", FORMAT_VERSION)]


def _issue(entry: Entry, framework: str) -> KnownIssue:
    issue = KnownIssue(
        framework=framework,
        cases=entry.texts("cases"),
        versions=_range(entry, "versions", entry.text("versions")),
        status=Status(entry.choice("status", DEFECTS)),
        reason=" ".join(entry.text("reason").split()),
        nproc=_range(entry, "nproc", entry.optional_text("nproc") or ""),
        launcher=entry.optional_choice("launcher", ["direct", "native"]),
        summary_contains=entry.optional_text("summary_contains") or "",
        link=entry.optional_text("link"),
        workaround=entry.optional_text("workaround"),
        sometimes=tuple(map(Status, entry.optional_choices("sometimes", ["pass", *DEFECTS]))),
    )
    entry.reject_unread_keys()
    return issue


def _range(entry: Entry, key: str, text: str) -> SpecifierSet:
    try:
        return SpecifierSet(f"=={text}" if text[:1].isdigit() else text)
    except InvalidSpecifier:
        raise entry.mistake(key, f'{text!r} is not a range such as ">=2,<4"') from None


def _in_range(version: str, versions: SpecifierSet) -> bool:
    try:
        return versions.contains(Version(version), prereleases=True)
    except InvalidVersion:
        return False


@functools.cache
def _compile(pattern: str) -> re.Pattern[str]:
    literal = ".*".join(map(re.escape, pattern.split("*")))
    return re.compile(literal if "[" in pattern else rf"{literal}(::.*|\[.*\])?", re.DOTALL)
