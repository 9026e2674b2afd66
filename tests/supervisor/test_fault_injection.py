"""Every way in which a rank can fail gets its status, names its rank and spares the next case."""

import itertools

import pytest

from conformance.supervisor.jobs.faults import Fault
from tests.cli import sampled
from tests.sample_cases import injection

EXPECTED = {
    "raise": ("error", "RuntimeError: planted"),
    "exit 0": ("crash", "exited with code 0"),
    "exit 3": ("crash", "exited with code 3"),
    "SIGSEGV": ("crash", "SIGSEGV"),
    "SIGKILL": ("crash", "SIGKILL"),
    "SIGSTOP": ("hang", "stopped"),
    "lock": ("hang", "blocked"),
    "GIL": ("hang", "blocked"),
}
GRID = list(itertools.product(injection.FAULTS, [0, 1], injection.MOMENTS))
#: Steps of 5 and 14, against six cells for each fault, vary the rank and the moment too.
SAMPLES = {"torch": GRID[::5], "paddle": GRID[1::14], "oneflow": GRID[3::14]}
RUNS = [
    *(
        pytest.param(
            name, "direct", 2, *cell, marks=[] if cell in some else [pytest.mark.exhaustive]
        )
        for name, some in SAMPLES.items()
        for cell in GRID
    ),
    *sampled(
        [
            ("torch", "native", 2, "SIGSEGV", 1, "between"),
            ("paddle", "native", 2, "exit 3", 1, "before"),
            ("oneflow", "native", 3, "SIGKILL", 2, "between"),
        ]
    ),
]


@pytest.mark.parametrize(("framework", "start", "size", "fault", "victim", "moment"), RUNS)
def test_fault(open_world, target, framework, start, size, fault, victim, moment):
    world = open_world(target(framework), size, start, patience=1, busy_patience=2)
    with pytest.raises(Fault) as caught:
        world.run(injection.inject, fault, victim, moment)

    status, words = EXPECTED[fault]
    assert (caught.value.status, caught.value.culprit) == (status, victim)
    assert words in caught.value.summary
    if fault in ("raise", "SIGSEGV", "SIGSTOP", "lock", "GIL"):
        assert "injection.py:" in caught.value.ranks[victim].location
    for peer in caught.value.ranks:
        if peer.index != victim and peer.state.startswith(("raised", "died", "exited")):
            assert peer.set_aside, peer

    following = open_world(target(framework), size, start)
    assert following.run(injection.add_indexes) == [size * (size + 1) / 2] * size
    following.finish()
