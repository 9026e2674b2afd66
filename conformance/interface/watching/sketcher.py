"""Reports a sketch of each optimizer step, for `--record`."""

from __future__ import annotations

import math
import weakref
from typing import TYPE_CHECKING, Any, Mapping, Sequence

from conformance.interface.events import Sketched
from conformance.interface.reading import Part

from .batches import leaves_of
from .fingerprints import Replicas
from .naming import names_of
from .sketches import SIZE, first_index, sketch

if TYPE_CHECKING:
    from . import Watcher

#: The columns of a table that has a row for each tensor. The rest hold the sketch.
FIRST, COUNT, SQUARES, FAINT, SKETCH = 0, 1, 2, 3, slice(4, None)
WIDTH = 4 + SIZE
#: A gradient below this share of the model's large ones may be nothing but rounding error.
_FAINT = 3e-6
#: With floats of 16 bits, so may one below this share of its own tensor's usual ones.
_NARROW_FAINT = 2.0**-7
#: A script may make an optimizer for each batch.
MOST_OPTIMIZERS = 32


class _Series:
    """The steps of one optimizer, for as long as it trains the same tensors."""

    def __init__(self, key: str, ids: list[int]) -> None:
        self.key, self.ids, self.steps = key, ids, 0


class Sketcher:
    def __init__(self, watcher: Watcher) -> None:
        self._watcher = watcher
        self._series: weakref.WeakKeyDictionary[Any, _Series] = weakref.WeakKeyDictionary()
        self._keys, self._count = Replicas(), 0
        #: Since the last step: the number of input values, their sum and that of their squares.
        self._inputs = [0.0, 0.0, 0.0]
        #: The script computes with floats of fewer than 32 bits.
        self.is_narrow = False

    def fed(self, batch: Any) -> None:
        """Only its first tensor counts, since wrappers differ in what else they are given."""
        reader = self._watcher.reader
        tensors = (leaf for leaf in leaves_of(batch) if isinstance(leaf, reader.tensor_class))
        first = next(tensors, None)
        if first is not None and not reader.is_trainable(first) and (part := reader.part(first)):
            (values,) = reader.arrays([part.tensor])
            moments = len(values), float(values.sum(dtype="float64")), _squares(values)
            self._inputs = [old + new for old, new in zip(self._inputs, moments)]

    def before(self, tensors: dict[int, Any], optimizer: Any) -> None:
        series, reader = self._series.get(optimizer), self._watcher.reader
        if (series and set(series.ids) == tensors.keys()) or self._count >= MOST_OPTIMIZERS:
            return
        names = names_of(list(tensors.values()), reader)
        parts = [reader.part(tensors[key]) for key in names]
        sizes = [math.prod(part.shape or part.tensor.shape) if part else 0 for part in parts]
        is_narrow = any(reader.is_narrow(part.tensor) for part in parts if part)
        self.is_narrow |= is_narrow
        key = repr(self._keys.new_key(None, sizes)[1:])
        self._series[optimizer], self._count = _Series(key, list(names)), self._count + 1
        layout = tuple(zip(names.values(), sizes))
        self._watcher.emit(Sketched(key, 0, self._table(parts), layout, is_narrow=is_narrow))

    def after(
        self, tensors: dict[int, Any], optimizer: Any, settings: Sequence[Mapping[str, Any]]
    ) -> None:
        series, reader = self._series.get(optimizer), self._watcher.reader
        inputs, self._inputs = tuple(self._inputs), [0.0, 0.0, 0.0]
        if series and set(series.ids) == tensors.keys():
            series.steps += 1
            values = self._table([reader.part(tensors[key]) for key in series.ids])
            # An optimizer with an epsilon divides by the gradients' size, and so magnifies errors.
            is_coarse = self.is_narrow and any("eps" in group for group in settings)
            parts = [reader.gradient(tensors[key]) for key in series.ids]
            gradients = self._table(parts, faint_share=_NARROW_FAINT if is_coarse else 0)
            facts = gradients, inputs, tuple(group["lr"] for group in settings), self.is_narrow
            self._watcher.emit(Sketched(series.key, series.steps, values, (), *facts))

    def _table(self, parts: list[Part | None], faint_share: float | None = None) -> bytes:
        """With `faint_share`, they are gradients, and the faint ones are counted."""
        import numpy as np

        table, reader = np.zeros((len(parts), WIDTH)), self._watcher.reader
        present = [(row, part) for row, part in zip(table, parts) if part]
        tensors = [part.tensor for _, part in present]
        with np.errstate(all="ignore"):
            for (row, part), values in zip(present, reader.arrays(tensors)):
                row[:FAINT] = first_index(part), len(values), _squares(values)
                row[SKETCH] = sketch(values, part)
            if faint_share is not None:
                large = np.sqrt(table[:, SQUARES] / np.maximum(table[:, COUNT], 1)).max(initial=0)
                for (row, _), values in zip(present, reader.arrays(tensors)):
                    relative = faint_share * math.sqrt(row[SQUARES] / max(row[COUNT], 1))
                    is_faint = abs(values) < max(_FAINT * large, relative)
                    row[FAINT] = np.count_nonzero(is_faint & (values != 0))
        return table.tobytes()


def _squares(values: Any) -> float:
    import numpy as np

    return float(np.einsum("i,i->", values, values, dtype="float64"))
