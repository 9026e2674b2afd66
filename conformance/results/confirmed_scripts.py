"""The short scripts of the bundled known issues, which reports show without running anything.

`make confirm` writes them beside the known issues, once each has shown its defect.
"""

import functools
from pathlib import Path

import tomli

from .defects import Defect

FILE_NAME = "confirmed_scripts.toml"


def script_of(defect: Defect) -> str:
    """It is empty if none of its entries has a short one."""
    scripts = (scripts_beside(x.file).get(x.reason) for x in defect.entries if x.file)
    return next(filter(None, scripts), "")


@functools.cache
def scripts_beside(known_issues: Path) -> dict[str, str]:
    """By the issue's reason."""
    path = known_issues.with_name(FILE_NAME)
    tables = tomli.loads(path.read_text("utf-8")).get("script", []) if path.exists() else []
    return {table["reason"]: table["text"] for table in tables}
