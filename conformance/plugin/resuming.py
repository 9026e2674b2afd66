"""What `--resume` takes over from an interrupted run, and when it refuses to."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from conformance.errors import SetupError
from conformance.results.cells import Cell
from conformance.results.known_issues import KnownIssue, known_match
from conformance.results.reader import read_runs
from conformance.results.result import Result
from conformance.results.runs import FACTS, Run
from conformance.supervisor.jobs.paths import is_bundled_suite

from .case_plan import NOT_RUN
from .pytest_options import DECISIVE


def digests_of(root: Path, files: Iterable[str]) -> dict[str, str]:
    """Of a user's test files, named as in node ids. The suite's digest covers the bundled ones."""
    return {
        file: hashlib.sha256((root / file).read_bytes()).hexdigest()[:16]
        for file in sorted(set(files))
        if (root / file).is_file() and not is_bundled_suite(root / file)
    }


def run_to_resume(
    path: Path, header: dict[str, Any], root: Path, issues: Sequence[KnownIssue]
) -> Run:
    """With only the results that still stand."""
    if not path.exists() or not path.stat().st_size:
        return Run()
    earlier, *others = read_runs(path)
    if others:
        raise SetupError(f"--resume: {path} holds several runs")
    if earlier.header.get("test_files") and not earlier.gaps:
        return Run()  # it had ended, and the code under test may have changed since
    now = Run.of_header(json.loads(json.dumps(header)))
    for name, (then, today) in _facts(earlier, now, root).items():
        if then != today:
            raise SetupError(
                f"--resume: the run in {path.parent} differs in {name}: it had {then or 'none'},"
                f" and this has {today or 'none'}. Leave --resume out to begin again."
            )
    earlier.results = {
        key: result for key, result in earlier.results.items() if _stands(result, issues)
    }
    return earlier


def _stands(result: Result, issues: Sequence[KnownIssue]) -> bool:
    """The interruption may have cost it its verdict, and the known issues may have changed."""
    is_open = result.status.is_inconclusive or result.summary.startswith(NOT_RUN)
    return not is_open and known_match(issues, Cell.of(result), result) == result.known_issue


def _facts(earlier: Run, now: Run, root: Path) -> dict[str, tuple[Any, Any]]:
    facts: dict[str, tuple[Any, Any]] = {
        "its targets": (", ".join(sorted(earlier.setups)), ", ".join(sorted(now.setups)))
    }
    for label in earlier.setups.keys() & now.setups.keys():
        then, today = earlier.setups[label], now.setups[label]
        for name in (*then.identity(), "suite"):
            facts[f"the {FACTS[name]} of {label}"] = getattr(then, name), getattr(today, name)
    for name in DECISIVE:
        facts[f"the option {name}"] = earlier.header.get(name), now.header[name]
    files = earlier.header.get("test_files", {})
    digests = digests_of(root, files)
    return facts | {f"the digest of {file}": (files[file], digests.get(file)) for file in files}
