"""What the controller needs of a machine. The base class is the one that it runs on."""

import os
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Protocol, TypeVar

from conformance.errors import SetupError

from .agent.reapers import Start
from .agent.session import Command, HostSession

Value = TypeVar("Value")


class HostLost(SetupError):
    """A host, or the network between two, has failed. It says nothing about a framework."""


class AnyHostSession(Protocol):
    """A `HostSession`, wherever it is."""

    folder: str

    def fileno(self) -> int: ...
    def claim_ports(self, count: int) -> int: ...
    def write(self, name: str, data: bytes) -> None: ...
    def start(self, commands: list[Command], folder: str | None = None) -> None: ...
    def send(self, data: bytes) -> None: ...
    def is_sending(self) -> bool: ...
    def poll(self) -> bool: ...
    def dismiss(self) -> None: ...
    def close(self) -> None: ...


class Host:
    #: Empty for this machine.
    name = ""
    environ: Mapping[str, str] = os.environ

    @property
    def where(self) -> str:
        """To follow whatever a message says is there."""
        return f" on {self.name}" if self.name else ""

    def ask(self, function: Callable[..., Value], *args: Any) -> Value:
        """Call a function of `conformance.targets.hosts.agent` or of the standard library there."""
        return function(*args)

    def open_session(
        self, tell: Callable[..., None], forks: Sequence[Start], within: str | None
    ) -> AnyHostSession:
        return HostSession(tell, forks, within)

    def carry(self, path: str) -> str:
        """Where the host has the code of this folder or file of ours, if need be as a copy."""
        return path

    def as_ours(self, event: Any) -> Any:
        """With our paths in place of the copies', and its time by our clock."""
        return event


class _PrivateHost(Host):
    """This machine, with a network namespace for each job."""

    def open_session(
        self, tell: Callable[..., None], forks: Sequence[Start], within: str | None
    ) -> AnyHostSession:
        return HostSession(tell, forks, within, has_private_network=True)


LOCAL, PRIVATE = Host(), _PrivateHost()
