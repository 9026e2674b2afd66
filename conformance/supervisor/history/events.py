"""The events that the supervisor adds to those of `conformance.interface.events`."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from conformance.targets.hosts.agent.threads import Thread

#: The evidence that a checker can ask for.
STACKS, WORKER_STACKS, NATIVE_STACK, SENDING = "stacks", "worker stacks", "native stack", "sending"


class Source(NamedTuple):
    """Where an event comes from: a host, and a process by its number there."""

    host: int = 0
    process: int | None = None


class Began(NamedTuple):
    """All that the rules need to know about a job. It is the first event."""

    #: The number of ranks that were asked for, or 0 if a script starts its own.
    size: int
    #: The name of each. That of this machine is empty.
    hosts: Sequence[str] = ("",)
    is_script: bool = False
    #: The target's label.
    target: str = ""
    #: Matches what a rank raises or prints because a peer went away.
    lost_peer: str = "$^"
    is_on_device: bool = False
    #: Those of our own code, each with a final slash.
    our_folders: Sequence[str] = ()


class Reused(NamedTuple):
    """A world begins another case, to which its ranks' earlier output does not belong."""


class Requested(NamedTuple):
    """The ranks of a world have been sent a request, which each will answer."""

    #: The file of the function that they were last given.
    case_file: str = ""
    #: They are to exit after it.
    is_last: bool = False


class Awaited(NamedTuple):
    """A wait begins, with these limits in seconds."""

    deadline: float
    #: How long all may be idle. Without it, only the deadline ends a stall.
    patience: float | None = None
    #: How long main threads may wait while something else goes on.
    busy_patience: float = 0
    #: How long they may wait for something that can really come, such as a download.
    long_patience: float = 0
    #: To follow a summary, such as " in teardown".
    when: str = ""


class Ticked(NamedTuple):
    seconds: float


class Sampled(NamedTuple):
    """The threads of a process and of its unwatched descendants."""

    threads: Sequence[Thread]
    #: It has begun to exit. Its peers can notice that before its parent does.
    is_dying: bool = False


class Inspected(NamedTuple):
    """The answer to a checker's request. That for stacks is the `Dumped` events that follow."""

    what: str
    value: Any = None


class Suspected(NamedTuple):
    """The job looks stuck, and will get a second look."""


class Announced(NamedTuple):
    """The user has been given a notice."""

    topic: str
