"""`run --command`, with what people really type."""

import socket

import pytest

from conformance.commands import main
from tests.cli import SCRIPTS, sampled

MISTAKES = SCRIPTS / "mistakes.py"
TORCHRUN = "torchrun --standalone --local-addr=127.0.0.1 --nproc_per_node 2"
LAUNCHERS = {
    "torch": TORCHRUN,
    "accelerate": "accelerate launch --multi_gpu --num_processes 2 --main_process_port {port}",
    "deepspeed": "DS_ACCELERATOR=cpu deepspeed -H /dev/null --num_gpus 2 --master_port {port}",
}


@pytest.mark.parametrize("spec", sampled(LAUNCHERS, 0))
def test_a_launcher(diagnose, spec):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        words = LAUNCHERS[spec].format(port=probe.getsockname()[1]).split()
    if spec == "deepspeed":
        words.append("--no_local_rank")
    status, output = diagnose(spec, "--patience=9", "--command", *words, MISTAKES, "torch", "nan")
    assert (status, "2 ranks: after optimizer step 4" in output) == ("wrong", True), output


def test_a_shell_script(diagnose, tmp_path):
    (tmp_path / "job.sh").write_text(
        "#!/bin/bash\nset -e\nexec 3>&1 4>&1 5>&1 6>&1 7>&1 8>&1 9>&1\n"
        "python -c 'raise KeyError' || echo tolerated\n"
        "two=$(python -c 'print(1 + 1)')\n"
        f'exec python -m oneflow.distributed.launch --nproc_per_node "$two" --master_port "$1"'
        f" {MISTAKES} oneflow\n"
    )
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    status, output = diagnose("oneflow", "--command", "job.sh", port)
    assert (status, "2 ranks: checked 2 of 2 parameters over 12 steps" in output) == (
        "pass",
        True,
    ), output
    assert "[main] tolerated\n" in output


@pytest.mark.parametrize(
    ("line", "status", "text"),
    [
        ("echo one && exit 3", "crash", "the main process exited with code 3"),
        ("yes | head -1", "pass", "not checked, since no process was seen to import the framework"),
    ],
)
def test_a_shells_line(diagnose, line, status, text):
    found, output = diagnose("oneflow", "--command", line)
    assert (found, text in output, "Broken pipe" in output) == (status, True, False), output


@pytest.mark.exhaustive
def test_launched_processes_that_each_train_alone(diagnose, tmp_path):
    (tmp_path / "job.py").write_text(
        "import torch; torch.optim.SGD(torch.nn.Linear(1, 1).parameters()).step()"
    )
    status, output = diagnose("torch", "--command", f"{TORCHRUN} job.py")
    assert (status, "2 processes each worked alone" in output) == ("wrong", True), output


@pytest.mark.parametrize(
    ("words", "text"),
    [
        (["torchrun", "--nproc=2", "a.py"], "--command torchrun --nproc=2 a.py"),
        (["job.sh"], "job.sh is no Python script; give it after --command"),
        (["-m", "torch.distributed.run"], "use --command python -m torch.distributed.run"),
        (["--command"], "name a script"),
        (["--hosts=a,b", "--command", "job.sh"], "so not --command"),
        (["--tolerance=1", "job.py"], "--tolerance is for --against"),
        (["--against=.", "job.py"], "Make one with --record"),
    ],
)
def test_the_right_option_is_named(monkeypatch, tmp_path, capsys, words, text):
    monkeypatch.chdir(tmp_path)
    for name in ("job.sh", "job.py"):
        (tmp_path / name).touch()
    assert main(["run", "--framework=torch", *words]) == 2
    assert text in capsys.readouterr().err
