"""Answering a student's call to an earlier exercise that has been put right (marking rule 5).

The inputs come from the student's process, so their size and the time spent on them are bounded.
"""

import sys
import time
from collections.abc import Callable
from types import FrameType
from typing import Any

import numpy as np

from labkit.marking.plain import encode, size

MOST_CALLS = 5000  # for one exercise
_MOST_NUMBERS = 5000  # in one call; broadcasting can square it


def _weight(value: Any) -> int:
    """How large an array the value could make. An int may be a size, so it weighs as much."""
    if isinstance(value, np.ndarray):
        largest = np.abs(value.astype(float)).max(initial=0) if value.dtype.kind in "iu" else 0
        return size(value) + int(largest // 10)
    if isinstance(value, dict):
        value = [*value.items()]
    if isinstance(value, list | tuple | set):
        return sum(map(_weight, value)) + 1
    return abs(value) // 10 + 1 if isinstance(value, int) else 1


def bounded(value: Any) -> Any:
    if _weight(value) > _MOST_NUMBERS:
        raise ValueError("these inputs are too large")
    return value


def answer(reference: Callable[..., Any], inputs: Any, seconds: float) -> tuple[str, Any]:
    soonest, deadline = time.monotonic() + seconds, time.thread_time() + seconds

    def in_time(frame: FrameType, event: str, arg: Any) -> Any:
        if time.monotonic() > soonest and time.thread_time() > deadline:  # the quick clock first
            raise TimeoutError
        return in_time if frame.f_globals is reference.__globals__ else None

    tracer = sys.gettrace()
    try:
        args, kwargs = bounded(inputs)
        with np.errstate(all="ignore"):
            sys.settrace(in_time)
            return "result", encode(reference(*args, **kwargs))
    except Exception as error:  # its message could quote the reference's own names
        return "error", f"{reference.__name__} cannot take these inputs ({type(error).__name__})"
    finally:
        sys.settrace(tracer)
