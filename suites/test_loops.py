"""What owns the training loop learns what one process would, from each sample as promised."""

from dataclasses import replace

from conformance import must, needs, should
from conformance.cases.promises import about
from conformance.cases.sweeps.loops import Fit, assert_dealt_out, sweep
from conformance.interface.features import Subject

FITS = sweep()


@must("A loop on several ranks learns what one process learns from the same batches.")
@about(Subject.LOOP)
def test_ranks_equal_one_process(world, tmp_path):
    Fit(optimizer="momentum", schedule="scheduled").check_in(world, tmp_path)


@must("Each batch that is accumulated counts once, whether the loop adds them or averages them.")
@about(Subject.LOOP)
def test_no_batch_is_lost(world):
    fit = Fit(window="accumulated")
    loop = fit.loop(world.size)
    found = fit.run(world, loop)
    assert_dealt_out([rank.batches for rank in found], len(fit.data(world.size)[0]), loop)
    try:
        fit.assert_learnt(world, found, loop, scale=loop.accumulation)
    except AssertionError:
        fit.assert_learnt(world, found, loop)


@must("A loop that is resumed after an epoch carries on with its optimizer and its schedule.")
@about(Subject.LOOP)
def test_resumed_equals_unbroken(world, tmp_path):
    fit = Fit(optimizer="momentum", schedule="scheduled", resuming="resumed_after_epoch")
    fit.check_in(world, tmp_path)


@must("Shuffled, each epoch has every sample once, and in another order than the last.")
@about(Subject.LOOP)
def test_each_sample_once(world, tmp_path):
    Fit(order="unseeded").check_in(world, tmp_path)


@should("The same seed shuffles the samples in the same way, and another seed in another.")
@about(Subject.LOOP)
def test_order_follows_the_seed(world):
    fit = Fit(order="shuffled")
    loops = (replace(fit.loop(world.size), seed=seed) for seed in (1, 1, 2))
    first, again, other = ([rank.batches for rank in fit.run(world, loop)] for loop in loops)
    assert first == again, "the same seed gives another order"
    assert first != other, "another seed gives the same order"


@should("With any of its settings, a loop learns what one process would.", program=FITS)
@needs(slow=True)
@about(Subject.LOOP)
def test_loop(world, tmp_path, program):
    (fit,) = program
    fit.check_in(world, tmp_path)
