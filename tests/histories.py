"""Makes up histories, and judges them as the watch loop would, without processes or waiting."""

import math

from hypothesis import strategies as st

from conformance.commands.run.verdict import checkers_for
from conformance.interface import events as said
from conformance.supervisor.history.events import (
    STACKS,
    Announced,
    Awaited,
    Began,
    Inspected,
    Requested,
    Sampled,
    Source,
    Suspected,
    Ticked,
)
from conformance.supervisor.history.history import History
from conformance.supervisor.jobs.faults import Fault
from conformance.supervisor.jobs.findings import Notice, Request
from conformance.supervisor.jobs.limits import Limits
from conformance.supervisor.jobs.watch import check
from conformance.supervisor.worlds.live import CHECKERS
from conformance.targets.hosts.agent.threads import Thread
from conformance.targets.hosts.agent.waits import Wait

CASE, FRAMEWORK, PYTHON = "/own/case.py", "/env/site-packages/fw", "/env/lib/python3.11"
BLOCKED = Wait("lock", lock=0x10)
_TICK = 0.25


def call(name, line=1, **details):
    return said.Entered(name, (CASE, line), **details)


def raised(time, message="on purpose"):
    return said.Raised("error", "RuntimeError", message, "", [(CASE, 1)], time)


def pid(index):
    return 100 + index


def main_thread(index, wait=BLOCKED, state="S", cpu_seconds=0.0):
    return Thread(pid(index), pid(index), state, cpu_seconds, wait)


def other_thread(index, wait, state="S", cpu_seconds=0.0):
    """The one that `dump` gives the id 0x9000."""
    return Thread(pid(index), 900, state, cpu_seconds, wait and wait._replace(stack_pointer=0x8000))


def dump(main=(CASE,), other=()):
    """Each thread's files, innermost first."""
    threads = [(0x9000, other), (0x10000000, main)]
    return "".join(
        f"Thread {ident:#018x} (most recent call first):\n"
        + "".join(f'  File "{file}", line 1 in f\n' for file in files)
        + "\n"
        for ident, files in threads
        if files
    ).encode()


def script(size=2, **job):
    limits = Awaited(math.inf, 3, 3, math.inf)
    return Story(size, limits, checkers_for(size), is_script=True, **job)


def stepped(step, digest):
    return said.Stepped((None, b"model", 1), step, {"bias": digest}, (CASE, 9), float(step))


def interleaved(data, streams):
    """Each rank's events stay in their order."""
    turns = [index for index, events in enumerate(streams) for _ in events]
    remaining = list(map(iter, streams))
    return [(index, next(remaining[index])) for index in data.draw(st.permutations(turns))]


class Story:
    """Its ranks are blocked in the case's own code, unless `threads` and `dumps` say otherwise."""

    def __init__(self, size=2, limits=None, checkers=CHECKERS, is_script=False, **job):
        self.history = History(Began(size, is_script=is_script, lost_peer="closed by peer", **job))
        self.checkers, self.notices = checkers, []
        #: By rank, a function of the time.
        self.threads = {}
        self.dumps = {}
        self.history.add(Source(), Requested(CASE))
        for index in range(size):
            self.say(index, said.Connected(pid(index)), said.Attached("rank", index, 2**40))
            self.say(index, said.Imported(FRAMEWORK))
            if is_script:
                self.say(index, said.Joined(index, size))
        self.history.add(Source(), limits or Limits().of_wait(math.inf))

    def say(self, index, *events):
        for event in events:
            self.history.add(Source(0, index), event)
        return self

    def fault(self, seconds=200):
        """The first that is found within so many seconds."""
        end = self.history.now + seconds
        while self.history.now < end:
            match finding := check(self.history, self.checkers):
                case Fault():
                    return finding
                case Request():
                    self._answer(finding)
                case Suspected():
                    self.history.add(Source(), finding)
                case Notice(topic, text):
                    self.notices.append(text)
                    self.history.add(Source(), Announced(topic))
                case _:
                    self._tick()
        return None

    def seconds_to_hang(self):
        fault = self.fault()
        assert not fault or fault.status == "hang", fault
        return fault and int(self.history.now)

    def _answer(self, request):
        for _, index in request.sources:
            self.say(index, Inspected(request.what, ""))
            if request.what == STACKS:
                self.say(index, said.Dumped(self.dumps.get(index, dump())))

    def _tick(self):
        self.history.add(Source(), Ticked(_TICK))
        for _, index in [process.source for process in self.history.live]:
            sample = self.threads.get(index)
            self.say(index, Sampled(sample(self.history.now) if sample else [main_thread(index)]))
