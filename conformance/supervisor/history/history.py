"""What the events of a job add up to. It stays small however many there are, and judges nothing."""

import math
from collections import Counter, defaultdict
from typing import Any

from conformance.interface import events as said
from conformance.interface.events import WORLD, Group, Place
from conformance.interface.nodes import MOST_RANKS

from .call_matching import CallOrder
from .events import (
    SENDING,
    STACKS,
    WORKER_STACKS,
    Announced,
    Awaited,
    Began,
    Inspected,
    Requested,
    Reused,
    Sampled,
    Source,
    Suspected,
    Ticked,
)
from .gradient_sums import GradientSums
from .optimizer_steps import ModelSteps
from .processes import ProcessState, Tail
from .written_files import WrittenFiles

#: If the supervisor was held up or suspended, it does not know what happened in between.
_LONGEST_TICK = 0.5


class History:
    def __init__(self, job: Began) -> None:
        self.job = job
        self.processes: dict[Source, ProcessState] = {}
        #: The seconds for which the job has been watched.
        self.now = 0.0
        #: When a process last said something, or was known to be getting on.
        self.heard_at = 0.0
        #: When the job last began to look stuck.
        self.suspected_at = -math.inf
        self.request = Requested()
        #: How many cases its ranks have begun.
        self.cases = 0
        self.wait, self.wait_began_at = Awaited(math.inf), 0.0
        #: By the generation of the ranks, and the group or the model.
        self.call_orders: dict[tuple[int, Group], CallOrder] = {}
        self.models: dict[tuple[int, Any], ModelSteps] = defaultdict(ModelSteps)
        self.sums: dict[tuple[int, Any], GradientSums] = defaultdict(GradientSums)
        #: By the generation, the line and the epoch of a loader, and then by rank.
        self.shares: dict[tuple[int, Place, int], dict[int, said.Dealt]] = defaultdict(dict)
        #: By rank, the first loader whose length was wrong.
        self.miscounts: dict[int, said.Miscounted] = {}
        self.files = WrittenFiles()
        #: The files from which a script takes optimizer steps.
        self.sources: set[str] = set()
        #: What a script does that a known issue may be about, and where it first did.
        self.noticed: dict[str, Place] = {}
        #: Our own first exception in a script.
        self.blindness = ""
        #: When each notice was last given.
        self.announced: dict[str, float] = {}
        #: By host: the launchers, or else the ranks, that it started, and how they ended.
        self.launched: dict[int, list[int]] = defaultdict(list)
        self.endings: dict[int, list[said.LauncherEnded]] = {}
        self.launcher_output = Tail()
        self.has_reaper, self.has_framework = True, False
        self._namesakes: Counter[int] = Counter()

    @property
    def ranks(self) -> list[ProcessState]:
        ranks = (process for process in self.processes.values() if process.is_rank)
        return sorted(ranks, key=lambda process: (process.generation, process.index))

    @property
    def live(self) -> list[ProcessState]:
        return [process for process in self.processes.values() if process.pid and not process.death]

    @property
    def waited(self) -> float:
        return self.now - self.wait_began_at

    @property
    def worst_ending(self) -> said.LauncherEnded | None:
        endings = (ending for host in sorted(self.endings) for ending in self.endings[host])
        return min(endings, key=lambda ending: not ending.code, default=None)

    def call_order(self, process: ProcessState) -> CallOrder | None:
        """That of its whole world."""
        order = self.call_orders.get((process.generation, WORLD)) if process.is_rank else None
        return order if order and not order.has_overflowed else None

    def add(self, source: Source, event: Any) -> None:
        if source.process is None:
            self._add_of_job(source.host, event)
        elif isinstance(event, said.Connected):
            self.processes[source], self.heard_at = ProcessState(source, event.pid), self.now
        elif process := self.processes.get(source):
            if not self._add_seen(process, event):
                self.heard_at = self.now
                process.evidence.clear()
                self._add_said(process, event)
            if process.death and process.has_closed_output and _is_forgettable(process):
                del self.processes[source]

    def _add_of_job(self, host: int, event: Any) -> None:
        match event:
            case Ticked(seconds):
                self.now += min(seconds, _LONGEST_TICK)
            case Requested():
                self.request = event
                self.call_orders = {(0, WORLD): CallOrder(range(self.job.size))}
                for process in self.processes.values():
                    process.answer = process.raised = None
                    process.evidence.clear()
                    process.ended_at = process.ended_at if process.death else math.inf
            case Reused():
                self.cases += 1
                for process in self.processes.values():
                    process.output, process.routes = Tail(), {}
            case Awaited():
                self.wait, self.wait_began_at, self.heard_at = event, self.now, self.now
            case Suspected():
                self.suspected_at = self.now
            case Announced(topic):
                self.announced[topic] = self.now
            case said.Launched(pids):
                self.launched[host] += pids
            case said.LauncherPrinted(data):
                self.launcher_output.add(data)
            case said.LauncherEnded():
                self.endings.setdefault(host, []).append(event)
            case said.ReaperLost():
                self.has_reaper = False

    def _add_seen(self, process: ProcessState, event: Any) -> bool:
        """Return whether it is such an event. These are no sign of progress in themselves."""
        match event:
            case said.Printed(data):
                process.output.add(data)
                process.has_closed_output = not data
            case said.Dumped(data):
                (process.worker_stacks if process.asks_workers else process.stacks).add(data)
            case said.Signalled(time):
                process.signalled = min(process.signalled, time)
            case Sampled(threads, is_dying):
                process.is_dying = is_dying
                process.activity.add(list(threads), self.now, process.pid, process.runtime_address)
            case Inspected(what, value):
                process.evidence[what] = self.now, value
                process.asks_workers = what == WORKER_STACKS
                if process.asks_workers:
                    process.worker_stacks = Tail()
                elif what == STACKS:
                    process.stacks, process.activity.was_disturbed = Tail(), True
                elif what == SENDING and value:
                    self.heard_at = self.now
            case _:
                return False
        return True

    def _add_said(self, process: ProcessState, event: Any) -> None:
        match event:
            case said.Entered():
                if process.enter(event) and (order := self._order_of(process, event)):
                    order.add(process.index or 0, event)
                    process.finished = None
            case said.Left(thread):
                process.leave(thread)
            case said.Dealt() if process.is_rank:
                self.shares[process.generation, event.place, event.epoch][process.index or 0] = (
                    event
                )
            case said.Miscounted():
                self.miscounts.setdefault(process.index or 0, event)
            case said.Restartable():
                process.is_restartable = True
            case (
                said.Stepped()
                | said.Audited()
                | said.Rested()
                | said.Held()
                | said.Overflowed()
                | said.Shuffled()
            ):
                self._add_of_model(process, event)
                if isinstance(event, said.Stepped):  # it has caught its own SystemExit
                    process.asked_to_exit = None
            case said.Wrote(path, place):
                self.files.add(process, path, place)
            case said.Finished():
                process.finished = process.finished or event
            case said.Spawned(place) if process.role == "rank":
                process.spawned_at = place
            case said.Attached(role, rank, address, launched_as):
                process.role, process.runtime_address, process.is_followed = role, address, True
                process.index = process.index if rank is None else rank
                process.launched_as = launched_as
            case said.Joined(rank, world_size):
                self._place(process, rank, world_size)
            case said.Replaced():
                process.is_followed, process.open_calls = False, {}
            case said.Imported(folder):
                process.framework_folder, self.has_framework = folder, True
            case said.Routed(route):
                process.routes[route] = None
            case said.Noticed(fact, place):
                self.noticed.setdefault(fact, place)
            case said.Trained(place):
                process.has_trained = True
                self.sources.add(place[0])
            case said.Blinded(traceback):
                self.blindness = self.blindness or traceback
            case said.Answered(value):
                process.answer = value
            case said.AskedToExit():
                process.asked_to_exit = event
            case said.Raised() | said.Exiting() | said.Died():
                name = {said.Raised: "raised", said.Exiting: "exiting", said.Died: "death"}
                setattr(process, name[type(event)], event)
                process.ended_at = min(process.ended_at, self.now)

    def _order_of(self, process: ProcessState, call: said.Entered) -> CallOrder | None:
        if call.in_step:
            return (
                self.call_order(process)
                if process.world_size > 1 or not self.job.is_script
                else None
            )
        ranks = call.group[1] if call.group and call.only_waits and process.is_rank else None
        if not (call.group and ranks and len(ranks) > 1):
            return None
        key = process.generation, call.group
        return self.call_orders.get(key) or self.call_orders.setdefault(key, CallOrder(ranks))

    def _add_of_model(self, process: ProcessState, event: Any) -> None:
        """A process that is no rank trains alone."""
        # A rank that has joined no world does not know how many others there are.
        size = process.world_size if process.world_size > 1 else self.job.size or MOST_RANKS
        holders = (len(event.model[0] or ()) or size) if process.is_rank else 1
        generation = process.generation if process.is_rank else -process.pid
        models = self.sums if isinstance(event, said.Audited) else self.models
        models[generation, event.model].add(process.index or 0, holders, event)

    def _place(self, process: ProcessState, index: int, world_size: int) -> None:
        if not process.is_rank:
            process.index, process.generation = index, self._namesakes[index]
            self._namesakes[index] += 1
        process.world_size = max(process.world_size, world_size)
        if world_size > 1 and (process.generation, WORLD) not in self.call_orders:
            self.call_orders[process.generation, WORLD] = CallOrder(range(world_size))


def _is_forgettable(process: ProcessState) -> bool:
    """A script may start helpers without end."""
    is_helper = process.role in ("child", "other") and not process.is_rank
    is_helper &= not (process.has_trained and process.launched_as)
    return is_helper and not process.raised and not (process.death and process.death.code)
