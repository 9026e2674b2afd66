"""When two failures are the same."""

import json
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from conformance import assert_close
from conformance.cases.mismatches import judged_apart
from conformance.results.redaction import Redactor
from conformance.results.result import Result
from conformance.results.signatures import Signature, are_alike
from conformance.results.status import Status
from conformance.supervisor.jobs.faults import Fault
from tests.samples import result

RIGHT = np.linspace(1, 2, 12, dtype="float32").reshape(3, 4)
KNOWN = RIGHT.T.reshape(3, 4)


def signature_of(results, inputs=RIGHT, right=RIGHT):
    with pytest.raises(AssertionError) as caught, judged_apart() as apart:
        with apart:
            assert_close(results, right, "the result")
        with apart:
            assert_close([inputs, inputs], RIGHT, "the inputs")
    return Signature.of_assertion(caught.value, caught.value.summary)


@pytest.mark.parametrize(
    ("results", "inputs", "kind"),
    [
        ([KNOWN * np.nan] * 2, RIGHT, "NaN"),
        ([KNOWN.ravel()] * 2, RIGHT, "shape"),
        ([KNOWN.tolist()[0], {}], RIGHT, "structure"),
        ([KNOWN] * 2, RIGHT * 0, "values; the inputs: values"),
        ([KNOWN * 1.003] * 2, RIGHT, "values"),
        ([KNOWN, RIGHT], RIGHT, "values"),
        ([KNOWN, KNOWN[::-1]], RIGHT, "values"),
    ],
)
def test_a_defect_that_changes_is_another(results, inputs, kind):
    changed = signature_of(results, inputs)
    assert (changed.subject, changed.kind) == ("the result", kind)
    assert not changed.matches(signature_of([KNOWN, KNOWN]))


def test_a_second_wrong_place_is_not_hidden_by_the_first():
    right = {"first": RIGHT, "last": RIGHT}
    known = signature_of([{"first": KNOWN, "last": RIGHT}], right=right)
    assert not known.matches(signature_of([{"first": KNOWN, "last": RIGHT * 2}], right=right))


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.integers(0, 2**31), st.integers(1, 3000))
def test_rounding_keeps_a_signature_and_other_errors_do_not(seed, size):
    right, error, other, noise = np.random.RandomState(seed).randn(4, size + 3).astype("float32")
    known = signature_of([right + error], right=right)
    assert known.matches(signature_of([right + error + noise * 1e-7], right=right))
    assert not known.matches(signature_of([right + other], right=right))
    assert Signature.from_json(json.loads(json.dumps(known.to_json(), allow_nan=False))) == known


@pytest.mark.parametrize(
    ("status", "old", "new", "is_same"),
    [
        ("crash", "rank 0 died of SIGABRT in numpy()", "rank 1 died of SIGABRT", True),
        ("crash", "rank 0 died of SIGABRT", "rank 0 died of SIGSEGV", False),
        ("crash", "rank 0 exited with code 1", "rank 0 exited with code 3", False),
        ("error", "rank 0 raised KeyError: 3", "rank 1 raised OSError: 3", False),
        ("error", "raised OSError: size 3 is odd", "raised OSError: the size 17 is odd", True),
        ("error", "raised OSError: size 3 is odd", "raised OSError: no such peer", False),
        ("hang", "rank 0 blocked in a(), rank 1 in b()", "rank 0 in b(), rank 1 in a()", True),
        ("hang", "rank 0 blocked in barrier()", "rank 0 blocked in forward()", False),
        ("wrong", "shards 0 and 1 share 8 values", "shards 1 and 2 share 9 values", True),
        ("wrong", "shards 0 and 1 share 8 values", "the tensor is not split", False),
    ],
)
def test_failures_of_the_ranks(status, old, new, is_same):
    assert are_alike(result(status, summary=old), result(status, summary=new)) == is_same


def test_a_result_from_before_signatures_gets_one_from_its_texts():
    today = result("wrong", signature=signature_of([KNOWN, KNOWN]))
    stored = replace(today, details="the result: wrong on ranks 0, 1\nrank 0: 9 differ").to_json()
    del stored["signature"]
    assert Result.from_json(stored).signature == Signature(Status.WRONG, "the result")
    assert are_alike(Result.from_json(stored), today)
    assert not are_alike(Result.from_json({**stored, "details": "the sum: wrong on rank 0"}), today)


def test_only_a_failure_has_a_signature():
    assert replace(result("crash"), status=Status.PASS).signature is None
    assert result("observed", summary="yes").signature is None
    assert result("observed", summary="hang").signature.status == "hang"


def test_a_signature_holds_no_secret():
    secret = "hunter2hunter2"
    failure = result("error", summary=f"rank 0 raised KeyError: {secret}")
    signature = Signature(Status.WRONG, secret, f"values; {secret}: NaN")
    named = result("wrong", signature=signature, file="test_own.py")
    for stored in map(Redactor(environ={"DB_PASSWORD": secret}).result, (failure, named)):
        assert "hunter" not in json.dumps(stored.to_json())


@pytest.mark.parametrize(
    ("later", "raised"),
    [
        (Fault(Status.UNSUPPORTED, "no such call"), "the result"),
        (AssertionError("the rest"), "(?s)the result.*Also: the rest"),
        (Fault(Status.CRASH, "rank 0 died"), "rank 0 died"),
    ],
)
def test_only_a_worse_fault_replaces_a_failure_that_was_judged_apart(later, raised):
    with pytest.raises((AssertionError, Fault), match=raised), judged_apart() as apart:
        with apart:
            assert_close([KNOWN], RIGHT, "the result")
        raise later


def test_no_variable_changes_what_a_bundled_case_compared():
    failure = result("wrong", signature=Signature(Status.WRONG, "the result of all_reduce"))
    redactor = Redactor(environ={"JOB": "nightly_all_reduce_2027_01"})
    assert redactor.result(failure).signature == failure.signature
