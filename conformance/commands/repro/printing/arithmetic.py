"""Writes arithmetic on distributed tensors down."""

import re
from collections.abc import Sequence
from functools import partial
from typing import Any

from conformance.interface.arithmetic import Arithmetic, Function, compose
from conformance.interface.groups import Tensor
from conformance.interface.layouts import Partial, Placement
from conformance.interface.networks import Array

from .code import SLOT, Code, arguments, source
from .transcript import Transcript


class PrintedArithmetic(Arithmetic):
    def __init__(self, transcript: Transcript) -> None:
        self._script = transcript

    def distribute(self, array: Array, placement: Placement | Partial) -> Tensor:
        script = self._script
        tensor, key = script.spell("tensor", array=array), type(placement).__name__
        return script.let("x", script.spell(key, tensor=tensor, array=array, **vars(placement)))

    def whole(self, tensor: Tensor) -> Array:
        """Every rank must take part, so the call cannot be left to an assertion."""
        script = self._script
        return script.read(script.let("whole", script.spell("whole", tensor=tensor)), "as array")

    def evaluate(
        self, names: Sequence[str], operands: Sequence[Tensor], compiled: bool = False
    ) -> Tensor:
        if not compiled:
            return self._script.let("result", self._formula(names, operands))
        function = self._script.spell("compile", function=self._function(names, operands))
        return self._script.let("result", self._script.let("compiled", function)(*_given(operands)))

    def differentiate(
        self,
        names: Sequence[str],
        operands: Sequence[Tensor],
        wanted: Sequence[int],
        compiled: bool = False,
    ) -> list[Tensor]:
        script, leaves = self._script, [operands[position] for position in wanted]
        if "grad" in script.spelling.texts:
            positions = [
                n for n, operand in enumerate(_given(operands)) if any(operand is x for x in leaves)
            ]
            function = script.let("formula", self._function(names, operands))
            gradients = script.spell("grad", function=function, positions=tuple(positions))
            gradients = script.spell("compile", function=gradients) if compiled else gradients
            found = script.let("gradients", gradients(*_given(operands)))
            return [found[position] for position in range(len(leaves))]
        for leaf in leaves:
            script.do("requires_grad", tensor=leaf)
        result = self.evaluate(names, operands, compiled)
        script.add((result * result).sum().backward())
        return [leaf.grad for leaf in leaves]

    def _formula(self, names: Sequence[str], operands: Sequence[Tensor]) -> Any:
        spelling = self._script.spelling
        functions = spelling.functions(*map(Code, spelling.modules))
        applied = {name: partial(_applied, function) for name, function in functions.items()}
        formula = compose(names, applied)(*operands)
        self._script.subject = f"Distributed {SLOT.sub(lambda found: found[1], str(formula))}"
        return formula

    def _function(self, names: Sequence[str], operands: Sequence[Tensor]) -> Code:
        text = f"lambda {arguments(*_given(operands))}: {self._formula(names, operands)}"
        return Code(text, is_atom=False)


def _applied(function: Function, x: Code, y: Code | None) -> Any:
    """`x` is computed once, as in the case, however often the function uses it."""
    body = source(function(Code("value"), y))
    if source(x).isidentifier() or len(re.findall(r"\bvalue\b", body)) < 2:
        return function(x, y)
    return Code(f"lambda value: {body}", y, is_atom=False)(x)


def _given(operands: Sequence[Tensor]) -> list[Tensor]:
    return [operand for operand in operands if operand is not None]
