"""How combinations are listed, named, drawn, shrunk, chosen, excused and folded."""

import itertools
import random
import re
from unittest import mock

import numpy as np
import pytest
from packaging.specifiers import SpecifierSet

from conformance import Sweep
from conformance.cases.arithmetic_reference import FUNCTIONS, Formula
from conformance.cases.catalogue import sweeps
from conformance.cases.sweeps.collectives import Collective
from conformance.cases.sweeps.training import Training
from conformance.cases.sweeps.training_run import train_alone
from conformance.commands.fuzz.fuzzer import draws
from conformance.commands.qualify.scope import Scope
from conformance.interface.refusals import Missing
from conformance.interface.training import Model
from conformance.plugin.confirmed_failures import ConfirmedFailures
from conformance.reports.causes import causes_of
from conformance.results.cells import CellFilter
from conformance.results.factor_sets import factor_set, set_around
from conformance.results.known_issues import KnownIssue, issue_of
from conformance.results.patterns import Selection, matches_case
from conformance.results.status import Status
from conformance.supervisor.attempts import Attempt
from tests.cli import CASES, CLI, run
from tests.faulty import sweeps as faults
from tests.samples import result
from tests.vendors.adapters import SlipsOnlyWithOtherRanks

COLLECTIVE = "test_sweeps.py::test_collective"
SMALL = Sweep(
    Collective(),
    call="gather",
    op="max",
    dtype="int8 bool",
    shape="large",
    timing="async",
    rare="large",
)


def test_a_sweep_lists_what_is_meaningful_up_to_its_depth():
    singles = ["base", "gather", "max", "int8", "bool", "large", "async"]
    pairs = "gather-int8 gather-bool gather-async max-int8 max-bool max-async int8-async bool-async"
    deeper = "gather-large max-large int8-large large-async gather-int8-async max-int8-async"
    deeper += " bool-large gather-bool-async max-bool-async"
    assert list(SMALL) == singles + pairs.split()
    assert set(SMALL.labels(3)) - set(SMALL) == set(deeper.split())


@pytest.mark.parametrize("label", ["gather-max", "int8-gather", "int8-bool", "sum", "", "base+"])
def test_a_combination_has_one_label(label):
    assert label not in SMALL


def test_a_word_has_one_meaning():
    with pytest.raises(ValueError, match="sum is there twice"):
        Sweep(Collective(), op="sum")


@pytest.mark.parametrize("test", sweeps())
def test_a_drawn_program_is_found_again_by_its_label(test):
    sweep = sweeps()[test]
    programs = [sweep.draw(random.Random(seed), 4, 5) for seed in range(40)]
    assert [sweep[sweep.label(program)] for program in programs] == programs
    assert programs == [sweep.draw(random.Random(seed), 4, 5) for seed in range(40)]
    assert len(set(programs)) > min(15, len(list(sweep)) // 2)


def test_shrinking_keeps_only_what_the_failure_needs():
    def fails(program):
        dtypes = [operation.dtype for operation in program if operation.timing == "async"]
        return "int8" in dtypes and program[-1].call == "gather"

    program = SMALL["max-bool+max-int8-async+large+gather-bool-async"]
    assert SMALL.label(SMALL.shrink(program, fails)) == "int8-async+gather"


def test_the_model_of_a_collective():
    scatter = Collective(call="reduce_scatter_tensor", op="max", root="last_root")
    given = [scatter.given(index, 3)[0].reshape(3, 2, 3) for index in range(3)]
    assert len({part.tobytes() for of_rank in given for part in of_rank}) == 9
    for index in range(3):
        assert (scatter.expected(index, 3)["result"][0] == np.max(given, 0)[index]).all()


@pytest.mark.parametrize("dtype", ["int8", "uint8", "int64", "float16", "float64"])
@pytest.mark.parametrize("size", [2, 3, 8])
def test_extreme_values_do_not_overflow(dtype, size):
    extreme = Collective(dtype=dtype, values="extreme")
    exact = sum(extreme.given(index, size)[0].astype(object) for index in range(size))
    assert extreme.expected(0, size)["result"][0].tolist() == exact.tolist()


def test_the_model_of_a_gradient():
    formula = Formula(["matmul"], (3, 2))
    (x, y), found = formula.operands, formula.results(backward=True)
    np.testing.assert_allclose(found[0], 2 * x @ y @ y.T, atol=1e-6)
    np.testing.assert_allclose(found[1], 2 * x.T @ x @ y, atol=1e-6)


@pytest.mark.parametrize("shape", [(6, 4), (5, 3), (1, 4)])
def test_any_two_functions_give_a_value_or_do_not_fit(shape):
    values = [Formula(names, shape).value for names in itertools.product(FUNCTIONS, repeat=2)]
    fitting = [value for value in values if value is not None]
    assert len(fitting) > 1000 and all(np.isfinite(value).all() for value in fitting)


def test_only_a_ranks_own_failure_in_the_control_is_a_skip(quick, tmp_path):
    ended = run(CLI, "test", CASES / "controls.py", *quick.options, "--no-confirm", report=tmp_path)
    assert ended.statuses == {
        "test_dying[crash]": "skipped",
        "test_dying[memory]": "skipped",
        "test_dying[disk]": "broken",
    }, ended.output


def test_a_result_that_rounding_decides_is_not_judged():
    assert Formula(["exp", "sum"], (6, 4)).is_stable(backward=True)
    assert not Formula(["softmax_down", "sum"], (6, 4)).is_stable(backward=True)
    assert Formula(["sum", "exp"], (6, 4)).value is None


@pytest.mark.parametrize(
    ("choices", "label", "matches"),
    [
        ("int16", "gather-int16", True),
        ("all_reduce, int16", "int16-async", True),
        ("all_reduce, int16", "gather-int16", False),
        ("gather|scatter,\n int8|int16", "scatter-int8-last_root", True),
        ("gather, int16", "gather+int16", False),
        ("gather, int16", "int8+gather-int16", True),
        ("gather + int16", "gather+max+int16-async", True),
        ("gather + int16", "int16+gather", False),
        ("gather + int16", "gather-int16", False),
    ],
)
def test_a_set_of_factors(choices, label, matches):
    assert matches_case(f"{COLLECTIVE}{{{choices}}}", f"{COLLECTIVE}[{label}]") == matches
    assert not matches_case(f"*::test_training{{{choices}}}", f"{COLLECTIVE}[{label}]")


def test_the_cores_of_a_set_of_longer_programs():
    chosen = Selection(("test_arithmetic{embed, rows + flip|sum|columns}",))
    longer = [case.partition("[")[2] for case in chosen.declarations() if "+" in case]
    assert longer == ["embed+flip]", "embed+sum]"]  # only a first operation has a layout


@pytest.mark.parametrize("seed", range(20))
def test_a_drawn_program_is_the_core_of_the_set_around_it(seed):
    entry, sweep, program = next(draws(seed))
    around = factor_set(set_around(f"{entry.id}[{sweep.label(program)}]"))
    assert [sweep[label] for label in around.simplest_labels(sweep)] == [program]


@pytest.mark.parametrize(
    "text",
    [
        f"{COLLECTIVE}[gather-int8-strided-last_root]",
        "test_collective[gather-int8-strided-last_root-torch==2.13.0-n2]",
        "test_collective{last_root, gather, int8, strided}",
    ],
)
def test_a_combination_of_any_depth_can_be_chosen(text):
    known = Selection((text,)).declarations()
    selection = Selection((text,)).resolved(known, [2])
    chosen = [case for case in known if case in selection]
    assert chosen == [f"{COLLECTIVE}[gather-int8-strided-last_root]"]


@pytest.mark.parametrize(
    ("label", "status", "as_recorded"),
    [
        ("int16", "crash", True),
        ("int16", "pass", False),
        ("gather-int16", "pass", False),
        ("int16-async", "crash", True),
        ("int16-async", "pass", None),
        ("int16-async", "wrong", None),
        ("scatter-int16", "crash", None),
    ],
)
def test_a_known_set_insists_on_its_cores_and_explains_the_rest(label, status, as_recorded):
    pattern = f"{COLLECTIVE}{{all_reduce|gather, int16}}"
    issue = KnownIssue(
        CellFilter("f", (pattern,), SpecifierSet(), SpecifierSet(), None), Status.CRASH, ""
    )
    seen = result(status, f"{COLLECTIVE}[{label}]")
    found = issue_of([issue], seen)
    assert (found and found.explains(seen)) == as_recorded


@pytest.mark.parametrize(
    ("pattern", "case"),
    [
        (f"{COLLECTIVE}{{into_strided}}", f"{COLLECTIVE}[gather-into_strided]"),
        ("own.py::test_own{small}", "own.py::test_own[small-late]"),
    ],
)
def test_a_set_without_cores_insists_on_every_member(pattern, case):
    assert CellFilter("f", (pattern,), SpecifierSet(), SpecifierSet(), None).expects_failure(case)


def test_a_simpler_combination_must_have_failed_in_the_same_way():
    confirmed = ConfirmedFailures()
    for label, summary in (("empty", "rank 0 raised A"), ("base", "rank 0 raised B")):
        seen = result("error", f"{COLLECTIVE}[{label}]", summary=summary, attempts={"error": 2})
        confirmed.add(seen, Attempt(Status.ERROR, summary))
    later = (Attempt(Status.ERROR, f"rank 1 raised {kind}") for kind in "ABC")
    found = [
        confirmed.find(f"{COLLECTIVE}[send-empty]", "f==2", 2, operation) for operation in later
    ]
    assert found == ["empty", "base", None]


def test_a_deeper_combination_is_out_of_a_default_scope():
    scope = Scope(Selection().declarations(), sizes=(2,))
    labels = ["gather-int8", "gather-int8-strided"]
    assert [scope.sizes_of(f"{COLLECTIVE}[{label}]") for label in labels] == [(2,), ()]


def test_failures_are_folded_into_the_sets_that_explain_them():
    def status(words):
        if {"float16", "all_reduce"} <= words or {"float16", "reduce"} <= words:
            return "wrong"
        return "crash" if "int16" in words else "wrong" if {"send", "offset"} <= words else "pass"

    sweep = sweeps()[COLLECTIVE]
    results = [result(status(*sweep.words(label)), f"{COLLECTIVE}[{label}]") for label in sweep]
    patterns = {name: cause for cause in causes_of(results) for name in cause.examples}
    assert sorted(name.removeprefix(COLLECTIVE) for name in patterns) == [
        "{all_reduce|reduce, float16}",
        "{int16}",
        "{send, offset}",
    ]
    for pattern, cause in patterns.items():
        assert cause.results == [result for result in results if matches_case(pattern, result.case)]


def test_different_exceptions_are_not_folded_together():
    def outcome(label):
        (words,) = sweep.words(label)
        error = "KeyError" if "reduce" in words else "OSError"
        status = "error" if "float16" in words else "pass"
        return result(status, f"{COLLECTIVE}[{label}]", summary=f"raised {error}")

    sweep = sweeps()[COLLECTIVE]
    causes = causes_of(list(map(outcome, sweep)))
    assert [len({result.summary for result in cause.results}) for cause in causes] == [1, 1]


def test_a_fault_that_needs_two_factors_is_found_and_confirmed_once(planted):
    chosen = ["{gather, int8}", "[gather-int8-last_root]", "[gather]", "[int8]"]
    ended = planted(
        faults.GathersBytesBackwards, "test", *(f"--case={COLLECTIVE}{x}" for x in chosen)
    )
    found = {case[15:]: result["attempts"] for case, result in ended.results.items()}
    assert found == {
        "[gather]": {"pass": 1},
        "[int8]": {"pass": 1},
        "[gather-int8]": {"wrong": 2},
        "[gather-int8-last_root]": {"wrong": 1},
    }, ended.output


def test_a_collective_is_not_blamed_for_a_dtype_that_no_tensor_has(planted):
    chosen = ["[complex128]", "[complex128-empty]", "[complex64-empty]"]
    ended = planted(
        faults.NarrowsComplexNumbers, "test", *(f"--case={COLLECTIVE}{x}" for x in chosen)
    )
    assert ended.statuses == {
        "test_collective[complex128]": "skipped",
        "test_collective[complex128-empty]": "skipped",
        "test_collective[complex64-empty]": "pass",
    }, ended.output


@pytest.mark.exhaustive
def test_a_slip_in_an_adapter_is_neither_a_defect_nor_a_refusal(planted):
    chosen = ["arithmetic[base]", "training[base]", "misused_wrapper[base]"]
    ended = planted(
        SlipsOnlyWithOtherRanks, "test", *(f"--case=test_{x}" for x in chosen), "--no-confirm"
    )
    assert list(ended.statuses.values()) == ["broken"] * 3, ended.output


@pytest.mark.exhaustive
def test_the_fuzzer_shrinks_a_defect_and_writes_its_script(planted, tmp_path):
    """The seed's first program holds the fault, so a busy machine gets as far too."""

    def holds_the_fault(seed):
        _, sweep, program = next(draws(seed, faults.GathersBytesBackwards.subjects))
        return re.search(r"\bgather-int8-(odd|async|late)$", sweep.label(program))

    seed = next(filter(holds_the_fault, itertools.count(20711)))  # from 0 it would take a minute
    ended = planted(faults.GathersBytesBackwards, "fuzz", f"--seed={seed}", "--minutes=0.01")
    assert (ended.code, f"Found {COLLECTIVE}[gather-int8]\n" in ended.output) == (1, True), (
        ended.output
    )
    # The fault is in the adapter, so only a script that bundles the adapter shows it.
    assert (tmp_path / "out/repro_collective_gather_int8.pyz").exists()


def test_the_fuzzer_is_quiet_where_all_is_known(torch, tmp_path):
    ended = run(CLI, "fuzz", *torch.options, "--seed=1", "--minutes=0.1", report=tmp_path)
    assert (ended.code, "0 new defects" in ended.output) == (0, True), ended.output


def test_a_skip_names_the_exception_and_the_line_at_which_an_operator_is_missing():
    class Bare(Model):
        def optimizer(self, *_):
            return mock.Mock()

        def backward(self, *batch, loss):
            return loss(lambda _: object(), *batch)

    rank = mock.Mock(index=0, world_size=2, build=lambda *_: Bare())
    line = r"unsupported operand type.s. for \*.* .at models.py:\d+, `.*output \* output"
    with pytest.raises(Missing, match=f"the plain model also raises TypeError: {line}"):
        train_alone(rank, [Training()])
