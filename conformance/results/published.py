"""The results in reports/, which are installed with the package."""

import functools
import importlib
from collections.abc import Mapping
from pathlib import Path

from .merging import read_and_merge
from .result import Result


@functools.cache
def published_results() -> Mapping[tuple[str, str, int], Result]:
    """By their keys."""
    folder = Path(importlib.import_module("conformance.published").__path__[0])
    return read_and_merge([folder]).results
