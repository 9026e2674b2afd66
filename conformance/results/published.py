"""The results in reports/, which are installed with the package and record each public release."""

import functools
import importlib
import json
from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path

from packaging.version import Version

from conformance.interface.nodes import DDP

from .cells import Cell
from .merging import read_and_merge
from .reader import read_header, results_files
from .releases import neighbours_of
from .result import Result
from .runs import Run
from .status import Status
from .text_files import open_text

_WORKING = (Status.PASS, Status.OBSERVED)


@dataclass(frozen=True)
class _Column:
    version: Version
    strategy: str
    path: Path
    beneath: str

    @property
    def release(self) -> Version:
        return Version(self.version.public)


def published_run(framework: str, release: Version, strategy: str) -> Run:
    """It is empty if that release has no column. A local part, such as `+cpu`, must be its own."""
    columns = (column for column in _columns_of(framework) if column.strategy == strategy)
    return read_and_merge(x.path for x in columns if release in (x.release, x.version))


def published_releases(framework: str) -> set[Version]:
    return {column.release for column in _columns_of(framework)}


def published_results_of(cases: Collection[str]) -> list[Result]:
    """On every target, for cases of one test. Only the lines that name it are parsed."""
    test = next(iter(cases)).partition("[")[0]
    lines = (line for path in results_files([_folder()]) for line in _lines_with(test, path))
    results = (Result.from_json(json.loads(line)) for line in lines)
    return [result for result in results if result.case in cases]


def published_cases(framework: str) -> dict[str, list[str]]:
    """By their test, those that were tested on any of its columns."""
    results = (x for column in _columns_of(framework) for x in _results_in(column.path).values())
    cases = defaultdict(list)
    for case in dict.fromkeys(result.case for result in results if not result.status.is_untested):
        cases[case.partition("[")[0]].append(case)
    return cases


def published_beneath(framework: str) -> dict[str, str]:
    """By their names, the releases that a stack's newest column ran on."""
    newest = max(_columns_of(framework), key=lambda column: column.release, default=None)
    libraries = (text.split() for text in newest.beneath.split(" and ") if text) if newest else ()
    return {name: Version(version).public for name, version in libraries}


def records_of(cell: Cell) -> list[Result]:
    """That case's verdict on the cell's release, or else on the recorded releases next to it."""
    if cell.device != "cpu":
        return []
    found = (_results_in(path).get((cell.case, cell.nproc)) for path in _files_for(cell))
    return [
        record
        for record in found
        if record and record.has_verdict and cell.backend in ("", record.backend)
    ]


def recorded_defects(cell: Cell) -> list[Result]:
    """Those of all cases on the same releases."""
    results = (result for path in _files_for(cell) for result in _results_in(path).values())
    return [result for result in results if result.status.is_defect]


def recorded_seconds(framework: str, version: str, strategy: str) -> dict[str, float]:
    """How long each case took on that release or one next to it, or else under the wrapper."""
    paths = (path for x in (strategy, DDP) for path in _files_next_to(framework, version, x))
    path = next(paths, None)
    return {case: result.seconds for (case, _), result in _results_in(path).items()} if path else {}


def record_of_release(cell: Cell) -> Result | None:
    """That of the cell's own release."""
    release = cell.version.partition("+")[0]
    return next((record for record in records_of(cell) if record.release == release), None)


def earlier_record(cell: Cell) -> Result | None:
    """What a build of this version should give. There is none if the next release differs."""
    records = records_of(cell) if cell.hosts == 1 else []
    if not records or len({record.behaviour for record in records}) > 1:
        return None
    older, _ = neighbours_of([Version(record.release) for record in records], cell.version)
    return records[0] if older else None


def lost_from(cell: Cell) -> str | None:
    """For a case that is `unsupported`: a recorded release in which it works."""
    record = earlier_record(cell)
    is_working = record and record.status in _WORKING and not record.signature
    return f"{record.framework}=={record.release}" if record and is_working else None


def _files_for(cell: Cell) -> list[Path]:
    return _files_next_to(cell.framework, cell.version, cell.strategy)


@functools.cache
def _files_next_to(framework: str, version: str, strategy: str) -> list[Path]:
    columns = _columns_of(framework)
    files = {column.release: column.path for column in columns if column.strategy == strategy}
    return [files[release] for release in neighbours_of(files, version) if release]


@functools.cache
def _columns_of(framework: str) -> list[_Column]:
    """Only the headers are read, since most runs need one file or none."""
    files = (path for path in _folder().iterdir() if path.name.startswith(f"{framework}-"))
    return [
        _Column(
            Version(target["version"]),
            target["strategy"],
            path,
            target.get("beneath", ""),
        )
        for path in files
        for target in read_header(path)["targets"]
        if target["framework"] == framework
    ]


@functools.cache
def _results_in(path: Path) -> Mapping[tuple[str, int], Result]:
    results = read_and_merge([path]).results.values()
    return {(result.case, result.nproc): result for result in results}


def _lines_with(test: str, path: Path) -> list[str]:
    with open_text(path) as file:
        return [line for line in file if f'"case": "{test}' in line]


def _folder() -> Path:
    return Path(importlib.import_module("conformance.published").__path__[0])
