"""Answers "what affects my training?", and says all that is recorded of one defect."""

from collections import Counter
from collections.abc import Iterator, Sequence

from conformance.results.cells import CellFilter
from conformance.results.confirmed_scripts import script_of
from conformance.results.defects import Defect
from conformance.results.exposure import Library, unmet_needs
from conformance.results.uses import ARCHITECTURES, Usage

from .blocks import Block, Bullets, Heading, Paragraph, Prose, Verbatim, counted
from .one_screen import fitted

_MOST_OTHER_USES = 8


def exposure_blocks(
    libraries: Sequence[Library], defects: Sequence[Defect], usage: Usage | None, lines: int | None
) -> list[Block]:
    """Without a `usage`, all of the target's. The lists get so many `lines`, or all they need."""
    needs = {defect.id: unmet_needs(defect, usage) if usage else [] for defect in defects}
    direct = [defect for defect in defects if not needs[defect.id]]
    near = [defect for defect in defects if needs[defect.id] and _is_near(defect, usage)]
    near.sort(key=lambda defect: (not defect.is_silent, len(needs[defect.id])))
    others = [defect for defect in defects if defect not in direct and defect not in near]
    lists = {
        "Silent: wrong, with no error": [_entry(x) for x in direct if x.is_silent],
        "Loud: an error, a crash or a hang": [_entry(x) for x in direct if not x.is_silent],
        "Only with further features": [_entry(x, needs[x.id]) for x in near],
    }
    subject = " on ".join(map(str, libraries))
    return [
        Heading(f"What can affect {subject}" + (f", with {usage}" if usage else ""), 1),
        *map(Paragraph, _stand_ins(libraries)),
        *([] if direct or near else [Paragraph("No recorded defect needs only these.")]),
        *fitted(lists, lines),
        Paragraph(""),
        *([Paragraph(_others(others, needs))] if others else []),
        Paragraph(Prose("`ddp-conformance explain ID` shows a defect in full, with its script.")),
    ]


def defect_blocks(defect: Defect, targets: Sequence[str] = (), level: int = 1) -> list[Block]:
    """`targets` are those of the published results that show it."""
    script = script_of(defect)
    return [
        Heading(Prose(defect.title), level),
        *(Paragraph(Prose(reason)) for reason in defect.reasons),
        Bullets(list(_facts(defect, targets))),
        Verbatim(script) if script else Paragraph(Prose("`repro` writes a script for it.")),
    ]


def _is_near(defect: Defect, usage: Usage | None) -> bool:
    """It needs something that is used. One of other architectures than those named is not."""
    if not usage or (usage.models and ARCHITECTURES in unmet_needs(defect, usage)):
        return False
    return usage.concerns(defect.uses)


def _entry(defect: Defect, needs: Sequence[str] = ()) -> str:
    statuses = "/".join(defect.statuses)
    lead = f"{statuses}, with {' and '.join(needs)}" if needs else statuses
    documented = " It is documented." if defect.texts("documented") else ""
    workaround = next(iter(defect.texts("workaround")), "")
    return Prose(f"{lead}: {defect.title}.{documented}\n  {defect.id}. {workaround}".rstrip())


def _stand_ins(libraries: Sequence[Library]) -> Iterator[str]:
    for library in libraries:
        if releases := " and ".join(map(str, library.stand_ins)):
            yield f"Nothing is recorded for {library}, so these are the defects of {releases}."


def _others(defects: Sequence[Defect], needs: dict[str, list[str]]) -> str:
    counts = Counter(needs[defect.id][0] for defect in defects).most_common()
    named = ", ".join(f"{use} ({count})" for use, count in counts[:_MOST_OTHER_USES])
    more = " and more" if len(counts) > _MOST_OTHER_USES else ""
    return f"Other features have {counted(len(defects), 'more defect')}: {named}{more}."


def _facts(defect: Defect, targets: Sequence[str]) -> Iterator[str]:
    yield Prose(f"Id: `{defect.id}`. Status: {', '.join(defect.statuses)}.")
    yield f"It needs: {', '.join(defect.uses) or 'nothing in particular'}."
    yield f"Releases: {'; '.join(dict.fromkeys(_scope(x.applies_to) for x in defect.entries))}"
    if targets:
        yield f"In the matrix: {', '.join(targets)}"
    for key in ("workaround", "documented"):
        yield from (Prose(f"{key.capitalize()}: {text}") for text in defect.texts(key))
    searches = [f"none was found on {date}" for date in defect.texts("searched")]
    yield f"Upstream report: {', '.join(defect.texts('link') or searches) or 'nobody has looked'}"


def _scope(applies_to: CellFilter) -> str:
    versions = sorted(map(str, applies_to.versions), reverse=True)
    scope = f"{applies_to.framework or 'any framework'} {' and '.join(versions)}"
    if applies_to.strategy:
        scope += f", under {' or '.join(applies_to.strategy)}"
    if applies_to.nproc and not applies_to.nproc.contains("2"):
        scope += f", with {applies_to.nproc} ranks"
    return scope
