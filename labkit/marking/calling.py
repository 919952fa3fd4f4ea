"""Calling a student's function on copies of the inputs, and noting what happened.

This is the only part of the judge that runs beside the student's code. It sees no right answer.
"""

import copy
import dis
import io
import linecache
import traceback
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from types import CodeType
from typing import Any, NamedTuple

import numpy as np

from labkit.marking.loops import count_work, watched
from labkit.marking.plain import decode, encode
from labkit.marking.sheet import Sheet


class Trial(NamedTuple):
    """A case without its answer."""

    args: tuple[Any, ...]
    smaller: tuple[Any, ...] | None


class Outcome(NamedTuple):
    value: Any = None
    error: str = ""  # the exception's type
    message: str = ""
    inside: str = ""  # the student's function in which it was raised
    line: str = ""
    changed: int = -1  # the position of an input that the call changed
    growth: int = 0  # extra Python-level steps, compared with the smaller inputs
    reads: str = ""  # a notebook variable that the function reads


Call = Callable[[Sheet], list[Outcome]]


def trials(sheet: Sheet) -> list[Trial]:
    return [Trial(case.args, case.loop.smaller if case.loop else None) for _, case in sheet.cases]


def call_here(namespace: dict[str, Any]) -> Call:
    """The way of calling for functions that live in this process."""

    def call(sheet: Sheet) -> list[Outcome]:
        outcomes = run_trials(namespace, sheet.name, trials(sheet))
        return [outcome._replace(value=decode(outcome.value, {})) for outcome in outcomes]

    return call


@contextmanager
def replaced(namespace: dict[str, Any], functions: dict[str, Any]) -> Iterator[None]:
    """Put `functions` in the place of the student's own for a while."""
    theirs = {name: namespace[name] for name in functions if name in namespace}
    namespace.update(functions)
    try:
        yield
    finally:
        for name in functions:
            namespace.pop(name, None)
        namespace.update(theirs)


def names_used(name: str, namespace: dict[str, Any]) -> set[str]:
    """The names that a function mentions, directly or through further functions."""
    reached: set[str] = set()
    pending = [getattr(namespace.get(name), "__code__", None)]
    while pending:
        if isinstance(code := pending.pop(), CodeType):
            new = set(code.co_names) - reached
            reached |= new
            pending += [getattr(namespace.get(each), "__code__", None) for each in new]
            pending += code.co_consts
    return reached


class _Discard(io.TextIOBase):
    def write(self, text: str) -> int:
        return len(text)


def run_trials(namespace: dict[str, Any], name: str, trials: Sequence[Trial]) -> list[Outcome]:
    """One outcome for each trial, with its value still encoded."""
    function = namespace.get(name)
    if function is None:
        return [Outcome(error="NotImplementedError", inside=name)] * len(trials)
    home = getattr(function, "__globals__", namespace)
    reads = _variable_read(function, home)
    with (
        redirect_stdout(_Discard()),
        redirect_stderr(_Discard()),
        warnings.catch_warnings(action="ignore"),
        np.errstate(all="ignore"),
    ):
        return [_run(function, home, trial, reads) for trial in trials]


def _fresh(args: tuple[Any, ...]) -> tuple[Any, ...]:
    return tuple(arg.copy() if type(arg) is np.ndarray else copy.deepcopy(arg) for arg in args)


def _run(function: Callable[..., Any], home: dict[str, Any], trial: Trial, reads: str) -> Outcome:
    args = _fresh(trial.args)
    try:
        value = encode(function(*args))
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        return _failure(error, home)._replace(reads=reads)
    changed = next((i for i, arg in enumerate(args) if not _same(arg, trial.args[i])), -1)
    growth = 0
    if trial.smaller is not None:
        small = _work(function, home, trial.smaller)
        growth = _work(function, home, trial.args) - small
    return Outcome(value, changed=changed, growth=growth, reads=reads)


def _work(function: Callable[..., Any], home: dict[str, Any], args: tuple[Any, ...]) -> int:
    # Code that refuses our watched arrays is still traced, on ordinary ones.
    for prepare in (watched, tuple):
        try:
            inputs = prepare(_fresh(args))
            return count_work(lambda: function(*inputs), home)  # noqa: B023
        except Exception:
            continue
    return 0


def _same(value: Any, original: Any) -> bool:
    if type(value) is type(original) is np.ndarray:
        # Nudging an entry and nudging it back, as a gradient check may, can move its last digit.
        return value.shape == original.shape and (
            value.tobytes() == original.tobytes()
            or bool(np.all(abs(value * 1.0 - original) < 1e-12))
        )
    return value is original or repr(encode(value)) == repr(encode(original))


def _failure(error: BaseException, home: dict[str, Any]) -> Outcome:
    inside = line = ""
    for frame, number in traceback.walk_tb(error.__traceback__):
        if frame.f_globals is home:
            inside = frame.f_code.co_qualname.partition(".")[0]
            line = linecache.getline(frame.f_code.co_filename, number or 0).strip()
    message = "".join(traceback.format_exception_only(error)).partition(": ")[2].strip()
    kind = "MemoryError" if isinstance(error, MemoryError) else type(error).__name__
    return Outcome(error=kind[:60], message=message[:240], inside=inside[:60], line=line[:200])


def _variable_read(function: Any, home: dict[str, Any]) -> str:
    """A notebook variable that looks like a stand-in for an argument, if the function has one."""
    code = getattr(function, "__code__", None)
    if not isinstance(code, CodeType):
        return ""
    variables = [
        name for name in code.co_names if isinstance(home.get(name), np.ndarray | int | float)
    ]
    if not variables:
        return ""
    loaded = {step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL"}
    constants = ("eps", "tiny", "tol")
    return next(
        (v[:60] for v in variables if v in loaded and not v.lower().startswith(constants)), ""
    )
