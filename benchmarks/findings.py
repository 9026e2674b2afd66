"""The page of findings, and the bug reports for the defects that nobody has reported."""

from collections import defaultdict
from collections.abc import Iterator
from enum import Enum

from packaging.version import Version

from conformance.reports.blocks import (
    Block,
    Bullets,
    Heading,
    Paragraph,
    Prose,
    Table,
    Verbatim,
    counted,
)
from conformance.reports.defects import defect_blocks
from conformance.reports.matrix import setups_table
from conformance.results.confirmed_scripts import script_of
from conformance.results.defects import Defect, bundled_defects, defect_of
from conformance.results.releases import in_order
from conformance.results.result import Result
from conformance.results.runs import Run
from conformance.results.uses import SHARDED_TENSORS

BUG_REPORTS = 20


class Group(Enum):
    CURRENT = "In the newest releases"
    SHARDED = "Operators on sharded tensors"
    DOCUMENTED = "Documented limits"
    GONE = "No longer seen in the newest releases"


class Findings:
    """`run` holds the published results."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._shown_by: dict[str, list[Result]] = defaultdict(list)
        self._newest: dict[str, Version] = {}
        for result in sorted(run.results.values(), key=lambda result: in_order(result.version)):
            self._newest[result.framework] = in_order(result.version)[1]
            if result.status.is_defect and (defect := defect_of(result)):
                self._shown_by[defect.id].append(result)
        self.groups: dict[Group, list[Defect]] = {group: [] for group in Group}
        for defect in sorted(bundled_defects().values(), key=lambda defect: defect.harm):
            self.groups[self._group_of(defect)].append(defect)

    def page(self) -> Iterator[Block]:
        total = counted(len(bundled_defects()), "distinct finding")
        yield Heading("Findings", 1)
        yield Paragraph(
            f"{total}, each cause counted once. Those that ordinary training can meet come first,"
            " and the silent before the others. Each script needs only its framework and NumPy,"
            " and runs on a CPU."
        )
        yield self._counts()
        for group, defects in self.groups.items():
            yield Heading(f"{group.value} ({len(defects)})")
            for defect in defects:
                targets = dict.fromkeys(result.target for result in self._shown_by[defect.id])
                yield from defect_blocks(defect, list(targets), level=3)

    def unreported(self) -> list[Defect]:
        """The most harmful of the newest releases that have a script, and no upstream report."""
        defects = (defect for defect in self.groups[Group.CURRENT] if not defect.texts("link"))
        return [x for x in defects if script_of(x) and self._newest_result(x)][:BUG_REPORTS]

    def bug_report(self, defect: Defect) -> Iterator[Block]:
        result = self._newest_result(defect)
        assert result
        yield Heading(Prose(defect.title), 1)
        yield from (Paragraph(Prose(reason)) for reason in defect.reasons)
        yield Heading("To reproduce")
        yield Paragraph("Run this script with plain python. It starts its own ranks, on the CPU.")
        yield Verbatim(script_of(defect))
        yield Heading("Expected")
        yield Paragraph(Prose(result.promise or ""))
        yield Heading("Found")
        yield Paragraph(f"In {result.case} of ddp-conformance, at {counted(result.nproc, 'rank')}:")
        yield Verbatim(f"{result.status}: {result.summary}")
        if workarounds := defect.texts("workaround"):
            yield Heading("Workaround")
            yield Bullets(list(map(Prose, workarounds)))
        yield Heading("Environment")
        yield setups_table(self._run.only(result.target))

    def _newest_result(self, defect: Defect) -> Result | None:
        """The simplest case that shows it on the newest release of its own framework."""
        own = [result for result in self._shown_by[defect.id] if result.framework == defect.owner]
        own.sort(key=lambda result: (result.status is not defect.statuses[0], len(result.case)))
        return max(own, key=lambda result: in_order(result.version), default=None)

    def _group_of(self, defect: Defect) -> Group:
        if not self._is_in_newest(defect):
            return Group.GONE
        if defect.texts("documented"):
            return Group.DOCUMENTED
        return Group.SHARDED if SHARDED_TENSORS in defect.uses else Group.CURRENT

    def _is_in_newest(self, defect: Defect) -> bool:
        """Where that has no column for a strategy, the entry's script was run on it."""
        scopes = (issue.applies_to for issue in defect.entries)
        ranges = (scope.versions for scope in scopes if scope.framework == defect.owner)
        return any(versions.contains(self._newest[defect.owner]) for versions in ranges)

    def _counts(self) -> Table:
        everything = list(bundled_defects().values())
        columns = {group.value: defects for group, defects in self.groups.items()}
        columns["All"] = everything
        columns["With an upstream report"] = [x for x in everything if x.texts("link")]
        rows = [
            [name, *(str(sum(x.owner == name for x in defects)) for defects in columns.values())]
            for name in sorted(self._newest)
        ]
        totals = ["All", *(str(len(defects)) for defects in columns.values())]
        return Table(["Framework", *columns], [*rows, totals])
