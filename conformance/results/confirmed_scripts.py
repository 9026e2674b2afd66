"""The short scripts of the bundled known issues, which reports show without running anything.

`make confirm` writes them beside the known issues, once each has shown its defect.
"""

import functools
from collections.abc import Iterable
from pathlib import Path

import tomli

from .carrying_over import nearest_issues
from .cells import Cell
from .known_issues import bundled_issues_of
from .result import Result

FILE_NAME = "confirmed_scripts.toml"


def script_for(results: Iterable[Result]) -> str:
    """Of results that share a cause. Theirs may be an older wording of today's reason."""
    for result in results:
        if not (known := result.explanation):
            continue
        issues = bundled_issues_of(result.framework)
        matching = [issue for issue in issues if issue.reason == known.reason]
        nearest = (issue for issue, _ in nearest_issues(issues, Cell.of(result), result))
        for issue in matching or nearest:
            return scripts_beside(issue.file).get(issue.reason, "") if issue.file else ""
    return ""


@functools.cache
def scripts_beside(known_issues: Path) -> dict[str, str]:
    """By the issue's reason."""
    path = known_issues.with_name(FILE_NAME)
    tables = tomli.loads(path.read_text("utf-8")).get("script", []) if path.exists() else []
    return {table["reason"]: table["text"] for table in tables}
