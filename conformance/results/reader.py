"""Reads `results.jsonl`, and names the file and line of whatever is wrong with it."""

import functools
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import fastjsonschema

from ..errors import SetupError
from .entries import read_text
from .result import Result
from .runs import Run
from .writer import FILE_NAME, FORMAT, FORMAT_VERSION

SCHEMA = Path(__file__).with_name("results.schema.json")


def read_runs(path: Path) -> list[Run]:
    """`path` is a file or its folder. A file has several runs if files were joined."""
    path = path / FILE_NAME if path.is_dir() else path
    # Not splitlines(), which also splits at characters that JSON may hold unescaped.
    lines = [
        (n, line.strip("\ufeff \t"))
        for n, line in enumerate(read_text(path, may_be_cut=True).split("\n"), 1)
    ]
    lines = [(number, line) for number, line in lines if line]
    if not lines:
        raise SetupError(f"{path}, line 1: the file is empty, so it holds no results")
    reader = _Reader(path)
    for position, (number, line) in enumerate(lines, 1):
        reader.read(number, line, is_last=position == len(lines))
    reader.end_run()
    return reader.runs


class _Reader:
    def __init__(self, path: Path) -> None:
        self.runs: list[Run] = []
        self._path = path
        self._number = 0
        self._is_open = False

    def read(self, number: int, line: str, is_last: bool) -> None:
        record = _parse(line)
        if isinstance(record, dict) and record.get("type") == "header":
            self.end_run()
        self._number = number
        if isinstance(record, dict):
            self._take(record)
        elif self._is_open and is_last and line.startswith("{"):
            self._note_gap("the file is cut short in this line; the lines before it were read")
        else:
            raise self._mistake("this is not a JSON object" if self.runs else _FOREIGN)

    def end_run(self) -> None:
        if self._is_open:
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
        self._is_open = False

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
