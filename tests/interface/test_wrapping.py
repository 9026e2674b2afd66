"""One line in an adapter's table is all that a neutral option of the wrapper costs."""

import pytest

from conformance.interface.refusals import Unsupported
from conformance.interface.training import Wrapping
from tests.cli import CLI, ROOT, run
from tests.wheels import register_adapter

TABLE = {"small_buckets": {"cap": 1, "last_cap": 2}, "fused": {"fuse": True}}


@pytest.mark.parametrize(
    ("options", "arguments"),
    [
        (Wrapping(small_buckets=True), {"cap": 1, "last_cap": 2}),
        (Wrapping(small_buckets=False), {}),
        (Wrapping(find_unused=False, neutral=["fused"]), {"search": False, "fuse": True}),
    ],
)
def test_the_table_gives_the_frameworks_arguments(options, arguments):
    assert options.arguments(TABLE, find_unused="search") == arguments


def test_an_option_that_the_table_lacks_is_unsupported():
    with pytest.raises(Unsupported, match="no option like compressed"):
        Wrapping(neutral=["compressed"]).arguments(TABLE)


def test_a_vendors_option_is_crossed_with_the_shared_factors(torch, tmp_path):
    register_adapter(tmp_path, "lossy", "tests.vendors.adapters:Lossy")
    target = ["--framework=lossy", f"--target-python={torch.runtime.python}"]
    cases = ["--case=test_training[tied]", "--case=test_training[tied-compressed]"]
    variables = {"PYTHONPATH": f"{tmp_path}:{ROOT}"}
    ended = run(CLI, "test", *target, *cases, report=tmp_path / "out", env=variables)
    assert ended.statuses == {
        "test_training[tied]": "pass",
        "test_training[tied-compressed]": "wrong",
    }, ended.output
