"""Computing on tensors that lie across a line of all ranks."""

from __future__ import annotations

from typing import Any, Callable, Mapping, Sequence

from .groups import Tensor
from .layouts import Partial, Placement
from .networks import Array
from .refusals import Missing
from .tracing import Surface

#: Of a matrix `x`, and of a second operand `y`, which is `None` if it needs none.
Function = Callable[[Any, Any], Any]

#: The functions that NumPy and most frameworks spell alike.
PORTABLE: Mapping[str, Function] = {
    "same": lambda x, y: x * 1,
    "add": lambda x, y: x + y,
    "subtract": lambda x, y: x - y,
    "multiply": lambda x, y: x * y,
    "divide": lambda x, y: x / y,
    "add_row": lambda x, y: x + y,
    "add_number": lambda x, y: x + 1,
    "scale": lambda x, y: x * 3,
    "reciprocal": lambda x, y: 1 / x,
    "square": lambda x, y: x**2,
    "abs": lambda x, y: abs(x),
    "clip": lambda x, y: x.clip(-1, 1),
    "sum": lambda x, y: x.sum(),
    "sum_down": lambda x, y: x.sum(0),
    "sum_across": lambda x, y: x.sum(1),
    "mean": lambda x, y: x.mean(),
    "mean_down": lambda x, y: x.mean(0),
    "mean_across": lambda x, y: x.mean(1),
    "max": lambda x, y: x.max(),
    "min": lambda x, y: x.min(),
    "product_down": lambda x, y: x.prod(0),
    "argmax": lambda x, y: x.argmax(),
    "argmax_down": lambda x, y: x.argmax(0),
    "cumsum_down": lambda x, y: x.cumsum(0),
    "any_down": lambda x, y: (x > 1).any(0),
    "all_down": lambda x, y: (x > -1).all(0),
    "count": lambda x, y: (x > 0).sum(),
    "matmul": lambda x, y: x @ y,
    "gram": lambda x, y: x.T @ y,
    "transpose": lambda x, y: x.T,
    "flatten": lambda x, y: x.reshape([-1]),
    "fold": lambda x, y: x.reshape([x.shape[1], -1]),
    "first_row": lambda x, y: x[0],
    "last_row": lambda x, y: x[-1],
    "later_rows": lambda x, y: x[1:],
    "every_other_row": lambda x, y: x[::2],
    "column": lambda x, y: x[:, 1],
    "pick_rows": lambda x, y: x[y],
}


def compose(names: Sequence[str], functions: Mapping[str, Function]) -> Callable[..., Any]:
    """`formula(x, *others)` applies the named functions in turn, each with its own operand."""
    for name in set(names) - set(functions):
        raise Missing(f"the adapter has no function {name}")
    chosen = [functions[name] for name in names]

    def formula(x: Any, *others: Any) -> Any:
        for function, y in zip(chosen, others):
            x = function(x, y)
        return x

    return formula


class Arithmetic(Surface):
    """`names` are those of `conformance.cases.arithmetic_reference`. `operands` go to `compose`.

    Operands are all distributed or all ordinary.
    """

    def distribute(self, array: Array, placement: Placement | Partial) -> Tensor:
        """Every rank passes the whole array, or for `Partial` its own addend."""
        raise self._omitted()

    def whole(self, tensor: Tensor) -> Array:
        """The value of a distributed tensor. Every rank must ask."""
        raise self._omitted()

    def evaluate(
        self, names: Sequence[str], operands: Sequence[Tensor], compiled: bool = False
    ) -> Tensor:
        """The formula's result."""
        raise self._omitted()

    def differentiate(
        self,
        names: Sequence[str],
        operands: Sequence[Tensor],
        wanted: Sequence[int],
        compiled: bool = False,
    ) -> list[Tensor]:
        """The gradients of the result's sum of squares, for the operands at those positions."""
        raise self._omitted()
