"""Which results an entry in a known-issues or waiver file speaks of."""

import functools
import re
from dataclasses import dataclass, field, fields

from packaging.specifiers import InvalidSpecifier, SpecifierSet
from packaging.version import InvalidVersion, Version

from ..interface.nodes import NAME, device_name
from .entries import Entry
from .result import Result


@dataclass(frozen=True)
class Cell:
    """What an entry can depend on."""

    case: str
    framework: str
    version: str
    nproc: int
    launcher: str
    hosts: int = 1
    device: str = "cpu"
    backend: str = ""

    @classmethod
    def of(cls, result: Result) -> "Cell":
        return cls(*(getattr(result, fact.name) for fact in fields(cls)))


@dataclass(frozen=True)
class Coverage:
    """What is `None` or empty holds everywhere."""

    framework: str | None
    cases: tuple[str, ...]
    versions: SpecifierSet
    nproc: SpecifierSet
    launcher: str | None
    hosts: SpecifierSet = field(default_factory=SpecifierSet)
    device: str | None = None
    backend: str | None = None

    @classmethod
    def read(cls, entry: Entry, framework: str | None, needs_versions: bool) -> "Coverage":
        cases = entry.texts("cases")
        versions = entry.text("versions") if needs_versions else entry.optional_text("versions")
        return cls(
            framework=(entry.optional_text("framework") or "").lower() or framework,
            cases=cases,
            versions=_range(entry, "versions", versions or ""),
            nproc=_range(entry, "nproc", entry.optional_text("nproc") or ""),
            launcher=entry.optional_choice("launcher", ["direct", "native"]),
            hosts=_range(entry, "hosts", entry.optional_text("hosts") or ""),
            device=device_name(_name(entry, "device")) or None,
            backend=_name(entry, "backend") or None,
        )

    def covers(self, cell: Cell) -> bool:
        return (
            self.framework in (None, cell.framework)
            and self.names(cell.case)
            and _in_range(cell.version, self.versions)
            and self.nproc.contains(str(cell.nproc))
            and self.launcher in (None, cell.launcher)
            and self.hosts.contains(str(cell.hosts))
            and self.device in (None, cell.device)
            and self.backend in (None, cell.backend)
        )

    def names(self, case: str) -> bool:
        return any(matches_case(pattern, case) for pattern in self.cases)


def matches_case(pattern: str, case: str) -> bool:
    """`*` matches anything, and a pattern without brackets covers all of a test's parameters."""
    return bool(_compile(pattern).fullmatch(case))


def _name(entry: Entry, key: str) -> str:
    text = entry.optional_text(key) or ""
    if text and not NAME.fullmatch(text):
        raise entry.mistake(key, f"{text!r} is not one name, as --{key} takes it")
    return text.lower()


def _range(entry: Entry, key: str, text: str) -> SpecifierSet:
    try:
        return SpecifierSet(f"=={text}" if text[:1].isdigit() else text)
    except InvalidSpecifier:
        raise entry.mistake(key, f'{text!r} is not a range such as ">=2,<4"') from None


def _in_range(version: str, versions: SpecifierSet) -> bool:
    try:
        return versions.contains(Version(version), prereleases=True)
    except InvalidVersion:
        return not versions


@functools.cache
def _compile(pattern: str) -> re.Pattern[str]:
    literal = ".*".join(map(re.escape, pattern.split("*")))
    return re.compile(literal if "[" in pattern else rf"{literal}(::.*|\[.*\])?", re.DOTALL)
