"""Grading a class on this machine's cores."""

import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from multiprocessing.util import Finalize
from pathlib import Path
from typing import Any

from autograder.errors import Held, UserError
from autograder.files import write_json, write_whole
from autograder.grading.brief import Brief
from autograder.grading.folders import Files, read_submission
from autograder.grading.launchers import close_launchers, launcher_for
from autograder.grading.result import FILE, Result

_BATCH = (
    8  # submissions sent to a worker at a time; fewer near the end, so that all finish together
)


@dataclass(frozen=True)
class Task:
    student: str
    submitted: Path
    autograded: Path


def store(task: Task, result: Result, files: Files) -> tuple[str, Result]:
    """The result goes first and comes back last, so it never vouches for a half-written folder."""
    (task.autograded / FILE).unlink(missing_ok=True)
    for old in [*task.autograded.rglob("*")]:
        if old.is_file() and old.relative_to(task.autograded).as_posix() not in files:
            old.unlink()
    for name, content in files.items():
        write_whole(task.autograded / name, content)
    write_json(task.autograded / FILE, result.to_json())
    return task.student, result


def _start_worker(brief: Brief) -> None:
    def end_with_parent() -> None:
        parent = multiprocessing.parent_process()
        assert parent
        parent.join()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    threading.Thread(target=end_with_parent, daemon=True).start()
    Finalize(None, close_launchers, exitpriority=0)  # workers skip `atexit`
    launcher_for(brief.setup)


def _prepare(root: Path, brief: Brief) -> bytes:
    from autograder.grading.job import rehearse
    from autograder.grading.plan import make_plan

    plan = make_plan(root, brief)
    packed = pickle.dumps(plan)
    rehearse(plan)
    return packed


_unpack: Any = lru_cache(maxsize=1)(pickle.loads)


def _grade_batch(packed: bytes, tasks: list[Task]) -> list[tuple[str, Result]]:
    from autograder.grading.job import grade_files

    plan, done = _unpack(packed), []
    for task in tasks:
        try:
            graded = grade_files(
                plan, read_submission(task.submitted, plan.brief.limits.notebook_mb)
            )
            done.append(store(task, graded.result, graded.files))
        except Held as reason:
            done.append(store(task, Result("", held=str(reason)), {}))
    return done


def _batches(tasks: list[Task], workers: int) -> Iterator[list[Task]]:
    start = 0
    while start < len(tasks):
        size = max(1, min(_BATCH, (len(tasks) - start) // (4 * workers)))
        yield tasks[start : start + size]
        start += size


@contextmanager
def grade_here(
    root: Path, brief: Brief, tasks: list[Task], begin: Callable[[], None], workers: int | None
) -> Iterator[Iterator[tuple[str, Result]]]:
    """The workers have started on entry, so the caller may now use threads.

    `begin` is called after the rehearsal, and before anything is written.
    """
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    count = min(workers or cores, len(tasks))
    forks = brief.setup.mode != "unconfined" and sys.platform == "linux"
    context = multiprocessing.get_context("fork" if forks else "spawn")
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(count, context, _start_worker, (brief,))
    prepared = pool.submit(_prepare, root, brief)

    def results() -> Iterator[tuple[str, Result]]:
        packed = prepared.result()
        begin()
        for done in as_completed(
            pool.submit(_grade_batch, packed, b) for b in _batches(tasks, count)
        ):
            yield from done.result()

    try:
        yield results()
    except BaseException as error:
        for worker in set(multiprocessing.active_children()) - others:
            worker.kill()
        if isinstance(error, BrokenProcessPool):
            raise UserError("A grading process was killed. Run `grade` again to finish.") from error
        raise
    finally:
        pool.shutdown(cancel_futures=True)
