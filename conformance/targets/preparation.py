"""Turns specs into targets, building environments where that is needed."""

import sys
from collections.abc import Sequence

from packaging.specifiers import SpecifierSet

from ..errors import SetupError
from ..progress import say
from .environments import Environment
from .installer import Say
from .specs import Interpreter, Release, Spec, Wheel
from .target import Runtime, Target


def prepare_targets(specs: Sequence[Spec], say: Say = say) -> list[Target]:
    if specs and sys.platform != "linux":
        raise SetupError("ranks are supervised through /proc, so only Linux is supported")
    for spec in specs:
        if not isinstance(spec, Interpreter):
            Environment.of(spec)  # refuses a placeholder before gigabytes are spent on the others
    targets = [
        _adopt(spec) if isinstance(spec, Interpreter) else _manage(spec, say) for spec in specs
    ]
    labels = [target.label for target in targets]
    for target in targets:
        if labels.count(target.label) > 1:
            raise SetupError(f"{target.label} is named twice by --framework")
    return targets


def _manage(spec: Release | Wheel, say: Say) -> Target:
    environment = Environment.of(spec)
    build = environment.prepare(spec, say)
    runtime = Runtime(spec.framework, str(environment.python), is_managed=True)
    name = spec.framework.name
    label, option = f"{name}=={build.version}", spec.key
    if isinstance(spec, Wheel):
        label, option = f"{label}@{spec.sha256[:8]}", f"{name}@{spec.path}"
    return Target(spec.key, label, runtime, build, (f"--framework={option}",))


def _adopt(spec: Interpreter) -> Target:
    runtime = Runtime(spec.framework, str(spec.python), is_managed=False)
    build = runtime.describe()
    name = spec.framework.name
    if spec.version and not SpecifierSet(f"=={spec.version}").contains(build.version, True):
        raise SetupError(f"{spec.python} has {name} {build.version}, not {spec.version}")
    options = (f"--framework={name}", f"--target-python={spec.python}")
    return Target(spec.key, f"{name}=={build.version}@{spec.tag}", runtime, build, options)
