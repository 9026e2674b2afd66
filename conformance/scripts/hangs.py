"""Tells a deadlocked script from one that is slow. Real scripts wait in more ways than cases do."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from ..worlds import stacks
from ..worlds.circumstances import waits_for_network
from ..worlds.diagnosis import Diagnosis
from ..worlds.limits import Limits
from ..worlds.progress import Activity, Sampler, Stall, Watched
from .lockstep import Lockstep
from .processes import Process

_WAITS_FOR_OUTSIDE = re.compile(
    r"/python3\.\d+t?/(socket|ssl|subprocess|http/client|asyncio/base_events)\.py$"
)
_WAITS_FOR_THREAD = re.compile(r"/python3\.\d+t?/(threading|queue|concurrent/futures/\w+)\.py$")


@dataclass(frozen=True)
class Standstill:
    seconds: float
    #: Why it may yet end. Without any, it is a hang.
    excuses: list[str]


class HangWatch:
    def __init__(self, diagnosis: Diagnosis, patience: float) -> None:
        self._diagnosis = diagnosis
        self._limits = Limits(patience=patience, busy_patience=patience)
        self._samplers: dict[Process, Sampler] = defaultdict(Sampler)
        self._activities: dict[Process, Activity] = {}
        self._stall = Stall(self._limits)

    def note_progress(self) -> None:
        self._stall = Stall(self._limits)
        self._samplers.clear()

    def sample(
        self,
        processes: Sequence[Process],
        seconds: float,
        lockstep: Callable[[Process], Lockstep | None],
    ) -> Standstill | None:
        for process in processes:
            member = process.member
            # While a rank waits for its peers, what its helpers do cannot free it.
            watched = Watched(
                member.host,
                member.pid,
                has_answered=False,
                runtime_address=member.runtime_address,
                waits_in_framework=partial(self._diagnosis.waits_in_framework, member),
                with_children=not process.is_in_step,
                awaits_peers=process.is_communicating,
                spins=self._spins(lockstep(process)),
            )
            self._activities[process] = self._samplers[process].sample(
                [watched], seconds, float("inf")
            )
        self._stall.add(
            max((self._activities[p] for p in processes), default=Activity.PROGRESSING), seconds
        )
        if not self._stall.is_hang:
            return None
        if waits_for_network(self._diagnosis.target, (process.member for process in processes)):
            self.note_progress()
            return None
        stacks.request_python_stacks(
            self._diagnosis.crew, [process.member for process in processes]
        )
        excuses = [(process, self._excuse(process, lockstep(process))) for process in processes]
        found = Standstill(
            self._stall.seconds,
            [f"{self._diagnosis.name(p.member)} {why}" for p, why in excuses if why],
        )
        if found.excuses:
            self.note_progress()
        return found

    def is_exiting(self, process: Process) -> bool:
        """Whether, by its last stack, the script's own code has ended."""
        files = [file for file, _ in stacks.main_frames(process.member.stacks.text())]
        is_in_module = any("runpy" in file for file in files)  # an installed one, under -m
        return not (
            process.member.inside or is_in_module or any(map(self._diagnosis.is_own, files))
        )

    def _spins(self, lockstep: Lockstep | None) -> bool:
        """A device's collectives are queued, so a stuck rank spins in whatever call comes later."""
        return bool(self._diagnosis.target.is_on_device and lockstep and lockstep.has_parted)

    def _excuse(self, process: Process, lockstep: Lockstep | None) -> str | None:
        *others, main = stacks.frames_by_thread(process.member.stacks.text())
        # In a call that its peers must make too, a rank waits for no other thread of its own.
        helpers = [] if process.is_in_step else others
        own = [frames for frames in helpers if any(self._diagnosis.is_own(f) for f, _ in frames)]
        awaits_thread = bool(main and _WAITS_FOR_THREAD.search(main[-1][0]))
        awaited = [] if process.is_communicating else [main, *(helpers if awaits_thread else own)]
        if any(_WAITS_FOR_OUTSIDE.search(file) for frames in awaited for file, _ in frames[-3:]):
            return "waits for the network or for another program"
        is_stirring = self._activities[process] is Activity.BUSY
        if is_stirring and (own or (awaits_thread and any(map(_is_at_work, helpers)))):
            return "works in another thread"
        # A framework's thread that spins looks just like one that computes. But a rank can only be
        # waiting for a peer if it has made a call that the peers have not.
        is_stuck = lockstep and (
            lockstep.has_parted
            or lockstep.is_ahead(process.member.index or 0)
            or (self.is_exiting(process) and not lockstep.is_level)
        )
        if self._samplers[process].is_background_busy and not is_stuck:
            return "is busy in another thread"
        return None


def _is_at_work(frames: list[tuple[str, int]]) -> bool:
    return bool(frames) and not _WAITS_FOR_THREAD.search(frames[-1][0])
