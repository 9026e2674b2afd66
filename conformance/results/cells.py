"""Which results an entry in a known-issues or waiver file speaks of."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field, fields

from packaging.specifiers import InvalidSpecifier, SpecifierSet
from packaging.version import InvalidVersion, Version

from conformance.interface.nodes import DDP, NAME, device_name
from conformance.interface.registry import canonical_name, strategies_of, unknown_framework

from .factor_sets import factor_set
from .patterns import matches_any, matches_case, names_a_combination, no_match
from .result import Result
from .toml_entries import TomlEntry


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
    strategy: str = DDP

    @classmethod
    def of(cls, result: Result) -> "Cell":
        return cls(*(getattr(result, fact.name) for fact in fields(cls)))


@dataclass(frozen=True)
class CellFilter:
    """What is `None` or empty holds everywhere."""

    framework: str | None
    cases: tuple[str, ...]
    versions: SpecifierSet
    nproc: SpecifierSet
    launcher: str | None
    hosts: SpecifierSet = field(default_factory=SpecifierSet)
    device: str | None = None
    backend: str | None = None
    strategy: tuple[str, ...] = ()

    @classmethod
    def read(
        cls, entry: TomlEntry, framework: str | None, needs_versions: bool, needs_cases: bool = True
    ) -> "CellFilter":
        cases = entry.texts("cases") if needs_cases else entry.optional_texts("cases")
        versions = entry.text("versions") if needs_versions else entry.optional_text("versions")
        return cls(
            framework=canonical_name(entry.optional_text("framework") or "") or framework,
            cases=cases,
            versions=_range(entry, "versions", versions or ""),
            nproc=_range(entry, "nproc", entry.optional_text("nproc") or ""),
            launcher=entry.optional_choice("launcher", ["direct", "native"]),
            hosts=_range(entry, "hosts", entry.optional_text("hosts") or ""),
            device=device_name(_name(entry, "device")) or None,
            backend=_name(entry, "backend") or None,
            strategy=tuple(_named(entry, "strategy", x) for x in entry.optional_texts("strategy")),
        )

    def covers(self, cell: Cell) -> bool:
        return self.names(cell.case) and self.covers_setup(cell)

    def covers_setup(self, cell: Cell) -> bool:
        """Whatever the cell's case is."""
        return all(holds(cell) for key, holds in self._conditions() if key != "cases")

    def names(self, case: str) -> bool:
        return any(matches_case(pattern, case) for pattern in self.cases)

    def expects_failure(self, case: str) -> bool:
        """Whether the case must fail. Factors that it adds to a named set may hide the defect."""
        sets = (factor_set(pattern) for pattern in self.cases if matches_case(pattern, case))
        return any(not factors or factors.is_simplest(case) for factors in sets)

    def dead_patterns(self, cases: Collection[str]) -> list[str]:
        unnamed = (pattern for pattern in self.cases if not names_a_combination(pattern))
        return [pattern for pattern in unnamed if not matches_any(pattern, cases)]

    def why_nothing(self, cells: Sequence[Cell], cases: Collection[str]) -> str:
        """Why it covers none of the cells. `cases` are all that exist, whether they ran or not."""
        if dead := self.dead_patterns(cases):
            return no_match(dead[0], cases)
        for key, holds in self._conditions():
            if not any(map(holds, cells)):
                return self._difference(key, cells)
            cells = list(filter(holds, cells))
        raise ValueError("it covers one of them")

    def _difference(self, key: str, cells: Sequence[Cell]) -> str:
        if key == "cases":
            return "none of its cases was run."
        if key == "framework" and (complaint := unknown_framework(self.framework or "")):
            return complaint
        found = {str(getattr(cell, "version" if key == "versions" else key)) for cell in cells}
        instead = ", ".join(sorted(found))
        wanted = ", ".join(self.strategy) if key == "strategy" else getattr(self, key)
        return f'it has {key} = "{wanted}", and the results have {instead}.'

    def _conditions(self) -> Iterator[tuple[str, Callable[[Cell], bool]]]:
        yield "cases", lambda cell: self.names(cell.case)
        yield "framework", lambda cell: self.framework in (None, cell.framework)
        yield "versions", lambda cell: _in_range(cell.version, self.versions)
        yield "nproc", lambda cell: self.nproc.contains(str(cell.nproc))
        yield "launcher", lambda cell: self.launcher in (None, cell.launcher)
        yield "hosts", lambda cell: self.hosts.contains(str(cell.hosts))
        yield "device", lambda cell: self.device in (None, cell.device)
        yield "backend", lambda cell: self.backend in (None, cell.backend)
        yield "strategy", lambda cell: not self.strategy or cell.strategy in self.strategy


def strategy_to_name(result: Result) -> str | None:
    """An entry that is drafted from one strategy must not hold for the others."""
    return None if strategies_of(result.framework) == [result.strategy] else result.strategy


def _name(entry: TomlEntry, key: str) -> str:
    text = entry.optional_text(key)
    return _named(entry, key, text) if text else ""


def _named(entry: TomlEntry, key: str, text: str) -> str:
    if not NAME.fullmatch(text):
        raise entry.mistake(key, f"{text!r} is not one name, as --{key} takes it")
    return text.lower()


def _range(entry: TomlEntry, key: str, text: str) -> SpecifierSet:
    try:
        return SpecifierSet(f"=={text}" if text[:1].isdigit() else text)
    except InvalidSpecifier:
        raise entry.mistake(key, f'{text!r} is not a range such as ">=2,<4"') from None


def _in_range(version: str, versions: SpecifierSet) -> bool:
    try:
        return versions.contains(Version(version), prereleases=True)
    except InvalidVersion:
        return not versions
