"""Ranks on two hosts, through real ssh and Slurm: the same verdicts, and nothing left behind."""

import os
import shutil
import signal
import subprocess
from pathlib import Path

import pytest

from tests.cli import CASES, CLI, INTERRUPTIBLE, ROOT, Run, read_records, run, sampled, wait_until
from tests.lab import NAMES, PATH, Lab, lacking
from tests.wheels import register_adapter

HOSTS = "--hosts=alpha,beta"
ACROSS = CASES / "across.py"


@pytest.fixture(scope="module")
def hosts(tmp_path_factory):
    if reason := lacking("ip", "unshare", "nsenter", "ssh", "sshd"):
        pytest.skip(reason)
    lab = Lab(tmp_path_factory.mktemp("lab"))
    try:
        lab.open()
        yield lab
    finally:
        lab.close()


@pytest.fixture
def lab(hosts):
    yield hosts
    assert_nothing_left(hosts)


def assert_nothing_left(lab):
    assert wait_until(lambda: not (lab.processes() or lab.litter()), 20), (
        lab.processes(),
        lab.litter(),
    )


def line_of(path, text):
    number = next(n for n, line in enumerate(path.read_text().splitlines(), 1) if text in line)
    return f"{path.name}:{number}"


@pytest.mark.parametrize("spec", sampled(["paddle", "torch", "oneflow"]))
def test_two_ranks_on_each_host(lab, target, tmp_path, spec):
    chosen = ["test_local_ranks.py", "*::test_three_sgd_steps", "*::test_barrier"]
    chosen += ["*::test_wrapped_into_wrapped", "*::test_exit_code_of_the_launcher"]
    options = [*target(spec).options, HOSTS, "--nproc=2", *(f"--case={case}" for case in chosen)]
    ended = lab.run(CLI, "test", *options, "--exclude=*_across_hosts", report=tmp_path)
    assert ended.code == 0, ended.output
    assert {(result["nproc"], result["hosts"]) for result in ended.results.values()} == {(4, 2)}
    skipped = {
        case: result["applies"]
        for case, result in ended.results.items()
        if result["status"] != "pass"
    }
    assert skipped == {"test_wrapped_into_wrapped": True, "test_exit_code_of_the_launcher": False}
    assert "--basetemp" in ended.results["test_wrapped_into_wrapped"]["summary"]


def test_faults_on_the_other_host(lab, torch, tmp_path):
    options = [*torch.options, HOSTS, "--nproc=1", "--no-confirm", "--exclude=*::test_goes_on"]
    ended = lab.run(CLI, "test", ACROSS, *options, report=tmp_path)
    assert {
        case: (result["status"], result["culprit"]) for case, result in ended.results.items()
    } == {
        "test_ranks_are_on_their_hosts": ("pass", None),
        "test_killed": ("crash", 1),
        "test_raises": ("error", 1),
        "test_hangs": ("hang", 1),
        "test_slow": ("pass", None),
        "test_afterwards": ("pass", None),
        "test_long_transfer": ("pass", None),
    }, ended.output
    assert (
        f"rank 1 on beta  blocked in barrier()   tests/sample_cases/{line_of(ACROSS, '# alone')}"
        in ended.output
    )
    assert "the token is $REMOTE_TOKEN" in ended.output
    assert "/copy/" not in ended.output
    assert f"{HOSTS} --nproc=1" in ended.output


@pytest.mark.exhaustive
def test_a_local_rank_in_place_of_the_global_one_shows_only_across_hosts(lab, torch, tmp_path):
    register_adapter(tmp_path, "deals-by-local-rank", "tests.faulty.data:DealsByLocalRank")
    options = ["--framework=deals-by-local-rank", "--case=*_different_samples", "--no-confirm"]
    variables = {"PYTHONPATH": f"{tmp_path}:{ROOT}"}
    codes = [
        lab.run(CLI, "test", *options, *where, env=variables).code
        for where in (["--nproc=2"], [HOSTS, "--nproc=1"])
    ]
    assert codes == [0, 1]


@pytest.mark.exhaustive
def test_a_shared_folder_a_host_on_loopback_and_workers(lab, quick, tmp_path):
    options = ["--hosts=here,beta", "--nproc=1", "-n2", f"--basetemp={lab.folder / 'shared'}"]
    chosen = ["--case=*::test_wrapped_into_wrapped", "--case=*::test_rolling_back"]
    ended = lab.run(CLI, "test", *quick.options, *options, *chosen, report=tmp_path)
    assert list(ended.statuses.values()) == ["pass", "pass"], ended.output


@pytest.fixture
def begin(lab, quick, tmp_path):
    """Starts a case that goes on until something stops it."""
    flag, processes = lab.folder / f"{tmp_path.name}.flag", []

    def begin(*options, before=(), hosts=HOSTS):
        chosen = ["--case=*::test_goes_on", "--case=*::test_afterwards", "--busy-patience=3"]
        words = [ACROSS, *quick.options, hosts, "--nproc=1", *chosen, f"--report-dir={tmp_path}"]
        processes.append(
            subprocess.Popen(
                [*INTERRUPTIBLE, *lab.enter, *before, *CLI, "test", *words, *options],
                env={**os.environ, **lab.variables, "FLAG": str(flag)},
                stdout=subprocess.DEVNULL,
                start_new_session=True,
            )
        )
        assert wait_until(flag.exists, 60)
        assert len(lab.processes()) >= 10
        return processes[-1]

    yield begin
    for process in processes:
        process.kill()
        process.wait()


@pytest.mark.parametrize(
    ("link", "cause"), sampled([("spare", "cannot reach"), ("main", "the host beta through ssh")])
)
def test_a_cut_link_is_broken_and_not_a_hang(lab, begin, tmp_path, link, cause):
    """The spare link carries only the ranks' own traffic, so both hosts still answer us."""
    process = begin(f"--interface={link}")
    with lab.cut(link):
        code = process.wait(180)
        assert_nothing_left(lab)
    ended = Run(code, "", read_records(tmp_path))
    assert (code, list(ended.statuses.values())) == (2, ["broken", "broken"])
    assert cause in ended.results["test_goes_on"]["summary"]


@pytest.mark.exhaustive
def test_a_slow_link_is_no_hang(lab, torch, tmp_path):
    options = [HOSTS, "--nproc=1", "--interface=spare", "--case=*::test_long_transfer"]
    with lab.slow("spare", "2mbit"):
        ended = lab.run(CLI, "test", ACROSS, *torch.options, *options, report=tmp_path)
    assert (ended.code, ended.statuses) == (0, {"test_long_transfer": "pass"}), ended.output


@pytest.mark.exhaustive
@pytest.mark.usefixtures("hosts")
def test_a_slow_loopback_is_no_hang(torch, tmp_path):
    slow = (
        "ip link set lo up mtu 1500; tc qdisc add dev lo root tbf rate 4mbit burst 32kb latency 1s"
    )
    command = ["unshare", "--net", "sh", "-ec", f'{slow}; exec "$@"', "sh", *CLI]
    options = [*torch.options, "--case=*::test_long_transfer"]
    ended = run(command, "test", ACROSS, *options, report=tmp_path, env={"PATH": PATH})
    assert (ended.code, ended.statuses) == (0, {"test_long_transfer": "pass"}), ended.output


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL], ids=str)
def test_an_interrupted_run(begin, number):
    process = begin()
    os.killpg(process.pid, number)
    assert process.wait(20) == (2 if number == signal.SIGINT else -number)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--hosts=alpha,nobody"], "cannot reach the host nobody through ssh: ssh: connect to"),
        (["--hosts=alpha,stranger"], "Host key verification failed"),
        (["--hosts=alpha,here", "--interface=main"], "both have the address 10.77.0.1"),
        ([HOSTS, "--interface=ib0"], "alpha has no IPv4 address on ib0; it has lo, main, spare"),
        ([HOSTS, "--target-python=/no/python"], "there is no /no/python on alpha"),
    ],
)
def test_an_unusable_host_is_named_before_any_case(lab, tmp_path, options, message):
    ended = lab.run(CLI, "test", "--framework=torch", *options, report=tmp_path)
    assert (ended.code, ended.records) == (2, [])
    assert message in ended.output


def test_hosts_with_different_versions(lab, target):
    for name, version in zip(NAMES, ("0.9.0", "0.8.0"), strict=True):
        environment = Path(target(f"oneflow=={version}").runtime.python).parent.parent
        lab.on(name, "ln", "-sfn", environment, "/tmp/environment")
    ended = lab.run(CLI, "test", "--framework=oneflow", "--target-python=/tmp/environment", HOSTS)
    assert ended.code == 2
    assert "different builds of oneflow: alpha has oneflow 0.9.0" in ended.output
    assert "beta has oneflow 0.8.0" in ended.output


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("spec", "how", "status"),
    sampled(
        [("torch", "extra", "hang"), ("paddle", "launched", "pass"), ("oneflow", "drift", "wrong")]
    ),
)
def test_a_script(lab, target, tmp_path, spec, how, status):
    script = Path(shutil.copy(ROOT / f"tests/scripts/{spec}_train.py", tmp_path))
    script.write_text(f"{script.read_text()}\nopen('kept.txt', 'w').write('a checkpoint')\n")
    options = [*target(spec).options, HOSTS, "--nproc=1", "--patience=3", "--report-dir=out"]
    ended = lab.run(CLI, "run", *options, script.name, how, cwd=tmp_path)
    (result,) = read_records(tmp_path / "out")[1:-1]
    assert (result["status"], result["nproc"]) == (status, 2), ended.output
    assert "beta does not have this folder" in ended.output
    if status == "hang":
        assert f"rank 0 entered barrier() at {line_of(script, '# only rank 0')}" in ended.output
    assert wait_until(lambda: not lab.processes(), 20)
    kept = [path.name for folder in lab.litter() for path in folder.rglob("*.[tp][xy]*")]
    assert kept == ([] if status == "hang" else ["kept.txt"] * 2)
    for folder in lab.litter():
        shutil.rmtree(folder)


def test_data_that_the_copy_lacks_is_no_defect(lab, quick, tmp_path):
    (tmp_path / "rows.csv").write_text("1,2")
    (tmp_path / "train.py").write_text(f"import {quick.framework.module}\nopen('rows.csv')")
    ended = lab.run(CLI, "run", *quick.options, HOSTS, "--nproc=1", "train.py", cwd=tmp_path)
    assert (ended.code, "BROKEN" in ended.output) == (2, True), ended.output
    assert "On alpha, beta it ran in a copy" in ended.output


@pytest.fixture(scope="module")
def slurm(hosts):
    if reason := lacking("munged", "slurmctld", "slurmd", "salloc"):
        pytest.skip(reason)
    hosts.start_slurm()
    return ["salloc", "--quiet", "--nodes=2"]


def test_slurm(lab, slurm, quick, tmp_path):
    options = [*quick.options, "--hosts=slurm", "--nproc=1", "--no-confirm"]
    chosen = [f"--case=*::test_{name}" for name in ("ranks_are_on*", "killed", "afterwards")]
    ended = lab.run([*slurm, *CLI], "test", ACROSS, *options, *chosen, report=tmp_path)
    assert list(ended.statuses.values()) == ["pass", "crash", "pass"], ended.output
    assert "rank 1 on beta  died of SIGKILL" in ended.output


@pytest.mark.parametrize(
    ("options", "seen"),
    [
        ("--ntasks-per-node=2 --gpus-per-task=1 --cpus-per-task=4", "0,1 8 4"),
        ("--gpus=3", "0 1"),
        ("--gpus-per-node=2", "0,1 1"),
    ],
)
def test_our_one_task_gets_all_that_the_job_has_on_a_node(lab, slurm, options, seen):
    """Its GPUs, its CPUs, and the variable that a script may read."""
    job = [*slurm, *options.split()]
    script = "echo $CUDA_VISIBLE_DEVICES $SLURM_CPUS_ON_NODE $SLURM_CPUS_PER_TASK"
    program = (
        "import subprocess; from conformance.targets.hosts.transports import Srun;"
        f" subprocess.run(Srun().command('beta', {script!r}))"
    )
    assert lab.run([*job, CLI[0], "-c", program]).output.splitlines()[-1] == seen


def test_slurm_interrupted(slurm, begin):
    process = begin(before=slurm, hosts="--hosts=slurm")
    os.killpg(process.pid, signal.SIGINT)
    assert process.wait(30)
