"""Small linear summaries of tensors. Those of the shards add up to that of the whole.

Each value is added to one of a few sums, with a sign that only its index decides. The distance
between two sketches then estimates that between the tensors.
"""

from __future__ import annotations

import functools
import hashlib
import math
from typing import Any

from conformance.interface.reading import Part

#: Recordings depend on these three, and on the signs.
SIZE = 16
_COLUMNS, _ROWS = SIZE * 257, 4099


def sketch(values: Any, part: Part) -> Any:
    """`values` are those of the part, flat."""
    import numpy as np

    columns, rows = _signs()
    first = first_index(part)
    if part.shape is not None and tuple(part.tensor.shape[1:]) != tuple(part.shape[1:]):
        folded = _folded(values, _indices(part))
    else:
        head = min(-first % _COLUMNS, len(values))
        tail = len(values) - (len(values) - head) % _COLUMNS
        ends = np.r_[:head, tail : len(values)]
        body = values[head:tail].reshape(-1, _COLUMNS)
        signs = rows[(np.arange(len(body)) + (first + head) // _COLUMNS) % _ROWS]
        folded = _folded(values[ends], first + ends) + np.einsum("ij,i->j", body, signs)
    return (folded * columns).reshape(-1, SIZE).sum(0)


def first_index(part: Part) -> int:
    """Where the part begins in the flat whole."""
    shape = part.shape or ()
    return sum(offset * math.prod(shape[axis + 1 :]) for axis, offset in enumerate(part.offsets))


def _folded(values: Any, indices: Any) -> Any:
    import numpy as np

    row, column = np.divmod(indices, _COLUMNS)
    return np.bincount(column, values * _signs()[1][row % _ROWS], _COLUMNS)


def _indices(part: Part) -> Any:
    import numpy as np

    axes = [np.arange(size) + at for size, at in zip(part.tensor.shape, part.offsets)]
    return np.ravel_multi_index(np.ix_(*axes), tuple(part.shape or ())).reshape(-1)


@functools.lru_cache(maxsize=None)
def _signs() -> tuple[Any, Any]:
    import numpy as np

    noise = np.frombuffer(hashlib.shake_128(b"signs").digest(_COLUMNS + _ROWS), "uint8")
    signs = 1.0 - 2 * (noise & 1)
    return signs[:_COLUMNS], signs[_COLUMNS:]
