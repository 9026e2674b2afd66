"""Which interpreter runs a script, and the command that starts it."""

import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ..errors import SetupError
from ..interface.framework import Framework
from ..runtime import startup
from ..runtime.entry.ddp_conformance_rank import FOLDER_VARIABLE as WORLD_VARIABLE
from ..runtime.startup.sitecustomize import FOLDER_VARIABLE
from ..targets.specs import Interpreter, Release, Spec, parse_specs
from ..targets.target import Target
from ..worlds.crew import Process

_HAS_MODULE = (
    "import importlib.util as u, sys; s = u.find_spec(sys.argv[1]); sys.exit(not (s and s.origin))"
)
#: Not every launcher has `-m`, or runs a file with another suffix under Python.
_STARTER = """\
import runpy, sys
sys.path[0] = {folder!r}
runpy.{call}
"""


@dataclass(frozen=True)
class Script:
    #: A file, or a module's name.
    name: str
    is_module: bool
    arguments: tuple[str, ...]

    def __post_init__(self) -> None:
        if not self.is_module and not Path(self.name).is_file():
            raise SetupError(f"there is no script at {self.name}")

    @property
    def words(self) -> list[str]:
        return [*["-m"] * self.is_module, self.name, *self.arguments]

    def file(self, folder: Path) -> str:
        """What a launcher can be given in its place."""
        if self.name.endswith(".py") and not self.is_module:
            return self.name
        call = f"run_path({self.name!r}, run_name='__main__')"
        if self.is_module:
            call = f"run_module({self.name!r}, run_name='__main__', alter_sys=True)"
        place = Path.cwd() if self.is_module else Path(self.name).absolute().parent
        (folder / "start.py").write_text(_STARTER.format(folder=str(place), call=call), "utf-8")
        return str(folder / "start.py")


def script_specs(texts: Sequence[str], pythons: Sequence[str]) -> list[Spec]:
    """Without a version, the active environment comes first: it has the script's own packages."""
    specs = []
    for text in filter(str.strip, ",".join(texts).split(",")):
        for spec in parse_specs([text], pythons, use_current=False):
            is_open = isinstance(spec, Release) and "==" not in text
            python = _active_python(spec.framework) if is_open else None
            specs.append(Interpreter(spec.framework, None, python) if python else spec)
    return list(dict.fromkeys(specs)) or parse_specs([""])


def process_of(
    script: Script, target: Target, size: int | None, port: int, folder: Path, checks: bool
) -> Process:
    """Without a `size` there is no launcher."""
    runtime, framework = target.runtime, target.framework
    first, second = (framework.rank_variables(index, 2, port) for index in (0, 1))
    index_variable = next(name for name in first if (first[name], second[name]) == ("0", "1"))
    variables = runtime.write_plan(
        folder,
        "native" if size else "none",
        module=framework.module,
        index_variable=index_variable,
        startup=startup.__path__[0],
        checks=checks,
        dialled_port=port if size and framework.connects_on_import else None,
    )
    variables[FOLDER_VARIABLE] = variables.pop(WORLD_VARIABLE)
    variables["PYTHONPATH"] = os.pathsep.join(
        filter(None, [*startup.__path__, os.environ.get("PYTHONPATH")])
    )
    variables = {**framework.log_variables(str(folder / "log")), **variables}
    if not size:
        # The script forms its own world, perhaps from the rendezvous variables of the user's shell.
        own = {
            name: os.environ[name] for name in ("MASTER_ADDR", "MASTER_PORT") if name in os.environ
        }
        return [runtime.python, *script.words], {**variables, **own}
    return [
        runtime.python,
        *framework.launcher(size, port),
        script.file(folder),
        *script.arguments,
    ], variables


def _active_python(framework: Framework) -> Path | None:
    homes = [os.environ.get(name) for name in ("VIRTUAL_ENV", "CONDA_PREFIX")]
    pythons = [
        *(f"{home}/bin/python" for home in homes if home),
        shutil.which("python"),
        sys.executable,
    ]
    for python in dict.fromkeys(filter(None, pythons)):
        command = [python, "-c", _HAS_MODULE, framework.module]
        if (
            os.access(python, os.X_OK)
            and not subprocess.run(command, capture_output=True).returncode
        ):
            return Path(python)
    return None
