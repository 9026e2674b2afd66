"""What samples of a process's threads have shown, in constant space."""

import math
from collections import deque
from enum import Enum, auto

from conformance.targets.hosts.agent.threads import Thread
from conformance.targets.hosts.agent.waits import Wait

#: When waiting main threads beside busy background threads become suspect.
SUSPECT_SECONDS = 5.0
#: A main thread that gets this share of a core is working, whatever it is waiting for just now.
_WORKING_SHARE = 0.02
#: Idle frameworks poll their sockets with up to 1 % of a core in each rank.
_BUSY_SHARE = 0.05
_WINDOW_SAMPLES = 10
#: The interpreter's global state, which holds the GIL, is smaller than this.
_RUNTIME_BYTES = 2**20


class Sign(Enum):
    #: The main thread uses a CPU.
    COMPUTES = auto()
    #: It sleeps, waits for a CPU or a disk, or has woken up.
    MOVES = auto()
    #: It is in a long timed wait.
    PAUSES = auto()
    #: It is in a short timed wait, and may wait for ever in such pieces.
    POLLS = auto()
    CHILD_COMPUTES = auto()
    CHILD_MOVES = auto()
    #: Other threads use a CPU, and a spin looks just like work.
    THREAD_IS_BUSY = auto()
    THREAD_SLEEPS = auto()


_IN_A_CHILD = {Sign.COMPUTES: Sign.CHILD_COMPUTES, Sign.POLLS: Sign.POLLS}


class Activity:
    def __init__(self) -> None:
        #: As last sampled, and when.
        self.threads: list[Thread] = []
        self.sampled_at = -math.inf
        #: The main thread's last long timed wait.
        self.pause = Wait()
        #: Our own request for stacks has woken the main thread since the last sample.
        self.was_disturbed = False
        self._seen_at: dict[Sign, float] = {}
        self._window: deque[tuple[float, float, bool]] = deque(maxlen=_WINDOW_SAMPLES)

    def last(self, *signs: Sign) -> float:
        """When any of them was last seen."""
        return max((self._seen_at.get(sign, -math.inf) for sign in signs), default=-math.inf)

    def add(self, threads: list[Thread], now: float, pid: int, runtime_address: int) -> None:
        before = {thread.tid: thread.cpu_seconds for thread in self.threads}
        seconds = max(min(now - self.sampled_at, 1.0), 1e-3)
        signs, load, is_runnable = set[Sign | None](), 0.0, False
        for thread in threads:
            used = thread.cpu_seconds - before.get(thread.tid, 0.0)
            if thread.tid == pid:
                share = 0 if self.was_disturbed else used / seconds
                signs.add(self._sign_of_main(thread, share, runtime_address))
            elif thread.tid == thread.pid:
                sign = _sign_of(thread, used / seconds, runtime_address)
                signs.add(sign and _IN_A_CHILD.get(sign, Sign.CHILD_MOVES))
            else:
                load, is_runnable = load + used, is_runnable or thread.state in "RD"
                signs.add(
                    Sign.THREAD_SLEEPS if thread.wait and thread.wait.kind == "sleep" else None
                )
        if signs & {Sign.COMPUTES, Sign.MOVES} or not before:
            self._window.clear()  # earlier work in the background says nothing about a stall
        else:
            self._window.append((seconds, load, is_runnable))
            signs.add(Sign.THREAD_IS_BUSY if self._is_background_busy() else None)
        self._seen_at.update(dict.fromkeys(filter(None, signs), now))
        self.threads, self.sampled_at, self.was_disturbed = threads, now, False

    def _sign_of_main(self, main: Thread, share: float, runtime_address: int) -> Sign | None:
        """A pause stays one to its end, although its last moments look like polling."""
        sign = _sign_of(main, share, runtime_address)
        still_pauses = not share and self._seen_at.get(Sign.PAUSES) == self.sampled_at
        if main.wait and (sign is Sign.PAUSES or (sign is Sign.POLLS and still_pauses)):
            self.pause = main.wait
            return Sign.PAUSES
        return sign

    def _is_background_busy(self) -> bool:
        seconds, load, runnable = (sum(column) for column in zip(*self._window, strict=True))
        # A starved thread gets no CPU, but is always waiting for some.
        return bool(load > _BUSY_SHARE * seconds or 2 * runnable > len(self._window))


def wants_gil(thread: Thread, runtime_address: int) -> bool:
    lock = thread.wait.lock if thread.wait else 0
    return bool(lock) and 0 <= lock - runtime_address < _RUNTIME_BYTES


def _sign_of(main: Thread, share: float, runtime_address: int) -> Sign | None:
    wait = main.wait
    if main.state in "TZ" or wants_gil(main, runtime_address):  # the thread that has the GIL counts
        return None
    if share > _WORKING_SHARE:
        return Sign.COMPUTES
    if main.state in "RD" or (wait and wait.kind == "sleep"):
        return Sign.MOVES
    if wait and wait.seconds_left <= SUSPECT_SECONDS:
        return Sign.POLLS
    if share > 0:
        return Sign.MOVES
    if not wait:
        return Sign.POLLS
    return Sign.PAUSES if wait.seconds_left < math.inf else None
