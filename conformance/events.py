"""What a watched process says of itself, and what its host sees of it.

An event travels as its name and its fields, since a script cannot import its class. A field called
`time` is a reading of the host's monotonic clock.
"""

from __future__ import annotations

from typing import Any, NamedTuple, Sequence, Tuple

#: A file and a line.
Place = Tuple[str, int]


class Attached(NamedTuple):
    """The process is watched from now on."""

    #: `rank` if it was started as one. Otherwise `main`, a `child` of multiprocessing, or `other`.
    role: str
    rank: int | None
    #: Where the interpreter's state lies. A thread that waits on a lock there wants the GIL.
    runtime_address: int


class Replaced(NamedTuple):
    """It is about to `exec`, and will attach again if the new program is Python."""

    program: str


class Imported(NamedTuple):
    framework_folder: str


class Joined(NamedTuple):
    """It is in a group of this size, or works in none if that is 1."""

    rank: int
    world_size: int


class Entered(NamedTuple):
    """A thread has begun a call into the framework."""

    name: str
    place: Place
    thread: int = 0
    #: Every rank of the world must make it too.
    in_step: bool = True
    #: It runs none of the user's code, and waits for nothing but other ranks.
    only_waits: bool = False

    def __str__(self) -> str:
        return "{}() at {}:{}".format(self.name, *self.place)


class Left(NamedTuple):
    """The thread's innermost call has returned or raised."""

    thread: int = 0


class Routed(NamedTuple):
    """The adapter went a way that a reader would not assume."""

    route: str


class Noticed(NamedTuple):
    """The script did something by which a known issue may be recognised."""

    fact: str
    place: Place


class Trained(NamedTuple):
    """It has taken its first optimizer step, on whatever model."""

    place: Place


class Stepped(NamedTuple):
    """An optimizer has updated a model that several ranks hold."""

    #: The same on all of them. It begins with their numbers, or with `None` for all.
    model: tuple[Any, ...]
    step: int
    fingerprints: dict[str, bytes]
    place: Place
    time: float


class Blinded(NamedTuple):
    """Our own code failed in it. It goes on, but is no longer fully seen."""

    traceback: str


class AskedToExit(NamedTuple):
    """A script has called `sys.exit`, and may yet catch that."""

    code: int
    time: float


class Exiting(NamedTuple):
    """It is on its way out, and may or may not get as far as dying."""

    code: int
    time: float


class Raised(NamedTuple):
    #: The status that the exception stands for.
    kind: str
    type: str
    message: str
    stack: str
    frames: Sequence[Place]
    time: float


class Answered(NamedTuple):
    value: bytes


# The rest come from the host.


class Connected(NamedTuple):
    pid: int


class Printed(NamedTuple):
    #: Empty at the end of its output.
    data: bytes


class Dumped(NamedTuple):
    """A part of its stacks, on request or as it crashes."""

    data: bytes


class Signalled(NamedTuple):
    """Another process has told it to end."""

    time: float


class Died(NamedTuple):
    #: Negative for a signal.
    code: int
    time: float
    #: What is wrong with the machine, if that explains it.
    trouble: str | None = None


class Launched(NamedTuple):
    """The host has started its launcher, or else its ranks."""

    pids: Sequence[int]


class LauncherPrinted(NamedTuple):
    data: bytes


class LauncherEnded(NamedTuple):
    code: int
    #: The fields of a `Raised`, if it was a spawning process that raised.
    raised: Sequence[Any] | None = None


class ReaperLost(NamedTuple):
    pid: int


#: By name.
EVENTS: dict[str, Any] = {name: kind for name, kind in vars().items() if hasattr(kind, "_fields")}
