"""The results in reports/, which are installed with the package and record each public release."""

import functools
import importlib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from packaging.version import Version

from .cells import Cell
from .merging import read_and_merge
from .reader import read_header
from .releases import neighbours_of
from .result import Result
from .status import Status

_WORKING = (Status.PASS, Status.OBSERVED)


@dataclass(frozen=True)
class _Column:
    release: Version
    strategy: str
    path: Path


@functools.cache
def published_results() -> Mapping[tuple[str, str, int], Result]:
    """By their keys."""
    return read_and_merge([_folder()]).results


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
    columns = _columns_of(cell.framework)
    files = {column.release: column.path for column in columns if column.strategy == cell.strategy}
    return [files[release] for release in neighbours_of(files, cell.version) if release]


@functools.cache
def _columns_of(framework: str) -> list[_Column]:
    """Only the headers are read, since most runs need one file or none."""
    files = (path for path in _folder().iterdir() if path.name.startswith(f"{framework}-"))
    return [
        _Column(Version(Version(target["version"]).public), target["strategy"], path)
        for path in files
        for target in read_header(path)["targets"]
        if target["framework"] == framework
    ]


@functools.cache
def _results_in(path: Path) -> Mapping[tuple[str, int], Result]:
    results = read_and_merge([path]).results.values()
    return {(result.case, result.nproc): result for result in results}


def _folder() -> Path:
    return Path(importlib.import_module("conformance.published").__path__[0])
