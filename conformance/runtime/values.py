"""Carries values between interpreters whose Python and NumPy versions differ."""

from __future__ import annotations

import importlib
import io
import pickle
import sys
from typing import Any

import numpy as np

from .exceptions import Unsendable

#: The most that one call's arguments, or one rank's value, may weigh.
SIZE_LIMIT = 256 * 2**20
_ADVICE = "return NumPy arrays and plain Python values"


def encode(value: Any) -> bytes:
    buffer = io.BytesIO()
    try:
        _Pickler(buffer, protocol=4).dump(value)
    except (pickle.PicklingError, TypeError, AttributeError, ValueError, RuntimeError) as error:
        raise Unsendable(f"it cannot be pickled: {error}; {_ADVICE}") from error
    if buffer.tell() > SIZE_LIMIT:
        size = buffer.tell() >> 20
        raise Unsendable(f"it weighs {size} MiB, and the limit is {SIZE_LIMIT >> 20} MiB")
    return buffer.getvalue()


def decode(data: bytes) -> Any:
    """Decode in a rank, importing what the value needs."""
    return pickle.loads(data)


def decode_without_imports(data: bytes) -> Any:
    """Decode in the controller, where a rank's value must not pull a framework in."""
    try:
        return _Unpickler(io.BytesIO(data)).load()
    except Unsendable:
        raise
    except Exception as error:  # unpickling runs the value's own code
        raise Unsendable(f"it cannot be unpickled: {error!r}") from error


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        # NumPy 1 cannot load NumPy 2's pickles, but raw bytes and .npy are the same in both.
        if type(value) is np.ndarray and value.dtype == object:
            return _load_objects, (list(value.flat), value.shape)
        if type(value) is np.ndarray or isinstance(value, np.generic):
            if value.dtype.type.__module__ == "ml_dtypes":  # .npy would keep only its bytes
                wide = "complex64" if "complex" in value.dtype.name else "float32"
                return _load_narrow, (value.astype(wide), value.dtype.name)
            if value.dtype.kind in "biufc":  # reading the header of .npy takes longer than a case
                facts = value.dtype.str, value.shape, isinstance(value, np.generic)
                return _load_numbers, (value.tobytes(), *facts)
            buffer = io.BytesIO()
            np.save(buffer, value, allow_pickle=False)
            return _load_array, (buffer.getvalue(), isinstance(value, np.generic))
        return NotImplemented


class _Unpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        package = module.partition(".")[0]
        if module not in sys.modules and package not in sys.stdlib_module_names:
            raise Unsendable(
                f"it holds an object of {package}, which the test's process does not import;"
                f" {_ADVICE}"
            )
        return super().find_class(module, name)


def _load_numbers(data: bytes, dtype: str, shape: tuple[int, ...], is_scalar: bool) -> Any:
    array = np.frombuffer(data, dtype).reshape(shape).copy()
    return array[()] if is_scalar else array


def _load_array(data: bytes, is_scalar: bool) -> Any:
    array = np.load(io.BytesIO(data), allow_pickle=False)
    return array[()] if is_scalar else array


def _load_narrow(wide: Any, dtype: str) -> Any:
    """Such as bfloat16. Without the package that defines it, the values stay widened, and exact."""
    try:
        return wide.astype(getattr(importlib.import_module("ml_dtypes"), dtype))
    except (ImportError, AttributeError):
        return wide


def _load_objects(items: list[Any], shape: tuple[int, ...]) -> Any:
    array = np.empty(len(items), object)
    for index, item in enumerate(items):
        array[index] = item
    return array.reshape(shape)
