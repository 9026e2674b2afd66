"""Short scripts: their literals, how the ranks' statements are joined, and what they show."""

import subprocess
import sys
import textwrap

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from conformance.cases.catalogue import sweeps
from conformance.cases.sweeps.arithmetic import compute
from conformance.cases.sweeps.collective_run import communicate
from conformance.cases.sweeps.training_run import train
from conformance.commands.repro.framing import printed_script, written_script
from conformance.commands.repro.printed_calls import calls_of
from conformance.commands.repro.printing.arithmetic import _applied
from conformance.commands.repro.printing.code import SLOT, Code, Unprintable, source
from conformance.commands.repro.printing.layout import script_lines
from conformance.commands.repro.printing.transcript import Statement
from conformance.commands.repro.recording import Recording
from conformance.commands.repro.verification import _endings
from conformance.interface.registry import installed_frameworks
from conformance.results.known_issues import bundled_known_issues
from conformance.results.status import Status
from conformance.supervisor.attempts import Attempt
from tests.cli import ROOT, run

DTYPES = st.sampled_from(["bool", "int8", "uint8", "int64", "float16", "float32", "float64"])


def value_of(text):
    return eval(SLOT.sub(r"\1", text), {"np": np})


@settings(derandomize=True, max_examples=200)
@given(arrays.arrays(DTYPES, arrays.array_shapes(min_dims=0, min_side=0, max_side=3)))
def test_a_literal_gives_its_array_back(array):
    np.testing.assert_array_equal(value_of(source(array)), array, strict=True)


def test_a_large_array_is_printed_only_if_it_repeats():
    array = np.resize(np.float32([1, 2.5, 3]), (50, 7))
    assert len(source(array)) < 70
    np.testing.assert_array_equal(value_of(source(array)), array, strict=True)
    with pytest.raises(Unprintable):
        source(np.arange(350))


def test_expressions_keep_their_meaning():
    x = Code("x")
    assert (
        SLOT.sub(r"\1", str((1 - (x + x) ** 2)[:, ::2].sum(0)))
        == "(1 - ((x + x) ** 2))[:, ::2].sum(0)"
    )
    with pytest.raises(Unprintable):
        bool(x > 0)


def test_a_result_that_is_used_twice_is_computed_once():
    text = source(_applied(lambda x, y: x * x + y, Code("next(numbers)") + 1, 1))
    assert eval(SLOT.sub(r"\1", text), {"numbers": iter([2, 7])}) == 10


CALLS = st.tuples(st.sampled_from("ab"), st.integers(0, 2))


@settings(derandomize=True, max_examples=300)
@given(st.lists(st.lists(CALLS | st.lists(CALLS, min_size=1)), min_size=2, max_size=3))
def test_each_rank_does_in_the_joined_program_what_it_did_alone(ranks):
    """A list of calls stands for a block."""
    statements, expected = [[] for _ in ranks], [[] for _ in ranks]
    for rank, of_rank in enumerate(ranks):
        for item in of_rank:
            depth = int(isinstance(item, list))
            statements[rank] += [Statement(["for depth in inside():"])] * depth
            for call in item if depth else [item]:
                statements[rank].append(Statement([f"did(({source(call)}, depth))"], depth))
                expected[rank].append((call, depth))
    text = "\n".join(script_lines(statements))
    for rank in range(len(ranks)):
        done, names = [], {"rank": rank, "depth": 0}

        def inside(names=names):
            yield 1
            names["depth"] = 0

        names |= {"did": done.append, "inside": inside}
        exec(text, names)
        assert done == expected[rank]


@pytest.mark.parametrize("column", ["jax", "oneflow", "paddle", "torch", "torch:hsdp"])
def test_each_word_is_printed_with_all_that_it_uses_or_not_at_all(tmp_path, column):
    name, _, strategy = column.partition(":")
    spelling, count = installed_frameworks()[name].spelling(strategy or "ddp"), 0
    for test, function in {
        "collective": communicate,
        "arithmetic": compute,
        "training": train,
    }.items():
        sweep = sweeps()[f"test_sweeps.py::test_{test}"]
        for label in sweep.labels(1):
            call = lambda rank: function(rank, sweep[label])  # noqa: B023, E731
            try:
                _, lines = calls_of(Recording(Attempt(Status.HANG, ""), [(call, [])]), spelling, 2)
            except Unprintable:
                continue
            script = printed_script('a """ and a \\N', lines, spelling, 2)
            assert script.count("\n") <= (80 if strategy else 60), script
            (tmp_path / f"{function.__name__}_{label}.py").write_text(script)
            count += 1
    check = ["ruff", "check", "--isolated", "--target-version=py38", "--select=F", tmp_path]
    ended = subprocess.run([sys.executable, "-m", *check], capture_output=True, text=True)
    assert (ended.returncode, count > 100) == (0, True), ended.stdout


@pytest.mark.exhaustive
@pytest.mark.parametrize("spec", ["torch", "torch==2.1.2"])
def test_a_partial_tensor_is_spelt_so_that_old_and_new_releases_know_it(target, tmp_path, spec):
    program = sweeps()["test_sweeps.py::test_arithmetic"]["partial"]
    spelling = target(spec).framework.spelling("ddp")
    recording = Recording(Attempt(Status.HANG, ""), [(lambda rank: compute(rank, program), [])])
    pause = "time.sleep(0.1)"  # or torch may hang or abort while gloo frees its last work
    script = printed_script("partial", [*calls_of(recording, spelling, 2)[1], pause], spelling, 2)
    (tmp_path / "script.py").write_text(script)
    ended = run([target(spec).runtime.python], tmp_path / "script.py")
    assert ("Partial()" in script, ended.code) == (True, 0), ended.output


def test_lightning_takes_the_ranks_of_a_script_for_torch_as_they_are(torch, tmp_path):
    text = """\
        '''A script of a known issue.'''
        import lightning
        trainer = lightning.Trainer(accelerator="cpu", devices=2, strategy="ddp", logger=False)
        assert trainer.strategy.cluster_environment.creates_processes_externally
        assert trainer.local_rank == int(os.environ["RANK"])
    """
    script = written_script(textwrap.dedent(text), torch.framework.spelling("ddp"), 2)
    (tmp_path / "script.py").write_text(script)
    ended = run([torch.runtime.python], "script.py", cwd=tmp_path)
    assert "The ranks exited with [0, 0]" in ended.output


def test_bundled_issues_have_the_scripts_that_they_name():
    issues = [
        adapter
        for adapter in installed_frameworks().values()
        for adapter in bundled_known_issues(adapter)
    ]
    assert {issue.script.resolve() for issue in issues if issue.script} == set(
        ROOT.glob("adapters/*/reproductions/*.py")
    )


@pytest.mark.parametrize(
    ("raised", "ending"),
    [
        ("AssertionError: ", "wrong"),
        ("NameError: x", "broken"),
        ("ValueError: x", "error"),
        ("acme.exc.CompilerFailed: x", "error: a rank raised CompilerFailed"),
        ("Warning: x", "broken: it failed in another way"),
    ],
)
def test_only_a_failed_assertion_shows_a_wrong_value(raised, ending):
    output = f"    np.testing.assert_array_equal(x, y)\n{raised}"
    for text in (output, textwrap.indent(output, "[rank0]: ")):
        assert next(_endings(text, [1], output.partition("\n")[0])).startswith(ending)


def test_a_hang_is_a_timeout_that_no_exception_came_before():
    lines = ["Timeout (0:00:20)!", "RuntimeError: the peer has gone"]
    found = ["\n".join(_endings("\n".join(order), [1], "")) for order in (lines, lines[::-1])]
    assert ["hang: " in text for text in found] == [True, False]
