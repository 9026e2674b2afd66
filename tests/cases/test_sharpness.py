"""The sweeps' judges, on made-up results: right ones pass, and slightly wrong ones fail."""

import itertools
import re
from dataclasses import replace
from fractions import Fraction
from unittest import mock

import numpy as np
import pytest

from conformance import Feature, Sweep, needs, relies_on
from conformance.cases import loop_reference, reference
from conformance.cases.catalogue import sweeps
from conformance.cases.mismatches import failures_in
from conformance.cases.promises import declaration_of
from conformance.cases.sweeps import arithmetic, loops
from conformance.cases.sweeps.arithmetic import Computation
from conformance.cases.sweeps.collective_run import cast_thirds
from conformance.cases.sweeps.collectives import Collective
from conformance.cases.sweeps.loops import Fit
from conformance.cases.sweeps.operations import check
from conformance.cases.sweeps.training import Training
from conformance.cases.sweeps.training_run import train
from conformance.interface.training import Wrapping
from conformance.suites import test_generated as generated
from conformance.suites.operands import everyone
from conformance.suites.test_loops import FITS
from conformance.suites.test_sweeps import COLLECTIVES, TRAININGS

FLOATS = ["float16", "bfloat16", "float32", "float64"]
INTEGERS = ["int8", "uint8", "int16", "int32", "int64"]


def with_bits(array, bits):
    """Rounded to so many binary digits, in its own dtype."""
    mantissa, exponent = np.frexp(array.astype("float64"))
    return np.ldexp(np.round(np.ldexp(mantissa, bits)), exponent - bits).astype(array.dtype)


BITS = {"float16": 11, "bfloat16": 8, "float32": 24, "float64": 53}
#: Ways in which a float32 gradient can be slightly wrong.
SLIPS = {
    "scaled": lambda gradient: gradient * 0.997,
    "bfloat16": lambda gradient: with_bits(gradient, 8),
    "float16": lambda gradient: with_bits(gradient, 11),
}


def world_that_answers(*answers):
    return mock.Mock(size=len(answers[0]), **{"run.side_effect": answers})


def findings(collective, size, change=lambda array: array):
    right = [collective.expected(index, size) for index in range(size)]
    return [{**found, "result": list(map(change, found["result"]))} for found in right]


@pytest.mark.parametrize("size", [1, 2, 3, 7, 16])
@pytest.mark.parametrize("dtype", FLOATS + INTEGERS)
def test_every_partial_result_of_a_reduction_is_exact(dtype, size):
    for op, values in [("sum", "ordinary"), ("sum", "extreme"), ("product", "ordinary")]:
        collective = Collective(op=op, dtype=dtype, values=values, shape="odd")
        arrays = [collective.given(index, size)[0].ravel() for index in range(size)]
        exact = np.array([list(map(Fraction, array.tolist())) for array in arrays])
        for order in (exact[::-1], exact):
            partial = order.cumsum(0) if op == "sum" else order.cumprod(0)
            held = partial.astype(collective.numpy_dtype)
            held = with_bits(held, BITS[dtype]) if dtype in BITS else held
            assert held.tolist() == partial.tolist()
        assert collective.expected(0, size)["result"][0].ravel().tolist() == partial[-1].tolist()


@pytest.mark.parametrize("dtype", ["float16", "float32", "float64", "int8", "int64"])
def test_the_written_cases_sums_are_exact_and_use_the_precision(dtype):
    arrays = everyone(64, 1000, dtype)
    exact = np.array([list(map(Fraction, array.tolist())) for array in arrays]).sum(0)
    assert sum(arrays).tolist() == sum(arrays[::-1]).tolist() == exact.tolist()
    if dtype in BITS:
        assert (with_bits(arrays[0], BITS[dtype] - 2) != arrays[0]).any()


@pytest.mark.parametrize("op", ["sum", "mean"])
@pytest.mark.parametrize("size", range(2, 17))
def test_a_bfloat16_all_reduce_that_loses_a_rank_is_wrong(size, op):
    collective = Collective(op=op, dtype="bfloat16")
    collective.judge(findings(collective, size))
    for index in range(size):
        lost = collective.given(index, size)[0] / (size if op == "mean" else 1)
        with pytest.raises(AssertionError, match="the result of all_reduce: wrong"):
            collective.judge(findings(collective, size, lambda array, lost=lost: array - lost))


@pytest.mark.parametrize("call", ["all_reduce", *Collective.factors()["call"].split()])
@pytest.mark.parametrize("dtype", FLOATS)
def test_a_collective_that_drops_its_last_digits_is_wrong(call, dtype):
    collective = Collective(call=call, dtype=dtype)
    with pytest.raises(AssertionError, match="values differ"):
        collective.judge(findings(collective, 2, lambda array: with_bits(array, BITS[dtype] - 2)))


def test_a_large_tensor_fills_the_mantissa_and_is_checked_to_its_end():
    def last_in_half(array):
        array.flat[-1] = np.float16(array.flat[-1])
        return array

    (collective,) = COLLECTIVES["send-float64-large"]
    assert "send-float64-large" in list(COLLECTIVES)
    with pytest.raises(AssertionError, match="1 of 1048576 values differ"):
        collective.judge(findings(collective, 2, last_in_half))


@pytest.mark.parametrize(
    ("dtype", "returned"),
    [("float64", "float16"), ("float32", "float64"), ("int8", "int32"), ("bool", "uint8")],
)
def test_a_broadcast_that_returns_another_dtype_is_wrong(dtype, returned):
    collective = Collective(call="broadcast", dtype=dtype)
    with pytest.raises(AssertionError, match=f"came back as {returned}, and not as {dtype}"):
        collective.judge(findings(collective, 2, lambda array: array.astype(returned)))


def test_a_wrong_result_does_not_hide_destroyed_inputs_or_neighbours():
    collective = Collective(call="all_gather", inputs="strided")
    found = [
        {key: [array * 2 for array in arrays] for key, arrays in right.items()}
        for right in findings(collective, 2)
    ]
    with pytest.raises(AssertionError) as failure:
        collective.judge(found)
    assert [error.mismatch.what for error in failures_in(failure.value)] == [
        "the result of all_gather",
        "the inputs after all_gather",
        "the neighbours of the views after all_gather",
    ]


def thirds_after(cast):
    """On a rank whose cast to bfloat16 is this function of a float32's bits."""

    def convert(array, dtype):
        return cast(array.view("uint32")).view("float32") if dtype == "bfloat16" else array

    return cast_thirds(mock.Mock(tensor=np.array, numpy=np.array, cast=convert))


def test_a_cast_to_bfloat16_may_round_or_truncate():
    rounded = thirds_after(lambda bits: (bits + 2**15) >> 16 << 16)
    assert rounded.tolist() == thirds_after(lambda bits: bits >> 16 << 16).tolist()


def test_a_cast_to_bfloat16_that_does_nothing_is_wrong():
    world = world_that_answers([None] * 2, [thirds_after(lambda bits: bits)] * 2)
    with pytest.raises(AssertionError, match="thirds: wrong"):
        check(world, (Collective(dtype="bfloat16"),))


def computed(program, size, dtype="float32"):
    exact = arithmetic._formula(program, size).results(program[0].direction == "backward")
    return [array.astype(dtype) for array in exact]


@pytest.mark.parametrize("slip", SLIPS.values(), ids=SLIPS)
@pytest.mark.parametrize("direction", ["forward", "backward"])
@pytest.mark.parametrize("function", ["add", "sum_down", "matmul", "layer_norm", "transpose"])
def test_arithmetic_is_held_to_float32(function, direction, slip):
    program = (Computation(function=function, direction=direction),)
    right = computed(program, 2)
    check(world_that_answers([right] * 2, [right] * 2), program)
    with pytest.raises(AssertionError, match="values differ"):
        check(world_that_answers([right] * 2, [list(map(slip, right))] * 2), program)


def test_a_function_that_only_moves_values_is_exact():
    program = (Computation(function="flip"),)
    (right,) = computed(program, 2)
    with pytest.raises(AssertionError, match="values differ"):
        check(world_that_answers([[right]] * 2, [[np.nextafter(right, 9)]] * 2), program)


@pytest.mark.parametrize("alone", ["float16", "float32"])
def test_a_conversion_that_does_nothing_is_wrong(alone):
    program = (Computation(function="to_half"),)
    (untouched,) = computed((Computation(function="same"),), 2)
    world = world_that_answers([[untouched.astype(alone)]] * 2, [[untouched]] * 2)
    with pytest.raises(AssertionError, match="came back as float32, and not as float16"):
        check(world, program)


def trained(training, slip=lambda update: update):
    start = training.body.weights("float32")
    dice = np.random.RandomState(0)
    return {
        name: value + slip(dice.uniform(0.03, 0.06, value.shape).astype("float32"))
        for name, value in start.items()
    }


@pytest.mark.parametrize("slip", SLIPS.values(), ids=SLIPS)
@pytest.mark.parametrize("size", [2, 16])
def test_training_is_held_to_float32(size, slip):
    plain, slipped = ([(trained(Training(), *how), {})] * size for how in ([], [slip]))
    check(world_that_answers(plain, plain), (Training(),))
    with pytest.raises(AssertionError, match="compared with the plain model"):
        check(world_that_answers(plain, slipped), (Training(),))


def test_a_cast_of_a_model_that_does_nothing_is_wrong():
    training = Training(after="cast")
    answers = [(trained(training), trained(training))] * 2
    with pytest.raises(AssertionError, match="came back as float32, and not as float64"):
        check(world_that_answers(answers, answers), (training,))


def slipping(function, slip):
    return lambda *args: {name: slip(value) for name, value in function(*args).items()}


@pytest.mark.parametrize("slip", [SLIPS["scaled"], SLIPS["bfloat16"]])
def test_a_loop_is_held_to_float32(slip):
    fit, world = Fit(), mock.Mock(size=1, **{"has.return_value": False})
    loop, (inputs, targets) = fit.loop(1), fit.data(1)
    batches = np.arange(12).reshape(6, 2).tolist() * 2
    windows = [[({"x": inputs[batch]}, targets[batch])] for batch in batches]

    def fitted():
        weights = loop_reference.trained(fit.body.network(), windows, 0.05, loop, False)
        return [loops.Fitted({n: x.astype("float32") for n, x in weights.items()}, batches, 0)]

    fit.assert_learnt(world, fitted(), loop)
    gradients_of = slipping(loop_reference.gradients_of, slip)
    with mock.patch.object(loop_reference, "gradients_of", gradients_of):
        slipped = fitted()
    with pytest.raises(AssertionError, match="compared with one process"):
        fit.assert_learnt(world, slipped, loop)


@pytest.mark.parametrize("slip", [SLIPS["scaled"], SLIPS["bfloat16"]])
@pytest.mark.parametrize("seed", range(10))
def test_random_models_are_held_to_float32(seed, slip):
    example = generated.Example.draw(seed, 2, [])
    steps = [[example.batch(index, step) for index in range(2)] for step in range(example.steps)]

    def weights():
        exact = reference.sgd(example.network(), steps, generated.LEARNING_RATE)
        return [{name: value.astype("float32") for name, value in exact.items()}] * 2

    generated.assert_learnt(weights(), example)
    with mock.patch.object(reference, "gradients", slipping(reference.gradients, slip)):
        slipped = weights()
    with pytest.raises(AssertionError, match="weights: wrong"):
        generated.assert_learnt(slipped, example)


def test_random_models_differ_in_depth_and_in_kind():
    drawn = [generated.Example.draw(seed, 2, generated.OPTIONS).layers for seed in range(10)]
    assert len(set(map(len, drawn))) > 3 and max(map(len, drawn)) > 5
    assert {"tanh", "norm"} < set(itertools.chain(*drawn))


@pytest.mark.parametrize("test", sweeps())
def test_a_word_that_nothing_handles_is_an_error(test):
    (base,) = sweeps()[test][next(iter(sweeps()[test]))]
    for name in base.factors():
        with pytest.raises(ValueError, match=f"does not know the {name} novel"):
            Sweep(base, **{name: "novel"})
        with pytest.raises(ValueError, match="novel"):
            check(mock.Mock(), (replace(base, **{name: "novel"}),))


def calls_of(training, index):
    rank = mock.MagicMock(index=index, world_size=2)
    rank.build().wrap().scaled_step = lambda *args, loss: None
    with mock.patch(f"{train.__module__}._require_parameter"):  # a mock takes any
        train(rank, [training])
    network = rank.build.call_args.args[0]
    text = f"{network.layers} {network.frozen} {rank.mock_calls}"
    return re.sub(r"id='\d+'|0x\w+", "", text)


def test_each_word_of_the_training_sweep_changes_what_a_rank_does():
    alone = [TRAININGS[label][0] for label in TRAININGS if "-" not in label]
    calls = {(calls_of(training, 0), calls_of(training, 1)) for training in alone}
    assert len(calls) == len(alone) > 50


def test_each_word_of_the_loop_sweep_changes_what_a_loop_is_given():
    alone = [FITS[label][0] for label in FITS if "-" not in label]
    given = {f"{fit.loop(2)} {fit.data(2)} {fit.body}" for fit in alone}
    assert len(given) == len(alone) > 20


def test_stacked_decorators_add_up():
    @needs(ranks=4)
    @relies_on(Feature.REPLICAS)
    @needs(fresh=True, ranks=2)
    @needs(even=True)
    @relies_on(Feature.WRAPPER)
    def test():
        pass

    declared = declaration_of(test)
    assert (declared.ranks, declared.fresh, declared.even, declared.slow) == (4, True, True, False)
    assert set(declared.features) == {Feature.REPLICAS, Feature.WRAPPER}


@pytest.mark.parametrize(("is_on", "arguments"), [(True, {"cap": 1}), (False, {}), (None, {})])
def test_an_option_that_is_switched_off_is_off(is_on, arguments):
    assert Wrapping(small_buckets=is_on).arguments(small_buckets=("cap", 1)) == arguments
    assert Wrapping(find_unused=False).arguments(find_unused="search") == {"search": False}
