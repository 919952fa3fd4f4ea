"""Plain data: all that is kept of a function's inputs and results.

It travels as JSON, so nothing that a student's function returns can run code in the judge.
"""

import math
import numbers
from collections.abc import Callable, Mapping
from contextlib import nullcontext
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

MAX_ITEMS = 50_000
MAX_DEPTH = 12


@dataclass(frozen=True)
class Opaque:
    """Stands for a value that is not plain data. It is never a right answer."""

    description: str


@dataclass(frozen=True)
class Formula:
    """A function given as an input, such as `Formula("lambda z: np.tanh(z)")`."""

    source: str

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return _compiled(self.source)(*args, **kwargs)


@cache
def _compiled(source: str) -> Callable[..., Any]:
    return eval(source, {"np": np})


def size(value: Any) -> int:
    """How many numbers and other items a piece of plain data holds."""
    if isinstance(value, dict):
        value = [*value.items()]
    if isinstance(value, list | tuple | set):
        return 1 + sum(map(size, value))
    return math.prod(filter(None, value.shape)) if isinstance(value, np.ndarray) else 1


def _describe_function(function: Callable[..., Any]) -> Any:
    return {"formula": function.source} if type(function) is Formula else {"opaque": "a function"}


def encode(value: Any, on_function: Callable[[Any], Any] = _describe_function) -> Any:
    """`value` as something that `json` can write."""
    room = MAX_ITEMS

    def convert(value: Any, depth: int) -> Any:
        nonlocal room
        room -= size(value) if isinstance(value, np.ndarray) else 1
        if room < 0 or depth > MAX_DEPTH:
            raise OverflowError
        if value is None or type(value) is bool:
            return value
        if isinstance(value, float):
            return float(value)
        if isinstance(value, np.ndarray | np.generic):
            array = np.asarray(value)
            if array.dtype.kind == "O" and array.size:
                array = np.array(array.tolist())
            if array.dtype.kind not in "biuf":
                return convert(array.tolist(), depth + 1)
            if isinstance(value, np.generic):
                return float(array) if array.dtype.kind == "f" else array.item()
            if array.dtype == np.longdouble:
                array = array.astype(float)
            return {"array": [_NAMES[array.dtype.char], array.shape, array.ravel().tolist()]}
        if isinstance(value, str):
            return str(value)[:1000]
        if isinstance(value, int):
            return int(value) if value.bit_length() < 1000 else {"opaque": "a huge integer"}
        if isinstance(value, numbers.Real):
            return float(value)
        if isinstance(value, Mapping):
            return {"dict": [[convert(x, depth + 1) for x in pair] for pair in value.items()]}
        if isinstance(value, set | frozenset):
            return {"set": [convert(x, depth + 1) for x in sorted(value, key=repr)]}
        if isinstance(value, list | tuple | range):
            items = [convert(x, depth + 1) for x in value]
            return {"tuple": items} if isinstance(value, tuple) else items
        if type(value) is Opaque:
            return {"opaque": value.description}
        if callable(value):
            return on_function(value)
        return {"opaque": f"a {type(value).__name__} object"}

    try:
        return convert(value, 0)
    except (OverflowError, ValueError):
        return {"opaque": "something too large or too deeply nested to check"}


def _array(dtype: str, shape: list[int], items: list[Any]) -> np.ndarray:
    if dtype not in _DTYPES or not set(map(type, items)) <= {bool, int, float}:
        raise ValueError("not an array of numbers")
    if math.prod(max(1, int(length)) for length in shape) > MAX_ITEMS:  # (10**9, 0) holds no items
        raise ValueError("too large an array")
    with np.errstate(all="ignore") if dtype != "float64" else nullcontext():
        return np.array(items, dtype).reshape(shape)


_NAMES = {code: np.dtype(code).name for code in "?bhilqpBHILQPefd"}  # `dtype.name` is slow
_DTYPES = set(_NAMES.values())
TRUSTED: Mapping[str, Callable[[Any], Any]] = {"formula": Formula}


def decode(data: Any, functions: Mapping[str, Callable[[Any], Any]], depth: int = 0) -> Any:
    """The inverse of `encode`. Raises ValueError on anything that `encode` does not write.

    `functions` says which tags stand for functions. Pass TRUSTED only for our own data.
    """
    if depth > MAX_DEPTH:
        raise ValueError("nested too deeply")
    if isinstance(data, list):
        return [x if type(x) is float else decode(x, functions, depth + 1) for x in data]
    if isinstance(data, int) and data.bit_length() >= 1000:
        raise ValueError("a huge integer")
    if not isinstance(data, dict):
        return data
    try:
        [(tag, body)] = data.items()
        match tag:
            case "array":
                return _array(*body)
            case "tuple":
                return tuple(decode(body, functions, depth))
            case "set":
                return set(decode(body, functions, depth))
            case "dict":
                return dict(decode(pair, functions, depth) for pair in body)
            case "opaque":
                return Opaque(str(body)[:100])
        return functions[tag](body) if tag != "formula" or functions else Opaque("a function")
    except (TypeError, KeyError, OverflowError) as error:
        raise ValueError("not plain data") from error
