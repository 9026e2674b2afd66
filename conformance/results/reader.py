"""Reads `results.jsonl`, and names the file and line of whatever is wrong with it."""

import functools
import json
import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import fastjsonschema

from conformance.errors import SetupError

from .result import Result
from .runs import Run
from .text_files import open_text
from .writer import FILE_NAME, FORMAT, FORMAT_VERSION

SCHEMA = Path(__file__).with_name("results.schema.json")
_SET_ASIDE = re.compile(r"results\.\d+\.jsonl(\.gz)?")
#: Far more than the evidence of the largest world, and little enough to parse in memory.
LONGEST_LINE = 2**26


def results_files(paths: Iterable[Path], with_earlier: bool = False) -> list[Path]:
    """Each file once. A folder stands for its `.jsonl` files, less those of earlier runs."""
    each = (_files_in(path, with_earlier) if path.is_dir() else [path] for path in paths)
    return list({file.resolve(): file for files in each for file in files}.values())


def _files_in(folder: Path, with_earlier: bool) -> list[Path]:
    files = sorted([*folder.glob("[!.]*.jsonl"), *folder.glob("[!.]*.jsonl.gz")], key=_natural)
    if not files:
        raise SetupError(f"{folder} holds no .jsonl file of results")
    has_latest = not with_earlier and any(
        file.name.removesuffix(".gz") == FILE_NAME for file in files
    )
    return [file for file in files if not (has_latest and _SET_ASIDE.fullmatch(file.name))]


def _natural(path: Path) -> list[str]:
    """So that 2.9 comes before 2.10."""
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", path.name)]


def read_runs(path: Path) -> list[Run]:
    """A file has several runs if files were joined."""
    reader = _Reader(path)
    with open_text(path, errors="replace") as file:  # it may be cut inside a character
        for number, line in enumerate(iter(lambda: file.readline(LONGEST_LINE + 1), ""), 1):
            reader.read(number, line)
    if not reader.runs:
        raise SetupError(f"{path}, line 1: the file is empty, so it holds no results")
    reader.end_run()
    return reader.runs


def read_header(path: Path) -> dict[str, Any]:
    """Of a file that we wrote ourselves."""
    with open_text(path) as file:
        return dict(json.loads(file.readline()))


class _Reader:
    def __init__(self, path: Path) -> None:
        self.runs: list[Run] = []
        self._path = path
        self._number = 0
        self._is_open = False
        #: The last line was the beginning of an object, which only a run's last may be.
        self._was_cut = False

    def read(self, number: int, line: str) -> None:
        if len(line) > LONGEST_LINE:
            self._number = number
            raise self._mistake(f"it is longer than the limit of {LONGEST_LINE:,} characters")
        if not (line := line.strip("\ufeff \t\n")):
            return
        record = _parse(line)
        if isinstance(record, dict) and record.get("type") == "header":
            self.end_run()
        elif self._was_cut:
            raise self._mistake("this is not a JSON object")
        self._number = number
        if isinstance(record, dict):
            self._take(record)
        elif self._is_open and line.startswith("{"):
            self._was_cut = True
        else:
            raise self._mistake("this is not a JSON object" if self.runs else _FOREIGN)

    def end_run(self) -> None:
        if self._was_cut:
            self._note_gap("the file is cut short in this line; the lines before it were read")
        elif self._is_open:
            self._note_gap("no footer follows, so the run was interrupted or the file is cut short")

    def _take(self, record: dict[str, Any]) -> None:
        kind = record.get("type", "result")
        if kind == "header":
            self._begin_run(record)
        elif not self.runs:
            raise self._mistake(_FOREIGN)
        elif kind not in ("result", "footer"):
            raise self._mistake(f"the type must be header, result or footer, not {kind!r}")
        elif not self._is_open:
            raise self._mistake(f"this {kind} comes after the footer of its run")
        elif kind == "result":
            self.runs[-1].add(Result.from_json(self._checked(kind, record)))
        else:
            self._finish_run(self._checked(kind, record))

    def _begin_run(self, header: dict[str, Any]) -> None:
        version = header.get("format_version")
        if header.get("format", FORMAT) != FORMAT or version is None:
            raise self._mistake(_FOREIGN)
        if type(version) is not int:
            raise self._mistake(f"format_version must be a whole number, not {version!r}")
        if version > FORMAT_VERSION:
            raise self._mistake(
                f"the format version is {version}, and this release reads {FORMAT_VERSION};"
                " upgrade ddp-conformance"
            )
        self.runs.append(Run.of_header(self._checked("header", header)))
        self._is_open = True

    def _finish_run(self, footer: dict[str, Any]) -> None:
        run = self.runs[-1]
        run.unexplained = footer.get("unexplained", [])
        if footer.get("results", 0) > len(run.results):
            self._note_gap(
                f"the run had {footer['results']} results, and {len(run.results)} remain"
            )
        self._is_open = False

    def _checked(self, kind: str, record: dict[str, Any]) -> dict[str, Any]:
        try:
            _validator(kind)(record)
        except fastjsonschema.JsonSchemaValueException as error:
            problem = error.message.replace("data.", "", 1).replace("data ", "it ", 1)
            raise self._mistake(f"this {kind} is not valid: {problem}") from None
        return record

    def _note_gap(self, problem: str) -> None:
        self.runs[-1].gaps.append(str(self._mistake(problem)))
        self._is_open = self._was_cut = False

    def _mistake(self, problem: str) -> SetupError:
        return SetupError(f"{self._path}, line {self._number}: {problem}")


_FOREIGN = "this is not a ddp-conformance results file, which begins with a header"


def _parse(line: str) -> Any:
    try:
        return json.loads(line)
    except (ValueError, RecursionError):
        return None


@functools.cache
def _validator(kind: str) -> Callable[[Any], Any]:
    definitions = json.loads(SCHEMA.read_text())["definitions"]
    return fastjsonschema.compile({"definitions": definitions, **definitions[kind]})  # type: ignore[no-any-return]
