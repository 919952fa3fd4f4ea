"""The warm processes that each worker keeps between submissions."""

import threading
from dataclasses import replace

from autograder.sandbox.launch import Launcher, Setup

_own = threading.local()  # a Dask worker grades in several threads


def launcher_for(setup: Setup, plots: bool = False) -> Launcher:
    """Submissions that plot get a warm process of their own.

    pyplot is slow to import and slows every fork. Were it loaded into the shared process on first
    need, what a student's code finds there would depend on who was graded before.
    """
    if getattr(_own, "setup", None) != setup:
        _own.setup, _own.launchers = setup, {}
    preload = tuple(sorted({*setup.preload, *["matplotlib.pyplot"] * plots}))
    if preload not in _own.launchers:
        _own.launchers[preload] = Launcher(replace(setup, preload=preload))
    launcher: Launcher = _own.launchers[preload]
    return launcher


def close_launchers() -> None:
    vars(_own).clear()
