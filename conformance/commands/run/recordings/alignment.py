"""Finds which optimizers, parameters and steps of two recordings belong together."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from conformance.reports.blocks import counted
from conformance.supervisor.checkers.wording import name_some

from .file import NORM, VALUES, Start, Step, Table, Trajectories

#: The spacing of floats of 32 and of 16 bits, near 1.
_SPACINGS = {False: 2.0**-23, True: 2.0**-8}
#: A resumed run begins within this share of one update from a step of the other.
_NEAR = 0.1


class Incomparable(Exception):
    """Its text says why."""


@dataclass(frozen=True)
class Track:
    """The steps of one optimizer, from a given one on, with its parameters in a given order."""

    recording: Trajectories
    series: int
    order: list[int]
    #: The step after which it begins, and its sketch there.
    skipped: int
    position: Table

    @property
    def start(self) -> Start:
        return self.recording.starts[self.series]

    def steps(self) -> Iterator[Step]:
        for step in self.recording.steps(self.series):
            if step.number > self.skipped:
                yield step if step.table is None else replace(step, table=step.table[self.order])


def tracks_of(run: Trajectories, reference: Trajectories) -> Iterator[tuple[Track, Track]]:
    for name, recording in (("this run", run), ("the reference", reference)):
        if not any(sum(start.sizes) for start in recording.starts.values()):
            raise Incomparable(f"no optimizer step of {name} was recorded")
    if len(run.starts) != len(reference.starts):
        count = counted(len(run.starts), "optimizer")
        raise Incomparable(f"this run has {count}, and the reference has {len(reference.starts)}")
    for ours, theirs in zip(sorted(run.starts), sorted(reference.starts), strict=True):
        order = _order(run.starts[ours], reference.starts[theirs])
        yield _aligned(_track(run, ours, list(range(len(order)))), _track(reference, theirs, order))


def spacing_of(ours: Track, theirs: Track) -> float:
    return _SPACINGS[ours.start.is_narrow or theirs.start.is_narrow]


def _track(recording: Trajectories, series: int, order: list[int]) -> Track:
    return Track(recording, series, order, 0, recording.starts[series].table[:, VALUES].sum(0))


def _order(ours: Start, theirs: Start) -> list[int]:
    """Where the reference has each of our parameters: under its name, or else in its place."""
    order = list(range(len(theirs.names)))
    # Redaction can make two names alike, and then only the order tells the parameters apart.
    if sorted(ours.names) == sorted(set(theirs.names)):
        order = list(map(theirs.names.index, ours.names))
    if len(ours.names) != len(order):
        count = counted(len(ours.names), "parameter")
        raise Incomparable(f"this run trains {count}, and the reference trains {len(order)}")
    for name, size, other in zip(ours.names, ours.sizes, order, strict=True):
        if size != theirs.sizes[other]:
            raise Incomparable(
                f"{size:,} values of {name} were recorded in this run, and"
                f" {theirs.sizes[other]:,} in the reference"
            )
    return order


def _aligned(ours: Track, theirs: Track) -> tuple[Track, Track]:
    """Either may have been resumed from a step of the other."""
    our_start, their_start = ours.start.table, theirs.start.table[theirs.order]
    spacing = spacing_of(ours, theirs)
    gaps = np.linalg.norm(our_start[:, VALUES] - their_start[:, VALUES], axis=1)
    is_same = gaps <= 2 * spacing * our_start[:, NORM]
    differing = [ours.start.names[row] for row in np.flatnonzero(~is_same)]
    candidates = []
    if not differing:
        candidates.append((float(np.linalg.norm(ours.position - theirs.position)), ours, theirs))
    if differing or gaps.any():
        for gap, moved in _nearest(theirs, ours.position, spacing):
            candidates.append((gap, ours, moved))
        for gap, moved in _nearest(ours, theirs.position, spacing):
            candidates.append((gap, moved, theirs))
    if not candidates:
        raise Incomparable(
            f"the start differs: the first weights of {name_some(differing)} are not those of the"
            " reference, at its start or after any of its steps"
        )
    return min(candidates, key=lambda candidate: candidate[0])[1:]


def _nearest(track: Track, position: Table, spacing: float) -> list[tuple[float, Track]]:
    """The track from its step that is nearest to the position, if any is near."""
    before, best = track.position, list[tuple[float, Track]]()
    for step in track.steps():
        after = step.whole[VALUES]
        gap, update = (float(np.linalg.norm(after - place)) for place in (position, before))
        is_near = gap <= _NEAR * update + 2 * spacing * step.whole[NORM]
        if is_near and (not best or gap < best[0][0]):
            best = [(gap, replace(track, skipped=step.number, position=after))]
        before = after
    return best
