"""Devices, backends and vendors' plugins, as far as a machine without a GPU can show them."""

import contextlib
import shutil
import socket
from dataclasses import replace
from types import SimpleNamespace

import pytest

from conformance.adapters.jax import Jax
from conformance.cli import main
from conformance.hosts.agent.claims import claim_devices
from conformance.interface.nodes import Devices, Node
from conformance.jobs.host_plans import host_plans
from conformance.results.merging import read_and_merge
from conformance.targets.cluster_options import ClusterOptions

from .commands import CASES, CLI, ROOT, run
from .wheels import register_adapter

SUM = "--case=*::test_three_sgd_steps"


@pytest.mark.parametrize(
    ("spec", "options", "message"),
    [
        ("torch", ["--device=cuda"], "finds 0 cuda devices, and 2 ranks need 2"),
        ("paddle", ["--device=GPU"], "finds 0 cuda devices, and 2 ranks need 2"),
        ("oneflow", ["--device=cuda"], "finds 0 cuda devices, and 2 ranks need 2"),
        ("jax", ["--device=cuda"], "it has no plugin for cuda"),
        ("jax", ["--launcher=native"], "--launcher native cannot start jax==0.10.2: JAX leaves"),
        ("torch", ["--device=npu"], "it knows no device npu; a vendor's needs --vendor-plugin"),
        ("paddle", ["--backend=nccl"], "on cpu its backend is gloo, and not nccl"),
        ("torch", ["--backend=acmeccl"], "this build has no backend acmeccl"),
        ("oneflow", ["--vendor-plugin=acme"], "the plugin acme does not import: ModuleNotFound"),
    ],
)
def test_what_is_not_there_is_named_and_nothing_runs(target, tmp_path, spec, options, message):
    hidden = {"CUDA_VISIBLE_DEVICES": ""}
    ended = run(CLI, "test", *target(spec).options, *options, SUM, report=tmp_path, env=hidden)
    assert (ended.code, ended.records) == (2, [])
    assert message in ended.output


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--device=cuda:0"], "without a number"),
        (["--vendor-plugin=acme.py"], "a module's name"),
        (["--share-devices"], "needs a --device"),
        (["--interface=eth0"], "needs --hosts"),
        (["--hosts="], "--hosts needs names"),
        (["--hosts=a,b,a"], "names a twice"),
        (["--hosts=a:2,b:2"], "with --nproc"),
        (["--hosts=-oProxyCommand=true"], "is not a host's name"),
        (["--hosts=slurm"], "only inside an allocation"),
    ],
)
def test_bad_options(options, message, capsys, monkeypatch):
    monkeypatch.delenv("SLURM_JOB_NODELIST", raising=False)
    assert main(["check", "--framework=torch", *options]) == 2
    assert message in capsys.readouterr().err


@pytest.mark.exhaustive
def test_a_vendors_backend_needs_no_adapter_and_has_a_column_of_its_own(torch, tmp_path):
    own = ["--framework=torch", f"--target-python={torch.runtime.python}", SUM]
    vendor = ["--vendor-plugin=acme_backend", "--backend=acmeccl"]
    for name, options in {"usual": [], "vendor": vendor}.items():
        variables = {"PYTHONPATH": str(ROOT / "tests/vendors")}
        ended = run(CLI, "test", *own, *options, report=tmp_path / name, env=variables)
        assert ended.statuses == {"test_three_sgd_steps": "pass"}, ended.output
    merged = read_and_merge([tmp_path / "usual", tmp_path / "vendor"])
    assert [label.partition(" ")[2] for label in merged.setups] == [
        "(backend gloo, plugins none)",
        "(backend acmeccl, plugins acme_backend)",
    ]


@pytest.fixture
def toy(torch, tmp_path):
    register_adapter(tmp_path, "toy", "tests.vendors.adapters:Toy")

    def toy(*options, **variables):
        words = [CASES / "devices.py", "--framework=toy", "--device=toy", "--no-confirm", *options]
        variables["PYTHONPATH"] = f"{tmp_path}:{ROOT}"
        return run(CLI, "test", *words, report=tmp_path / "out", env=variables)

    return toy


@pytest.mark.exhaustive
def test_workers_get_devices_of_their_own_and_no_forks(toy):
    ended = toy("-n2", "--case=*::test_seats", TOY_VISIBLE_DEVICES="7,5,3,1")
    seats = dict(result["observation"] for result in ended.results.values())
    assert [[rank[1:] for rank in ranks] for ranks in seats.values()] == [
        [[0, False], [1, False]]
    ] * 2
    given = [device for ranks in seats.values() for device in ranks[0][0].split(",")]
    assert sorted(given) == ["1", "3", "5", "7"]
    header = ended.records[0]
    assert (header["device"], header["limits"]["patience"]) == ("toy", 60)
    assert header["targets"][0]["precision"] == {"fast_math": False}
    assert {result["stands_in"] for result in ended.results.values()} == {None}


@pytest.mark.exhaustive
def test_worlds_on_devices(toy):
    assert toy("--exclude=*::test_seats").statuses == {
        "test_one_world_at_a_time": "pass",
        "test_too_many": "skipped",
        "test_spinning_in_step": "pass",
        "test_spinning_alone": "hang",
    }


def test_too_few_devices_for_the_workers(toy):
    assert "finds 4 toy devices, and 3 workers with 2 ranks need 6" in toy("-n3").output


def test_devices_that_another_run_holds_are_left_alone(toy):
    assert claim_devices("toy", ["a", "b", "c"], 3) == ["a", "b", "c"]
    ended = toy("--case=*::test_seats[0]", TOY_VISIBLE_DEVICES="a,b,c,d")
    assert "needs 2 toy devices, and other runs or workers leave 1" in ended.output
    assert ended.code == 2


def test_a_tensor_that_stays_on_the_cpu_is_no_pass(toy):
    ended = toy("--case=*::test_one_world_at_a_time", "--nproc=1", TOY_IS_HONEST="1")
    assert ended.code == 2
    assert "a tensor lies on cpu:0, and not on toy:0" in ended.output


def plan_on(target, identities=(), shares=False, **environ):
    """The variables of two ranks on a host that is said to have four GPUs."""
    host = SimpleNamespace(environ=environ, where="", ask=lambda work, *given: work(*given))
    node = replace(target.runtime.node, device="cuda", shares_devices=shares)
    target = replace(
        target,
        runtimes=(replace(target.runtime, host=host, node=node),),
        cluster_options=ClusterOptions(device="cuda"),
        devices=(Devices("nccl", 4, identities=identities),),
    )
    return host_plans(target, 2, 0)[0].variables


def test_a_device_is_claimed_by_what_it_is_and_not_by_its_number(quick):
    with contextlib.ExitStack() as others:
        for name in ("uuid0", "uuid2", "7-0"):
            other = others.enter_context(socket.socket(socket.AF_UNIX))
            other.bind(f"\0ddp-conformance-cuda-{name}")
        uuids = [f"uuid{n}" for n in range(4)]
        assert (
            plan_on(quick, uuids, CUDA_VISIBLE_DEVICES="4,5,6,7")["CUDA_VISIBLE_DEVICES"] == "5,7"
        )
        by_job = [plan_on(quick, SLURM_JOB_ID=job)["CUDA_VISIBLE_DEVICES"] for job in "78"]
        assert by_job == ["1,2", "0,1"]


def test_rocms_variable_decides_where_it_is_set(quick):
    variables = plan_on(quick, HIP_VISIBLE_DEVICES="13,12,11,10", CUDA_VISIBLE_DEVICES="0,1,2,3")
    assert variables["HIP_VISIBLE_DEVICES"] == variables["CUDA_VISIBLE_DEVICES"] == "13,12"


@pytest.mark.parametrize(("shares", "value"), [(True, "1"), (False, None)])
def test_nccl_is_told_only_of_ranks_that_may_share(quick, shares, value):
    assert plan_on(quick, "wxyz", shares).get("NCCL_MULTI_RANK_GPU_ENABLE") == value


DRIVER = """
int cuInit(unsigned flags) { return 0; }
int cuDeviceGetCount(int *count) { *count = 2; return 0; }
int cuDeviceGet(int *device, int number) { *device = number + 1; return 0; }
int cuDeviceGetUuid_v2(char *uuid, int device) { uuid[0] = 0; uuid[15] = device; return 0; }
"""


@pytest.fixture
def printed_with(tmp_path):
    """Gives what a program prints beside an imitation of one of NVIDIA's libraries."""
    if not shutil.which("cc"):
        pytest.skip("there is no C compiler")

    def printed_with(library, source, program):
        (tmp_path / "source.c").write_text(source)
        assert run(["cc", "-shared", "-fPIC", "-o", library, "source.c"], cwd=tmp_path).code == 0
        return run(CLI[:1], "-c", program, env={"LD_LIBRARY_PATH": str(tmp_path)}).output.split()

    return printed_with


def test_uuids_are_read_from_the_driver(printed_with):
    program = "from conformance.runtime.gpus import cuda_uuids; print(*cuda_uuids())"
    assert printed_with("libcuda.so.1", DRIVER, program) == [f"{1:032}", f"{2:032}"]


@pytest.mark.parametrize(("code", "can_share"), [(22907, False), (23000, True), (30001, True)])
def test_the_loaded_nccl_says_whether_ranks_can_share(printed_with, code, can_share):
    source = f"int ncclGetVersion(int *code) {{ *code = {code}; return 0; }}"
    program = "from conformance.interface.nccl import *; print(loaded_release() >= SHARING_NCCL)"
    assert printed_with("libnccl.so.2", source, program) == [str(can_share)]


@pytest.mark.parametrize(("shares", "value"), [(True, "false"), (False, None)])
def test_jaxs_ranks_leave_room_for_each_other_on_a_shared_gpu(shares, value):
    variables = Jax().variables(Node(device="cuda", shares_devices=shares))
    assert variables.get("XLA_PYTHON_CLIENT_PREALLOCATE") == value
