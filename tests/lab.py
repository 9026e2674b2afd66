"""Two hosts made of namespaces, with real sshd and Slurm. Nothing leaves their two private links.

Each has its own processes, name, clock and /tmp, and cannot see our source. Commands under test
run in the network of the first, and otherwise as we do.
"""

import contextlib
import os
import shlex
import shutil
import subprocess
from pathlib import Path

import psutil

from .cli import ROOT, run, wait_until

NAMES = ("alpha", "beta")
#: By link, the hosts' addresses.
LINKS = {"main": ("10.77.0.1", "10.77.0.2"), "spare": ("10.78.0.1", "10.78.0.2")}
PATH = f"{os.environ['PATH']}:/usr/sbin:/sbin"
_DAEMONS = ("sshd", "sshd-session", "slurmd", "slurmctld", "slurmscriptd", "munged")
_BUCKET = ("burst", "32kb", "latency", "1s")
_HOST = """
set -e
hostname {name}
mount -t tmpfs none /run && mkdir /run/sshd /run/lab && mount --bind {lab} /run/lab
for folder in {hidden}; do mount -t tmpfs none "$folder"; done
mkdir -p {lab} && mount --bind /run/lab {lab}
mount --bind {lab}/hosts /etc/hosts
ip link set lo up
touch {lab}/{name}.up
read never
"""
_SLURM = """\
ClusterName=lab
SlurmctldHost=alpha({main[0]})
AuthInfo=socket={lab}/munge.socket
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
GresTypes=gpu
MpiDefault=none
ReturnToService=2
SlurmdParameters=config_overrides
StateSaveLocation={lab}/state
SlurmdSpoolDir=/run/spool
SlurmctldPidFile=/run/slurmctld.pid
SlurmdPidFile=/run/slurmd.pid
NodeName=alpha NodeAddr={main[0]} CPUs=8 Gres=gpu:2
NodeName=beta NodeAddr={main[1]} CPUs=8 Gres=gpu:2
PartitionName=all Nodes=ALL Default=YES
"""


def lacking(*programs):
    """Why the hosts cannot be made here, if they cannot."""
    if os.geteuid():
        return "making hosts out of namespaces needs root"
    missing = [name for name in programs if not shutil.which(name, path=PATH)]
    if missing:
        return f"{', '.join(missing)} must be installed, as .ci/run does"
    refused = subprocess.run(["unshare", "--net", "--pid", "--time", "--fork", "true"]).returncode
    return "this machine allows no new namespaces" if refused else None


def _network_of(process):
    return Path(f"/proc/{process.pid}/ns/net").readlink()


class Lab:
    def __init__(self, folder):
        self.folder = folder
        self.variables = {"PATH": f"{folder}:{PATH}", "SLURM_CONF": f"{folder}/slurm.conf"}
        self._holders = []
        self._inits = {}

    def open(self):
        names = zip(("127.0.0.1", *LINKS["main"]), ("localhost", *NAMES), strict=True)
        (self.folder / "hosts").write_text(
            "".join(f"{address} {name}\n" for address, name in names)
        )
        hidden = [ROOT / part for part in ("conformance", "adapters", "suites", "tests")]
        for number, name in enumerate(NAMES, 1):
            script = _HOST.format(
                name=name,
                lab=shlex.quote(str(self.folder)),
                hidden=shlex.join(map(str, [*hidden, "/tmp"])),
            )
            spaces = ["--net", "--uts", "--pid", "--mount-proc", f"--monotonic={number * 10_000}"]
            # It ends, and all its processes with it, when its input does: even if we are killed.
            holder = subprocess.Popen(
                ["unshare", *spaces, "--time", "--fork", "--kill-child", "sh", "-c", script],
                stdin=subprocess.PIPE,
                env={"PATH": PATH},
                cwd="/",
            )
            self._holders.append(holder)
            assert wait_until((self.folder / f"{name}.up").exists, 10)
            (self._inits[name],) = psutil.Process(holder.pid).children()
        for link, addresses in LINKS.items():
            peer = ["peer", "name", link, "netns", str(self._inits["beta"].pid)]
            self._ip("alpha", "link", "add", link, "type", "veth", *peer)
            for name, address in zip(NAMES, addresses, strict=True):
                self._ip(name, "address", "add", f"{address}/24", "dev", link)
                self._ip(name, "link", "set", link, "up")
        self._start_ssh()

    def close(self):
        for holder in self._holders:
            holder.stdin.close()
            holder.wait(30)

    @property
    def enter(self):
        """What goes before a command under test."""
        return ["nsenter", f"--net=/proc/{self._inits['alpha'].pid}/ns/net"]

    def run(self, command, *arguments, env=None, **options):
        return run(
            [*self.enter, *command], *arguments, env={**self.variables, **(env or {})}, **options
        )

    def on(self, name, *command):
        enter = ["nsenter", "--all", f"--target={self._inits[name].pid}"]
        variables = {**self.variables, "HOME": str(Path.home())}
        subprocess.run([*enter, *map(str, command)], check=True, env=variables, timeout=30)

    def root_of(self, name):
        return Path(f"/proc/{self._inits[name].pid}/root")

    @contextlib.contextmanager
    def cut(self, link):
        self._ip("beta", "link", "set", link, "down")
        try:
            yield
        finally:
            self._ip("beta", "link", "set", link, "up")
            for name in NAMES:
                self._ip(name, "neighbour", "flush", "all")

    @contextlib.contextmanager
    def slow(self, link, rate):
        for name in NAMES:
            self.on(name, "tc", "qdisc", "add", "dev", link, "root", "tbf", "rate", rate, *_BUCKET)
        try:
            yield
        finally:
            for name in NAMES:
                self.on(name, "tc", "qdisc", "del", "dev", link, "root")

    def processes(self):
        """Those on the hosts and in their networks, apart from the daemons."""
        networks = {_network_of(process) for process in self._inits.values()}
        ours = {process.pid for process in (*self._holders, *self._inits.values())}
        found = []
        for process in psutil.process_iter():
            with contextlib.suppress(psutil.Error, OSError):
                is_inside = _network_of(process) in networks
                if is_inside and process.pid not in ours and process.name() not in _DAEMONS:
                    found.append(process.cmdline())
        return found

    def litter(self):
        return [path for name in NAMES for path in self.root_of(name).glob("tmp/ddp-conformance-*")]

    def start_slurm(self):
        lab = self.folder
        (lab / "slurm.conf").write_text(_SLURM.format(lab=lab, **LINKS))
        # Slurm only counts and numbers its GPUs, so any device file will do.
        (lab / "gres.conf").write_text("Name=gpu File=/dev/null\nName=gpu File=/dev/zero\n")
        (lab / "munge.key").write_bytes(os.urandom(128))
        (lab / "munge.key").chmod(0o600)
        files = [f"--{kind}-file=/run/munge.{kind}" for kind in ("log", "pid", "seed")]
        munge = [f"--key-file={lab}/munge.key", f"--socket={lab}/munge.socket", *files]
        self.on("alpha", "munged", "--force", *munge)
        self.on("alpha", "slurmctld", "-L", lab / "slurmctld.log")
        for name in NAMES:
            self.on(name, "slurmd", "-L", lab / f"{name}.log")
        assert wait_until(lambda: self.run(["sinfo", "-h", "-o%t %D"]).output == "idle 2\n", 60)

    def _ip(self, name, *words):
        enter = ["nsenter", f"--net=/proc/{self._inits[name].pid}/ns/net"]
        subprocess.run([*enter, "ip", *words], check=True, env={"PATH": PATH})

    def _start_ssh(self):
        """The user's configuration is the lab's, through a wrapper on the PATH."""
        lab = self.folder
        for key in ("user", "host"):
            subprocess.run(["ssh-keygen", "-qted25519", "-N", "", "-f", lab / key], check=True)
        (lab / "known_hosts").write_text(f"lab {(lab / 'host.pub').read_text()}")
        addresses = {**dict(zip(NAMES, LINKS["main"], strict=True)), "here": "127.0.0.1"}
        (lab / "ssh_config").write_text(
            f"Host stranger\n HostName {addresses['beta']}\n HostKeyAlias stranger\n"
            "Host nobody\n HostName 127.0.0.1\n Port 1\n"
            + "".join(f"Host {name}\n HostName {address}\n" for name, address in addresses.items())
            + f"Host *\n IdentityFile {lab}/user\n UserKnownHostsFile {lab}/known_hosts\n"
            " HostKeyAlias lab\n StrictHostKeyChecking yes\n"
        )
        (lab / "ssh").write_text(
            f'#!/bin/sh\nexec {shutil.which("ssh")} -F {lab}/ssh_config "$@"\n'
        )
        (lab / "ssh").chmod(0o755)
        (lab / "sshd_config").write_text(
            f"HostKey {lab}/host\nAuthorizedKeysFile {lab}/user.pub\nStrictModes no\n"
            "PasswordAuthentication no\nPidFile none\nSetEnv REMOTE_TOKEN=only-on-the-hosts\n"
        )
        for name in NAMES:
            self.on(name, shutil.which("sshd", path=PATH), "-f", lab / "sshd_config")
