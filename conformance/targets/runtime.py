"""An interpreter on one host, the framework in it, and what its processes are started with."""

import fnmatch
import functools
import json
import os
import re
import site
import sys
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from conformance.errors import SetupError
from conformance.interface.framework import Framework
from conformance.interface.nodes import Devices, Node
from conformance.interface.rendezvous import master_variables
from conformance.results.redaction import Redactor
from conformance.results.result import Build
from conformance.runtime.calls import carry_modules, locate
from conformance.runtime.entry import ddp_conformance_rank as entry

from .hosts.agent import interpreters
from .hosts.host import LOCAL, Host

#: Whatever the framework, these would make a rank believe that it is part of another job.
_LAUNCH_VARIABLES = (*master_variables(0, Node()), "LOCAL_WORLD_SIZE", "GROUP_RANK", "PYTHONHOME")
#: A case's ranks must not act on these either. A user's script may want them.
_FOREIGN_VARIABLES = (
    "SLURM_*",
    "OMPI_*",
    "PMI_*",
    "PMIX_*",
    "PYTEST_*",
    "PYTHONINSPECT",
    "PYTHONOPTIMIZE",
)
_LIST_PACKAGES = """
from importlib.metadata import distributions
for one in distributions():
    print(f"{one.metadata['Name']}=={one.version}".lower())
"""
_DEFAULTS = {"OMP_NUM_THREADS": "1", "PYTHONUNBUFFERED": "1"}
#: TF32 keeps 10 bits of a float32, and the cases would find such results wrong.
_DEVICE_DEFAULTS = {"cuda": {"NVIDIA_TF32_OVERRIDE": "0"}}
_DEVICE_SETTINGS = {"cuda": ("NVIDIA_TF32_OVERRIDE", "NCCL_*", "CUDA_LAUNCH_BLOCKING")}
#: The variables that a test has set since the run began, and with `None` those it has removed.
Changes = tuple[tuple[str, str | None], ...]


@dataclass(frozen=True)
class Runtime:
    framework: Framework
    python: str
    is_managed: bool
    host: Host = LOCAL
    #: What holds for this host in every world.
    node: Node = field(default_factory=Node)
    #: Ours as the run began, so that what one test sets reaches no other test's ranks.
    environ: Mapping[str, str] = field(default_factory=os.environ.copy, compare=False, repr=False)

    def changes(self) -> Changes:
        now, before = os.environ.copy(), self.environ
        names = sorted({name for name, _ in now.items() ^ before.items()})
        return tuple((name, now.get(name)) for name in names if not self._places_ranks(name))

    def variables(self, node: Node | None = None, changes: Changes = ()) -> dict[str, str]:
        """The environment of this interpreter's processes: the host's own, and our settings."""
        node = node or self.node
        theirs = self.environ if self.host is LOCAL else self.host.environ
        inherited = {**theirs, **self._settings_among(self.environ), **dict(changes)}
        variables = {
            **_DEFAULTS,
            **_DEVICE_DEFAULTS.get(node.device, {}),
            **_for_nccl(node),
            **self._cache_variables(),
            **{
                name: value
                for name, value in inherited.items()
                if value is not None and not self._places_ranks(name)
            },
            **self.framework.variables(node),
        }
        variables.update(_past_proxies(variables, node))
        inherited_path = variables.pop("PYTHONPATH", "")
        if not self.is_managed:
            variables.setdefault("PYTHONDONTWRITEBYTECODE", "1")  # it is not ours to write in
            # A source build is often reached through PYTHONPATH, and ranks run in another folder.
            ours = site.getsitepackages() if self.python != sys.executable else []
            own_path = {**self.environ, **dict(changes)}.get("PYTHONPATH")
            search_path = (own_path or inherited_path).split(os.pathsep)
            folders = [str(Path(folder).absolute()) for folder in search_path if folder]
            if kept := [folder for folder in folders if folder not in ours]:
                variables["PYTHONPATH"] = os.pathsep.join(kept)
        return variables

    def script_variables(self, node: Node) -> dict[str, str]:
        """What a script's launcher would have without us, and what places the ranks."""
        theirs = self.environ if self.host is LOCAL else self.host.environ
        placing = (*_LAUNCH_VARIABLES, *self.framework.launch_variables)
        inherited = {**theirs, **self._settings_among(self.environ)}
        variables = {
            **_for_nccl(node),
            **{name: value for name, value in inherited.items() if not _matches(name, placing)},
            **self.framework.variables(node),
        }
        return {**variables, **_past_proxies(variables, node)}

    def settings(self) -> dict[str, str]:
        """The only variables that results may hold."""
        return self._settings

    @functools.cached_property
    def _settings(self) -> dict[str, str]:
        variables = dict(self.variables().items() - self._cache_variables().items())
        return self._settings_among(variables)

    def _cache_variables(self) -> dict[str, str]:
        """Only a build that we have installed is sure to stay the same from run to run."""
        folder = Path(self.python).parent.parent / "compiled"
        is_ours = self.is_managed and self.host is LOCAL and os.access(folder.parent, os.W_OK)
        return self.framework.cache_variables(str(folder)) if is_ours else {}

    def plan(self, start: str, node: Node | None = None, **details: Any) -> bytes:
        """What tells the entry script what to do, as `plan.json` in a world's folder."""
        adapter = type(self.framework)
        # An adapter may extend another package's.
        homes = [
            base.__module__ for base in reversed(adapter.__mro__) if issubclass(base, Framework)
        ]
        ours = ("conformance.adapters", "conformance.suites")
        located = [carry_modules(locate(name), self.host.carry) for name in (*ours, *homes[1:])]
        search_paths = (path for modules in located[:2] for *_, path in modules)
        folders = [folder + os.sep for path in search_paths for folder in path]
        folders += map(self._home, located[2:])
        plan = {
            "start": start,
            "framework": (adapter.__module__, adapter.__name__),
            "node": asdict(node or self.node),
            "modules": [module for modules in located for module in modules],
            "own_folders": folders,
            **details,
        }
        return json.dumps(plan).encode()

    @property
    def entry_script(self) -> str:
        return self.host.carry(entry.__file__)

    def describe(self) -> Build:
        """Import the framework in its interpreter, and say which build it is."""
        return Build(**self._inspect(surveys=False)["build"])

    def survey(self) -> tuple[Build, Devices]:
        """As `describe`, and also look for the devices and the backend."""
        answer = self._inspect(surveys=True)
        build = Build(**answer["build"])
        if "refusal" in answer:
            cause = Redactor()(answer["refusal"])
            raise SetupError(f"{self.framework.name} {build.version}{self.host.where}: {cause}")
        return build, Devices(**answer["devices"])

    def can_import(self, module: str) -> bool:
        return not self._run(["-c", f"import {module}"]).code

    def packages(self) -> dict[str, str]:
        """The version of each distribution that the interpreter has."""
        listing = self._run(["-c", _LIST_PACKAGES]).output
        return dict(sorted(re.findall(r"^(\S+)==(\S+)$", listing, re.M)))

    def _home(self, modules: list[Any]) -> str:
        """An adapter's package, unless that is part of the framework or of a vendor's plugin."""
        theirs = [name.partition(".")[0] for name in (self.framework.module, *self.node.plugins)]
        candidates = modules[-1:] if modules[0][0] in theirs else modules[-2:]
        packages = [path[0] + os.sep for *_, path in candidates if path]
        return str(packages[-1] if packages else modules[-1][1])

    def _places_ranks(self, name: str) -> bool:
        return _matches(
            name, (*_LAUNCH_VARIABLES, *_FOREIGN_VARIABLES, *self.framework.launch_variables)
        )

    def _settings_among(self, variables: Mapping[str, str]) -> dict[str, str]:
        of_device = _DEVICE_SETTINGS.get(self.node.device, ())
        patterns = ("OMP_NUM_THREADS", *of_device, *self.framework.settings)
        return {name: value for name, value in variables.items() if _matches(name, patterns)}

    def _inspect(self, surveys: bool) -> Any:
        ended = self._run([self.entry_script], self.plan("describe", surveys=surveys))
        if not ended.answer:
            raise SetupError(self._explain(ended))
        return json.loads(ended.answer)

    def _run(self, arguments: list[str], plan: bytes = b"") -> interpreters.Ended:
        try:
            return self.host.ask(
                interpreters.run, [self.python, *arguments], self.variables(), plan
            )
        except OSError as error:
            raise SetupError(f"{self.python}{self.host.where} cannot be run: {error}") from None

    def _explain(self, ended: interpreters.Ended) -> str:
        module, python = self.framework.module, self.python + self.host.where
        last_line = ended.errors.strip().rpartition("\n")[2]
        cause = last_line or f"it ended with code {ended.code}"
        if "ranks need Python" in cause or cause.startswith("SyntaxError"):
            return f"{python} is too old: ranks need Python 3.8 or later"
        if cause.endswith("No module named 'numpy'"):
            return f"{python} does not have NumPy; a target needs it and {module}"
        if cause.endswith(f"No module named {module!r}"):
            return f"{python} does not have {module}"
        return f"{module} does not import in {python}: {Redactor()(cause)}"


def _for_nccl(node: Node) -> dict[str, str]:
    sharing = {"NCCL_MULTI_RANK_GPU_ENABLE": "1"} if node.shares_devices else {}
    return {"NCCL_SOCKET_IFNAME": f"={node.interface}", **sharing} if node.device == "cuda" else {}


def _past_proxies(variables: Mapping[str, str], node: Node) -> dict[str, str]:
    """gRPC would send even a rendezvous on loopback to a proxy. Only gRPC reads this variable."""
    if not variables.keys() & {"grpc_proxy", "https_proxy", "http_proxy"}:
        return {}
    exempt = variables.get("no_grpc_proxy") or variables.get("no_proxy")
    return {"no_grpc_proxy": ",".join(filter(None, [exempt, "localhost", *node.addresses]))}


def _matches(name: str, patterns: tuple[str, ...]) -> bool:
    return any(fnmatch.fnmatchcase(name, pattern) for pattern in patterns)
