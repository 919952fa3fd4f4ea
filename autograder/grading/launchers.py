"""The warm processes that each worker keeps between submissions."""

import threading

from autograder.grading.brief import Brief
from autograder.sandbox.launch import Launcher

_own = threading.local()  # a Dask worker grades in several threads


def launcher_for(brief: Brief, plots: bool = False) -> Launcher:
    """Submissions that plot get a warm process of their own.

    pyplot takes a second to import and slows every fork. Were it loaded into the shared process on
    first need, what a student's code finds there would depend on who was graded before.
    """
    preload = tuple(sorted({*brief.preload, *["matplotlib.pyplot"] * plots}))
    settings = (brief.mode, brief.limits, brief.secrets)
    if getattr(_own, "settings", None) != (settings, brief.preload):
        _own.settings, _own.launchers = (settings, brief.preload), {}
    if preload not in _own.launchers:
        _own.launchers[preload] = Launcher(*settings, preload)
    launcher: Launcher = _own.launchers[preload]
    return launcher


def close_launchers() -> None:
    vars(_own).clear()
