"""The rank that a case's function gets while it is being written down."""

from collections.abc import Callable
from typing import Any

from conformance.interface.groups import Tensor
from conformance.interface.networks import Array, Arrays, Network
from conformance.interface.nodes import Node
from conformance.interface.random import Random
from conformance.interface.rank import Rank, Value
from conformance.interface.spelling import Spelling
from conformance.interface.training import Model

from .arithmetic import PrintedArithmetic
from .code import source
from .groups import PrintedGroup
from .models import PrintedModel
from .transcript import WATCHDOG, Transcript


class PrintedRandom(Random):
    def __init__(self, transcript: Transcript) -> None:
        super().__init__(transcript.size)
        self._script = transcript

    def seed(self, seed: int) -> None:
        self._script.do("seed", seed=seed)


class PrintedRank(Rank):
    def __init__(self, index: int, size: int, spelling: Spelling) -> None:
        super().__init__(index, Node(size))
        self.transcript = Transcript(spelling, size)
        self.group = PrintedGroup(self.transcript, index, size)
        self.random = PrintedRandom(self.transcript)
        self.arithmetic = PrintedArithmetic(self.transcript)

    def tensor(self, array: Array) -> Tensor:
        return self.transcript.let("x", self.transcript.spell("tensor", array=array))

    def numpy(self, tensor: Tensor) -> Array:
        return self.transcript.read(tensor)

    def cast(self, tensor: Tensor, dtype: str) -> Tensor:
        return self.transcript.let("x", self.transcript.spell("cast", tensor=tensor, dtype=dtype))

    def sleep(self, seconds: float) -> None:
        self.transcript.add(f"time.sleep({source(seconds)})")

    def collect_garbage(self) -> None:
        self.transcript.drop_unused_names()
        self.transcript.add("gc.collect()")

    def repeat(  # type: ignore[override]
        self, times: int, step: Callable[[], Value], is_wrong: Callable[[Any], bool]
    ) -> Value:
        with self.transcript.block(f"for _ in range({times}):"):
            self.transcript.add(WATCHDOG)
            return step()

    def synchronize(self) -> None:
        self.transcript.do("synchronize")

    def build(self, network: Network, weights: Arrays | None = None) -> Model:
        return PrintedModel.build(self.transcript, network, weights or network.weights())
