"""An environment that shows a cached one with our patches. The cached one is only read."""

import shutil
import subprocess
from pathlib import Path

from conformance.targets.preparation import prepare_targets
from conformance.targets.specs import parse_specs

_HERE = Path(__file__).parent


def make_overlay(framework: str, folder: Path) -> Path:
    """For the framework's default release. Returns its interpreter."""
    (target,) = prepare_targets(parse_specs([framework], use_current=False))
    cached_python = Path(target.runtime.python)
    subprocess.run([cached_python, "-m", "venv", "--clear", "--without-pip", folder], check=True)
    packages = _packages(folder)
    shutil.copytree(_HERE / "faults", packages / "planted_faults")
    (packages / "planted_faults.pth").write_text(
        f"import site; site.addsitedir({str(_packages(cached_python.parents[1]))!r})\n"
        "import planted_faults; planted_faults.install()\n"
    )
    (folder / "plugins").mkdir()
    shutil.copy(_HERE / "mutation_plugin.py", folder / "plugins")
    return folder / "bin/python"


def _packages(environment: Path) -> Path:
    return next(environment.glob("lib/python*/site-packages"))
