import functools

import pytest

from benchmarks.survivors import marked_processes
from conformance.supervisor.jobs.limits import Limits
from conformance.supervisor.worlds.live import WorldSpec
from conformance.supervisor.worlds.pool import Freshness, Pool
from conformance.supervisor.worlds.world import World
from conformance.targets.installer import NoWheel
from conformance.targets.preparation import prepare_targets
from conformance.targets.specs import parse_specs

from .cli import CLI, ROOT, read_records, run
from .released import unpack_results
from .wheels import register_adapter

collect_ignore = ["sample_cases", "scripts", "vendors"]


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
        spec = WorldSpec(target, size, start, is_bundled=bundled)
        worlds.append(World(pool, spec, "case", Limits(**limits), Freshness(fresh)))
        return worlds[-1]

    yield open_world
    for world in worlds:
        world.abandon()


@pytest.fixture
def diagnose(target, tmp_path):
    """Gives the status and the output of `ddp-conformance run`."""

    def diagnose(spec, *words, env=None, cwd=tmp_path):
        options = [option for option in target(spec).options if not option.startswith("--strategy")]
        options += [f"--report-dir={tmp_path / 'out'}", "--patience=2"]
        ended = run(
            CLI, "run", *options, *words, cwd=cwd, env={"FLAG": str(tmp_path), **(env or {})}
        )
        assert not marked_processes("FLAG", str(tmp_path))
        (result,) = read_records(tmp_path / "out")[1:-1] or pytest.fail(ended.output)
        codes = {"pass": 0, "broken": 2, "timeout": 2, "skipped": 2}
        is_warned = "--strict" in words and result["warnings"]
        assert ended.code == (1 if is_warned else codes.get(result["status"], 1)), ended.output
        return result["status"], ended.output

    return diagnose


@pytest.fixture
def planted(torch, tmp_path):
    """Runs a command on the torch adapter with a fault."""

    def planted(fault, command, *options):
        register_adapter(tmp_path, fault.name, f"{fault.__module__}:{fault.__name__}")
        target = [f"--framework={fault.name}", f"--target-python={torch.runtime.python}"]
        variables = {"PYTHONPATH": f"{tmp_path}:{ROOT}"}
        return run(CLI, command, *target, *options, report=tmp_path / "out", env=variables)

    return planted
