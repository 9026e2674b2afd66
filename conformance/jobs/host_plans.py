"""Gives each host its part in one world: its ranks, the rendezvous and the devices."""

from dataclasses import dataclass, replace

from ..hosts.agent.claims import claim_devices
from ..interface.nodes import Node
from ..results.status import Status
from ..targets.runtime import Changes, Runtime
from ..targets.target import Target
from .faults import Fault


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
            visibility = _claim(runtime, node, target.devices[node.index].count)
        variables = (
            runtime.script_variables(node) if for_script else runtime.variables(node, changes)
        )
        plans.append(HostPlan(runtime, node, {**variables, **visibility}))
    return plans


def _claim(runtime: Runtime, node: Node, found: int) -> dict[str, str]:
    """Take devices that no other run or worker has, and hide the rest."""
    host, needed = runtime.host, node.device_count
    if needed > found:
        summary = f"needs {needed} {node.device} devices{host.where}, and there are {found}"
        raise Fault(Status.SKIPPED, summary)
    variable = runtime.framework.visibility_variables.get(node.device)
    chosen = host.environ.get(variable or "", "").replace(" ", "")
    # Without such a variable, ranks can only have the first ones.
    numbers = list(map(str, range(found if variable else needed)))
    visible = chosen.split(",")[:found] if chosen else numbers
    claimed = host.ask(claim_devices, node.device, visible, needed)
    if len(claimed) < needed:
        summary = (
            f"needs {needed} {node.device} devices{host.where}, and other runs or workers leave"
            f" {len(claimed)}"
        )
        raise Fault(Status.BROKEN, summary, is_environmental=True)
    return {variable: ",".join(claimed)} if variable else {}
