"""However the ranks are started, training gives the weights of one process on the joined batch."""

from conformance import ModuleLevel, assert_close, assert_ranks_agree, must, needs, should
from conformance.cases import reference
from conformance.cases.promises import about
from conformance.interface.features import Subject

from .workloads import LEARNING_RATE, PLAIN, batch, three_steps, trained_weights

ROWS, EPOCHS = 4, 3


def samples(world_size):
    """One batch for each rank, so that it does not matter how a framework deals them out."""
    return batch(0, rows=ROWS * world_size)


def build_fitter(rank):
    return rank.fitter(PLAIN, LEARNING_RATE)


def fit(rank, fitter=None):
    fitter = fitter or build_fitter(rank)
    return fitter.fit(*samples(rank.world_size), batch_size=ROWS, epochs=EPOCHS)


def assert_fitted(weights):
    assert_ranks_agree(weights, "weights")
    expected = reference.sgd(PLAIN, [[samples(len(weights))]] * EPOCHS, LEARNING_RATE)
    assert_close(weights, expected, "weights")


@should("A high-level model built at module level trains in step when it is fitted under spawn.")
@needs(slow=True)
@about(Subject.FIT)
def test_fit_built_at_module_level(world):
    assert_fitted(world.spawn(fit, ModuleLevel(build_fitter)))


@must("A high-level model built inside the spawned worker trains in step.")
@needs(slow=True)
@about(Subject.FIT)
def test_fit_built_in_worker(world):
    assert_fitted(world.spawn(fit, shared=True))


@must("A high-level model trains in step under the framework's launcher.")
@needs(slow=True)
@about(Subject.FIT)
def test_fit_under_launcher(world):
    assert_fitted(world.launch(fit, shared=True))


def assert_trained(weights):
    assert_ranks_agree(weights, "weights")
    assert_close(weights, trained_weights(PLAIN, len(weights), range(3)), "weights")


@should("The DDP wrapper trains in step under the framework's own spawn function.")
@needs(slow=True)
def test_ddp_under_spawn(world):
    assert_trained(world.spawn(three_steps, shared=True))


@must("The DDP wrapper trains in step under `multiprocessing`, given the launcher's variables.")
@needs(slow=True)
def test_ddp_under_multiprocessing(world):
    assert_trained(world.spawn(three_steps, standard_library=True))


@must("The DDP wrapper trains in step under the framework's launcher.")
@needs(slow=True)
def test_ddp_under_launcher(world):
    assert_trained(world.launch(three_steps, shared=True))
