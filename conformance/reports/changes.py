"""A comparison of two targets, as people read it."""

from collections.abc import Iterable

from ..results.comparison import Change, Comparison, Kind
from ..results.result import Result
from .blocks import Block, Bullets, Heading, Paragraph, Table, section


def comparison_blocks(comparison: Comparison) -> list[Block]:
    kinds = {kind: comparison.of_kind(kind) for kind in Kind}
    cautions = [*comparison.old.gaps, *comparison.new.gaps, *comparison.new.unexplained]
    cautions += comparison.confounders()
    if not comparison.has_common_ground:
        cautions.append("No case has a verdict on both sides at one rank count.")
    blocks: list[Block] = [
        Heading(f"From {comparison.old_label} to {comparison.new_label}", 1),
        Paragraph(", ".join(f"{len(changes)} {kind.value}" for kind, changes in kinds.items())),
        *section("Cautions", Bullets(cautions)),
    ]
    del kinds[Kind.SAME]
    for kind, changes in kinds.items():
        blocks += section(kind.value.capitalize(), changes_table(changes))
    return blocks


def changes_table(changes: Iterable[Change]) -> Table:
    rows = [[c.case, str(c.nproc), _side(c.old), _side(c.new), _cause(c)] for c in changes]
    return Table(["Case", "Ranks", "Before", "After", "Cause"], rows)


def _side(result: Result | None) -> str:
    if result is None:
        return "-"
    return result.behaviour + " (flaky)" * result.flaky + " (a known race)" * result.is_race


def _cause(change: Change) -> str:
    for result in filter(None, (change.new, change.old)):
        if result.recorded_issue:
            return result.recorded_issue.cause
        if result.status.is_defect or result.status.is_untested or not result.has_verdict:
            return result.summary
    return next((result.promise or "" for result in (change.new, change.old) if result), "")
