"""Figures and widgets run the student's functions. One that fails earns a sentence, no traceback."""

import functools
import io
import traceback
import warnings
from collections.abc import Callable
from contextlib import redirect_stdout
from types import FunctionType
from typing import Any

import numpy as np

from labkit import cards
from labkit.checker import being_graded

Function = Callable[..., Any]  # one of the student's


def students_functions(args: tuple[Any, ...]) -> list[Any]:
    return [arg for arg in args if isinstance(arg, FunctionType)]


def attempt(action: Callable[[], Any], functions: list[Any]) -> tuple[Any, str]:
    """The result of `action`, or a sentence that says which of `functions` needs work."""
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            np.errstate(all="ignore"),
            redirect_stdout(io.StringIO()),
        ):
            return action(), ""
    except Exception as error:
        if not functions:
            raise
        frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
        theirs = [f for f in frames if any(f.f_globals is g.__globals__ for g in functions)]
        if not theirs:
            names = " or ".join(f"`{function.__name__}`" for function in functions)
            return None, f"{names} returns something unexpected. Get its check to pass first."
        name = theirs[-1].f_code.co_qualname.partition(".")[0]
        if isinstance(error, NotImplementedError):
            return None, f"Finish `{name}`, then run this cell again to see your own results."
        return None, f"`{name}` raised {type(error).__name__}. Get its check to pass first."


def sentence_if_unfinished(show: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(show)
    def guarded(*args: Any, **kwargs: Any) -> Any:
        if being_graded():
            return None
        functions = students_functions((*args, *kwargs.values()))
        result, sentence = attempt(lambda: show(*args, **kwargs), functions)
        return cards.note(sentence) if sentence else result

    return guarded
