"""The collectives that `qualify --speed` times."""

from types import SimpleNamespace

import pytest

from conformance.cases.bandwidth import Timed
from conformance.commands import main
from conformance.commands.qualify.bandwidth import Bandwidths
from conformance.reports.blocks import Table
from tests.cli import sampled


def tables_of(bandwidths):
    return {
        block.headings[0]: block.rows for block in bandwidths.blocks() if isinstance(block, Table)
    }


def test_the_figures_follow_nccl_tests():
    """A gigabyte takes 1 s on three ranks. On the fourth it takes 2 s, and once 12 s."""
    by_rank = [[Timed(10**9, seconds, True)] for seconds in [[1] * 100] * 3 + [[2] * 99 + [12]]]
    found = Bandwidths(4, 10**9, ["new"])
    found.measure(SimpleNamespace(run=lambda *_: by_rank), 0, str)
    assert {name: rows[0][1:] for name, rows in tables_of(found).items()} == {
        "all_reduce": ["2,000,000", "2,100,000", "0.75"],
        "all_gather": ["2,000,000", "2,100,000", "0.375"],
        "reduce_scatter": ["2,000,000", "2,100,000", "0.375"],
        "broadcast": ["2,000,000", "2,100,000", "0.5"],
    }


@pytest.mark.parametrize(("position", "doubts"), [(0, 4), (1, 0)])
def test_a_wrong_value_has_no_time_and_puts_the_candidate_in_doubt(position, doubts):
    by_rank, found = [[Timed(8, [1], True)], [Timed(8, [1], False)]], Bandwidths(2, 8, ["a", "b"])
    found.measure(SimpleNamespace(run=lambda *_: by_rank), position, str)
    assert (tables_of(found), len(found.remarks), len(found.doubts)) == ({}, 4, doubts)


@pytest.mark.parametrize(
    ("spec", "size"), sampled([("torch", 3), ("paddle", 2), ("oneflow", 2), ("jax", 2)])
)
def test_real_collectives_are_timed(open_world, target, spec, size):
    found = Bandwidths(size, 100, [spec])
    found.measure(open_world(target(spec), size), 0, str)
    assert [row[0] for row in tables_of(found)["all_reduce"]] == ["8 B", "64 B", "100 B"]
    assert [remark for remark in found.remarks if " is unsupported" not in remark] == []
    assert spec != "torch" or len(tables_of(found)) == 4


@pytest.mark.parametrize("size", ["4", "5G", "1.5M", "many"])
def test_a_size_out_of_range_is_refused(capsys, size):
    with pytest.raises(SystemExit, match="2"):
        main(["qualify", "--framework=torch", "--speed", f"--speed-bytes={size}"])
    assert "needs a size from 8 to 4G" in capsys.readouterr().err
