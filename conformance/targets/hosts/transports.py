"""The two programs that start a process on another host."""

import os
import re
import shlex
import shutil
import subprocess
from collections.abc import Mapping

from conformance.errors import SetupError

SLURM = "slurm"
#: srun takes these for options, and would give our one task only the share of one of the job's.
_FOR_EACH_TASK = (
    "SLURM_GPUS",
    "SLURM_GPUS_PER_TASK",
    "SLURM_TRES_PER_TASK",
    "SLURM_NTASKS_PER_GPU",
    "SLURM_CPUS_PER_TASK",
    "SRUN_CPUS_PER_TASK",
    "SLURM_GPU_BIND",
    "SLURM_TRES_BIND",
)


class Ssh:
    name = "ssh"

    def hosts(self, text: str) -> list[str]:
        names = [name.strip() for name in text.split(",") if name.strip()]
        if not names:
            raise SetupError("--hosts needs names that ssh knows, as in --hosts=a,b, or `slurm`")
        for name in names:
            if name.startswith("-") or re.search(r"[\s\x00-\x1f]", name):
                raise SetupError(f"--hosts: {name!r} is not a host's name; separate them by commas")
            if re.fullmatch(r"[^:]+:\d+", name):
                raise SetupError(
                    f"--hosts: {name!r} is not a host's name; give the ranks on each host with"
                    " --nproc, and a port in your ssh configuration"
                )
            if names.count(name) > 1:
                raise SetupError(f"--hosts names {name} twice; --nproc gives the ranks on each")
        return names

    def command(self, host: str, script: str) -> list[str]:
        """Nothing can be typed in. Keys and host-key checks are the user's configuration's."""
        settings = ("BatchMode=yes", "RemoteCommand=none", "ServerAliveInterval=10")
        options = [word for setting in settings for word in ("-o", setting)]
        return [
            _program("ssh"),
            "-T",
            *options,
            "--",
            host,
            shlex.join(["exec", "sh", "-c", script]),
        ]

    def address(self, host: str, environ: Mapping[str, str]) -> str:
        """The one at which the host was reached."""
        connection = environ.get("SSH_CONNECTION", "").split()
        return connection[2] if len(connection) == 4 else host.rpartition("@")[2]


class Srun:
    name = "srun"

    def hosts(self, _text: str) -> list[str]:
        nodes = os.environ.get("SLURM_JOB_NODELIST")
        if not nodes:
            raise SetupError("--hosts slurm works only inside an allocation, from salloc or sbatch")
        return _scontrol("hostnames", nodes).split()

    def command(self, host: str, script: str) -> list[str]:
        """One step on each node for the whole run, with all that the job has there."""
        place = ["--nodes=1", "--ntasks=1", "--ntasks-per-node=1", f"--nodelist={host}"]
        share = ["--overlap", "--whole", "--cpu-bind=none", "--mpi=none"]
        share += [f"--gpus={count}"] if (count := _gpus_to_ask_for(host)) else []
        # srun must not see these, and a user's script still must.
        hidden = [name for name in _FOR_EACH_TASK if name in os.environ]
        without = ["env", *(f"--unset={name}" for name in hidden), _program("srun")]
        restored = ["env", *(f"{name}={os.environ[name]}" for name in hidden)]
        return [
            *without,
            *place,
            *share,
            "--export=ALL",
            "--chdir=/",
            *restored,
            "sh",
            "-c",
            script,
        ]

    def address(self, host: str, _environ: Mapping[str, str]) -> str:
        found = re.search(r"\bNodeAddr=(\S+)", _scontrol("node", host))
        return found[1] if found else host


Engine = Ssh | Srun


def engine_for(text: str) -> Engine:
    return Srun() if text.strip().lower() == SLURM else Ssh()


def _gpus_to_ask_for(host: str) -> int:
    """A step that asks for none inherits the job's request, even one for each task or for all."""
    job = _scontrol("job", "--details", os.environ.get("SLURM_JOB_ID", ""))
    if not re.search(r"\bTresPer(Task|Job)=\S*gpu", job):
        return 0
    for nodes, resources in re.findall(r"\bNodes=(\S+) CPU_IDs=.* GRES=(\S*)", job):
        if host in _scontrol("hostnames", nodes).split():
            return sum(map(int, re.findall(r"\bgpu(?::[^:(,]+)?:(\d+)\(", resources)))
    return 0


def _program(name: str) -> str:
    found = shutil.which(name)
    if not found:
        raise SetupError(f"--hosts needs {name}, which is not on the PATH")
    return found


def _scontrol(*what: str) -> str:
    ended = subprocess.run([_program("scontrol"), "show", *what], capture_output=True, text=True)
    if ended.returncode:
        raise SetupError(
            f"scontrol show {what[0]} failed: {(ended.stderr or ended.stdout).strip()}"
        )
    return ended.stdout
