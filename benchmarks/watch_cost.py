"""What `run` adds to a ResNet-50 step and to a collective: `python -m benchmarks.watch_cost`.

A step varies by more than that from run to run, so the watcher's own time is taken inside the rank.
"""

from __future__ import annotations

import contextlib
import importlib
import statistics
import sys
import tempfile
import time
from typing import Any, Callable

import numpy as np

from conformance import Linear, Network
from conformance.cases.timings import CLASSES, resnet50
from conformance.interface.refusals import Unsupported
from conformance.interface.watching import Watcher
from conformance.runtime.channel import Channel

STEPS, COLLECTIVES = 7, 2000
BATCHES = (1, 4)


class TimedWatcher(Watcher):
    """All of a watcher's own work goes through `aside`."""

    seconds, is_working = 0.0, False
    #: Waits for the framework's queued work, which is no cost of ours.
    settle: Callable[[], None] = staticmethod(lambda: None)

    def aside(self, work: Callable[..., Any], *args: Any) -> Any:
        if self.is_working:
            return super().aside(work, *args)
        self.is_working = True
        with contextlib.suppress(Unsupported):
            self.settle()
        began = time.perf_counter()
        value = super().aside(work, *args)
        self.seconds, self.is_working = self.seconds + time.perf_counter() - began, False
        return value

    def medians(self, work: Callable[[], Any], count: int) -> tuple[float, float]:
        """The seconds of the work, and our own within it. The first two rounds are left out."""
        rounds = []
        for _ in range(count):
            began, self.seconds = time.perf_counter(), 0.0
            work()
            rounds.append((time.perf_counter() - began, self.seconds))
        whole, watching = map(statistics.median, zip(*rounds[2:]))
        return whole, watching


def time_watching(rank: Any, adapter: Any) -> list[tuple[float, float]]:
    """For a collective, and for a step at each batch size."""
    watcher = TimedWatcher(adapter.module, [], True, lambda: None)
    with tempfile.TemporaryFile() as log:
        watcher.report_to(Channel(log.fileno(), log.fileno()).send)
        adapter.watch(watcher)
        tensor = rank.tensor(np.zeros(1, "float32"))
        times = [watcher.medians(lambda: rank.group.all_reduce(tensor), COLLECTIVES)]
        # The adapter had imported the wrapper before it was watched, which no script can do.
        importlib.reload(sys.modules[type(rank.build(Network(head=Linear(1, 1)))).__module__])
        model = rank.build(resnet50()).wrap()
        watcher.settle = rank.synchronize
        times += [watcher.medians(_step(model, size), STEPS) for size in BATCHES]
        log.seek(0)
        events = log.read()
    assert (events.count(b"Stepped"), b"Blinded" in events) == (STEPS * len(BATCHES), False)
    return times


def _step(model: Any, size: int) -> Callable[[], None]:
    images, optimizer = (
        np.ones((size, 3, 224, 224), "float32").cumsum(3) / 99,
        model.optimizer(1e-7),
    )

    def step() -> None:
        optimizer.clear()
        model.backward(images, np.ones((size, CLASSES), "float32"))
        optimizer.step()

    return step


def main() -> None:
    # Ranks import this module too, and cannot import these.
    from conformance.supervisor.jobs.limits import Limits
    from conformance.supervisor.worlds.live import WorldSpec
    from conformance.supervisor.worlds.pool import Freshness, Pool
    from conformance.supervisor.worlds.world import World
    from conformance.targets.preparation import prepare_targets
    from conformance.targets.specs import parse_specs

    from . import watch_cost

    columns = ["Target", "Added to a collective", *(f"To a step at batch {n}" for n in BATCHES)]
    print("| " + " | ".join(columns) + " |\n" + "| --- " * len(columns) + "|")
    for target in prepare_targets(parse_specs(sys.argv[1:] or ["torch,paddle,oneflow"])):
        world = World(
            Pool(Limits()),
            WorldSpec(target, 2, "direct", is_bundled=True),
            "cost",
            Limits().for_heavy_case(),
            Freshness.PRISTINE,
        )
        try:
            (_, call), *steps = world.run(watch_cost.time_watching, target.framework)[0]
        finally:
            world.abandon()
        cells = [
            f"{watching * 1000:.0f} ms, {watching / (step - watching):.1%}"
            for step, watching in steps
        ]
        print("| " + " | ".join([target.label, f"{call * 1e6:.0f} µs", *cells]) + " |")


if __name__ == "__main__":
    main()
