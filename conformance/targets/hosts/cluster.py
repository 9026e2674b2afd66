"""The hosts of a run, and the addresses at which their ranks find each other."""

import atexit
import tempfile
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from ipaddress import ip_address
from pathlib import Path
from typing import TypeVar

from conformance.errors import SetupError
from conformance.interface.nodes import LOOPBACK

from .agent import claims, copies, network
from .host import LOCAL, Host, HostLost, Value
from .remote import RemoteHost
from .transports import engine_for

Element = TypeVar("Element")


class Cluster:
    """The base class is this machine alone."""

    hosts: Sequence[Host] = (LOCAL,)
    addresses: Sequence[str] = (LOOPBACK,)
    interfaces: Sequence[str] = ("lo",)

    def revive(self) -> None:
        """Before a world starts: connect again to any lost host, and check the network."""

    def check_network(self) -> None:
        """Raise `HostLost` unless the hosts answer us and each other."""

    def shares(self, folder: Path) -> bool:
        """Whether every host sees this very folder."""
        return True


class RemoteCluster(Cluster):
    def __init__(self, text: str, interface: str, pythons: Sequence[str]) -> None:
        self._engine = engine_for(text)
        self._failure = ""
        self._shared: dict[Path, bool] = {}
        self.hosts: Sequence[RemoteHost] = at_once(
            lambda name: self._connect(name, pythons), self._engine.hosts(text)
        )
        self.addresses = self._on(interface) if interface else self._as_reached()
        for host, address in zip(self.hosts, self.addresses, strict=True):
            if (first := self.hosts[self.addresses.index(address)]) is not host:
                raise SetupError(
                    f"{first.name} and {host.name} both have the address {address}; if they are"
                    " two machines, name the network between them with --interface"
                )
        self.interfaces = [
            host.ask(network.interfaces)[address]
            for host, address in zip(self.hosts, self.addresses, strict=True)
        ]
        self.check_network()

    def revive(self) -> None:
        if self._failure:  # or each remaining case would wait for it again
            raise HostLost(self._failure)
        try:
            for host in self.hosts:
                host.revive()
            self.check_network()
        except HostLost as error:
            self._failure = str(error)
            raise

    def check_network(self) -> None:
        ports = at_once(lambda host: host.ask(claims.unused_port), self.hosts)
        peers = list(zip(self.addresses, ports, strict=True))
        failures = at_once(lambda host: host.ask(network.first_unreachable, peers), self.hosts)
        for host, failure in zip(self.hosts, failures, strict=True):
            if failure:
                address, cause = failure
                peer = self.hosts[self.addresses.index(address)]
                raise HostLost(
                    f"the host {host.name} cannot reach {peer.name} at {address}: {cause}"
                )

    def shares(self, folder: Path) -> bool:
        if folder not in self._shared:
            with tempfile.NamedTemporaryFile(dir=folder) as token:
                self._shared[folder] = all(
                    host.ask(copies.has_the_same, token.name, {}) for host in self.hosts
                )
        return self._shared[folder]

    def _connect(self, name: str, pythons: Sequence[str]) -> RemoteHost:
        host = RemoteHost(name, self._engine, pythons)
        atexit.register(host.close)
        return host

    def _on(self, interface: str) -> list[str]:
        found = []
        for host in self.hosts:
            if not (address := host.ask(network.address_on, interface)):
                names = ", ".join(dict.fromkeys(host.ask(network.interfaces).values()))
                raise SetupError(
                    f"--interface: {host.name} has no IPv4 address on {interface}; it has {names}"
                )
            found.append(address)
        return found

    def _as_reached(self) -> list[str]:
        """A host that was reached on its loopback takes the address that leads to the others."""
        if len(self.hosts) == 1:
            return [LOOPBACK]
        reached = [
            host.ask(network.own_address, self._engine.address(host.name, host.environ))
            for host in self.hosts
        ]
        outer = [host for host in reached if host and not ip_address(host).is_loopback]
        found = []
        for host, address in zip(self.hosts, reached, strict=True):
            if address not in outer:
                address = host.ask(network.address_towards, outer[0]) if outer else None
            if not address:
                raise SetupError(
                    f"cannot tell at which IPv4 address the other hosts reach {host.name}; name"
                    " the network between them with --interface"
                )
            found.append(address)
        return found


def at_once(function: Callable[[Element], Value], items: Sequence[Element]) -> list[Value]:
    """For work that waits for one host after another."""
    if len(items) == 1:
        return [function(items[0])]
    with ThreadPoolExecutor(len(items)) as threads:
        return list(threads.map(function, items))
