"""Grading a class on a Dask cluster. Files travel in messages, and only this machine writes."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from autograder.errors import Held, UserError
from autograder.grading.brief import Brief
from autograder.grading.folders import read_submission
from autograder.grading.job import grade_files, rehearse
from autograder.grading.plan import Plan, make_plan
from autograder.grading.result import Result
from autograder.grading.workers import Task, store

_WAITING = 4  # submissions on their way to each of the cluster's threads
_PATIENCE = 30  # seconds to wait for the scheduler, and for its first worker


def _same(plan: Plan) -> Plan:
    return plan


def _rehearse_once(plan: Plan) -> None:
    """Every worker rehearses, even one that joins late: each has its own packages."""
    if plan.brief.key not in _rehearsed:
        rehearse(plan)
        _rehearsed.add(plan.brief.key)


def _rehearse_and_grade(plan: Plan, files: Any) -> Any:
    _rehearse_once(plan)
    return grade_files(plan, dict(files.items))


_rehearsed: set[str] = set()


class _Parcel:
    """Keeps Dask from searching a submission's file names for its own keys."""

    def __init__(self, files: dict[str, bytes]) -> None:
        self.items = [*files.items()]


@contextmanager
def grade_on_cluster(
    root: Path, brief: Brief, tasks: list[Task], begin: Callable[[], None], address: str
) -> Iterator[Iterator[tuple[str, Result]]]:
    try:
        import distributed
    except ImportError as error:
        raise UserError(
            "--scheduler needs Dask: install this project with its [dask] extra."
        ) from error
    try:
        client = distributed.Client(address, timeout=_PATIENCE)
        client.wait_for_workers(1, timeout=_PATIENCE)
    except (OSError, ValueError) as error:
        raise UserError(f"No Dask scheduler with a worker answers at {address}: {error}") from error

    def results() -> Iterator[tuple[str, Result]]:
        # As a task, unlike scattered data, the plan outlives the worker that holds it.
        plan = client.submit(_same, make_plan(root, brief), pure=False)
        client.submit(_rehearse_once, plan, pure=False).result()
        begin()
        running = distributed.as_completed()
        task_of: dict[Any, Task] = {}
        room = _WAITING * sum(client.nthreads().values())

        def collect() -> tuple[str, Result]:
            future = next(running)
            task = task_of.pop(future)
            try:
                graded = future.result()
            except distributed.KilledWorker:
                return store(task, Result("", held="several workers died while grading it"), {})
            return store(task, graded.result, graded.files)

        for task in tasks:
            try:
                files = _Parcel(read_submission(task.submitted, brief.limits.notebook_mb))
            except Held as reason:
                yield store(task, Result("", held=str(reason)), {})
                continue
            future = client.submit(_rehearse_and_grade, plan, files, pure=False)
            task_of[future] = task
            running.add(future)
            if len(task_of) >= room:
                yield collect()
        while task_of:
            yield collect()

    with client:
        yield results()
