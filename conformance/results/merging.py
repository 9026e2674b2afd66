"""Joins runs, also from different machines, so that no verdict hides another."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from .patterns import Selection
from .reader import read_runs, results_files
from .redaction import shortened
from .result import Result
from .runs import FACTS, Run, Setup

_DIGESTS = ("commit", "wheel_sha256")
#: Into how many shards a run was split, and which cases it chose.
Split = tuple[int, str]


def read_and_merge(paths: Iterable[Path]) -> Run:
    return merge([run for path in results_files(paths) for run in read_runs(path)])


def merge(runs: Sequence[Run]) -> Run:
    """Targets that share a label but not a setup get columns of their own."""
    variants: dict[str, list[Setup]] = defaultdict(list)
    for label, setup in (pair for run in runs for pair in run.setups.items()):
        if setup not in variants[label]:
            variants[label].append(setup)
    merged = Run()
    shards: dict[str, dict[Split, set[int]]] = defaultdict(lambda: defaultdict(set))
    for run in runs:
        labels = {old: _label(old, setup, variants[old]) for old, setup in run.setups.items()}
        for old, setup in run.setups.items():
            merged.setups[labels[old]] = _joined(merged.setups.get(labels[old], setup), setup)
            if shard := run.header.get("shard"):
                shards[labels[old]][shard[1], str(run.header.get("selection"))].add(shard[0])
        for result in run.results.values():
            if labels[result.target] != result.target:
                result = replace(result, target=labels[result.target])
            earlier = merged.results.get(result.key)
            merged.add(_reconciled(earlier, result) if earlier else result)
        merged.gaps += run.gaps
        merged.unexplained += run.unexplained
    merged.gaps += [gap for label in shards for gap in _missing_shards(label, shards[label])]
    return merged


def _missing_shards(label: str, splits: dict[Split, set[int]]) -> Iterator[str]:
    for (count, _), present in splits.items():
        if missing := [str(part) for part in range(1, count + 1) if part not in present]:
            parts = shortened(", ".join(missing), 80)
            gap = f"Of the {count} shards of {label}, these are missing: {parts}."
            hint = "Shards belong together only if they chose the same cases."
            yield f"{gap} {hint}" if len(splits) > 1 else gap


def side_by_side(sides: Mapping[str, Run]) -> Run:
    """One run in which each side's targets carry its name, even if they are the same build."""
    joined = Run()
    for name, run in sides.items():
        joined.setups.update({f"{label} ({name})": setup for label, setup in run.setups.items()})
        for result in run.results.values():
            joined.add(replace(result, target=f"{result.target} ({name})"))
    return joined


def _label(label: str, setup: Setup, variants: list[Setup]) -> str:
    differences = [
        f"{FACTS[name]} {(value[:10] if name in _DIGESTS else value) or 'none'}"
        for name, value in setup.identity().items()
        if any(getattr(other, name) != value for other in variants)
    ]
    return f"{label} ({', '.join(differences)})" if differences else label


def _joined(earlier: Setup, later: Setup) -> Setup:
    suites = dict.fromkeys([*earlier.suite.split(" and "), later.suite])
    return replace(
        later,
        suite=" and ".join(suites),
        confirms=earlier.confirms and later.confirms,
        sizes=tuple(sorted({*earlier.sizes, *later.sizes})),
        was_resumed=earlier.was_resumed or later.was_resumed,
        fits_sizes=earlier.fits_sizes or later.fits_sizes,
        selection=later.selection if later.selection == earlier.selection else Selection(),
    )


def _reconciled(earlier: Result, later: Result) -> Result:
    """A verdict replaces the lack of one. Verdicts that disagree make the case flaky."""
    if not (earlier.has_verdict and later.has_verdict):
        return earlier if earlier.has_verdict else later
    counts = (Counter(result.attempts or [result.status.value]) for result in (earlier, later))
    attempts = dict(sum(counts, Counter[str]()))
    if earlier.behaviour == later.behaviour:
        kept, other = (earlier, later) if earlier.flaky else (later, earlier)
        signature = kept.signature and kept.signature.seen_again_as(other.signature)
        return replace(kept, attempts=attempts, signature=signature)
    kept = earlier if earlier.status.is_defect and not later.status.is_defect else later
    note = f"Merged runs disagree: {earlier.behaviour} in one, {later.behaviour} in another."
    note += " `ddp-conformance trend` shows whether it changed over time."
    notes = tuple(dict.fromkeys([*kept.notes, note]))
    return replace(kept, flaky=True, attempts=attempts, notes=notes)
