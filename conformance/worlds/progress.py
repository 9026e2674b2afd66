"""Tells ranks that are stuck from ranks that are slow, by what their threads do."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum

from ..agent.threads import Thread, Wait, threads_of
from ..hosts.host import Host
from .limits import SUSPECT_SECONDS, Limits

SAMPLE_SECONDS = 0.2
#: A main thread that gets this share of a core is working, whatever it is waiting for just now.
_WORKING_SHARE = 0.02
#: Idle frameworks poll their sockets with up to 1 % of a core in each rank.
_BUSY_SHARE = 0.05
_WINDOW_SAMPLES = 10
#: The interpreter's global state, which holds the GIL, is smaller than this.
_RUNTIME_BYTES = 2**20


class Activity(IntEnum):
    IDLE = 0
    #: Main threads wait, but something else runs or will wake up: a spin looks just like work.
    BUSY = 1
    PROGRESSING = 2


@dataclass(frozen=True)
class Watched:
    host: Host
    pid: int
    #: A rank that has answered only waits for our next request, unless it has been stopped.
    has_answered: bool
    runtime_address: int
    #: Costs the rank a stack dump, so it is asked once for each wait.
    waits_in_framework: Callable[[], bool]
    with_children: bool = True
    #: It is in a call that waits for its peers, so none of its sleeps or timeouts is a pause.
    awaits_peers: bool = False
    #: It may be waiting for a device, which drivers do by spinning, so running is no progress.
    spins: bool = False


class Sampler:
    """Judges each short interval from the threads of the ranks and of their descendants."""

    def __init__(self) -> None:
        self._cpu: dict[tuple[Host, int], float] = {}
        self._framework_locks: dict[tuple[Host, int, int], bool] = {}
        self._window: deque[tuple[float, float, bool]] = deque(maxlen=_WINDOW_SAMPLES)

    def sample(self, ranks: Sequence[Watched], seconds: float, time_left: float) -> Activity:
        """`seconds` have passed since the last sample, and the deadline is `time_left` away."""
        activity = Activity.IDLE
        loads = []
        is_runnable = False
        previous, self._cpu = self._cpu, {}
        for rank in ranks:
            load = 0.0
            for thread in rank.host.ask(threads_of, rank.pid, rank.with_children):
                self._cpu[rank.host, thread.tid] = thread.cpu_seconds
                used = thread.cpu_seconds - previous.get((rank.host, thread.tid), 0.0)
                if thread.tid == thread.pid and not rank.has_answered:
                    activity = max(
                        activity, self._judge_main(thread, used / seconds, rank, time_left)
                    )
                    continue
                load += used if previous else 0.0
                is_runnable |= thread.state in "RD"
                if not rank.has_answered and activity is Activity.IDLE and _sleeps(thread):
                    activity = Activity.BUSY
            loads.append(load)
        self._window.append((seconds, max(loads, default=0.0), is_runnable))
        return max(activity, Activity.BUSY if self.is_background_busy else Activity.IDLE)

    @property
    def is_background_busy(self) -> bool:
        seconds, load, runnable = (sum(column) for column in zip(*self._window, strict=True))
        # A starved thread gets no CPU, but is always waiting for some.
        return bool(load > _BUSY_SHARE * seconds or 2 * runnable > len(self._window))

    def forget(self) -> None:
        """Background work from before the last progress says nothing about a stall."""
        self._window.clear()

    def _judge_main(
        self, thread: Thread, share: float, rank: Watched, time_left: float
    ) -> Activity:
        if thread.state in "TZ":
            return Activity.IDLE
        if rank.spins or (rank.awaits_peers and share <= _WORKING_SHARE):
            return Activity.BUSY
        wait = thread.wait
        if wait and wait.lock and 0 <= wait.lock - rank.runtime_address < _RUNTIME_BYTES:
            return Activity.IDLE  # it keeps asking for the GIL; the thread that has it counts
        if thread.state in "RD" or share > _WORKING_SHARE or (wait and wait.is_sleep):
            return Activity.PROGRESSING
        if wait and wait.seconds_left <= SUSPECT_SECONDS:
            return Activity.BUSY  # its last moments, or a loop that waits for ever in pieces
        if share > 0:
            return Activity.PROGRESSING
        if not wait:
            return Activity.BUSY
        is_pause = wait.seconds_left < time_left and not self._is_frameworks(thread, wait, rank)
        return Activity.PROGRESSING if is_pause else Activity.IDLE

    def _is_frameworks(self, thread: Thread, wait: Wait, rank: Watched) -> bool:
        """A collective's own timeout is no pause: nothing but an exception comes after it."""
        if thread.pid != rank.pid or not wait.lock:
            return False
        lock = rank.host, rank.pid, wait.lock
        if lock not in self._framework_locks:
            self._framework_locks[lock] = rank.waits_in_framework()
        return self._framework_locks[lock]


def _sleeps(thread: Thread) -> bool:
    return bool(thread.state == "S" and thread.wait and thread.wait.is_sleep)


class Stall:
    """Adds samples up until patience runs out."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self.seconds = 0.0
        self.idle_seconds = 0.0

    def add(self, activity: Activity, seconds: float) -> None:
        # If the supervisor itself was held up, it does not know what happened in between.
        seconds = min(seconds, 2 * SAMPLE_SECONDS)
        self.seconds = 0.0 if activity is Activity.PROGRESSING else self.seconds + seconds
        self.idle_seconds = self.idle_seconds + seconds if activity is Activity.IDLE else 0.0

    @property
    def is_hang(self) -> bool:
        busy_patience = max(self._limits.busy_patience, self._limits.patience)
        return self.idle_seconds >= self._limits.patience or self.seconds >= busy_patience
