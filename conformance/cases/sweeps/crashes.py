"""The crash sweeps: a rank is killed during a save, and the run starts again."""

from __future__ import annotations

import contextlib
import os
import shutil
import signal
import time
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Iterator, Sequence

import numpy as np

from conformance.cases.checks import assert_close
from conformance.cases.kill_points import (
    MOMENTS,
    SIGNALS,
    Point,
    Tripwire,
    marks_of,
    points_of_the_save,
)
from conformance.cases.mismatches import fail, judged_apart
from conformance.interface.framework import Framework
from conformance.interface.loops import Loop
from conformance.interface.networks import Arrays, Dropout, Linear, Network, Tanh
from conformance.interface.rank import Rank
from conformance.interface.refusals import blaming_the_framework
from conformance.interface.saving import Saving

from .operations import Operation, factor, status_of
from .sweep import Sweep

_BATCHES, _BATCH_SIZE, _EPOCHS, _RATE = 2, 2, 3, 0.1
#: A library may let some seconds pass before it takes SIGTERM for a warning.
_GRACE_SECONDS = 3.5


def named_sweep() -> Sweep:
    return _sweep(Kill(), layout="overwritten")


def latest_sweep() -> Sweep:
    return _sweep(KillAndFindLatest(), layout="rotated")


def _sweep(base: Kill, layout: str) -> Sweep:
    return Sweep(
        base, "dropout", thorough=" ".join(MOMENTS), **{**base.factors(), "layout": layout}
    )


@dataclass(frozen=True)
class Kill(Operation):
    """The second save is cut short. The script then asks for that checkpoint by its name."""

    #: The words are those of `Saving`.
    layout: str = factor("numbered", "overwritten rotated")
    thread: str = factor("foreground", "background")
    #: With `dropout`, the state of the ranks' generators matters too.
    noise: str = factor("no_noise", "dropout")
    #: At every point of one kind, or at a `sample` of all kinds.
    moment: str = factor("sample", MOMENTS)

    WORD = "named"

    @classmethod
    def can_be_chained(cls, program: Sequence[Kill]) -> bool:
        return len(program) == 1

    def is_for(self, framework: Framework, strategy: str) -> bool:
        words = {self.layout, self.thread, self.noise} - set(vars(Kill()).values())
        return framework.has_words(strategy, self.WORD, *words)

    def check_in(self, world: Any, folder: Path) -> None:
        __tracebackhide__ = True
        self.require_known_words()
        is_latest = self.WORD == "latest"
        saving = Saving("", self.layout, self.thread == "background", is_latest)
        run = _Run(world, Script(saving, has_dropout=self.noise == "dropout"), folder)
        points = run.trace()
        chosen = _sample(points) if self.moment == "sample" else _of_kind(points, self.moment)
        if not chosen:
            world.skip("the save has no such point")
        mixed: list[str] = []
        refused: list[str] = []
        for point in chosen:
            run.kill_at(point)
            try:
                if difference := run.resume():
                    mixed.append(f"{point}: {difference}")
            except Exception as fault:
                if status_of(fault) not in ("error", "crash", "hang"):
                    raise
                # Ranks that have loaded different steps go on to different collectives.
                (refused if status_of(fault) == "error" else mixed).append(f"{point}: {fault}")
        with judged_apart() as apart:
            with apart:
                _assert_none(mixed, "a resumed run silently has neither the old state nor the new")
            with apart:
                _assert_none(refused if is_latest else [], "the run cannot be resumed")


@dataclass(frozen=True)
class KillAndFindLatest(Kill):
    """The library is asked for its latest checkpoint, and a whole one has been there."""

    WORD = "latest"


@dataclass(frozen=True)
class Termination(Operation):
    """All ranks get SIGTERM in the second epoch's first step, and then have time to stop."""

    @classmethod
    def can_be_chained(cls, program: Sequence[Termination]) -> bool:
        return len(program) == 1

    def is_for(self, framework: Framework, strategy: str) -> bool:
        return framework.has_words(strategy, "on_signal")

    def check_in(self, world: Any, folder: Path) -> None:
        __tracebackhide__ = True
        run = _Run(world, Script(Saving("", finds_latest=True, on_signal=True)), folder)
        run.trace()
        run.restore()
        before = run.files()
        world.run_in_doomed_ranks((), terminated, run.script)
        if run.files() == before:
            fail("SIGTERM leaves no new checkpoint", f"the folder still has {sorted(before)}")
        if difference := run.resume():
            fail("the checkpoint that SIGTERM leaves is not that of any step", difference)


@dataclass(frozen=True)
class Script:
    saving: Saving
    has_dropout: bool = False

    def where(self, **changes: Any) -> Script:
        return replace(self, saving=replace(self.saving, **changes))


class _Run:
    """Three epochs. The first is saved once, and each attempt at the second begins from that."""

    def __init__(self, world: Any, script: Script, folder: Path) -> None:
        world.require_shared(folder)
        self._world, self._folder, self._old = world, folder / "checkpoints", folder / "old"
        self._expected = world.run(train, script.where(folder=str(folder / "unbroken")), _EPOCHS)[0]
        world.run(train, script.where(folder=str(self._folder)), 1)
        shutil.copytree(self._folder, self._old, symlinks=True)
        self.script = script.where(folder=str(self._folder), resumes_after=1)

    def trace(self) -> list[Point]:
        """The control, too: what fails without a kill is for the cases about resuming."""
        with self._as_control():
            self.restore()
            ranks = self._world.run_in_doomed_ranks((), train_to_a_kill, self.script, None)
            difference = self.resume()
        if difference:
            self._world.skip(f"a resumed run differs even if no rank is killed: {difference}")
        return points_of_the_save(ranks)

    def files(self) -> dict[str, bytes]:
        paths = filter(Path.is_file, self._folder.rglob("*"))
        return {str(path.relative_to(self._folder)): path.read_bytes() for path in paths}

    def restore(self) -> None:
        """Go back to the files of the first save."""
        for folder in (self._folder, marks_of(self._folder)):
            shutil.rmtree(folder, ignore_errors=True)
        marks_of(self._folder).mkdir()
        shutil.copytree(self._old, self._folder, symlinks=True)

    def kill_at(self, point: Point) -> None:
        self.restore()
        try:
            self._world.run_in_doomed_ranks(SIGNALS, train_to_a_kill, self.script, point)
        except Exception as fault:  # the same save has just worked, with no rank held back
            if status_of(fault) not in ("error", "crash", "hang"):
                raise
        if not (marks_of(self._folder) / "killed").exists():
            self._world.skip(f"the save went another way, and never had {point}")

    def resume(self) -> str | None:
        """How its last weights differ from the unbroken run's. Both whole states lead to those."""
        weights = self._world.run(train, self.script.where(resumes_after=2), _EPOCHS)
        try:
            assert_close(weights, self._expected, "the last weights")
        except AssertionError as error:
            return str(getattr(error, "summary", error))
        return None

    @contextlib.contextmanager
    def _as_control(self) -> Iterator[None]:
        try:
            yield
        except Exception as fault:
            if status_of(fault) == "error":
                self._world.skip(f"resuming fails even if no rank is killed: {fault}")
            raise


def _of_kind(points: Sequence[Point], moment: str) -> list[Point]:
    return [point for point in points if point.moment == moment]


def _sample(points: Sequence[Point]) -> list[Point]:
    """The last rank's first write, and some of the first rank's points of each kind."""
    chosen = sorted(_of_kind(points, "before_write"), key=lambda point: -point.rank)[:1]
    positions = {
        "in_write": [0, -1],
        "before_write": [1, -1],
        "before_rename": [-1],
        "before_removal": [-1],
    }
    for moment, of_moment in positions.items():
        of_first = [point for point in _of_kind(points, moment) if point.rank == 0]
        chosen += [of_first[n] for n in of_moment if len(of_first) > max(n, 0)]
    return list(dict.fromkeys(chosen))


def _assert_none(failures: Sequence[str], promise: str) -> None:
    __tracebackhide__ = True
    if failures:
        fail(f"after a kill, {promise}", "\n".join(f"Killed {failure}" for failure in failures))


class _Network(Network):
    """A resumed script builds other first weights, so that it shows if they are not replaced."""

    is_resumed = False

    def weights(self, seed: int = 0) -> Arrays:
        return super().weights(seed + self.is_resumed)


def train(rank: Rank, script: Script, epochs: int, forward: Any = None) -> Arrays:
    """All samples are alike, since their order is a matter for the data sweeps."""
    saving, noise = script.saving, {"noise": Dropout()} if script.has_dropout else {}
    network = _Network(forward, first=Linear(4, 6), squash=Tanh(), **noise, head=Linear(6, 2))
    network.is_resumed = bool(saving.resumes_after)
    rank.random.seed(rank.index + rank.world_size * saving.resumes_after)
    dice, rows = np.random.RandomState(0), _BATCHES * _BATCH_SIZE * rank.world_size
    inputs, targets = (np.tile(dice.randn(1, n).astype("float32"), (rows, 1)) for n in (4, 2))
    loop = Loop(_BATCH_SIZE, epochs, optimizer="momentum", is_scheduled=True, saving=saving)
    with blaming_the_framework():
        return rank.saving_fitter(network, _RATE).train(inputs, targets, loop)


def train_to_a_kill(rank: Rank, script: Script, victim: Point | None) -> list[Point]:
    tripwire = Tripwire(rank.index, rank.world_size, Path(script.saving.folder), victim)
    tripwire.set(rank.calls_of_a_save())
    train(rank, script, 2)
    return tripwire.finish()


def terminated(rank: Rank, script: Script) -> None:
    signals = [signal.SIGTERM]

    def forward(net: Any, inputs: Any) -> Any:
        if signals:
            os.kill(os.getpid(), signals.pop())
            time.sleep(_GRACE_SECONDS)
        return net.head(net.squash(net.first(inputs)))

    with contextlib.suppress(SystemExit):
        train(rank, script, _EPOCHS, forward)
