"""What the controller needs of a machine. The base class is the one that it runs on."""

import os
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Protocol, TypeVar

from ..agent.keepers import Start
from ..agent.station import Process, Station
from ..errors import SetupError

Value = TypeVar("Value")


class HostLost(SetupError):
    """A host, or the network between two, has failed. It says nothing about a framework."""


class Post(Protocol):
    """A `Station`, wherever it is."""

    folder: str

    def fileno(self) -> int: ...
    def claim_ports(self, count: int) -> int: ...
    def write(self, name: str, data: bytes) -> None: ...
    def read(self, name: str) -> bytes | None: ...
    def start(self, processes: list[Process], folder: str | None = None) -> None: ...
    def send(self, data: bytes) -> None: ...
    def is_sending(self) -> bool: ...
    def poll(self) -> bool: ...
    def drain(self, seconds: float) -> None: ...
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
        """Call a function of `conformance.agent` or of the standard library there."""
        return function(*args)

    def open_station(
        self, tell: Callable[..., None], forks: Sequence[Start], within: str | None
    ) -> Post:
        return Station(tell, forks, within)

    def carry(self, path: str) -> str:
        """Where the host has the code of this folder or file of ours, if need be as a copy."""
        return path

    def restore(self, value: Value) -> Value:
        """Text from the host, also inside containers, with our paths in place of the copies'."""
        return value

    def our_time(self, theirs: float) -> float:
        """A reading of its monotonic clock, as one of ours."""
        return theirs


LOCAL = Host()
