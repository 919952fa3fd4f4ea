"""`python -m benchmarks.checks CHAPTER` prints the seconds that its slowest `check` takes.

In a process of its own, the first check pays for loading the examples, as a student's does.
"""

import contextlib
import io
import sys
import time
from pathlib import Path

import IPython.display  # noqa: F401  (a kernel has loaded it already)

from autograder.authoring.catalogue import load_catalogue
from labkit import Checker


def slowest_check(chapter: str) -> float:
    check, slowest = Checker(chapter), 0.0
    for exercise in load_catalogue(Path.cwd(), chapter).exercises.values():
        started = time.perf_counter()
        with contextlib.redirect_stdout(io.StringIO()):
            check(exercise.reference)
        slowest = max(slowest, time.perf_counter() - started)
    return slowest


if __name__ == "__main__":
    print(slowest_check(sys.argv[1]))
