"""The results in reports/, which are installed with the package."""

from collections.abc import Iterable

from ..jobs.paths import bundled_folder
from .merging import read_and_merge
from .result import Result


def published_results() -> Iterable[Result]:
    return read_and_merge([bundled_folder("conformance.published")]).results.values()
