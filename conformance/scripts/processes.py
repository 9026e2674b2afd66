"""What the processes of a script have said, beyond what the ranks of a case say."""

from collections import deque
from dataclasses import dataclass, field

from ..worlds.member import Death, Entered, Member

_RECENT_CALLS = 6


@dataclass(eq=False)
class Process:
    member: Member
    #: `rank` under a launcher. Otherwise `main`, a `child` of multiprocessing, or `other`.
    role: str = "other"
    #: The largest group that it has been in.
    world_size: int = 0
    #: How many processes had its index before it, as when a script spawns ranks twice.
    generation: int = 0
    recent: deque[Entered] = field(default_factory=lambda: deque(maxlen=_RECENT_CALLS))
    #: By thread, the watched calls that it is in, each with whether it is one to make in step.
    open_calls: dict[int, list[tuple[Entered, bool]]] = field(default_factory=dict)
    asked_to_exit: Death | None = None

    @property
    def is_rank(self) -> bool:
        return self.member.index is not None

    @property
    def is_in_step(self) -> bool:
        """It is in a call that its peers must make too."""
        return any(in_step for calls in self.open_calls.values() for _, in_step in calls)

    @property
    def is_communicating(self) -> bool:
        """Its innermost call waits for other ranks, and runs none of the user's code."""
        return any(_only_waits(*calls[-1]) for calls in self.open_calls.values() if calls)

    def enter(self, call: Entered, in_step: bool, thread: int) -> bool:
        """Return whether it counts as a call in step. A collective's own parts do not."""
        calls = self.open_calls.setdefault(thread, [])
        is_part = bool(calls) and _only_waits(*calls[-1])
        calls.append(calls[-1] if is_part else (call, in_step))
        if not is_part:
            self.recent.append(call)
        self.member.inside = calls[-1][0]
        return in_step and not is_part

    def leave(self, thread: int) -> None:
        calls = self.open_calls.get(thread, [])
        del calls[-1:]
        self.member.inside = calls[-1][0] if calls else None


def _only_waits(call: Entered, in_step: bool) -> bool:
    return in_step and call.name not in ("forward", "backward")
