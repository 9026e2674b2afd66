"""Real stacks and sharded strategies give the recorded defects, and show bad releases."""

from pathlib import Path

import pytest

from benchmarks.publish import ALIKE_UNDER_EVERY_STRATEGY
from conformance.commands import main
from conformance.interface.registry import installed_frameworks
from conformance.suites.test_fit_and_spawn import assert_fitted, fit
from tests.cli import CLI, run, sampled
from tests.sample_cases import injection

STACKS = [name for name, adapter in installed_frameworks().items() if adapter.beneath]
OTHER_COLUMNS = [
    (name, strategy)
    for name, adapter in installed_frameworks().items()
    for strategy in adapter.strategies
    if adapter.beneath or strategy != "ddp"
]
#: The case, and the releases that fail and pass it.
FIXES = [
    ("deepspeed", "zero2-offload", "test_no_batch_is_lost", "0.18.9", "0.19.0"),
    ("deepspeed", "zero0", "test_loop[bfloat16]", "0.18.5", "0.18.6"),
    ("transformers", "ddp", "test_loop[uneven_tokens]", "4.53.3", "4.54.0"),
    ("transformers", "ddp", "test_loop[short_window-batch_means]", "4.54.1", "4.55.0"),
    ("accelerate", "ddp", "test_loop[by_epoch-resumed_inside]", "1.14.0", "1.15.0"),
    ("accelerate", "ddp", "test_loop[shuffled]", "0.24.1", "0.25.0"),
    ("lightning", "ddp", "test_loop[static_graph-manual]", "2.5.6", "2.6.0"),
    ("lightning", "ddp", "test_loop[accumulated-validated]", "2.0.9", "2.1.0"),
]


@pytest.mark.parametrize("name", STACKS)
def test_a_stack_runs_only_the_quick_cases_that_go_through_it(target, tmp_path, name):
    strategy = {"deepspeed": "zero3-offload"}.get(name, "ddp")
    options = [target(name).options[0], f"--strategy={strategy}", "--quick"]
    ended = run(CLI, "test", *options, report=tmp_path)
    assert ended.code == 0, ended.output
    assert ended.statuses["test_resumed_equals_unbroken"] == "pass"
    files = {result["case"].partition("::")[0] for result in ended.results.values()}
    assert files == {"test_loops.py", "test_evaluate_and_predict.py"}
    assert ended.records[0]["targets"][0]["beneath"].startswith("torch 2.13.0")


@pytest.mark.parametrize("strategy", sampled(["fsdp", "hsdp"]))
def test_the_quick_cases_when_sharded(torch, tmp_path, strategy):
    options = [*torch.options, f"--strategy={strategy}", "--quick"]
    options += [f"--exclude={cases}" for cases in ALIKE_UNDER_EVERY_STRATEGY]
    ended = run(CLI, "test", *options, report=tmp_path)
    assert ended.code == 0, ended.output
    assert ended.statuses["test_three_sgd_steps"] == "pass"
    assert ended.statuses["test_heads_are_never_mixed"] == "wrong"
    assert ended.statuses["test_eval_through_wrapper[barrier]"] == "unsupported"
    assert {result["strategy"] for result in ended.results.values()} == {strategy}


def test_a_case_out_of_scope_is_refused(target):
    ended = run(CLI, "test", *target("accelerate").options, "--case=*::test_collective[gather]")
    assert (ended.code, "out of scope for accelerate" in ended.output) == (2, True), ended.output


def test_a_fault_of_the_wrapper_shows_on_the_stack_and_is_charged_to_torch(target, tmp_path):
    case = "test_loop[accumulated-static_graph]"
    ended = run(CLI, "test", *target("accelerate").options, f"--case=*::{case}", report=tmp_path)
    assert ended.statuses[case] == "error", ended.output
    assert "The defect is in torch" in ended.results[case]["details"]


def test_a_backward_that_deepspeed_refuses_without_zero_is_no_defect(target, tmp_path):
    options = [target("deepspeed").options[0], "--strategy=zero0", "--case=*::test_loop[manual]"]
    ended = run(CLI, "test", *options, report=tmp_path)
    assert ended.statuses == {"test_loop[manual]": "unsupported"}, ended.output


def test_the_stacks_share_one_copy_of_torch(target):
    def file_of(name):
        (found,) = Path(target(name).runtime.python).parents[1].glob("lib/*/*/torch/version.py")
        return found.stat().st_ino

    assert len(set(map(file_of, STACKS))) == 1


@pytest.mark.exhaustive
@pytest.mark.parametrize(("name", "strategy"), OTHER_COLUMNS)
def test_a_whole_column(target, name, strategy):
    options = [target(name).options[0], f"--strategy={strategy}"]
    if strategy == "fsdp-tp":
        options.append("--nproc=4")
    if strategy != next(iter(installed_frameworks()[name].strategies)):
        options += [f"--exclude={cases}" for cases in ALIKE_UNDER_EVERY_STRATEGY]
    ended = run(CLI, "test", *options, timeout=2400)
    assert ended.code == 0, ended.output


@pytest.mark.exhaustive
@pytest.mark.parametrize(("name", "strategy", "case", "bad", "fixed"), FIXES)
def test_a_bad_release_is_worse_than_its_fix(tmp_path, capsys, name, strategy, case, bad, fixed):
    for version in (bad, fixed):
        options = [f"--framework={name}=={version}", f"--strategy={strategy}", f"--case=*::{case}"]
        run(CLI, "test", *options, report=tmp_path / version)
    assert main(["diff", str(tmp_path / fixed), str(tmp_path / bad)]) == 1
    assert "1 regressed" in capsys.readouterr().out


def test_lightning_fits_where_mpi_cannot_start(open_world, target):
    world = open_world(target("lightning"))
    assert_fitted(world.run(injection.without_mpi, fit))
    world.finish()
