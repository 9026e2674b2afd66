"""A restart, a wrapped exception and a full disk are told as what they are."""

import re

from tests.cli import SCRIPTS, read_records

ENDINGS = SCRIPTS / "endings.py"


def test_a_restart_that_succeeds_is_a_pass_with_a_note(diagnose, torch):
    launcher = ["-m", "torch.distributed.run", "--nproc_per_node=2", "--max-restarts=1"]
    command = ["--command", "--", torch.runtime.python, *launcher, "--monitor-interval=0.1"]
    status, output = diagnose("torch", "--patience=25", *command, ENDINGS, "restarted")
    note = "The launcher restarted the ranks after rank 1 exited with code 7"
    assert (status, note in " ".join(output.split())) == ("pass", True), output


def test_the_headline_has_the_exception_that_a_compiler_has_wrapped(diagnose, tmp_path):
    status, output = diagnose("torch", "--patience=25", ENDINGS, "refused_by_the_compiler")
    summary = read_records(tmp_path / "out")[1]["summary"]
    assert (status, "ValueError: the inner cause" in summary) == ("error", True), output


def test_a_full_disk_costs_the_recording_and_not_the_training(diagnose):
    _, output = diagnose("torch", "--patience=25", "--record", ENDINGS, "fills_the_disk")
    assert output.count("all steps were taken") >= 2, output
    assert "No space left on device" in " ".join(output.split())


def test_on_the_path_for_devices_a_step_sends_kilobytes_and_waits_for_nothing(diagnose):
    """The model has 4 MB. Every one of these first steps is checked."""
    status, output = diagnose("torch", "--patience=25", SCRIPTS / "crossing.py")
    steps = re.findall(r"step \d: (\d+) bytes, (\d+) waits", output)
    assert (status, "over 4 steps" in output, len(steps)) == ("pass", True, 8), output
    assert all(0 < int(sent) < 8000 and waits == "0" for sent, waits in steps), steps
