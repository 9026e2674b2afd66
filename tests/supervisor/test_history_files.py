"""A saved history gives the verdict of the run that it comes from."""

import pytest

from conformance.supervisor.history.history import History
from conformance.supervisor.history.history_file import VARIABLE, read_events
from conformance.supervisor.jobs.faults import Fault
from conformance.supervisor.jobs.watch import check
from conformance.supervisor.worlds.live import CHECKERS
from tests.sample_cases import injection


@pytest.mark.parametrize("fault", ["raise", "SIGSEGV", "lock"])
def test_a_recording_repeats_its_verdict(open_world, torch, monkeypatch, tmp_path, fault):
    monkeypatch.setenv(VARIABLE, str(tmp_path))
    with pytest.raises(Fault) as caught:
        open_world(torch, fresh=True, patience=1).run(injection.inject, fault, 1, "between")

    (path,) = tmp_path.glob("*.jsonl")
    (_, job), *events = read_events(path)
    history = History(job)
    for source, event in events:
        history.add(source, event)
    again = check(history, CHECKERS)
    assert (str(again), again.culprit, again.details) == (
        str(caught.value),
        1,
        caught.value.details,
    )
    assert again.ranks[1].location == caught.value.ranks[1].location
