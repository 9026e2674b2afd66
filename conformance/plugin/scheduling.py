"""What each of xdist's workers gets to run."""

from typing import Any

import pytest
from xdist.scheduler import WorkStealingScheduling

from .collection import case_id, columns_of
from .pytest_options import Options
from .workload import USUAL_SECONDS, Task, Timetable, deal


class Scheduling(WorkStealingScheduling):  # type: ignore[misc]
    """Work stealing, from stretches that take alike long by the recorded times."""

    def __init__(self, config: pytest.Config, log: Any, options: Options) -> None:
        super().__init__(config, log)
        self._columns = columns_of(options)
        self._times = {spec.key: Timetable(spec) for spec in options.specs}
        self._has_dealt = False

    def check_schedule(self) -> None:
        if self.collection and not self._has_dealt:
            self._has_dealt = True
            stretches = deal(list(map(self._task_of, self.collection)), len(self.nodes))
            self.pending[:] = [position for stretch in stretches for position in stretch]
            for node, stretch in zip(self.nodes, stretches, strict=True):
                self._send_tests(node, len(stretch))
        super().check_schedule()

    def _task_of(self, node_id: str) -> Task:
        """A node id is all that this process learns of a test."""
        file = node_id.partition("::")[0].rpartition("/")[2]
        for column in self._columns:
            if node_id.endswith(f"{column.id}]"):
                case = case_id(node_id, file, column)
                seconds = self._times[column.key].seconds_of(case)
                return Task(column.id, case.partition("[")[0], seconds)
        return Task("", node_id, USUAL_SECONDS[0])
