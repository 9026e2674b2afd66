"""Devices, backends and vendors' plugins, as far as a machine without a GPU can show them."""

import contextlib
import shutil
import socket
from dataclasses import replace
from types import SimpleNamespace

import pytest

from conformance.adapters.deepspeed import DeepSpeed
from conformance.adapters.jax import Jax
from conformance.commands import main
from conformance.interface.nodes import Devices, Node
from conformance.interface.refusals import Unsupported
from conformance.results.merging import read_and_merge
from conformance.supervisor.jobs.host_plans import host_plans
from conformance.targets.cluster_options import ClusterOptions
from conformance.targets.hosts.agent.claims import claim_devices
from tests.cli import CASES, CLI, ROOT, run, sampled
from tests.wheels import register_adapter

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
#define MAJOR 8
int cuInit(unsigned flags) { return 0; }
int cuDeviceGetCount(int *count) { *count = 2; return 0; }
int cuDeviceGet(int *device, int number) { *device = number + 1; return 0; }
int cuDeviceGetUuid_v2(char *uuid, int device) { uuid[0] = 0; uuid[15] = device; return 0; }
int cuDeviceGetAttribute(int *value, int what, int device) { *value = MAJOR; return what != 75; }
static long current;
int cuDevicePrimaryCtxRetain(long *context, int device) { *context = device; return 0; }
int cuDevicePrimaryCtxRelease(int device) { return 0; }
int cuCtxPushCurrent_v2(long context) { current = context; return 0; }
int cuCtxPopCurrent_v2(long *context) { current = 0; return 0; }
int cuMemGetInfo_v2(long *free, long *total) { *free = current << 32; return !current; }
"""


@pytest.fixture
def printed_with(tmp_path):
    """Gives what a program prints beside an imitation of one of NVIDIA's libraries."""
    if not shutil.which("cc"):
        pytest.skip("there is no C compiler")

    def printed_with(library, source, program, python=CLI[0]):
        (tmp_path / "source.c").write_text(source)
        assert run(["cc", "-shared", "-fPIC", "-o", library, "source.c"], cwd=tmp_path).code == 0
        variables = dict.fromkeys(["LD_LIBRARY_PATH", "GLOG_log_dir"], str(tmp_path))
        return run([python], "-c", program, env=variables).output.split()

    return printed_with


def test_uuids_are_read_from_the_driver(printed_with):
    program = "from conformance.runtime.gpus import cuda_uuids; print(*cuda_uuids())"
    assert printed_with("libcuda.so.1", DRIVER, program) == [f"{1:032}", f"{2:032}"]


#: In a framework's own interpreter. A mock driver comes too late to mislead the framework itself.
ONEFLOW_ON_A_GPU = """
import ctypes, types, oneflow
from adapters.oneflow import devices, rank
from conformance.interface.nodes import Node
load = ctypes.CDLL
ctypes.CDLL = lambda name: load("mock.so")
node = Node(2, device="cuda", device_count=2)
print(rank.OneFlowRank.free_megabytes(types.SimpleNamespace(node=node, index=1)))
print(devices.survey(node, "").backend)
"""


@pytest.mark.parametrize(
    ("release", "major", "is_refused"),
    sampled([("0.8.0", 8, True), ("0.8.0", 7, False), ("0.9.0", 8, False)]),
)
def test_oneflow_asks_the_driver(target, printed_with, release, major, is_refused):
    python = target(f"oneflow=={release}").runtime.python
    words = printed_with(
        "mock.so", DRIVER.replace("MAJOR 8", f"MAJOR {major}"), ONEFLOW_ON_A_GPU, python
    )
    assert "8192" in words
    assert ("its CUDA 10.2 is too old" in " ".join(words)) == is_refused
    assert (words[-1] == "nccl") != is_refused


def test_paddles_spawn_refuses_to_share_a_device(target):
    program = (
        "import paddle; from adapters.paddle import Node, Paddle;"
        " paddle.framework.core.is_compiled_with_cuda = lambda: True;"
        " Paddle().spawn(print, Node(2, device='cuda', device_count=1, backend='nccl'))"
    )
    ended = run([target("paddle").runtime.python, "-c", program], env={"CUDA_VISIBLE_DEVICES": "0"})
    assert "Unsupported: Paddle's spawn needs a device for each rank" in ended.output


def test_deepspeeds_launcher_keeps_a_scripts_gpus(diagnose, tmp_path):
    script = "import os, deepspeed; print('sees', os.environ['CUDA_VISIBLE_DEVICES'])"
    (tmp_path / "job.py").write_text(script)
    _, output = diagnose("deepspeed", "job.py", env={"CUDA_VISIBLE_DEVICES": "2,3,5"})
    assert output.count("sees 2,3\n") == 2


@pytest.mark.exhaustive
def test_deepspeeds_launcher_keeps_the_claimed_gpus(target, tmp_path):
    (tmp_path / "job.py").write_text(
        "import os; print('sees ' + os.environ['CUDA_VISIBLE_DEVICES'])"
    )
    launcher = DeepSpeed().launcher(Node(2, port=29500, device="cuda", device_count=2))
    # Its accelerator for CPUs reads the same variable, and counts LOCAL_SIZE devices.
    variables = {"CUDA_VISIBLE_DEVICES": "2,3", "DS_ACCELERATOR": "cpu", "LOCAL_SIZE": "4"}
    ended = run([target("deepspeed").runtime.python, *launcher, tmp_path / "job.py"], env=variables)
    assert ended.output.count("sees 2,3") == 2, ended.output


@pytest.mark.parametrize(("visible", "count"), [("GPU-ab12,GPU-cd34", 2), ("2", 1)])
def test_what_deepspeeds_launcher_cannot_place_is_refused(monkeypatch, visible, count):
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", visible)
    with pytest.raises(Unsupported):
        DeepSpeed().launcher(Node(2, device="cuda", device_count=count))


@pytest.mark.parametrize(("code", "can_share"), [(22907, False), (23000, True), (30001, True)])
def test_the_loaded_nccl_says_whether_ranks_can_share(printed_with, code, can_share):
    source = f"int ncclGetVersion(int *code) {{ *code = {code}; return 0; }}"
    program = "from conformance.interface.nccl import *; print(loaded_release() >= SHARING_NCCL)"
    assert printed_with("libnccl.so.2", source, program) == [str(can_share)]


@pytest.mark.parametrize(("shares", "value"), [(True, "false"), (False, None)])
def test_jaxs_ranks_leave_room_for_each_other_on_a_shared_gpu(shares, value):
    variables = Jax().variables(Node(device="cuda", shares_devices=shares))
    assert variables.get("XLA_PYTHON_CLIENT_PREALLOCATE") == value
