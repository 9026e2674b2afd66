"""Distinct defects. The known issues that share an id record one cause, in all its forms."""

import functools
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from conformance.interface.registry import installed_frameworks

from .carrying_over import nearest_issues
from .cells import Cell
from .known_issues import KnownIssue, bundled_issues_of
from .result import Result, first_sentence
from .status import Status
from .uses import SHARDED_TENSORS, are_ordinary


@dataclass(frozen=True)
class Defect:
    #: The first has the title. That of a stack's entry may be in the file of the framework beneath.
    entries: tuple[KnownIssue, ...]

    @property
    def id(self) -> str:
        return self.entries[0].id

    @property
    def title(self) -> str:
        return self.entries[0].title or first_sentence(self.entries[0].reason)

    @property
    def owner(self) -> str:
        """The framework in which it would be mended."""
        return self.entries[0].applies_to.framework or ""

    @property
    def uses(self) -> tuple[str, ...]:
        """What a training must use, all of it, to meet the defect."""
        return self.entries[0].uses

    @property
    def is_ordinary(self) -> bool:
        return are_ordinary(self.uses)

    @property
    def reasons(self) -> list[str]:
        """As its owner's entries give them. A stack's only point to those."""
        own = (issue for issue in self.entries if issue.applies_to.framework in (self.owner, None))
        return list(dict.fromkeys(issue.reason for issue in own))

    @property
    def statuses(self) -> list[Status]:
        return [status for status in Status if any(x.status is status for x in self.entries)]

    @property
    def is_silent(self) -> bool:
        return Status.WRONG in self.statuses

    @property
    def harm(self) -> tuple[int, ...]:
        """What ordinary training can meet sorts first, and operators on sharded tensors last.

        Within each come the silent, and then what needs least.
        """
        is_of_operator = SHARDED_TENSORS in self.uses
        return not self.is_ordinary, is_of_operator, not self.is_silent, len(self.uses)

    def texts(self, key: str) -> list[str]:
        """The different values that its entries have, such as each `link` or `workaround`."""
        return list(dict.fromkeys(str(x) for issue in self.entries if (x := getattr(issue, key))))


def defects_of(issues: Iterable[KnownIssue]) -> dict[str, Defect]:
    """By their ids. An entry that declares a lack is no defect."""
    groups = defaultdict(list)
    for issue in sorted(issues, key=lambda issue: not issue.title):
        if issue.status.is_defect:
            groups[issue.id].append(issue)
    return {name: Defect(tuple(entries)) for name, entries in groups.items()}


@functools.cache
def bundled_defects() -> dict[str, Defect]:
    return defects_of(issue for name in installed_frameworks() for issue in bundled_issues_of(name))


def defect_of(result: Result) -> Defect | None:
    """The bundled one that explains it. Stored results may have no id, and an older wording."""
    if not (known := result.explanation):
        return None
    if known.id:
        return bundled_defects().get(known.id)
    issues = bundled_issues_of(result.framework)
    matching = [issue for issue in issues if issue.reason == known.reason]
    nearest = (issue for issue, _ in nearest_issues(issues, Cell.of(result), result))
    return next((bundled_defects().get(issue.id) for issue in matching or nearest), None)
