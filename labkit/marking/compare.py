"""Comparing a result with the expected one: kind, then shape, then values. Nothing broadcasts."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from labkit.marking.plain import Opaque


@dataclass(frozen=True)
class Tolerance:
    rtol: float
    atol: float
    nan_matches: bool = False  # only when recognising a mistake, never when marking


def difference(
    actual: Any, expected: Any, label: str, tolerance: Tolerance, names: tuple[str, ...] = ()
) -> str | None:
    """A sentence on the first difference that matters, or None. `names` labels a tuple's parts."""
    if isinstance(expected, list | tuple):
        return _of_sequences(actual, expected, label, tolerance, names)
    if isinstance(expected, dict):
        return _of_dicts(actual, expected, label, tolerance)
    if isinstance(expected, np.ndarray | int | float):
        return _of_numbers(actual, expected, label, tolerance)
    if type(actual) is type(expected) and actual == expected:
        return None
    return f"{label} is {_kind(actual)}, but should be {_kind(expected)}."


def _kind(value: Any) -> str:
    match value:
        case Opaque():
            return value.description
        case None:
            return "None"
        case np.ndarray():
            return f"an array of shape {value.shape}"
        case int() | float():
            return "a single number"
        case str():
            return repr(value[:40])
    return f"a {type(value).__name__} of {len(value)} item{'s' * (len(value) != 1)}"


def _of_sequences(
    actual: Any, expected: Any, label: str, tolerance: Tolerance, names: tuple[str, ...]
) -> str | None:
    if isinstance(actual, np.ndarray) and actual.ndim:
        # One array in the shape of the first part is that part alone, and not a stack of them all.
        alone = names and isinstance(expected[0], np.ndarray) and actual.shape == expected[0].shape
        actual = actual if alone else actual.tolist() if actual.ndim == 1 else list(actual)
    if not isinstance(actual, list | tuple) or len(actual) != len(expected):
        wanted = f"{len(names)} things: {', '.join(names)}" if names else _kind(expected)
        return f"{label} is {_kind(actual)}, but should be {wanted}."
    for i, (part, wanted_part) in enumerate(zip(actual, expected, strict=True)):
        part_label = f"`{names[i]}`" if i < len(names) else _item(label, i)
        if found := difference(part, wanted_part, part_label, tolerance):
            return found
    return None


def _item(label: str, key: Any) -> str:
    return f"{label[:-1]}[{key!r}]`" if label.endswith("`") else f"`result[{key!r}]`"


def _of_dicts(actual: Any, expected: Any, label: str, tolerance: Tolerance) -> str | None:
    if not isinstance(actual, dict):
        return f"{label} is {_kind(actual)}, but should be a dict."
    for key in expected:
        if key not in actual:
            return f"{label} has no entry for {key!r}."
    for key in actual:
        if key not in expected:
            return f"{label} has an entry for {repr(key)[:40]}, which it should not."
    found = (difference(actual[k], v, _item(label, k), tolerance) for k, v in expected.items())
    return next(filter(None, found), None)


def as_numbers(value: Any) -> np.ndarray | None:
    """`value` as an array of floats, if it is a number or a regular nest of numbers."""
    if not isinstance(value, np.ndarray | int | float | list | tuple):
        return None
    try:
        array = np.asarray(value)
    except ValueError:
        return None
    return array.astype(float, copy=False) if array.dtype.kind in "biuf" else None


def _of_numbers(actual: Any, expected: Any, label: str, tolerance: Tolerance) -> str | None:
    if isinstance(expected, int) and isinstance(actual, int | float):  # counts and labels: exact
        return None if actual == expected else f"{label} is {actual}, but should be {expected}."
    if type(actual) is type(expected) is float and abs(actual - expected) <= tolerance.atol:
        return None
    got, want = as_numbers(actual), np.asarray(expected, float)
    if got is None:
        return f"{label} is {_kind(actual)}, but should be {_kind(expected)}."
    if got.size == want.size == 1 and got.ndim <= 2:
        got = got.reshape(want.shape)
    if got.shape != want.shape:
        hint = " It is transposed." if got.shape == want.shape[::-1] else ""
        shown = _kind(got if got.ndim else actual)
        return f"{label} is {shown}, but should be {_kind(expected)}.{hint}"
    with np.errstate(all="ignore"):
        if np.abs(got - want).max(initial=0) <= tolerance.atol:  # the usual case, found quickly
            return None
        close = _close(got, want, tolerance)
        return None if close.all() else _pattern(got, want, close, label, tolerance)


def _close(got: Any, want: Any, tolerance: Tolerance) -> Any:
    close = np.abs(got - want) <= tolerance.atol + tolerance.rtol * np.abs(want)
    if tolerance.nan_matches:
        return close & np.isfinite(want) | (got == want) | np.isnan(got) & np.isnan(want)
    return close & np.isfinite(want) | (got == want)


def _pattern(got: Any, want: Any, close: Any, label: str, tolerance: Tolerance) -> str:
    """What the numbers themselves say about the mistake."""
    if not np.isfinite(got).all():
        return f"{label} holds {'NaN' if np.isnan(got).any() else 'an infinity'}."
    if _close(-got, want, tolerance).all():
        return f"{label} has the right size but the wrong sign."
    largest = np.abs(want).argmax()
    ratio = got.flat[largest] / want.flat[largest]
    if ratio > 0 and _close(got / ratio, want, tolerance).all():
        factor, way = (ratio, "large") if ratio > 1 else (1 / ratio, "small")
        if np.isfinite(factor) and factor > 1.5 and abs(factor - round(factor)) < 1e-4:
            return f"{label} is exactly {round(factor)} times too {way}."
    if want.size == 1:
        return f"{label} is {got.item():.6g}, but should be {want.item():.6g}."
    offset = (got - want).flat[0]
    if _close(got - offset, want, tolerance).all():
        return f"Every entry of {label} is off by the same amount, {offset:+.4g}."
    return (
        f"{label} has the right shape, but is wrong in {(~close).sum()} of its {want.size} entries."
    )
