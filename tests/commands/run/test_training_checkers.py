"""The rules about a script's training, on histories that are made up."""

import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from conformance.commands.run.checkers.mistakes import likely_mistakes
from conformance.commands.run.checkers.what_was_checked import checked, remarks_on
from conformance.commands.run.verdict import faults_of
from conformance.interface import events
from conformance.interface.events import (
    WORLD,
    Died,
    Finished,
    Held,
    Left,
    Overflowed,
    Shuffled,
    Wrote,
)
from tests.histories import CASE, call, interleaved, raised, script, stepped

MODEL = stepped(1, b"").model


def reduced(line=1, text="all_reduce(loss)", time=0.0, step=0, kind="all_reduce", **terms):
    terms = {"dtype": "float32", "shape": (2, 3), "operator": "sum", **terms}
    facts = {"kind": kind, "group": WORLD, "terms": terms, "callers": [(CASE, line, text)]}
    return [call(kind, line, only_waits=True, time=time, step=step, **facts), Left()]


def told(*streams):
    story = script(len(streams))
    for index, stream in enumerate(streams):
        story.say(index, *stream)
    return story


def summaries(story, ending=None):
    return [fault.summary for fault in faults_of(story.history, ending, story.history.job.size)]


def warnings(story, source=""):
    return {warning.kind: warning.text for warning in likely_mistakes(story.history, [source])}


def steps(count=4, digest=b"", **facts):
    return [stepped(step, digest)._replace(**facts) for step in range(1, count + 1)]


@pytest.mark.parametrize(
    ("terms", "text"),
    [
        (
            {"dtype": "int64"},
            "dtype of all_reduce(): float32 on ranks 0, 2 against int64 on rank 1",
        ),
        ({"operator": "max"}, "operator of all_reduce(): sum on ranks 0, 2 against max"),
        ({"shape": (3, 2)}, "shape of all_reduce(): [2, 3] on ranks 0, 2 against [3, 2]"),
        ({"shape": (7,)}, "against [7] on rank 1"),
        ({"shape": (6,)}, None),
        ({"shape": (1, 2, 3)}, None),
    ],
)
@settings(derandomize=True, deadline=None, max_examples=10)
@given(st.data())
def test_a_disagreement_is_found_in_any_order(terms, text, data):
    story = script(3)
    streams = [reduced() + reduced(**(terms if index == 1 else {})) for index in range(3)]
    for index, event in interleaved(data, streams):
        story.say(index, event)
    assert [text in summary for summary in summaries(story)] == ([True] if text else [])


def test_calls_that_an_unseen_one_has_shifted_are_no_disagreement():
    story = told(reduced(dtype="int64") + reduced(), reduced())
    assert summaries(story) == []


@pytest.mark.parametrize(
    ("facts", "cause"),
    [
        ({"evidence": {events.START: "b", events.GRADIENTS: "b"}}, "started from different values"),
        ({"passes": 1}, "rank 1 has left a step out"),
        ({"evidence": {events.GRADIENTS: "b"}, "settings": [{"lr": 2}]}, "the gradients differ"),
        ({"evidence": {events.STATE: "b"}, "settings": [{"lr": 2}]}, "(1 on rank 0, 2 on rank 1)"),
        ({"evidence": {events.STATE: "b"}}, "the optimizer's state differs"),
    ],
)
def test_a_divergence_has_its_earliest_cause(facts, cause):
    evidence = dict.fromkeys([events.START, events.GRADIENTS, events.STATE], "a")
    story = told(steps(1, b"a", evidence=evidence, settings=[{"lr": 1}]), steps(1, b"b", **facts))
    assert [summary.endswith(cause) for summary in summaries(story)] == [True]


@pytest.mark.parametrize(("digest", "count"), [(b"old", 1), (b"new", 0)])
def test_a_step_that_only_one_rank_takes_is_wrong_if_it_changes_anything(digest, count):
    story = told(steps(1, b"new", passes=1), [Held(MODEL, 0, {"bias": digest}, 1)])
    assert ["rank 1 took 0 optimizer steps" in summary for summary in summaries(story)] == [
        True
    ] * count


@pytest.mark.parametrize("ending", [raised(2), events.AskedToExit(3, 2)], ids=["raised", "exit"])
def test_a_rank_that_failed_before_its_step_has_not_left_it_out(ending):
    story = told(steps(1, b"new", passes=1), [ending, Held(MODEL, 0, {"bias": b"old"}, 1)])
    assert summaries(story) == []


def test_an_exit_that_was_caught_excuses_no_later_step():
    held = Held(MODEL, 1, {"bias": b"old"}, 2)
    story = told(steps(2, passes=2), [events.AskedToExit(3, 0), *steps(1, passes=2), held])
    assert ["rank 1 took 1 optimizer step" in summary for summary in summaries(story)] == [True]


def test_ranks_that_were_not_fully_seen_are_not_said_to_differ():
    story = told(steps(1, b"a"), [events.Blinded("KeyError"), *steps(1, b"b")])
    assert (story.fault(1), story.notices) == (None, [])
    assert [fault.status for fault in faults_of(story.history, None, 2)] == ["broken"]


def test_a_pass_says_if_collectives_went_uncompared():
    story = told(reduced() * 100_001, [])
    assert "later collectives were not compared" in " ".join(remarks_on(story.history, 2))


def overflowed(step, causes, parameters=()):
    return Overflowed(MODEL, step, parameters, causes, (CASE, 9), float(step))


def test_nan_is_traced_to_the_rank_that_had_it_first():
    story = told([overflowed(4, ["gradients"], ["bias"])], [overflowed(4, ["loss"], ["bias"])])
    (summary,) = summaries(story)
    assert summary.endswith("NaN or infinity is in bias; it began in the loss of rank 1 in step 4")


def test_an_overflow_that_never_reaches_the_parameters_is_not_blamed():
    assert summaries(told([overflowed(1, ["loss"])], [])) == []
    story = told([overflowed(1, ["loss"])], [overflowed(4, ["gradients"], ["bias"])])
    assert summaries(story)[0].endswith("the gradients of rank 1 in step 4")


@pytest.mark.parametrize(("error", "culprit"), [("closed by peer", 0), ("its own", 1)])
def test_a_rank_that_left_comes_before_the_errors_that_it_caused(error, culprit):
    left = [*reduced(), Finished(4), Died(0, 1)]
    story = told(left, [*reduced(), *reduced(), raised(2, error)])
    (fault,) = faults_of(story.history, story.fault(), 2)
    assert fault.culprit == culprit
    assert fault.summary.startswith("rank 0 left the loop after step 4") == (culprit == 0)


@pytest.mark.parametrize(("lines", "is_swap"), [((2, 1), True), ((3, 4), False), ((1, 2), False)])
def test_only_the_same_lines_in_another_order_are_a_swap(lines, is_swap):
    streams = [[e for n in of_rank for e in reduced(n, f"sum({n})")] for of_rank in ((1, 2), lines)]
    assert list(warnings(told(*streams))) == (["swapped collectives"] if is_swap else [])


@pytest.mark.parametrize(
    ("is_late", "is_named"),
    [
        (lambda rank, step: rank == 1, True),
        (lambda rank, step: rank == 1 and step == 5, False),  # it saves a checkpoint
        (lambda rank, step: rank == step % 2, False),
    ],
)
def test_a_straggler_is_late_in_most_steps(is_late, is_named):
    streams = [
        [e for n in range(1, 12) for e in reduced(time=n + 0.8 * is_late(rank, n), step=n)]
        for rank in range(2)
    ]
    assert ("rank 1 keeps rank 0 waiting for 80%" in str(warnings(told(*streams)))) == is_named


@pytest.mark.parametrize(
    ("facts", "kinds"),
    [
        ({"evidence": {events.BATCHES: "a"}}, ["same batches"]),
        ({"evidence": {events.RANDOMNESS: "a"}}, ["same random masks"]),
        ({"evidence": {events.BATCHES: "a", events.RANDOMNESS: "a"}, "is_split": True}, []),
        ({}, []),
    ],
)
def test_what_should_be_each_ranks_own(facts, kinds):
    assert list(warnings(told(steps(**facts), steps(**facts)))) == kinds


@pytest.mark.parametrize(("orders", "count"), [("aaa", 1), ("aab", 0), ("a", 0)])
def test_an_order_must_repeat_in_every_epoch(orders, count):
    stream = [Shuffled(MODEL, order, (CASE, 3)) for order in orders]
    assert list(warnings(told(stream, []))) == ["same order"] * count


@pytest.mark.parametrize(
    ("source", "advice"),
    [("sampler.set_epoch(0)", "Check that"), ("# sampler.set_epoch(n)", "Call the"), ("(", "Call")],
)
def test_what_a_script_already_does_is_not_advised(source, advice):
    story = told([Shuffled(MODEL, "a", (CASE, 3))] * 2, [])
    assert advice in warnings(story, source)["same order"]


@pytest.mark.parametrize(("other", "count"), [("/last", 1), ("/last1", 0)])
def test_a_file_is_shared_only_by_several_ranks(other, count):
    story = told([Wrote("/last", (CASE, 5))] * 2, [Wrote(other, (CASE, 5))])
    assert list(warnings(story)) == ["shared file"] * count


def test_a_pass_says_what_it_has_covered():
    stream = steps(3, size=2) + reduced()
    assert checked(told(stream, stream).history, True) == (
        "checked 1 of 2 parameters over 3 steps, and 1 collective"
    )
    assert checked(told([], []).history, True).startswith("training was not checked, since no")


def test_memory_stays_flat_over_all_that_a_step_reports():
    story = script()

    def train(first, last):
        for step in range(first, last):
            for index in range(2):
                digest, evidence = f"{index} {step}", {events.BATCHES: f"{index} {step}"}
                story.say(
                    index, *reduced(index, digest, step + index, step), Wrote(digest, (CASE, 5))
                )
                story.say(index, Shuffled(MODEL, digest, (CASE, 3)), overflowed(step, ["loss"]))
                story.say(index, stepped(step, b"")._replace(evidence=evidence))

    tracemalloc.start()
    train(1, 3000)
    before, _ = tracemalloc.get_traced_memory()
    train(3000, 8000)
    after, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert after - before < 50_000
