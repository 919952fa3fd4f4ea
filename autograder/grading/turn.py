"""One run at a time, and no export from a run that did not finish."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from autograder.course import Course
from autograder.errors import Say, UserError


def _unfinished(course: Course, chapter: str) -> Path:
    return course.state / f"{chapter}.unfinished"


@contextmanager
def _turn(course: Course, say: Say) -> Iterator[None]:
    course.state.mkdir(exist_ok=True)
    lock = FileLock(course.state / "grading.lock")
    try:
        lock.acquire(timeout=0)
    except Timeout:
        say("Waiting for another run in this course to finish.")
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


@contextmanager
def grading_turn(course: Course, chapter: str, say: Say) -> Iterator[Callable[[], None]]:
    """Yields a function to call before results start to differ from the gradebook."""
    with _turn(course, say):
        yield _unfinished(course, chapter).touch
        _unfinished(course, chapter).unlink(missing_ok=True)


@contextmanager
def reading_turn(course: Course, chapter: str, say: Say) -> Iterator[None]:
    with _turn(course, say):
        if _unfinished(course, chapter).exists():
            raise UserError(
                f"The last grading did not finish. Run `autograder grade {chapter}` again."
            )
        yield
