import functools

import pytest

from conformance.targets.installer import NoWheel
from conformance.targets.preparation import prepare_targets
from conformance.targets.specs import parse_specs
from conformance.worlds.limits import Limits
from conformance.worlds.live import Shape
from conformance.worlds.pool import Freshness, Pool
from conformance.worlds.world import World

from .released import unpack_results

collect_ignore = ["cases", "scripts", "vendors"]


@functools.cache
def _prepare(spec):
    return prepare_targets(parse_specs([spec], use_current=False))[0]


@pytest.fixture(scope="session")
def target():
    """Gives a real framework's target. The only reason to skip is a platform without a wheel."""

    def prepare(spec):
        try:
            return _prepare(spec)
        except NoWheel as error:
            pytest.skip(str(error))

    return prepare


@pytest.fixture(scope="session")
def torch(target):
    return target("torch")


@pytest.fixture(scope="session")
def quick():
    """For tests in which the framework does not matter: the one that starts soonest."""
    try:
        return _prepare("oneflow")
    except NoWheel:
        return _prepare("torch")


@pytest.fixture(scope="session")
def released(tmp_path_factory):
    """A folder with results that commit 8d34b77 stored."""
    return unpack_results(tmp_path_factory.mktemp("released"))


@pytest.fixture(scope="module")
def pool():
    pool = Pool(Limits())
    yield pool
    pool.close(orderly=False)


@pytest.fixture
def open_world(pool):
    """Gives a `World` without the plugin around it, so that nothing is confirmed or retried."""
    worlds = []

    def open_world(target, size=2, start="direct", fresh=False, bundled=False, **limits):
        shape = Shape(target, size, start)
        worlds.append(World(pool, shape, "case", Limits(**limits), Freshness(fresh), bundled))
        return worlds[-1]

    yield open_world
    for world in worlds:
        world.abandon()
