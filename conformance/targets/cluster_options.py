"""Where the user wants the ranks to run: on which hosts, and on which kind of device."""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from conformance.errors import SetupError
from conformance.interface.nodes import NAME, device_name

from .hosts.agent.reapers import network_refusal
from .hosts.cluster import Cluster, RemoteCluster
from .hosts.transports import engine_for

HOST_OPTIONS: dict[str, dict[str, Any]] = {
    "--hosts": {
        "metavar": "A,B",
        "help": "put --nproc ranks on each of these through ssh, or on each node with `slurm`",
    },
    "--interface": {
        "metavar": "NAME",
        "help": "the network between the hosts (default: the one on which they were reached)",
    },
}
DEVICE_OPTIONS: dict[str, dict[str, Any]] = {
    "--device": {"metavar": "KIND", "help": "cpu (the default), cuda, or a vendor's device name"},
    "--backend": {"metavar": "NAME", "help": "such as nccl (default: the device's usual one)"},
    "--vendor-plugin": {
        "action": "append",
        "metavar": "MODULE",
        "help": "import this in the ranks, after the framework; may be repeated",
    },
    "--share-devices": {
        "action": "store_true",
        "help": "let the ranks of a world share devices if there are too few",
    },
}
NO_PRIVATE_NETWORK = "--no-private-network"
NETWORK_OPTIONS: dict[str, dict[str, Any]] = {
    NO_PRIVATE_NETWORK: {
        "action": "store_true",
        "help": "leave the ranks of bundled cases on this machine's network, with open ports",
    },
}
OPTIONS = {**HOST_OPTIONS, **DEVICE_OPTIONS, **NETWORK_OPTIONS}


@dataclass(frozen=True)
class ClusterOptions:
    #: As it was written. Empty for this machine.
    hosts: str = ""
    interface: str = ""
    device: str = "cpu"
    #: Empty for the device's usual one.
    backend: str = ""
    plugins: tuple[str, ...] = ()
    shares_devices: bool = False
    keeps_network: bool = False

    @classmethod
    def read(cls, get: Callable[[str], Any]) -> "ClusterOptions":
        """`get` gives the value of a flag."""
        device = _name("--device", get("--device"), "cpu")
        cluster_options = cls(
            hosts=get("--hosts") or "",
            interface=(get("--interface") or "").strip(),
            device=device_name(device),
            backend=_name("--backend", get("--backend"), ""),
            plugins=tuple(map(_module, get("--vendor-plugin") or ())),
            shares_devices=bool(get("--share-devices")),
            keeps_network=bool(get(NO_PRIVATE_NETWORK)),
        )
        if get("--hosts") is not None:
            _host_names(cluster_options.hosts)
        elif cluster_options.interface:
            raise SetupError("--interface needs --hosts")
        if cluster_options.shares_devices and cluster_options.device == "cpu":
            raise SetupError("--share-devices needs a --device")
        return cluster_options

    @property
    def host_count(self) -> int:
        return len(_host_names(self.hosts)) if self.hosts else 1

    @property
    def needs_survey(self) -> bool:
        return bool(self.device != "cpu" or self.backend or self.plugins)

    @property
    def has_private_network(self) -> bool:
        """For bundled cases. Users' tests and scripts always keep their network."""
        return not (self.hosts or self.keeps_network or network_refusal())

    @property
    def exposure(self) -> str:
        """What to tell a user who has every reason to expect a private network, and gets none."""
        if self.hosts or self.keeps_network or not network_refusal():
            return ""
        return (
            f"This system allows no private network ({network_refusal()}), so ranks may open ports"
            f" on every interface. {NO_PRIVATE_NETWORK} accepts that."
        )

    def world_sizes(self, per_host: list[int]) -> list[int]:
        return [count * self.host_count for count in per_host]

    def flags(self) -> list[str]:
        """The options that choose it again."""
        values = [
            ("--hosts", self.hosts),
            ("--interface", self.interface),
            ("--device", self.device != "cpu" and self.device),
            ("--backend", self.backend),
            *(("--vendor-plugin", plugin) for plugin in self.plugins),
        ]
        words = [f"{flag}={value}" for flag, value in values if value]
        switches = {"--share-devices": self.shares_devices, NO_PRIVATE_NETWORK: self.keeps_network}
        return words + [flag for flag, is_set in switches.items() if is_set]

    def cluster(self, pythons: list[str]) -> Cluster:
        """One for each process. Our agents run in one of `pythons` if a host has no python3."""
        key = self.hosts, self.interface
        if key not in _clusters:
            _clusters[key] = RemoteCluster(self.hosts, self.interface, ["python3", *pythons])
        return _clusters[key]


HERE = ClusterOptions()
_clusters = {("", ""): Cluster()}


@functools.cache
def _host_names(text: str) -> list[str]:
    return engine_for(text).hosts(text)


def _name(flag: str, text: str | None, default: str) -> str:
    if text is None:
        return default
    if not NAME.fullmatch(text.strip()):
        has_number = flag == "--device" and ":" in text
        hint = ", without a number: the ranks get a device each" if has_number else ""
        raise SetupError(f"{flag} needs one name{hint}; {text!r} is not that")
    return text.strip().lower()


def _module(text: str) -> str:
    if text.endswith(".py") or not all(part.isidentifier() for part in text.strip().split(".")):
        raise SetupError(f"--vendor-plugin needs a module's name as for `import`, not {text!r}")
    return text.strip()
