"""The three questions, answered from the published results on one screen."""

import pytest

from conformance.commands import main
from conformance.errors import SetupError
from conformance.results.defects import bundled_defects
from conformance.results.uses import Usage, vocabulary
from tests.cli import CLI, run
from tests.samples import HOSTILE, result, store

SCREEN = 40


@pytest.fixture
def ask(capsys):
    def ask(text, *words):
        return main([*text.split(), *map(str, words)]), "".join(capsys.readouterr())

    return ask


def list_under(title, text):
    return text.partition(f"\n{title} (")[2].partition("\n\n")[0]


def test_may_i_upgrade(ask):
    code, text = ask("diff paddle==2.6.2 paddle==3.3.1")
    assert (code, len(text.splitlines()) <= SCREEN) == (1, True), text
    assert "of float16 with gloo gives wrong sums" in list_under("Breaks", text)
    assert "`zlib` crashes" in list_under("Mended", text)
    assert "Paddle has no dtensor_from_local" in list_under("Newly supported", text)
    code, text = ask("diff torch==2.13.0+cpu pytorch==2.16.0")
    assert (code, "Nothing that worked breaks" in text) == (0, True), text


def test_an_upgrade_is_narrowed_by_cases_and_by_uses_and_shown_in_full(ask):
    _, text = ask("diff paddle==2.6.2 paddle==3.3.1 --uses=fp16")
    assert ("gives wrong sums" in text, "logsumexp" in text) == (True, False)
    code, text = ask("diff paddle==2.6.2 paddle==3.3.1 --case=test_import.py")
    assert (code, "0 regressed, 1 fixed" in text) == (0, True)
    _, text = ask("diff paddle==2.6.2 paddle==3.3.1 -v")
    assert ("test_all_reduce_dtypes[float16]" in text, "-v shows" in text) == (True, False)


@pytest.mark.parametrize(
    "case", ["test_zoo.py::test_model[bert]", "test_loops.py::test_loop[base]"]
)
def test_uses_keep_what_any_training_goes_through(ask, tmp_path, case):
    sides = [store(tmp_path / status, [result(status, case)]) for status in ("pass", "wrong")]
    code, text = ask("diff --uses=clipping", *sides)
    assert (code, "No case on both sides tests clipping" in text) == (1, True)


def test_what_only_one_side_ran_is_named(ask, tmp_path):
    old = store(tmp_path / "old", [result(), result(case="a.py::gone")])
    _, text = ask("diff", old, store(tmp_path / "new", [result(), result("hang", "a.py::added")]))
    assert "added" in list_under("Fails in cases that only the new side ran", text)
    assert "no result for 1 case that passed" in list_under("Cautions", text)


def test_options_that_are_shared_for_running_leave_the_answers_alone(ask, tmp_path, monkeypatch):
    shared = (
        'framework = ["torch", "jax"]\nstrategy = ["ddp", "fsdp"]\nexclude = ["test_sweeps.py"]'
    )
    (tmp_path / "pyproject.toml").write_text(f"[tool.ddp-conformance]\n{shared}\n")
    monkeypatch.chdir(tmp_path)
    assert (ask("diff paddle==3.0.0 paddle")[0], ask("explain torch-roll")[0]) == (1, 0)


def test_a_changed_default_and_an_answer_that_fails_are_named(ask, tmp_path):
    def side(name, *answers):
        asked = enumerate(answers)
        results = [result("observed", f"a.py::{n}", promise=f"Q{n}?", summary=x) for n, x in asked]
        return store(tmp_path / name, results)

    code, text = ask("diff", side("old", "yes", "yes"), side("new", HOSTILE, "crash"))
    assert "Q0? Before: yes. Now: =1+1" in list_under(
        "Defaults and other answers that changed", text
    )
    assert (code, "crash: Q1?" in list_under("Breaks", text), "\x1b" in text) == (1, True, False)


def test_what_must_my_port_change(ask):
    _, text = ask("diff torch paddle")
    assert len(text.splitlines()) <= SCREEN and "regressed" not in text
    for part in ("zero_grad(set_to_none=)` -> `Optimizer.clear_grad(", "Say how to clear"):
        assert part in text
    assert "`Model.fit` sums the batches" in ask("diff torch paddle -v")[1].partition("Cases:")[0]


def test_a_port_names_the_api_that_is_lacking_and_not_the_one_that_was_asked_about(ask):
    _, text = ask("diff torch oneflow --uses=accumulation -v")
    assert "`torch.utils.checkpoint`: OneFlow has no such recomputation" in text


def test_a_case_that_is_not_published_is_run_once(torch, tmp_path):
    words = ["diff", "torch==2.13.0", "torch==2.13.0", "--case=test_collective[max-int8-odd]"]
    first, second = (run(CLI, *words) for _ in range(2))
    assert (first.code, "1 unchanged" in first.output) == (0, True), first.output
    assert (second.code, "so it is run" in second.output) == (0, False)


def test_what_affects_my_training(ask):
    code, text = ask("explain --framework=transformers --uses", "bf16, gradient accumulation")
    assert (code, len(text.splitlines()) <= SCREEN) == (0, True)
    assert text.index("transformers-loss-times-ranks") < text.index("torch-static-graph-no-sync")
    assert "with static-graph" in list_under("Only with further features", text)
    # The Trainer's own column passes the cases in which Accelerate's loop has this defect.
    assert "accelerate-short-window" not in text
    assert "accelerate-short-window" in ask("explain --framework=accelerate --uses=accumulation")[1]


@pytest.mark.parametrize(
    ("words", "present", "absent"),
    [
        ("transformers --uses=bert", "loss-times-ranks", "first-label-counted"),
        ("transformers --uses=llama", "torch-abort-at-exit", "loss-times-ranks"),
        ("torch==2.1.2 --uses=bn,gan", "two-forwards-buffers", "abort-at-exit"),
        ("torch:fsdp --uses=clipping", "torch-fsdp-max-norm", "with sharding"),
        ("torch --strategy=ddp -v", "torch-second-backward", "torch-fsdp-max-norm"),
        ("torch --uses fsdp sparse lora", "torch-fsdp-unfrozen-dtype", "torch-sparse-divided"),
        ("deepspeed:zero3 --uses=checkpoints,lora", "deepspeed-torn", "torch-unfrozen-later"),
        ("oneflow --uses=bf16", "oneflow-half-collectives", "oneflow-half-copy"),
        ("torch==2.16.0 -v", "torch-second-backward", "Nothing is recorded"),
        ("paddle==3.1.0 --uses=fp16", "the defects of 3.0.0 and 3.3.1", "paddle-zlib"),
    ],
)
def test_only_what_can_apply_is_listed(ask, words, present, absent):
    _, text = ask(f"explain --framework {words}")
    assert (present in text, absent in text) == (True, False), text


def test_a_users_own_issue_is_listed_by_its_title(ask, tmp_path):
    (tmp_path / "own.toml").write_text(
        '[[issue]]\nid = "ours-1"\ntitle = "Our `step` drifts"\nuses = ["clipping"]\n'
        'cases = ["*"]\nversions = ">1"\nstatus = "wrong"\nreason = "It drifts."\n'
    )
    own = f"--known-issues={tmp_path / 'own.toml'}"
    assert "Our `step` drifts" in ask("explain --framework=torch --uses=clip", own)[1]
    assert "nobody has looked" in ask("explain ours-1", own)[1]


def test_a_defect_is_shown_in_full_by_its_id(ask):
    _, text = ask("explain torch-static-graph-no-sync")
    for part in ("accelerate ==1.16.0", "Workaround", "issues/143580", "static_graph=True"):
        assert part in text


@pytest.mark.parametrize(
    ("text", "uses"),
    [
        ("BF16, Gradient-Accumulation", "16-bit accumulation bfloat16"),
        ("gradient checkpointing with amp", "16-bit bfloat16 float16 recomputation"),
        ("ZeRO-3,SyncBatchNorm,IterableDataset,crash", "sharding buffers streams crashes"),
        ("gradient_accumulation_steps, gpt-2, deepspeed", "accumulation"),
        ("checkpointing", "checkpoints recomputation"),
        ("checkpoint,static_graph", "checkpoints static-graph"),
    ],
)
def test_users_words(text, uses):
    assert Usage.read([text]).uses == set(uses.split())


def test_every_name_and_synonym_is_understood_and_a_typo_is_not():
    for name, use in vocabulary().items():
        assert all(name in Usage.read([word]).uses for word in (name, *use.synonyms))
    with pytest.raises(SetupError, match="Did you mean 'accumulation'"):
        Usage.read(["acumulation"])


@pytest.mark.parametrize(
    ("words", "text"),
    [
        ("explain", "name a CASE"),
        ("explain --framework=torch,paddle", "name one release"),
        ("explain --framework=torch --uses=,", "takes 1 to 200 words"),
        ("diff torch torch==2.16.0 --uses=sharding", "add --strategy with one of fsdp"),
        ("diff before after", "cannot read before"),
        ("diff padle==2.6.2 paddle", "Did you mean 'paddle'"),
        ("diff torch torch==2.16.0 --case=zebra", "no case matches"),
    ],
)
def test_bad_usage(ask, words, text):
    code, errors = ask(words)
    assert (code, text in errors) == (2, True), errors


def test_each_bundled_defect_has_one_title_and_was_looked_for_upstream():
    for name, defect in bundled_defects().items():
        assert name.startswith(f"{defect.owner}-") and len(defect.texts("title")) == 1, name
        assert defect.texts("link") or defect.texts("searched"), name
