"""A world's processes on all its hosts. It gathers what they say, and judges nothing."""

import contextlib
import select
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from ..agent.keepers import Start
from ..agent.station import Process
from ..agent.wire import BEAT_SECONDS
from ..hosts.host import LOCAL, Host, Post
from .member import Listener, Member, Tail


@dataclass(eq=False)
class Squad:
    """The part of a crew that is on one host."""

    host: Host
    station: Post = field(init=False)
    #: By the number of their line.
    members: dict[int, Member] = field(default_factory=dict)
    #: The processes that the keeper started, and the exit codes of those that have ended.
    started: list[int] = field(default_factory=list)
    ended: list[int] = field(default_factory=list)


class Crew:
    """Whatever waits for another host raises `HostLost` if that is gone."""

    def __init__(
        self,
        size: int,
        hosts: Sequence[Host] = (LOCAL,),
        forks: Sequence[Start] = (),
        within: str | None = None,
    ) -> None:
        self.size = size
        self.squads: list[Squad] = []
        self.members: list[Member] = []
        #: What the launchers or the spawning parents printed.
        self.output = Tail()
        self.has_keeper = True
        #: The ranks have been asked to exit.
        self.is_leaving = False
        #: Counts messages from the ranks, each of which is a sign of progress.
        self.messages = 0
        self.echo: Callable[[Member, bytes], None] | None = None
        self.listener: Listener | None = None
        self._waiting = select.poll()
        try:
            for squad in map(Squad, hosts):
                squad.station = squad.host.open_station(partial(self._hear, squad), forks, within)
                self.squads.append(squad)
                self._waiting.register(squad.station.fileno(), select.POLLIN)
        except BaseException:
            self.close()
            raise

    @property
    def ended(self) -> list[int]:
        """The exit codes so far of what the keepers started, failures first."""
        return sorted((code for squad in self.squads for code in squad.ended), key=lambda c: not c)

    def start(self, processes: Sequence[list[Process]]) -> None:
        """One list for each host."""
        for squad, own in zip(self.squads, processes, strict=True):
            squad.station.start(own)

    def send(self, request: Callable[[Host], bytes]) -> None:
        """Queue it for every rank."""
        requests = [request(squad.host) for squad in self.squads]
        for member in self.members:
            member.begin_request()
        for squad, data in zip(self.squads, requests, strict=True):
            squad.station.send(data)

    def poll(self, seconds: float) -> bool:
        """Wait at most this long for news, and take in what has arrived."""
        deadline = time.monotonic() + seconds
        while not sum(squad.station.poll() for squad in self.squads):
            if (left := deadline - time.monotonic()) <= 0:
                return False
            self._waiting.poll(1000 * min(left, BEAT_SECONDS))
        return True

    def drain(self, seconds: float = 0.2) -> None:
        """Take in all that is waiting, unless a rank keeps printing."""
        for squad in self.squads:
            squad.station.drain(seconds)

    def close(self) -> None:
        """Return once every process has ended, on the hosts that can still be reached."""
        with contextlib.ExitStack() as stack:
            for squad in self.squads:
                stack.callback(squad.station.close)
                squad.station.dismiss()

    def _hear(self, squad: Squad, kind: str, *content: Any) -> None:
        if kind == "joined":
            squad.members[content[0]] = Member(squad.host, content[1])
            self.members.append(squad.members[content[0]])
        elif kind == "started":
            squad.started += content[0]
        elif kind == "output":
            self.output.add(content[0])
        elif kind == "ended":
            squad.ended.append(content[1])
        elif kind == "abandoned":
            self.has_keeper = False
        else:
            self._hear_member(squad.members[content[0]], kind, *content[1:])

    def _hear_member(self, member: Member, kind: str, *content: Any) -> None:
        if kind == "said":
            self.messages += 1
            member.receive(content[0], self.listener)
        elif kind == "printed":
            member.output.add(content[0])
            if self.echo:
                self.echo(member, content[0])
        elif kind == "dumped":
            member.stacks.add(content[0])
        elif kind == "died":
            member.death = member.dated(*content)
