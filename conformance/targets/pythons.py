"""Finds the Python interpreters that this machine already has."""

import os
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from conformance.folders import home_folder

_PROBE = "import platform, sys; print(platform.python_implementation(), *sys.version_info[:2])"


def installed_pythons() -> dict[str, str]:
    """One working CPython for each `major.minor`, beginning with the current one."""
    found = {"{}.{}".format(*sys.version_info): sys.executable}
    for path in _candidates():
        version = path.name.removeprefix("python")
        if re.fullmatch(r"3\.\d+", version) and version not in found and _works(path, version):
            found[version] = str(path)
    return found


def _candidates() -> Iterator[Path]:
    home = home_folder()
    pyenv = Path(os.environ.get("PYENV_ROOT") or home / ".pyenv")
    # pyenv's shims fail, or change their meaning, with the folder in which they are run.
    folders = [Path(folder) for folder in os.get_exec_path() if Path(folder) != pyenv / "shims"]
    folders += sorted(pyenv.glob("versions/*/bin"), reverse=True)
    for root in _conda_roots(home):
        folders += [root / "bin", *sorted(root.glob("envs/*/bin"))]
    for folder in folders:
        yield from sorted(folder.glob("python3.*")) if os.access(folder, os.R_OK) else ()


def _conda_roots(home: Path) -> list[Path]:
    roots = [home / name for name in ("miniconda3", "anaconda3", "miniforge3", ".conda")]
    names = ("CONDA_PREFIX", "MAMBA_ROOT_PREFIX")
    roots += [Path(os.environ[name]) for name in names if os.environ.get(name)]
    if conda := os.environ.get("CONDA_EXE"):
        roots.append(Path(conda).parent.parent)
    registry = home / ".conda/environments.txt"
    if registry.is_file():
        roots += map(Path, filter(None, registry.read_text(errors="replace").splitlines()))
    return roots


def _works(path: Path, version: str) -> bool:
    try:
        answer = subprocess.run([path, "-I", "-c", _PROBE], capture_output=True, timeout=30)
    except (OSError, subprocess.TimeoutExpired):
        return False
    return answer.stdout.decode(errors="replace").split() == ["CPython", *version.split(".")]
