"""Gives each host its part in one world: its ranks, the rendezvous and the devices."""

from dataclasses import dataclass, replace

from conformance.interface.nodes import Devices, Node
from conformance.results.status import Status
from conformance.targets.hosts.agent.claims import claim_devices
from conformance.targets.runtime import Changes, Runtime
from conformance.targets.target import Target

from .faults import Fault

_HIP_VARIABLE = "HIP_VISIBLE_DEVICES"


@dataclass(frozen=True)
class HostPlan:
    runtime: Runtime
    node: Node
    #: The environment of its processes.
    variables: dict[str, str]


def runtimes_for(target: Target, size: int) -> tuple[Runtime, ...]:
    """A lone rank goes on the first host."""
    runtimes = target.runtimes[: 1 if size == 1 else None]
    if size % len(runtimes):
        raise Fault(Status.SKIPPED, f"{size} ranks do not divide among {len(runtimes)} hosts")
    return runtimes


def host_plans(
    target: Target, size: int, port: int, changes: Changes = (), for_script: bool = False
) -> list[HostPlan]:
    runtimes, plans = runtimes_for(target, size), []
    for runtime in runtimes:
        addresses = runtime.node.addresses[: len(runtimes)]
        node = replace(runtime.node, world_size=size, port=port, addresses=addresses)
        visibility: dict[str, str] = {}
        if target.is_on_device:
            node = replace(node, device_count=target.devices_needed(node.size, node.index))
            visibility = _claim(runtime, node, target.devices[node.index])
        variables = (
            runtime.script_variables(node) if for_script else runtime.variables(node, changes)
        )
        plans.append(HostPlan(runtime, node, {**variables, **visibility}))
    return plans


def _claim(runtime: Runtime, node: Node, devices: Devices) -> dict[str, str]:
    """Take devices that no other run or worker has, and hide the rest."""
    host, needed, found = runtime.host, node.device_count, devices.count
    if needed > found:
        summary = f"needs {needed} {node.device} devices{host.where}, and there are {found}"
        raise Fault(Status.SKIPPED, summary)
    variables = _visibility_variables(runtime, node.device)
    chosen = host.environ.get(variables[0], "").replace(" ", "") if variables else ""
    # Without such a variable, ranks can only have the first ones.
    numbers = list(map(str, range(found if variables else needed)))
    visible = chosen.split(",")[:found] if chosen else numbers
    # Slurm may number each job's devices from 0, and gives none to two jobs.
    job = host.environ.get("SLURM_JOB_ID")
    identities = devices.identities or [f"{job}-{device}" if job else device for device in visible]
    by_identity = dict(zip(identities, visible, strict=False))
    claimed = [
        by_identity[identity]
        for identity in host.ask(claim_devices, node.device, [*by_identity], needed)
    ]
    if len(claimed) < needed:
        summary = (
            f"needs {needed} {node.device} devices{host.where}, and other runs or workers leave"
            f" {len(claimed)}"
        )
        raise Fault(Status.BROKEN, summary, is_environmental=True)
    return dict.fromkeys(variables, ",".join(claimed))


def _visibility_variables(runtime: Runtime, device: str) -> list[str]:
    """The one that decides comes first. Under ROCm, HIP's own overrides CUDA's."""
    usual = runtime.framework.visibility_variables.get(device)
    is_rocm = device == "cuda" and runtime.host.environ.get(_HIP_VARIABLE)
    return [*([_HIP_VARIABLE] if is_rocm else []), usual] if usual else []
