"""How many worlds this machine can run at once, by its cores, its memory and its control groups."""

import math
import os
import re
from collections.abc import Iterator
from pathlib import Path

from conformance.targets.hosts.agent.threads import read_or_empty

#: A rank, with its fork server and its share of a worker, in the heavier cases.
_BYTES_PER_RANK = 2**30
#: Ranks wait for each other and for the test, so two of them keep about one core busy.
_RANKS_PER_CORE = 2


def worlds_at_once(ranks: int, root: Path = Path("/")) -> int:
    """`root` holds `proc` and `sys`."""
    cores = min([len(os.sched_getaffinity(0)), *_cpu_quotas(root)])
    free_bytes = min(_free_memory(root), default=math.inf)
    return max(1, int(min(cores * _RANKS_PER_CORE, free_bytes / _BYTES_PER_RANK) / max(ranks, 2)))


def _cpu_quotas(root: Path) -> Iterator[float]:
    """In cores. Versions 2 and 1 of control groups have different files."""
    for group in _control_groups(root):
        for names in (["cpu.max"], ["cpu.cfs_quota_us", "cpu.cfs_period_us"]):
            if numbers := _numbers(group, names):
                yield numbers[0] / numbers[1]


def _free_memory(root: Path) -> Iterator[int]:
    """A group's cache of files gives way, so only its other memory counts as used."""
    if found := re.search(r"MemAvailable: *(\d+)", read_or_empty(root / "proc/meminfo")):
        yield int(found[1]) * 1024
    for group in _control_groups(root):
        used = re.search(r"^(?:anon|total_rss) (\d+)", read_or_empty(group / "memory.stat"), re.M)
        for name in ("memory.max", "memory.limit_in_bytes"):
            if limit := _numbers(group, [name]):
                yield limit[0] - (int(used[1]) if used else 0)


def _control_groups(root: Path) -> Iterator[Path]:
    """The folders of ours and of all above them, since each can set a limit."""
    for line in read_or_empty(root / "proc/self/cgroup").splitlines():
        _, controllers, name = line.split(":", 2)
        for group in (Path(name), *Path(name).parents):
            yield root / "sys/fs/cgroup" / controllers / group.relative_to("/")


def _numbers(group: Path, names: list[str]) -> list[int]:
    """There are none if a file is absent, or says with `max` or -1 that there is no limit."""
    words = " ".join(read_or_empty(group / name) for name in names).split()
    return list(map(int, words)) if all(map(str.isdigit, words)) else []
