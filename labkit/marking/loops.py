"""Counting the work that a function does in Python, as opposed to inside numpy.

Lines run are counted by tracing. That misses `map(np.exp, row)` and `sum(row)`, so the inputs are
also swapped for arrays that notice being taken apart one element at a time.
"""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any

import numpy as np

SMALL, LARGE = 5, 21  # the two sizes whose work is compared
GROWS = (LARGE - SMALL) // 2

_LOOPS_IN_DISGUISE = {"_vectorize_call", "apply_along_axis"}
_CONVERTERS = ("array", "asarray", "ascontiguousarray", "zeros", "ones", "empty", "full")
_work = 0


def _charge(steps: int) -> None:
    global _work
    _work += steps


def _from_numpy(frame: FrameType) -> bool:
    return str(frame.f_globals.get("__name__")).startswith(("numpy.", "labkit."))


class Watched(np.ndarray):
    def __array_finalize__(self, parent: Any) -> None:
        if self.dtype == object:  # as `np.frompyfunc` makes, one call an element
            _charge(self.size)

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        return array[()] if array.ndim == 0 else array.view(Watched)

    def __array_function__(self, function: Any, types: Any, args: Any, kwargs: Any) -> Any:
        return watched(super().__array_function__(function, types, args, kwargs))

    def _taken_apart(self, steps: int) -> None:
        if not _from_numpy(sys._getframe(2)):
            _charge(steps)

    def __iter__(self) -> Any:
        self._taken_apart(len(self))
        return super().__iter__()

    def tolist(self) -> Any:
        self._taken_apart(self.size)
        return super().tolist()

    @property
    def flat(self) -> Any:
        self._taken_apart(self.size)
        return super().flat


def watched(value: Any) -> Any:
    if type(value) in (list, tuple):
        return type(value)(map(watched, value))
    return value.view(Watched) if type(value) is np.ndarray and value.ndim else value


@contextmanager
def _new_arrays_watched() -> Iterator[None]:
    """`np.asarray(X)` would otherwise hand back an array that notices nothing."""

    def watching(convert: Callable[..., Any]) -> Callable[..., Any]:
        def call(*args: Any, **kwargs: Any) -> Any:
            result = convert(*args, **kwargs)
            return result if _from_numpy(sys._getframe(1)) else watched(result)

        return call

    originals = {name: getattr(np, name) for name in _CONVERTERS}
    vars(np).update({name: watching(convert) for name, convert in originals.items()})
    try:
        yield
    finally:
        vars(np).update(originals)


def count_work(call: Callable[[], object], namespace: dict[str, Any]) -> int:
    """The steps taken during `call` by the code that was defined in `namespace`."""

    def on_line(frame: FrameType, event: str, arg: Any) -> Any:
        _charge(1)
        return on_line

    def on_call(frame: FrameType, event: str, arg: Any) -> Any:
        if frame.f_globals is namespace:
            return on_line
        if frame.f_code.co_name in _LOOPS_IN_DISGUISE:
            inputs = frame.f_locals.get("args", ())
            if "arr" in frame.f_locals:  # one call for each slice along the axis
                array, axis = frame.f_locals["arr"], frame.f_locals["axis"]
                _charge(np.size(array) // max(1, np.size(array, axis)))
            else:
                _charge(sum(map(np.size, inputs)))
        return None

    before, tracer = _work, sys.gettrace()
    with _new_arrays_watched():
        sys.settrace(on_call)
        try:
            call()
        finally:
            sys.settrace(tracer)
    return _work - before
