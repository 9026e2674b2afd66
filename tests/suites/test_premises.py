"""No case passes because the feature that it is about does nothing."""

import pytest

from conformance.interface.training import Model, Trainer, Workings
from tests.cli import CLI, ROOT, run, sampled
from tests.faulty import idleness
from tests.faulty.planting import Faulty
from tests.wheels import register_adapter

IDLE = [fault for fault in Faulty.__subclasses__() if fault.__module__ == idleness.__name__]


@pytest.mark.usefixtures("torch")
@pytest.mark.parametrize("fault", sampled(IDLE, 0), ids=lambda fault: fault.name)
def test_every_case_that_it_aims_at_is_wrong(tmp_path, fault):
    register_adapter(tmp_path, fault.name, f"{fault.__module__}:{fault.__name__}")
    options = [f"--framework={fault.name}", "--no-confirm", *(f"--case={a}" for a in fault.aims)]
    ended = run(CLI, "test", *options, report=tmp_path, env={"PYTHONPATH": f"{tmp_path}:{ROOT}"})
    assert len(ended.statuses) >= len(fault.aims), ended.output
    assert ended.statuses == dict.fromkeys(ended.statuses, "wrong")


def test_an_adapter_need_not_say_how_its_models_work():
    assert Model().workings() == Trainer().workings() == Workings()
    assert set(vars(Workings()).values()) == {None}
