"""A framework build that is ready to run, and the processes that are started in it."""

import fnmatch
import json
import os
import re
import site
import subprocess
import sys
import tempfile
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from ..errors import SetupError
from ..interface.framework import Framework
from ..interface.rendezvous import master_variables
from ..results.redaction import Redactor
from ..results.result import Build
from ..runtime.calls import locate
from ..runtime.entry import ddp_conformance_rank as entry
from .frameworks import find_framework

ENTRY_SCRIPT = entry.__file__
_IMPORT_LIMIT_SECONDS = 300
#: Whatever the framework, these would make a rank believe that it is part of another job.
_LAUNCH_VARIABLES = (
    *master_variables(0, 1, 0),
    "LOCAL_WORLD_SIZE",
    "NODE_RANK",
    "GROUP_RANK",
    "SLURM_*",
    "OMPI_*",
    "PMI_*",
    "PMIX_*",
    "PYTEST_*",
    "PYTHONHOME",
    "PYTHONINSPECT",
    "PYTHONOPTIMIZE",
)
_LIST_PACKAGES = """
from importlib.metadata import distributions
for one in distributions():
    print(f"{one.metadata['Name']}=={one.version}".lower())
"""
_DEFAULTS = {"OMP_NUM_THREADS": "1", "PYTHONUNBUFFERED": "1"}


@dataclass(frozen=True)
class Runtime:
    """An interpreter and the framework in it."""

    framework: Framework
    python: str
    is_managed: bool

    def variables(self) -> dict[str, str]:
        """The environment of this interpreter's processes."""
        dropped = (*_LAUNCH_VARIABLES, *self.framework.launch_variables)
        inherited = {
            name: value for name, value in os.environ.items() if not _matches(name, dropped)
        }
        variables = {**_DEFAULTS, **inherited, **self.framework.variables()}
        search_path = variables.pop("PYTHONPATH", "").split(os.pathsep)
        if not self.is_managed:
            variables.setdefault("PYTHONDONTWRITEBYTECODE", "1")  # it is not ours to write in
            # A source build is often reached through PYTHONPATH, and ranks run in another folder.
            ours = site.getsitepackages() if self.python != sys.executable else []
            folders = [str(Path(folder).absolute()) for folder in search_path if folder]
            if kept := [folder for folder in folders if folder not in ours]:
                variables["PYTHONPATH"] = os.pathsep.join(kept)
        return variables

    def settings(self) -> dict[str, str]:
        """The only variables that results may hold."""
        patterns = ("OMP_NUM_THREADS", *self.framework.settings)
        return {name: value for name, value in self.variables().items() if _matches(name, patterns)}

    def write_plan(self, folder: Path, start: str, **details: Any) -> dict[str, str]:
        """Tell the entry script what to do, and return the environment that leads it there."""
        adapter = type(self.framework)
        packages = ("conformance.adapters", "conformance.suites", adapter.__module__)
        modules = [module for name in packages for module in locate(name)]
        adapter_folder = Path(modules[-1][1]).parent if modules[-1][2] else modules[-1][1]
        own = [folder + os.sep for _, _, path in modules[:4] for folder in path]
        plan = {
            "start": start,
            "framework": (adapter.__module__, adapter.__name__),
            "modules": modules,
            "own_folders": [*own, str(adapter_folder)],
            **details,
        }
        (folder / "plan.json").write_text(json.dumps(plan))
        return {**self.variables(), entry.FOLDER_VARIABLE: str(folder)}

    def describe(self) -> Build:
        """Import the framework in its interpreter, and say which build it is."""
        with tempfile.TemporaryDirectory(prefix="ddp-conformance-") as name:
            folder = Path(name)
            ended = self._run([ENTRY_SCRIPT], self.write_plan(folder, "describe"), folder)
            if (folder / "build.json").exists():
                return Build(**json.loads((folder / "build.json").read_text()))
        raise SetupError(self._explain(ended.stderr.decode(errors="replace"), ended.returncode))

    def can_import(self, module: str) -> bool:
        with tempfile.TemporaryDirectory(prefix="ddp-conformance-") as name:
            return not self._run(
                ["-c", f"import {module}"], self.variables(), Path(name)
            ).returncode

    def packages(self) -> dict[str, str]:
        """The version of each distribution that the interpreter has."""
        with tempfile.TemporaryDirectory(prefix="ddp-conformance-") as name:
            listing = self._run(["-c", _LIST_PACKAGES], self.variables(), Path(name)).stdout
        return dict(sorted(re.findall(r"^(\S+)==(\S+)$", listing.decode(errors="replace"), re.M)))

    def _run(
        self, arguments: list[str], variables: dict[str, str], folder: Path
    ) -> subprocess.CompletedProcess[bytes]:
        """In a scratch folder, because importing a framework can write logs."""
        try:
            return subprocess.run(
                [self.python, *arguments],
                env=variables,
                cwd=folder,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=_IMPORT_LIMIT_SECONDS,
            )
        except (OSError, subprocess.TimeoutExpired) as error:
            raise SetupError(f"{self.python} cannot be run: {error}") from None

    def _explain(self, errors: str, code: int) -> str:
        module = self.framework.module
        cause = Redactor()(errors.strip().rpartition("\n")[2]) or f"it ended with code {code}"
        if "ranks need Python" in cause or cause.startswith("SyntaxError"):
            return f"{self.python} is too old: ranks need Python 3.8 or later"
        if cause.endswith("No module named 'numpy'"):
            return f"{self.python} does not have NumPy; a target needs it and {module}"
        if cause.endswith(f"No module named {module!r}"):
            return f"{self.python} does not have {module}"
        return f"{module} does not import in {self.python}: {cause}"


@dataclass(frozen=True)
class Target:
    """One build. `key` is how it was asked for, and `label` what it turned out to be."""

    key: str
    label: str
    runtime: Runtime
    build: Build
    #: The options that select it again.
    options: tuple[str, ...]

    @property
    def framework(self) -> Framework:
        return self.runtime.framework

    def to_wire(self) -> dict[str, Any]:
        runtime = (self.framework.name, self.runtime.python, self.runtime.is_managed)
        return {**vars(self), "runtime": runtime, "build": asdict(self.build)}

    @classmethod
    def from_wire(cls, data: dict[str, Any]) -> "Target":
        name, python, is_managed = data["runtime"]
        runtime = Runtime(find_framework(name), python, is_managed)
        return cls(**{**data, "runtime": runtime, "build": Build(**data["build"])})


def _matches(name: str, patterns: tuple[str, ...]) -> bool:
    return any(fnmatch.fnmatchcase(name, pattern) for pattern in patterns)
