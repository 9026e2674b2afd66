"""What more cores would give, simulated from recorded times: `python -m benchmarks.cores RESULTS…`.

Workers are dealt their cases as in a real run, and an idle one steals half of the longest queue.
Cases are taken to be as quick beside many others as they were when they were recorded.
"""

import heapq
import sys
from collections import deque
from collections.abc import Sequence
from pathlib import Path

from conformance.plugin.workers import SECONDS_PER_WORKER
from conformance.plugin.workload import Task, deal
from conformance.results.merging import read_and_merge

CORES = (2, 4, 16, 64)
#: Until a worker has its first ranks, and from its last case until the report is written.
_START_SECONDS, _END_SECONDS = 5, 4


def seconds_with(tasks: Sequence[Task], workers: int) -> float:
    queues = [deque(stretch) for stretch in deal(tasks, workers)]
    free = [(0.0, worker) for worker in range(workers)]
    end = 0.0
    while any(queues):
        now, worker = heapq.heappop(free)
        if not queues[worker]:
            longest = max(queues, key=len)
            queues[worker].extendleft(longest.pop() for _ in range((len(longest) + 1) // 2))
        done = now + tasks[queues[worker].popleft()].seconds
        heapq.heappush(free, (done, worker))
        end = max(end, done)
    return _START_SECONDS + end + _END_SECONDS


def main(*paths: str) -> None:
    run = read_and_merge(map(Path, paths))
    tasks = [Task(x.target, x.case.partition("[")[0], x.seconds) for x in run.results.values()]
    groups = {label: [task for task in tasks if task.column == label] for label in run.setups}
    print(f"| Targets | {' | '.join(f'{count} cores' for count in CORES)} | The longest case |")
    print("| --- " * (len(CORES) + 2) + "|")
    for name, group in {**groups, "All": tasks}.items():
        most = max(1, int(sum(task.seconds for task in group) / SECONDS_PER_WORKER))
        counts = [min(count, most) for count in CORES]
        cells = [f"{seconds_with(group, count):.0f} ({count} workers)" for count in counts]
        longest = max(group, key=lambda task: task.seconds)
        test = longest.test.partition("::")[2]
        print(f"| {name} | {' | '.join(cells)} | {longest.seconds:.0f}, in `{test}` |")


if __name__ == "__main__":
    main(*sys.argv[1:])
