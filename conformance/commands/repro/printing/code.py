"""Python expressions as text, built by using them as if they were the values."""

import dataclasses
import re
from collections.abc import Callable
from typing import Any, NoReturn

import numpy as np

#: These enclose a literal that may differ between ranks or steps.
OPEN, CLOSE = "\x01", "\x02"
SLOT = re.compile(f"{OPEN}(.*?){CLOSE}")
#: These enclose a definition that the script needs further up.
DEFINITION = re.compile("\x03(.*?)\x04")
_MOST_NUMBERS, _LONGEST_PERIOD = 200, 24
_OPERATORS = {
    "add": "+",
    "sub": "-",
    "mul": "*",
    "truediv": "/",
    "matmul": "@",
    "pow": "**",
    "lt": "<",
    "gt": ">",
    "le": "<=",
    "ge": ">=",
    "eq": "==",
    "ne": "!=",
}


class Unprintable(Exception):
    """The case does something that a short script cannot say."""


class Code:
    """It keeps the expressions that it was built from alive, and so their names in use."""

    __array_ufunc__ = None
    __hash__ = object.__hash__

    def __init__(self, text: str, *parts: object, is_atom: bool = True) -> None:
        self._text, self._parts, self._is_atom = text, parts, is_atom

    def __str__(self) -> str:
        return self._text

    def __getattr__(self, name: str) -> "Code":
        if name.startswith("__"):
            raise AttributeError(name)
        return Code(f"{_atom(self)}.{name}", self)

    def __call__(self, *given: Any, **named: Any) -> Any:
        return Code(f"{_atom(self)}({arguments(*given, **named)})", self, given, named)

    def __getitem__(self, index: Any) -> "Code":
        parts = index if isinstance(index, tuple) else [index]
        return Code(f"{_atom(self)}[{', '.join(map(source, parts))}]", self, index)

    def __abs__(self) -> "Code":
        return Code(f"abs({self})", self)

    def __bool__(self) -> NoReturn:
        raise Unprintable("what a rank does depends on a tensor's values")

    __iter__ = __len__ = __float__ = __int__ = __bool__


def _operator(symbol: str, is_reflected: bool) -> Callable[[Code, Any], Code]:
    def apply(code: Code, other: Any) -> Code:
        left, right = (other, code) if is_reflected else (code, other)
        return Code(f"{_atom(left)} {symbol} {_atom(right)}", code, other, is_atom=False)

    return apply


for _name, _symbol in _OPERATORS.items():
    setattr(Code, f"__{_name}__", _operator(_symbol, False))
    setattr(Code, f"__r{_name}__", _operator(_symbol, True))


def parts_of(code: Code) -> tuple[object, ...]:
    return code._parts


def arguments(*given: Any, **named: Any) -> str:
    return ", ".join([*map(source, given), *(f"{k}={source(v)}" for k, v in named.items())])


def source(value: Any) -> str:
    """The text of an expression, or of a literal for the value."""
    if isinstance(value, Code):
        return str(value)
    if isinstance(value, np.ndarray):
        return _array(value)
    if isinstance(value, np.generic | int | float) and not isinstance(value, bool):
        return OPEN + numbers(np.asarray(value)) + CLOSE
    if isinstance(value, slice):
        parts = [
            "" if bound is None else str(bound) for bound in (value.start, value.stop, value.step)
        ]
        return ":".join(parts).removesuffix(":") or ":"
    if value is None or isinstance(value, bool | str):
        return repr(value).replace("'", '"')
    return _container(value)


def numbers(array: Any) -> str:
    """As nested lists, each with the fewest digits that give it back."""
    if array.ndim:
        return f"[{', '.join(map(numbers, array))}]"
    text = re.sub(r"\.0\b(?!\d)", "", str(array[()]))
    return re.sub(r"\b(inf|nan)\b", r"np.\1", text)


def _container(value: Any) -> str:
    kind = type(value)
    if kind is dict:
        return "{" + ", ".join(f"{source(k)}: {source(v)}" for k, v in value.items()) + "}"
    if kind in (list, tuple):
        items = arguments(*value)
        if kind is list:
            return f"[{items}]"
        return f"({items},)" if len(value) == 1 else f"({items})"
    if hasattr(value, "_fields"):
        maker, fields = "collections.namedtuple", value._asdict()
    elif dataclasses.is_dataclass(value):
        maker, fields = "dataclasses.make_dataclass", vars(value)
    else:
        raise Unprintable(f"there is no literal for a {kind.__name__}")
    name = kind.__name__
    definition = f"{name} = {maker}({source(name)}, {source(list(fields))})"
    return f"\x03{definition}\x04{name}({arguments(*fields.values())})"


def _array(array: Any) -> str:
    dtype, flat = source(array.dtype.name), array.ravel()
    if not flat.any() and array.shape:
        return f"np.zeros({array.shape}, {dtype})"
    if array.size <= _MOST_NUMBERS:
        return f"np.array({OPEN}{numbers(array)}{CLOSE}, {dtype})"
    for period in range(1, _LONGEST_PERIOD + 1):
        if np.array_equal(flat[period:], flat[:-period]):
            return f"np.resize({_array(flat[:period])}, {array.shape})"
    raise Unprintable(f"an array of {array.size} numbers is too long to print")


def _atom(value: Any) -> str:
    return f"({value})" if isinstance(value, Code) and not value._is_atom else source(value)
