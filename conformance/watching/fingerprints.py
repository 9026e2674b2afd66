"""Digests of values, which the supervisor compares between the ranks."""

from __future__ import annotations

import hashlib
from typing import Any, Iterable

#: Each whole block of this size is summed before it is hashed.
_BLOCK_BYTES = 4096
_WEIGHTS = bytes(byte | 1 for byte in hashlib.shake_128(b"weights").digest(2 * _BLOCK_BYTES))


def fingerprint(values: Any) -> bytes:
    """Of a flat array. Weighted sums are several times as fast as hashing.

    Each position has an odd weight of its own, so that moved values show. In a word's top bit two
    changes cancel out, so a word of 64 bits is used only where it holds several values.
    """
    import numpy as np

    memory, word = values.view("uint8"), "uint64" if 1 < values.itemsize < 8 else "uint32"
    whole = len(memory) - len(memory) % _BLOCK_BYTES
    if not whole:
        return _digest(memory)
    words = memory[:whole].reshape(-1, _BLOCK_BYTES).view(word)
    sums = np.einsum("ij,j->i", words, np.frombuffer(_WEIGHTS, "uint64", words.shape[1]))
    return _digest(sums.tobytes() + memory[whole:].tobytes())


def is_finite(values: Any) -> bool:
    """A sum is quicker to take, but may overflow by itself."""
    import numpy as np

    if values.dtype.kind != "f":
        return True
    return bool(np.isfinite(np.einsum("i->", values)) or np.isfinite(values).all())


def digest_of(pieces: Iterable[bytes]) -> str:
    """Empty if there are none."""
    data = b"".join(pieces)
    return _digest(data).hex() if data else ""


def _digest(data: Any) -> bytes:
    return hashlib.blake2b(data, digest_size=8).digest()
