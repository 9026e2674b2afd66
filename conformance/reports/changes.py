"""A comparison of two targets, as people read it."""

import itertools
from collections import defaultdict
from collections.abc import Iterable

from conformance.results.comparison import Change, Comparison, Kind, behave_alike
from conformance.results.result import Result

from .blocks import Block, Bullets, Heading, Paragraph, Prose, Table, section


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
    named = defaultdict(list)
    for change in itertools.chain(*kinds.values()):
        named[name_of_change(change)].append(change)
    for name, changes in named.items():
        blocks += section(name.capitalize(), changes_table(changes))
    return blocks


def name_of_change(change: Change) -> str:
    return "lost support" if change.is_lost_support else change.kind.value


def changes_table(changes: Iterable[Change]) -> Table:
    rows = [[c.case, str(c.nproc), _side(c.old), _side(c.new), cause_of_change(c)] for c in changes]
    return Table(["Case", "Ranks", "Before", "After", "Cause"], rows)


def _side(result: Result | None) -> str:
    if result is None:
        return "-"
    flaky = " (flaky)" if result.flaky else ""
    return result.behaviour + flaky + (" (a known race)" if result.is_race else "")


def cause_of_change(change: Change) -> str:
    if change.is_corrected:
        return "The suite has changed, and gives this on the old release too."
    old, new = change.old, change.new
    if old and new and old.behaviour == new.behaviour and not behave_alike(old, new):
        return f"It fails in another way. Before: {old.summary}. Now: {new.summary}"
    for result in filter(None, (new, old)):
        if result.explanation:
            return Prose(result.explanation.cause)
        if result.status.is_defect or result.status.is_untested or not result.has_verdict:
            return result.summary
    return ""
