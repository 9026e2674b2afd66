"""What `run` adds to a ResNet-50 step: `python -m benchmarks.watch_cost`.

A step varies by more than that from run to run, so the watcher's own time is taken inside the rank.
"""

import contextlib
import importlib
import statistics
import sys
import time
from typing import Any

import numpy as np

from conformance import Linear, Network
from conformance.cases.timings import CLASSES, resnet50
from conformance.interface.refusals import Unsupported
from conformance.interface.watching import Watcher
from conformance.runtime.channel import frame

STEPS = 8


def time_watched_steps(rank: Any, adapter: Any) -> tuple[float, float]:
    """The median seconds of a step at batch 1, and of the fingerprints and messages within it."""
    watcher, spent, reports = Watcher(adapter.module, [], True, lambda: None), [0.0], []
    stepped = watcher.stepped

    def timed(parameters: Any, optimizer: Any = None) -> None:
        with contextlib.suppress(Unsupported):
            rank.synchronize()  # the rest of OneFlow's step is still queued, and is no cost of ours
        began = time.perf_counter()
        stepped(parameters, optimizer)
        spent[-1] += time.perf_counter() - began

    watcher.stepped = timed  # type: ignore[method-assign]
    watcher.report_to(lambda *message: reports.append((message[0], frame(*message))))
    adapter.watch(watcher)
    # The adapter had imported the wrapper before it was watched, which no script can do.
    importlib.reload(sys.modules[type(rank.build(Network(head=Linear(1, 1)))).__module__])
    model = rank.build(resnet50()).wrap()
    optimizer, seconds = model.optimizer(1e-7), []
    batch = np.ones((1, 3, 224, 224), "float32").cumsum(3) / 99, np.ones((1, CLASSES), "float32")
    for _ in range(STEPS):
        began = time.perf_counter()
        spent.append(0.0)
        optimizer.clear()
        model.backward(*batch)
        optimizer.step()
        seconds.append(time.perf_counter() - began)
    assert [kind for kind, _ in reports].count("Stepped") == STEPS, reports[-1]
    return statistics.median(seconds[1:]), statistics.median(spent[2:])


def main() -> None:
    # Ranks import this module too, and cannot import these.
    from conformance.jobs.limits import Limits
    from conformance.targets.preparation import prepare_targets
    from conformance.targets.specs import parse_specs
    from conformance.worlds.live import WorldSpec
    from conformance.worlds.pool import Freshness, Pool
    from conformance.worlds.world import World

    from . import watch_cost

    print("| Target | Step, s | Of which watching, ms | Share |\n| --- | --- | --- | --- |")
    for target in prepare_targets(parse_specs(sys.argv[1:] or ["torch,paddle,oneflow"])):
        world = World(
            Pool(Limits()),
            WorldSpec(target, 2, "direct"),
            "cost",
            Limits(),
            Freshness.PRISTINE,
            True,
        )
        try:
            step, own = world.run(watch_cost.time_watched_steps, target.framework)[0]
        finally:
            world.abandon()
        print(f"| {target.label} | {step:.2f} | {own * 1000:.0f} | {own / (step - own):.1%} |")


if __name__ == "__main__":
    main()
