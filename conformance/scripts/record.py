"""Takes in what a script's processes report, and shows their output as it comes."""

import time
from collections import Counter
from collections.abc import Callable
from typing import Any

from ..interface.nodes import MOST_RANKS
from ..results.redaction import printable
from ..worlds.echo import Echo
from ..worlds.member import Entered, Member
from .divergence import Replicas
from .lockstep import Lockstep
from .processes import Process


class Record:
    def __init__(self, size: int | None, write: Callable[[str], None]) -> None:
        """`size` is the number of ranks that a launcher was asked for."""
        self.processes: dict[Member, Process] = {}
        self.replicas = Replicas()
        self.diverged_at = float("inf")
        #: What the script does that a known issue may be about, and where it first did.
        self.noticed: dict[str, tuple[str, int]] = {}
        #: Our own first exception in a rank. The script goes on, but is no longer fully seen.
        self.blindness = ""
        self.size = size
        self.echo = Echo(write, self._label)
        self._write = write
        self._locksteps: dict[int, Lockstep] = {}
        self._namesakes: Counter[int] = Counter()

    @property
    def ranks(self) -> list[Process]:
        ranks = (process for process in self.processes.values() if process.is_rank)
        return sorted(ranks, key=lambda process: (process.generation, process.member.index))

    def process(self, member: Member) -> Process:
        return self.processes.setdefault(member, Process(member))

    def lockstep(self, process: Process) -> Lockstep | None:
        return self._locksteps.get(process.generation) if process.is_rank else None

    def name(self, member: Member) -> str:
        if member.index is not None:
            return f"rank {member.index}"
        return (
            "the main process" if self.process(member).role == "main" else f"process {member.pid}"
        )

    def hear(self, member: Member, kind: str, content: list[Any]) -> None:
        process = self.process(member)
        if kind == "role":
            process.role = content[0]
        elif kind == "position":
            self._place(process, *content)
        elif kind == "entered":
            name, in_step, place, thread = content
            call, lockstep = Entered(name, place), self.lockstep(process)
            if process.enter(call, in_step, thread) and lockstep and process.world_size > 1:
                lockstep.add(member.index or 0, call)
        elif kind == "left":
            process.leave(content[0])
        elif kind == "stepped" and member.index is not None:
            self._compare(process, member.index, *content)
        elif kind == "noticed":
            self.noticed.setdefault(content[0], content[1])
        elif kind == "asked to exit":
            process.asked_to_exit = member.dated(*content)
        elif kind == "blind":
            self.blindness = self.blindness or content[0]

    def _label(self, member: Member) -> str:
        return self.name(member).removeprefix("the ").removesuffix(" process")

    def _place(self, process: Process, index: int, world_size: int) -> None:
        if not process.is_rank:
            process.member.index, process.generation = index, self._namesakes[index]
            self._namesakes[index] += 1
        process.world_size = max(process.world_size, world_size)
        if world_size > 1:
            self._locksteps.setdefault(process.generation, Lockstep(world_size))

    def _compare(
        self, process: Process, index: int, key: Any, step: int, digests: Any, place: Any
    ) -> None:
        had_diverged = self.replicas.first_divergence
        # A rank that has joined no world does not know how many others there are.
        count = len(key[0] or ()) or (
            process.world_size if process.world_size > 1 else self.size or MOST_RANKS
        )
        self.replicas.add((process.generation, key), count, index, step, digests, place)
        if self.replicas.first_divergence and not had_diverged:
            self.diverged_at = time.monotonic()
            self._write(
                f"WRONG: {printable(str(self.replicas.first_divergence))}. The script goes on.\n"
            )
