"""Turns specs into targets: builds environments where needed, and inspects them on every host."""

import shlex
import sys
from collections.abc import Sequence
from pathlib import Path

from packaging.specifiers import SpecifierSet

from conformance.errors import SetupError
from conformance.folders import cache_folder_for
from conformance.interface.nodes import DDP, Devices
from conformance.progress import say
from conformance.results.result import Build

from .cluster_options import HERE, ClusterOptions
from .environments import Environment
from .hosts.agent.interpreters import first_program
from .hosts.cluster import at_once
from .hosts.host import Host
from .runtime import Runtime
from .specs import Interpreter, Spec, Wheel
from .strategies import with_strategy
from .target import Target, runtimes_on, with_facts


def prepare_targets(
    specs: Sequence[Spec], cluster_options: ClusterOptions = HERE, for_scripts: bool = False
) -> list[Target]:
    """A script chooses its own backend, unless the options name one."""
    if specs and sys.platform != "linux":
        raise SetupError("ranks are supervised through /proc, so only Linux is supported")
    # A placeholder or an unreachable host is refused before gigabytes are spent on the others.
    hosts = cluster_options.cluster([str(_python(spec)) for spec in specs]).hosts
    targets = [_prepare(spec, cluster_options, hosts, for_scripts) for spec in specs]
    labels = [target.label for target in targets]
    for target in targets:
        if labels.count(target.label) > 1:
            raise SetupError(f"{target.label} is named twice by --framework")
    return targets


def _prepare(
    spec: Spec, cluster_options: ClusterOptions, hosts: Sequence[Host], for_scripts: bool
) -> Target:
    framework = spec.framework
    built = None if isinstance(spec, Interpreter) else Environment.of(spec).prepare(spec, say)
    pythons = [_python_on(host, spec) for host in hosts]
    runtimes = runtimes_on(cluster_options, framework, pythons, bool(built))
    if built and not (cluster_options.hosts or cluster_options.needs_survey):
        found = [(built, Devices(framework.cpu_backend))]
    else:
        found = at_once(lambda runtime: _inspect(runtime, cluster_options), runtimes)
    builds, devices = zip(*found, strict=True)
    build = built or builds[0]
    for host, other in zip(hosts, builds, strict=True):
        if (other.version, other.commit) != (build.version, build.commit):
            first = "this machine" if built else hosts[0].name
            raise SetupError(
                f"the hosts have different builds of {framework.name}: {first} has {build};"
                f" {host.name} has {other}"
            )
    if cluster_options.shares_devices and devices[0].count and not devices[0].can_be_shared:
        hint = "; NCCL can share one from 2.30 on" if devices[0].backend == "nccl" else ""
        raise SetupError(
            f"--share-devices: with {devices[0].backend}, each rank of {framework.name} needs a"
            f" device of its own{hint}"
        )
    if not for_scripts:
        runtimes = with_facts(runtimes, backend=devices[0].backend, strategy=spec.strategy)
    label, options = _identity(spec, build)
    if spec.strategy != DDP:
        options.append(f"--strategy={spec.strategy}")
    options += [f"--with={requirement}" for requirement in spec.requirements]
    return Target(
        key=spec.key,
        label=with_strategy(label, spec.strategy),
        runtimes=runtimes,
        build=build,
        options=(*options, *cluster_options.flags()),
        cluster_options=cluster_options,
        devices=devices,
        requirements=spec.requirements,
    )


def _inspect(runtime: Runtime, cluster_options: ClusterOptions) -> tuple[Build, Devices]:
    if cluster_options.needs_survey:
        return runtime.survey()
    return runtime.describe(), Devices(runtime.framework.cpu_backend)


def _identity(spec: Spec, build: Build) -> tuple[str, list[str]]:
    """Its label, and the options that select it."""
    name = spec.framework.name
    label = f"{name}=={build.version}"
    if isinstance(spec, Wheel):
        return f"{label}@{spec.sha256[:8]}", [f"--framework={name}@{spec.path}"]
    if not isinstance(spec, Interpreter):
        return label, [f"--framework={spec.name}"]
    if spec.version and not SpecifierSet(f"=={spec.version}").contains(build.version, True):
        raise SetupError(f"{spec.python} has {name} {build.version}, not {spec.version}")
    return f"{label}@{spec.tag}", [f"--framework={name}", f"--target-python={spec.python}"]


def _python(spec: Spec) -> Path:
    return spec.python if isinstance(spec, Interpreter) else Environment.of(spec).python


def _python_on(host: Host, spec: Spec) -> str:
    """At the same path as here. A managed environment may also be in the host's own cache."""
    python = _python(spec)
    if isinstance(spec, Interpreter):
        other, advice = python / "bin/python", "--target-python needs the same path on every host"
    else:
        other = cache_folder_for(host.environ).joinpath(*python.parts[-4:])
        wanted = f"{spec.framework.name}@{spec.path.name}" if isinstance(spec, Wheel) else spec.name
        wanted += "".join(
            f" --with {shlex.quote(requirement)}" for requirement in spec.requirements
        )
        advice = f"run `ddp-conformance targets prepare {wanted}` there, or use --target-python"
    found = host.ask(first_program, [str(python), str(other)])
    if not found:
        raise SetupError(f"there is no {python}{host.where}; {advice}")
    return found
