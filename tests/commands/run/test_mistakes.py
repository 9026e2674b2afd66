"""`run` names the silent mistakes in real scripts, and has nothing to say of healthy ones."""

import re
import socket
import sys

import pytest

from conformance.interface.nodes import Node
from tests.cli import SCRIPTS, line_of, read_records, run, sampled

FRAMEWORKS = ["oneflow", "paddle", "torch"]
FORWARD = line_of("mistakes.py", "# the forward")
#: By mistake: its kind of warning, and some of the text.
WARNINGS = {
    "head": ("unwrapped parameters", "different values of Linear.weight"),
    "one_file": ("shared file", line_of("mistakes.py", ".save(")),
    "same_masks": ("same random masks", FORWARD),
    "same_order": ("same order", "Check that set_epoch reaches"),
    "straggler": ("straggler", "rank 1 keeps rank 0 waiting"),
    "swap": ("swapped collectives", "the same calls of all_reduce()"),
}
#: By mistake: the statuses that it can have, and what is said.
DEFECTS = {
    "nan": ("wrong", "it began in the inputs of rank 1 in step 4"),
    "rank0_steps": ("wrong", "rank 1 took 0 optimizer steps and rank 0 took 12"),
    "skips": ("wrong", "because rank 1 has left a step out"),
    "own_rate": ("wrong", "the learning rates differ (0.05 on rank 0, 0.025 on rank 1)"),
    "dtype": ("wrong", "the dtype of all_reduce(): int64 on rank 0 against float64 on rank 1"),
    "shape": ("wrong", "the shape of all_reduce(): [2, 3] on rank 0 against [3, 2] on rank 1"),
    "root": ("wrong", "the root of broadcast(): 1 on rank 0 against 0 on rank 1"),
    "early_stop": ("wrong error crash hang", "rank 0 left the loop after step 4"),
    "gather": ("wrong hang", "rank 0 entered all_gather() at"),
    # OneFlow's loader polls for its workers, which looks like work.
    "stuck_worker": ("hang timeout", f"{line_of('mistakes.py', 'for ever')}:\n"),
    # OneFlow has neither operators nor groups.
    "operator": ("wrong", "the operator of all_reduce(): sum on rank 0 against max on rank 1"),
    "groups": ("hang", "The ranks wait in different groups"),
}
#: What communicates nothing, only through functions that are watched, or for several GPUs a rank.
UNWATCHED = {
    "torch": """
        get_backend get_backend_config get_global_rank get_group_rank get_process_group_ranks
        get_rank get_world_size new_subgroups shrink_group all_gather_inplace all_reduce_inplace
        all_gather_tensor_inplace all_to_all_inplace reduce_scatter_tensor_inplace isend_inplace
        irecv_inplace batch_p2p_ops_inplace all_gather_multigpu all_reduce_multigpu
        broadcast_multigpu reduce_multigpu reduce_scatter_multigpu""",
    "paddle": """
        get_backend get_rank get_world_size destroy_process_group restart_process_group
        shutdown_process_group load_state_dict save_state_dict shard_weight
        group_sharded_parallel""",
    "oneflow": "",
}
HEALTHY = [
    ("torch", "healthy.py validated"),
    *(
        ("torch", f"healthy.py {name}")
        for name in ["by_hand", "gan", "compiled", "mixed_precision", "joined"]
    ),
    *(("torch", f"healthy.py {name}") for name in ["fsdp2", "tensor_parallel", "split_by_hand"]),
    *((name, f"healthy.py {name}") for name in ("accelerate", "lightning")),
    ("transformers", "healthy.py trainer"),
    *(("deepspeed", f"healthy.py zero {stage}") for stage in (2, 3)),
    *((name, f"mistakes.py {name}") for name in FRAMEWORKS),
]


@pytest.fixture
def mistake(diagnose, tmp_path):
    """Gives the status, the output, and the warnings by kind."""

    def mistake(framework, *names, options=("--time-limit=40",)):
        status, output = diagnose(framework, *options, SCRIPTS / "mistakes.py", framework, *names)
        warnings = read_records(tmp_path / "out")[1]["warnings"]
        return status, output, {warning["kind"]: warning["text"] for warning in warnings}

    return mistake


@pytest.mark.parametrize("framework", sampled(FRAMEWORKS))
def test_likely_mistakes_get_warnings(mistake, framework):
    status, output, warnings = mistake(framework, *WARNINGS, options=["--strict"])
    assert (status, set(warnings)) == ("pass", {kind for kind, _ in WARNINGS.values()}), output
    for kind, text in WARNINGS.values():
        assert text in warnings[kind]
        assert warnings[kind] in output


@pytest.mark.parametrize("framework", sampled(FRAMEWORKS))
@pytest.mark.parametrize(
    ("name", "kind", "text"),
    sampled(
        [
            ("same_batches", "same batches", "Ranks 0, 1 trained on the same batch in 12 of 12"),
            ("no_wrapper", "unwrapped parameters", "values of Linear.weight, Linear.bias"),
        ]
    ),
)
def test_a_mistake_gets_only_its_own_warning(mistake, framework, name, kind, text):
    status, output, warnings = mistake(framework, name)
    assert (status, list(warnings), text in output) == ("pass", [kind], True), output


@pytest.mark.parametrize(
    ("framework", "name"),
    sampled(
        [
            (framework, name)
            for framework in FRAMEWORKS
            for name in list(DEFECTS)[: -2 if framework == "oneflow" else None]
        ],
        2,
    ),
)
def test_a_defect_is_named_with_its_cause_on_one_screen(mistake, framework, name):
    statuses, text = DEFECTS[name]
    status, output, _ = mistake(framework, name)
    diagnosis = output[output.rindex(f"\n{status.upper()}  ") :].strip()
    assert (status in statuses.split(), text in diagnosis) == (True, True), output
    assert diagnosis.partition("\n\n")[0].count("\n") < 25, diagnosis


@pytest.mark.parametrize("framework", sampled(FRAMEWORKS, 0))
def test_a_long_wait_beside_a_polling_loop_gets_a_notice(mistake, framework):
    status, output, _ = mistake(framework, "polls", options=["--time-limit=30"])
    notice = output.partition("has waited in")[2].partition("TIMEOUT")[0]
    assert (status, line_of("mistakes.py", "# polling") in notice) == ("timeout", True), output


@pytest.mark.parametrize(("spec", "words"), sampled(HEALTHY))
def test_a_healthy_program_gets_no_warning_and_the_same_weights(
    diagnose, target, tmp_path, spec, words
):
    (script, *arguments), runtime = words.split(), target(spec).runtime
    variables = {"DS_ACCELERATOR": "cpu", "HF_HUB_OFFLINE": "1"}
    status, watched = diagnose(
        spec, "--strict", "--patience=25", SCRIPTS / script, *arguments, env=variables
    )
    assert (status, "Warning: " in watched.rpartition("\nPASS  ")[2]) == ("pass", False), watched
    assert re.search(r"\nPASS .* ranks: checked (that )?[1-9]", watched) or "join" in words, watched

    with socket.create_server(("127.0.0.1", 0)) as probe:
        node = Node(2, port=probe.getsockname()[1])
    launcher = [runtime.python, *runtime.framework.launcher(node), SCRIPTS / script, *arguments]
    alone = run(launcher, cwd=tmp_path, env={**runtime.script_variables(node), **variables})
    seen, unseen = (
        set(re.findall(r"weights: ([^\n]*?(?:\]\]|\w{64}))", text))
        for text in (watched, alone.output)
    )
    assert unseen and unseen <= seen, alone.output


@pytest.mark.parametrize("spec", sampled([*FRAMEWORKS, "torch==2.1.2", "paddle==2.6.2"], 3))
def test_every_collective_is_watched_or_listed(diagnose, spec):
    name = spec.partition("==")[0]
    status, output = diagnose(spec, "--launcher=none", "--nproc=1", SCRIPTS / "exported.py", name)
    assert (status, "training was not checked, since no optimizer step" in output) == ("pass", True)
    assert set(re.findall(r"unwatched: (\w+)", output)) - set(UNWATCHED[name].split()) == set()


INTERRUPTED_WORKER = """
import os, torch.distributed as dist, torch.multiprocessing

def work(rank):
    dist.init_process_group("gloo", "file://" + os.path.abspath("store"), rank=rank, world_size=2)
    dist.barrier()
    dist.destroy_process_group()
    if rank == 1:
        raise KeyboardInterrupt

if __name__ == "__main__":
    torch.multiprocessing.spawn(work, nprocs=2)
"""


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("launcher", "status", "text"),
    [
        ("none", "error", "rank 1 raised KeyboardInterrupt"),
        ("native", "broken", "starts its own ranks at job.py:12, so run it with --launcher none"),
    ],
)
def test_a_script_that_spawns(diagnose, tmp_path, launcher, status, text):
    (tmp_path / "job.py").write_text(INTERRUPTED_WORKER)
    found, output = diagnose("torch", f"--launcher={launcher}", "job.py")
    assert (found, text in output) == (status, True), output


def test_a_library_that_is_still_being_imported_is_watched_once_it_is_whole(tmp_path):
    (tmp_path / "library.py").write_text(
        "from conformance.interface.import_hook import around_import\n"
        "around_import('library', print, lambda: print(ENGINE))\n"
        "ENGINE = 'whole'\n"
    )
    assert run([sys.executable, "-c", "import library"], cwd=tmp_path).output == "whole\n"
