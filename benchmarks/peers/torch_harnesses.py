"""Through the two harnesses of torch's own test suite, for `python -m unittest`."""

from typing import Any

import torch.distributed as dist
from torch.testing._internal import common_distributed

from .body import COUNT, body


class ProcessPerTest(common_distributed.MultiProcessTestCase):  # type: ignore[misc]
    world_size = 2

    def setUp(self) -> None:
        super().setUp()
        self._spawn_processes()

    def run_body(self, number: int) -> None:
        store = dist.FileStore(self.file_name, self.world_size)
        dist.init_process_group("gloo", store=store, rank=self.rank, world_size=self.world_size)
        body(number)
        dist.destroy_process_group()


class Continuous(common_distributed.MultiProcContinuousTest):  # type: ignore[misc]
    world_size = 2

    @classmethod
    def backend_str(cls) -> str:
        return "gloo"

    def run_body(self, number: int) -> None:
        body(number)


def add_test(harness: type, number: int) -> None:
    def test(self: Any) -> None:
        self.run_body(number)

    setattr(harness, f"test_{number}", test)


for number in range(COUNT):
    add_test(ProcessPerTest, number)
    add_test(Continuous, number)
