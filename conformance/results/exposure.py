"""Which recorded defects a target has, with those of the libraries that it runs on."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from packaging.version import Version

from conformance.interface.framework import Framework
from conformance.interface.registry import find_framework, installed_frameworks

from .carrying_over import recorded_releases
from .defects import Defect, bundled_defects, defects_of
from .known_issues import KnownIssue, bundled_issues_of
from .published import published_beneath, published_cases, published_releases
from .releases import neighbours_of
from .uses import ARCHITECTURES, Usage


@dataclass(frozen=True)
class Library:
    """One release of a framework, or of a stack."""

    name: str
    version: str
    #: Those that the training may run under.
    strategies: tuple[str, ...]

    def __str__(self) -> str:
        return f"{self.name}=={self.version}"

    @property
    def stand_ins(self) -> list[Version]:
        """The nearest recorded releases, if this is not one."""
        recorded = published_releases(self.name) or recorded_releases(bundled_issues_of(self.name))
        nearest = list(filter(None, neighbours_of(recorded, self.version)))
        return [] if nearest == [Version(Version(self.version).public)] else nearest

    def has(self, issue: KnownIssue) -> bool:
        applies_to, releases = issue.applies_to, [Version(self.version), *self.stand_ins]
        fits_strategy = not applies_to.strategy or bool({*applies_to.strategy} & {*self.strategies})
        has_release = any(applies_to.versions.contains(x, prereleases=True) for x in releases)
        return applies_to.framework in (None, self.name) and fits_strategy and has_release


def libraries_of(framework: Framework, version: str, strategies: tuple[str, ...]) -> list[Library]:
    """The target, and then what it runs on, in the releases on which we have tested it."""
    tested = published_beneath(framework.name)
    names = [name for name in (*framework.between, framework.beneath) if name]
    theirs = tuple(filter(None, map(framework.strategy_beneath, strategies)))
    below = [
        Library(name, tested.get(name) or find_framework(name).default_version, theirs)
        for name in names
        if name in installed_frameworks()
    ]
    return [Library(framework.name, version, strategies), *below]


def defects_in(libraries: Sequence[Library], user_issues: Sequence[KnownIssue]) -> list[Defect]:
    """The most harmful first.

    Of a library beneath, only its own defects count, and only in cases that the target has not run.
    """
    target, *below = libraries
    found = defects_of(filter(target.has, user_issues)) | _bundled_in(target)
    ran = published_cases(target.name) if below else {}
    for library in below:
        for name, defect in _bundled_in(library).items():
            if defect.owner == library.name and not _is_tested_in(ran, defect):
                found.setdefault(name, defect)
    return sorted(found.values(), key=lambda defect: defect.harm)


def unmet_needs(defect: Defect, usage: Usage) -> list[str]:
    """What else the training would have to use. One whose model is not named may have any."""
    met = set(usage.uses)
    if not usage.models or any(_models_with(defect, usage)):
        met.add(ARCHITECTURES)
    else:
        met.discard(ARCHITECTURES)
    return [use for use in defect.uses if use not in met]


def _bundled_in(library: Library) -> dict[str, Defect]:
    seen = defects_of(filter(library.has, bundled_issues_of(library.name)))
    return {name: _as_seen(bundled_defects()[name], defect) for name, defect in seen.items()}


def _is_tested_in(cases_by_test: Mapping[str, Sequence[str]], defect: Defect) -> bool:
    return any(
        issue.applies_to.expects_failure(case)
        for issue in defect.entries
        for pattern in issue.applies_to.cases
        for case in cases_by_test.get(re.split(r"[\[{*]", pattern)[0], ())
    )


def _models_with(defect: Defect, usage: Usage) -> Iterator[str]:
    for model in usage.models:
        case = f"test_zoo.py::test_model[{model}]"
        if any(issue.applies_to.names(case) for issue in defect.entries):
            yield model


def _as_seen(defect: Defect, seen: Defect) -> Defect:
    """With the entries of this release alone, since others may fail in other ways."""
    first, head = seen.entries[0], defect.entries[0]
    applies_to = replace(first.applies_to, framework=defect.owner)
    titled = replace(first, title=head.title, uses=head.uses, applies_to=applies_to)
    return Defect((titled, *seen.entries[1:]))
