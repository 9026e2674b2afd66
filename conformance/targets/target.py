"""A framework build that is ready to run, on every host."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from conformance.errors import SetupError
from conformance.interface.features import Feature
from conformance.interface.framework import Framework
from conformance.interface.nodes import Devices, Node
from conformance.interface.refusals import Missing, Unsupported
from conformance.interface.registry import find_framework
from conformance.results.redaction import Redactor
from conformance.results.result import Build

from .cluster_options import ClusterOptions
from .hosts.cluster import Cluster
from .runtime import Changes, Runtime
from .strategies import with_strategy


@dataclass(frozen=True)
class Target:
    """A build under one strategy. `key` is how it was asked for, and `label` what it is."""

    key: str
    label: str
    #: One for each host.
    runtimes: tuple[Runtime, ...]
    build: Build
    #: The options that select it again.
    options: tuple[str, ...]
    cluster_options: ClusterOptions
    #: What each host has.
    devices: tuple[Devices, ...]
    #: What `--with` has added to its environment.
    requirements: tuple[str, ...] = ()

    @property
    def runtime(self) -> Runtime:
        """That of the first host."""
        return self.runtimes[0]

    @property
    def framework(self) -> Framework:
        return self.runtime.framework

    @property
    def strategy(self) -> str:
        return self.runtime.node.strategy

    @property
    def lacks(self) -> Mapping[Feature, str]:
        return self.framework.lacks_under(self.strategy)

    def under(self, strategy: str) -> "Target":
        """For ranks that a case starts besides its own. Their results stay in this column."""
        key = with_strategy(self.build_key, strategy)
        return replace(self, key=key, runtimes=with_facts(self.runtimes, strategy=strategy))

    @property
    def build_key(self) -> str:
        """It is the same under every strategy."""
        return self.key.removesuffix(f":{self.strategy}")

    @property
    def cluster(self) -> Cluster:
        return self.cluster_options.cluster([runtime.python for runtime in self.runtimes])

    @property
    def is_on_device(self) -> bool:
        return self.cluster_options.device != "cpu"

    def is_public_build(self, label: str) -> bool:
        """Whether it is the release with that label, as we install it and with nothing added."""
        is_changed = self.requirements or self.cluster_options.plugins or self.cluster_options.hosts
        return self.label == label and self.runtime.is_managed and not is_changed

    def circumstances(self) -> dict[str, Any]:
        """The fields of a result that say where it was measured."""
        node = self.runtime.node
        facts = {name: getattr(node, name) for name in ("device", "backend", "strategy")}
        return {"hosts": node.count, **facts}

    def redactor(self, changes: Changes = (), arguments: Sequence[str] = ()) -> Redactor:
        """For text from ranks that had these variables and arguments besides the hosts' own."""
        changed = {name: value for name, value in changes if value}
        others = [
            self.runtime.environ,
            *(runtime.host.environ for runtime in self.runtimes),
            changed,
        ]
        return Redactor(self.runtime.settings(), others=others, arguments=arguments)

    def devices_needed(self, ranks: int, host: int) -> int:
        """For so many ranks on that host."""
        found = self.devices[host].count
        return min(ranks, max(found, 1)) if self.cluster_options.shares_devices else ranks

    def require_devices(self, ranks: int, worlds: int = 1) -> None:
        """Refuse unless there are enough for so many worlds at once, with `ranks` on each host."""
        device = self.cluster_options.device
        if worlds > 1 and self.is_on_device and device not in self.framework.visibility_variables:
            raise SetupError(f"{device} devices cannot be divided among workers; leave -n out")
        for host, runtime in enumerate(self.runtimes if self.is_on_device else ()):
            found, needed = self.devices[host], self.devices_needed(ranks, host) * worlds
            if found.count < needed:
                who = f"{worlds} workers with {ranks}" if worlds > 1 else str(ranks)
                can_share = found.count >= worlds and found.can_be_shared
                hint = "; --share-devices lets them share" if can_share else ""
                raise SetupError(
                    f"{self.label} finds {found.count} {device} devices{runtime.host.where}, and"
                    f" {who} ranks need {needed}{hint}"
                )

    def require_launcher(self) -> None:
        try:
            self.framework.launcher(self.runtime.node)
        except (Missing, Unsupported) as refusal:
            raise SetupError(f"--launcher native cannot start {self.label}: {refusal}") from None

    def to_wire(self) -> dict[str, Any]:
        return {
            **vars(self),
            "runtimes": [runtime.python for runtime in self.runtimes],
            "shared": (self.framework.name, self.runtime.is_managed),
            "facts": {"backend": self.runtime.node.backend, "strategy": self.strategy},
            "build": asdict(self.build),
            "cluster_options": asdict(self.cluster_options),
            "devices": list(map(asdict, self.devices)),
        }

    @classmethod
    def from_wire(cls, data: dict[str, Any]) -> "Target":
        (name, is_managed), where = data["shared"], ClusterOptions(**data["cluster_options"])
        runtimes = runtimes_on(where, find_framework(name), data["runtimes"], is_managed)
        return cls(
            **{name: data[name] for name in ("key", "label", "options", "requirements")},
            runtimes=with_facts(runtimes, **data["facts"]),
            build=Build(**data["build"]),
            cluster_options=where,
            devices=tuple(Devices(**devices) for devices in data["devices"]),
        )


def with_facts(runtimes: Sequence[Runtime], **facts: Any) -> tuple[Runtime, ...]:
    """The facts are fields of `Node`."""
    return tuple(replace(runtime, node=replace(runtime.node, **facts)) for runtime in runtimes)


def runtimes_on(
    cluster_options: ClusterOptions, framework: Framework, pythons: list[str], is_managed: bool
) -> tuple[Runtime, ...]:
    """`pythons` has an interpreter for each host."""
    cluster, found = cluster_options.cluster(pythons), []
    for index, (host, python) in enumerate(zip(cluster.hosts, pythons, strict=True)):
        node = Node(
            world_size=len(pythons),
            addresses=tuple(cluster.addresses),
            index=index,
            interface=cluster.interfaces[index],
            device=cluster_options.device,
            backend=cluster_options.backend,
            plugins=cluster_options.plugins,
            shares_devices=cluster_options.shares_devices,
        )
        found.append(Runtime(framework, python, is_managed, host, node))
    return tuple(found)
