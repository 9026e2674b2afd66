"""The ranks of bundled cases open no port on the machine's network."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import pytest

from conformance.runtime import private_network
from conformance.supervisor.worlds.pool import Freshness
from conformance.targets.hosts.agent.reapers import network_refusal
from tests.cli import CASES, CLI, run, sampled
from tests.sample_cases.listening import listeners, look_around, nccl_interface

pytestmark = pytest.mark.skipif(bool(network_refusal()), reason="this system has no namespaces")
FRAMEWORKS = ["oneflow", "paddle", "torch", "jax"]
CASE = "--case=test_all_reduce.py::test_many_all_reduces"
NOBODY = 65534
#: Before a command, leaves it no way to make a network namespace. The limit is this user's own.
WITHOUT_NAMESPACES = [
    *("unshare", "--map-root-user", "sh", "-c"),
    'echo 0 > /proc/sys/user/max_net_namespaces && exec "$0" "$@"',
]
SHOW_PLACE = """
import json, os, socket, sys
rights = open("/proc/self/status").read().partition("CapEff:")[2].split()[0]
socket.create_server((socket.gethostname(), 0))
print(json.dumps([os.getuid(), int(rights, 16), os.readlink("/proc/self/ns/net")]), flush=True)
sys.stdin.read()
"""


def open_ports(ranks):
    """The listening sockets of the ranks that are in this process's network."""
    files = (file for rank in ranks for file in Path(f"/proc/{rank['pid']}/fd").iterdir())
    return listeners() & {file.stat().st_ino for file in files if file.is_socket()}


@pytest.mark.parametrize("name", sampled(FRAMEWORKS))
@pytest.mark.parametrize(
    "how", [{}, {"fresh": Freshness.PRISTINE}, {"start": "native"}], ids=["fork", "new", "launcher"]
)
def test_nothing_listens_outside(open_world, target, name, how):
    if name == "jax" and "start" in how:
        pytest.skip("JAX has no launcher")
    first, second = ranks = open_world(target(name), bundled=True, **how).run(look_around)
    assert first["listeners"]
    assert first["network"] == second["network"] != Path("/proc/self/ns/net").stat().st_ino
    assert not open_ports(ranks)


def test_a_clusters_interface_gives_way_to_loopback(open_world, quick, monkeypatch):
    monkeypatch.setenv("NCCL_SOCKET_IFNAME", "eth0")
    for is_bundled, interface in ((True, "lo"), (False, "eth0")):
        world = open_world(quick, bundled=is_bundled, fresh=True)
        assert world.run(nccl_interface) == [interface] * 2


def test_the_option_leaves_the_ports_open(open_world, quick):
    where = replace(quick.cluster_options, keeps_network=True)
    world = open_world(replace(quick, cluster_options=where), bundled=True, fresh=True)
    assert open_ports(world.run(look_around))
    assert where.flags() == ["--no-private-network"]


def test_own_tests_keep_their_network_beside_bundled_ones(quick, tmp_path):
    files = "suites/test_all_reduce.py", CASES / "listening.py"
    ended = run(CLI, "test", *files, *quick.options, CASE, "--case=listening.py", report=tmp_path)
    assert set(ended.statuses.values()) == {"pass"}, ended.output
    assert "test_own_tests_keep_their_network" in ended.statuses
    assert len(ended.statuses) > 1
    assert "private network" not in ended.output


def test_a_system_without_namespaces_is_told_once(quick, tmp_path):
    ended = run([*WITHOUT_NAMESPACES, *CLI], "test", *quick.options, CASE, report=tmp_path)
    assert ended.code == 0, ended.output
    assert ended.output.count("allows no private network (unshare: No space left") == 1


def test_an_ordinary_user_gets_one_network_for_a_job_and_no_new_rights():
    python = shutil.which("python3", path="/usr/local/bin:/usr/bin") or sys.executable
    user = os.getuid() or NOBODY
    with tempfile.TemporaryDirectory() as folder:
        script = shutil.copy(private_network.__file__, folder)
        os.chown(folder, user, -1)
        processes = [
            subprocess.Popen(
                [python, "-I", script, folder, python, "-c", SHOW_PLACE],
                user=user,
                cwd=folder,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
            )
            for _ in range(3)
        ]
        places = [json.loads(process.stdout.readline()) for process in processes]
        for process in processes:
            process.communicate()
    assert places == [[user, 0, places[0][2]]] * 3
    assert places[0][2] != str(Path("/proc/self/ns/net").readlink())


@pytest.mark.exhaustive
@pytest.mark.parametrize("name", FRAMEWORKS)
def test_the_verdicts_are_the_same(target, name, tmp_path):
    chosen = [*target(name).options, "--case=test_launchers.py", "--case=test_collectives.py"]
    inside = run(CLI, "test", *chosen, report=tmp_path / "inside")
    outside = run(CLI, "test", *chosen, "--no-private-network", report=tmp_path / "outside")
    assert inside.statuses == outside.statuses
    assert "pass" in inside.statuses.values()
