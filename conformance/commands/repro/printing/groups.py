"""Writes collectives and messages down."""

import re
from collections.abc import Sequence
from typing import Any

from conformance.interface.groups import Group, Tensor

from .code import Code
from .transcript import Transcript


class PrintedGroup(Group):
    def __init__(
        self, transcript: Transcript, index: int, size: int, native: Code | None = None
    ) -> None:
        self._script, self._index, self._size = transcript, index, size
        self.native = native
        self._works: list[Code] | None = None

    def subgroup(self, ranks: Sequence[int]) -> Group:
        native = self._script.let("group", self._script.spell("subgroup", ranks=list(ranks)))
        return PrintedGroup(self._script, self._index, len(ranks), native)

    def asynchronous(self) -> Group:
        group = PrintedGroup(self._script, self._index, self._size, self.native)
        group._works = [] if "async" in self._script.spelling.texts else None
        return group

    def wait(self) -> None:
        while self._works:
            self._script.add(self._works.pop().wait())

    def barrier(self) -> None:
        self._call("barrier")

    def all_reduce(self, tensor: Tensor, op: str = "sum") -> Tensor:
        return self._call("all_reduce", op, tensor=self._name(tensor))["tensor"]

    def reduce(self, tensor: Tensor, destination: int, op: str = "sum") -> Tensor:
        return self._call("reduce", op, tensor=self._name(tensor), root=destination)["tensor"]

    def broadcast(self, tensor: Tensor, source: int) -> Tensor:
        return self._call("broadcast", tensor=self._name(tensor), root=source)["tensor"]

    def all_gather(self, tensor: Tensor, into: list[Tensor] | None = None) -> list[Tensor]:
        return self._collect("all_gather", into, tensor, tensor=tensor)

    def gather(
        self, tensor: Tensor, destination: int, into: list[Tensor] | None = None
    ) -> list[Tensor] | None:
        if self._index == destination:
            return self._collect("gather", into, tensor, tensor=tensor, root=destination)
        self._call("gather", tensor=tensor, root=destination, outputs=self._script.spell("nothing"))
        return None

    def scatter(self, into: Tensor, tensors: list[Tensor] | None, source: int) -> Tensor:
        return self._call("scatter", into=self._name(into), tensors=tensors, root=source)["into"]

    def reduce_scatter(self, tensors: list[Tensor], op: str = "sum", into: Tensor = None) -> Tensor:
        into = self._script.spell("zeros_like", tensor=tensors[0]) if into is None else into
        return self._call("reduce_scatter", op, into=self._name(into), tensors=tensors)["into"]

    def all_to_all(self, tensors: list[Tensor], into: list[Tensor] | None = None) -> list[Tensor]:
        return self._collect("all_to_all", into, tensors[0], tensors=tensors)

    def all_gather_tensor(self, tensor: Tensor, into: Tensor) -> Tensor:
        return self._call("all_gather_tensor", tensor=tensor, into=self._name(into))["into"]

    def reduce_scatter_tensor(self, tensor: Tensor, into: Tensor, op: str = "sum") -> Tensor:
        return self._call("reduce_scatter_tensor", op, tensor=tensor, into=self._name(into))["into"]

    def all_to_all_tensor(self, tensor: Tensor, into: Tensor) -> Tensor:
        return self._call("all_to_all_tensor", tensor=tensor, into=self._name(into))["into"]

    def send(self, tensor: Tensor, destination: int) -> None:
        self._call("send", tensor=tensor, peer=destination)

    def receive(self, into: Tensor, source: int) -> Tensor:
        return self._call("receive", into=self._name(into), peer=source)["into"]

    def _name(self, tensor: Tensor) -> Code:
        return self._script.named("view", tensor)

    def _collect(
        self, key: str, into: list[Tensor] | None, like: Tensor, /, **values: Any
    ) -> list[Tensor]:
        blanks = into or self._script.spell("outputs", tensor=like, count=self._size)
        outputs = self._call(key, outputs=self._script.let("outputs", blanks), **values)["outputs"]
        return [outputs[position] for position in range(self._size)]

    def _call(self, key: str, op: str = "sum", /, **values: Any) -> dict[str, Any]:
        script, options = self._script, []
        if op != "sum" and "op" in script.spelling.texts:
            options.append(script.spell("op", op=script.spell(op)))
        if self.native is not None:
            options.append(script.spell("group", group=self.native))
        if self._works is not None and f"async {key}" in script.spelling.texts:
            key = f"async {key}"
        elif self._works is not None:
            options.append(script.spell("async"))
        joined = "".join(f", {option}" for option in options)
        text = str(script.spell(key, op=script.spell(op), options=joined, **values))
        call = Code(text.replace("(, ", "("))
        script.subject = script.subject or re.sub(r".* = |on_each\(|[(,].*", "", text)
        if self._works is None:
            script.add(call)
        else:
            self._works.append(script.let("work", call))
        return values
