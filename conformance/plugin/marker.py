"""The `world` marker, with which a test sets its own rank counts or limits."""

from dataclasses import dataclass, field, replace
from typing import Any

import pytest

from conformance.cases.promises import Declaration, declaration_of
from conformance.errors import SetupError
from conformance.supervisor.jobs.limits import Limits

from .options import LIMITS, rank_counts, seconds

_LIMIT_NAMES = {flag[2:].replace("-", "_"): name for name, (flag, _) in LIMITS.items()}
del _LIMIT_NAMES["start_limit"]  # ranks are started before it is known which test is next
HELP = (
    f"world(nproc, fresh, shared_files, {', '.join(_LIMIT_NAMES)}): the ranks that this test"
    " runs on, and its limits in seconds"
)


@dataclass(frozen=True)
class MarkerOptions:
    sizes: list[int] | None = None
    fresh: bool = False
    shared_files: bool = False
    limits: dict[str, float] = field(default_factory=dict)

    @classmethod
    def of(cls, node: pytest.Item) -> "MarkerOptions":
        """A test's own marker overrides that of its class or module, key by key."""
        given: dict[str, Any] = {}
        for marker in reversed(list(node.iter_markers("world"))):
            given.update(marker.kwargs)
            unknown = [
                *map(repr, marker.args),
                *(marker.kwargs.keys() - {"nproc", "fresh", "shared_files", *_LIMIT_NAMES}),
            ]
            if unknown:
                raise SetupError(
                    f"the marker world does not take {unknown[0]}; write {HELP.partition(':')[0]}"
                    " by name"
                )
        nproc, fresh = given.pop("nproc", None), bool(given.pop("fresh", False))
        shared_files = bool(given.pop("shared_files", False))
        counts = nproc if isinstance(nproc, list | tuple | range) else [nproc]
        # An empty list gets the error of an empty value.
        sizes = None if nproc is None else rank_counts(list(map(str, counts)) or [""])
        limits = {_LIMIT_NAMES[key]: seconds(key, str(value)) for key, value in given.items()}
        return cls(sizes, fresh, shared_files, limits)

    def applied_to(self, limits: Limits) -> Limits:
        return replace(limits, **self.limits)


def declared_by(node: pytest.Item) -> Declaration:
    """What a test's decorators and its marker say together."""
    declared, marker = declaration_of(getattr(node, "function", None)), MarkerOptions.of(node)
    return replace(
        declared,
        fresh=declared.fresh or marker.fresh,
        shared_files=declared.shared_files or marker.shared_files,
    )
