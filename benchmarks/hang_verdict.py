"""Measure the seconds from ranks getting stuck to a finished diagnosis, with default patience."""

import argparse
import statistics
import time
from collections.abc import Callable

from conformance.interface.rank import Rank
from conformance.supervisor.jobs.faults import Fault
from conformance.supervisor.jobs.limits import Limits
from conformance.supervisor.worlds.live import WorldSpec
from conformance.supervisor.worlds.pool import Freshness, Pool
from conformance.supervisor.worlds.world import World
from conformance.targets.preparation import prepare_targets
from conformance.targets.specs import parse_specs
from conformance.targets.target import Target

from . import stalls


def measure(target: Target, stall: Callable[[Rank], None], limits: Limits) -> tuple[str, float]:
    world = World(Pool(limits), WorldSpec(target, 2, "direct"), "stall", limits, Freshness.UNUSED)
    world.run(id)  # so that starting the ranks is not counted
    began = time.monotonic()
    try:
        world.run(stall)
    except Fault as fault:
        return fault.status.value, time.monotonic() - began
    finally:
        world.abandon()
    return "pass", time.monotonic() - began


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("frameworks", nargs="*", default=["torch", "paddle", "oneflow"])
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    scenarios = [
        ("lock", stalls.lock, Limits()),
        ("GIL held", stalls.gil_held, Limits()),
        ("lone barrier", stalls.lone_barrier, Limits()),
        ("lone barrier, known issue", stalls.lone_barrier, Limits().expecting_hang()),
    ]
    for target in prepare_targets(parse_specs(options.frameworks)):
        for name, stall, limits in scenarios:
            runs = [measure(target, stall, limits) for _ in range(options.runs)]
            statuses = "/".join(sorted({status for status, _ in runs}))
            times = [seconds for _, seconds in runs]
            figures = f"median {statistics.median(times):.1f} s, worst {max(times):.1f} s"
            print(f"{target.label:<20} {name:<28} {statuses}: {figures}", flush=True)


if __name__ == "__main__":
    main()
