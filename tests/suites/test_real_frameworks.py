"""The whole catalogue on every real framework finds the recorded defects, and no others."""

import pytest

from conformance.results.patterns import Selection
from tests.cli import CASES, CLI, PYTEST, run

DECLARED = Selection().declarations()
FINDINGS = {
    "torch": {
        "test_synchronize_is_local": "pass",
        "test_eval_through_wrapper_with_buffers[barrier]": "hang",
        "test_none_among_outputs[tuple]": "pass",
        "test_fit_built_at_module_level": "pass",
        "test_unseeded_permutation": "pass",
        "test_shards_form_one_permutation[uneven-graph]": "pass",
    },
    "paddle": {
        "test_synchronize_is_local": "unsupported",
        "test_inception_v3": "pass",
        "test_fit_built_at_module_level": "wrong",
        "test_fit_built_in_worker": "pass",
        "test_recomputation[reentrant]": "error",
        "test_rand_like_shards_differ": "wrong",
        "test_autocast": "unsupported",
        "test_unseeded_permutation": "wrong",
    },
    "jax": {
        "test_gradients_equal_the_joined_batch": "pass",
        "test_seeded_shards_differ[rand-even-graph]": "pass",
        "test_all_reduce_dtypes[float16]": "pass",
        "test_resuming_in_new_processes": "pass",
        "test_send_and_receive": "pass",
        "test_number_among_outputs": "pass",
        "test_parameters_are_broadcast": "unsupported",
        "test_ddp_under_launcher": "unsupported",
    },
    "oneflow==0.9.0": {
        "test_synchronize_is_local": "pass",
        "test_none_among_outputs[tuple]": "crash",
        "test_inception_v3": "crash",
        "test_inception_v3_without_wrapper": "pass",
        "test_training_with_dropout": "wrong",
        "test_wrapper_keeps_dropout": "wrong",
        "test_fit_built_at_module_level": "unsupported",
        "test_seeded_shards_differ[rand-even-eager]": "pass",
    },
}


@pytest.mark.parametrize("spec", FINDINGS)
def test_a_sample_of_the_quick_cases_and_of_the_sweeps(target, tmp_path, spec):
    """JAX compiles in every case, so it gets the fewest."""
    shards = {"paddle": 4, "jax": 32}.get(spec, 8)
    for options in (["--quick", f"--shard=1/{shards}"], ["--case=test_sweeps.py", "--shard=1/150"]):
        ended = run(PYTEST, "suites/", *target(spec).options, *options, report=tmp_path)
        assert (ended.code, "pass" in ended.statuses.values()) == (0, True), ended.output


def test_a_flax_that_does_not_import_skips_only_the_models(target, tmp_path):
    (tmp_path / "flax.py").write_text("from jax import removed")
    options = ["--framework=jax", f"--target-python={target('jax').runtime.python}"]
    options += ["--case=test_send_and_receive", "--case=test_gradients_equal_the_joined_batch"]
    ended = run(PYTEST, "suites/", *options, report=tmp_path, env={"PYTHONPATH": str(tmp_path)})
    model = ended.results["test_gradients_equal_the_joined_batch"]
    assert (ended.statuses["test_send_and_receive"], model["status"]) == ("pass", "skipped")
    assert "does not import: ImportError: cannot import name 'removed'" in model["summary"]


def test_jax_is_not_blamed_for_plain_models_that_differ_in_their_last_bits(target, tmp_path):
    ended = run(CLI, "test", CASES / "last_bits.py", *target("jax").options, report=tmp_path)
    assert ended.statuses == {"test_saving_together": "pass"}, ended.output


def test_jax_is_not_asked_for_a_data_parallel_forward_on_one_rank(target, tmp_path):
    """It documents that all processes must take part. Only on a GPU does that hang."""
    chosen = ["--case=*::test_eval_through_wrapper*", "--case=*::test_eval_with_buffer_*"]
    ended = run(PYTEST, "suites/", *target("jax").options, *chosen, report=tmp_path)
    assert list(ended.statuses.values()) == ["unsupported"] * 6, ended.output


def test_an_eighth_of_the_slower_written_cases_on_paddle(target):
    slower = {
        case.partition("[")[0]
        for case, declaration in DECLARED.items()
        if declaration.cost and not declaration.sweep
    }
    options = [*target("paddle").options, "--shard=1/8", *(f"--case={x}" for x in slower)]
    ended = run(PYTEST, "suites/", *options)
    assert ended.code == 0, ended.output


@pytest.mark.exhaustive
@pytest.mark.parametrize("spec", FINDINGS)
def test_the_suites(target, tmp_path, spec):
    options = [*target(spec).options, "--nproc", "2"]
    ended = run(PYTEST, "suites/", *options, report=tmp_path, timeout=2400)
    assert ended.code == 0, ended.output
    assert {case: ended.statuses[case] for case in FINDINGS[spec]} == FINDINGS[spec]
    assert ended.statuses["test_three_sgd_steps"] == "pass"
    assert ("Lightning" in (tmp_path / "matrix.md").read_text()) == (spec == "torch")
    assert len(ended.output.partition("compatibility matrix")[2].splitlines()) <= 70


@pytest.mark.exhaustive
@pytest.mark.parametrize("size", [3, 4])
@pytest.mark.parametrize("spec", FINDINGS)
def test_the_written_cases_on_more_ranks(target, spec, size):
    options = [*target(spec).options, f"--nproc={size}", "--exclude=test_sweeps.py"]
    ended = run(PYTEST, "suites/", *options, timeout=3600)
    assert ended.code == 0, ended.output


@pytest.mark.exhaustive
def test_the_cases_own_data_suits_16_ranks(torch):
    options = [*torch.options, "--nproc=16", "--quick", "--exclude=test_sweeps.py"]
    ended = run(PYTEST, "suites/", *options, timeout=3600)
    assert ended.code == 0, ended.output


def test_what_oneflow_0_9_0_fixed(target, tmp_path):
    cases = ["test_synchronize_is_local", "test_seeded_shards_differ[rand-even-eager]"]
    chosen = [f"--case=*::{case}" for case in cases]
    ended = run(PYTEST, "suites/", *target("oneflow==0.8.0").options, *chosen, report=tmp_path)
    assert ended.statuses == dict(zip(cases, ["hang", "wrong"], strict=True))
    assert ended.code == 0
    assert "2 xfailed" in ended.output


@pytest.mark.exhaustive
def test_jax_wraps_in_a_subgroup(target, tmp_path):
    options = [*target("jax").options, "--nproc=4", "--case=*::test_wrapping_in_subgroups"]
    ended = run(PYTEST, "suites/", *options, report=tmp_path)
    assert ended.statuses == {"test_wrapping_in_subgroups": "pass"}, ended.output


@pytest.mark.exhaustive
def test_a_torch_without_fully_shard_has_no_second_route(target, tmp_path):
    options = [*target("torch==2.1.2").options, "--case=*::test_second_route"]
    ended = run(PYTEST, "suites/", *options, report=tmp_path)
    assert ended.statuses == {"test_second_route": "unsupported"}, ended.output


def test_a_layout_that_paddle_2_6_2_ignores_is_a_defect(target, tmp_path):
    options = [*target("paddle==2.6.2").options, "--case=*::test_split_arange[*-graph]"]
    ended = run(PYTEST, "suites/", *options, report=tmp_path)
    assert (ended.code, sorted(ended.statuses.values())) == (0, ["unsupported", "wrong"])


def test_a_layout_that_paddle_2_6_2_refuses_is_no_defect(target, tmp_path):
    options = [*target("paddle==2.6.2").options, "--nproc=4"]
    options += ["--case=*::test_random_on_mesh[rand-split-split]"]
    ended = run(PYTEST, "suites/", *options, report=tmp_path)
    (result,) = ended.results.values()
    assert (ended.code, result["status"]) == (0, "unsupported"), ended.output
    assert "an axis can be split only once" in result["summary"]
