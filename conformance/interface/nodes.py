"""Where a world's ranks are: on which hosts, and on which devices."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import Sequence

LOOPBACK = "127.0.0.1"
#: On one host. More would exhaust the open files of an ordinary login, and is probably a slip.
MOST_RANKS = 128
#: The strategy in which every rank holds the whole model, and gradients are averaged.
DDP = "ddp"
#: Of a kind of device, a backend or a strategy.
NAME = re.compile(r"[A-Za-z][\w-]*", re.ASCII)


@dataclass(frozen=True)
class Node:
    """One host's part in a world. Each host has as many ranks, and they are numbered in a row."""

    world_size: int = 1
    #: It is free on the first host, for the rendezvous.
    port: int = 0
    #: Of every host.
    addresses: Sequence[str] = (LOOPBACK,)
    #: Which of the hosts this is.
    index: int = 0
    #: The network interface that has this host's address.
    interface: str = "lo"
    #: `cpu`, `cuda` or a vendor's name.
    device: str = "cpu"
    #: How many of them this host's ranks have. They are numbered from 0.
    device_count: int = 0
    #: Empty for a script, which chooses its own.
    backend: str = ""
    #: Modules that ranks import after the framework.
    plugins: Sequence[str] = ()
    #: One of the adapter's `strategies`. It decides what wrapping a model does.
    strategy: str = DDP
    #: Its ranks may be more than its devices.
    shares_devices: bool = False

    @property
    def count(self) -> int:
        """The number of hosts."""
        return len(self.addresses)

    @property
    def size(self) -> int:
        """The number of ranks on each host."""
        return self.world_size // self.count

    @property
    def ranks(self) -> range:
        """Those on this host."""
        return range(self.index * self.size, (self.index + 1) * self.size)

    @property
    def master(self) -> str:
        return self.addresses[0]

    @property
    def address(self) -> str:
        return self.addresses[self.index]

    def device_index(self, rank: int) -> int:
        return rank % self.size % max(self.device_count, 1)


@dataclass(frozen=True)
class Devices:
    """What a framework finds on one host."""

    #: The one that was asked for, or else the framework's own for this device.
    backend: str
    count: int = 0
    model: str = ""
    #: The settings in force that trade precision for speed, such as TF32.
    precision: dict[str, object] = field(default_factory=dict)
    #: Whether several ranks can use one device with this backend.
    can_be_shared: bool = False
    #: What each one is called in every process of the host. The harness finds those of CUDA.
    identities: Sequence[str] = ()


def device_name(text: str) -> str:
    """Some frameworks say `gpu` for `cuda`."""
    return "cuda" if text.lower() == "gpu" else text.lower()
