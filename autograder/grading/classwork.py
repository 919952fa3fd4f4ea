"""`autograder grade`: every submission that has changed, then the gradebook, feedback and report."""

import importlib
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import AbstractContextManager
from pathlib import Path

from tqdm import tqdm

from autograder import harmless
from autograder.course import Course
from autograder.errors import Held, Say, UserError
from autograder.grading.brief import Brief, make_brief
from autograder.grading.folders import fingerprint, read_submission
from autograder.grading.result import Result, load_result
from autograder.grading.turn import grading_turn
from autograder.grading.workers import Task, grade_here
from autograder.sandbox.launch import Mode
from autograder.standing import Standing

Grading = AbstractContextManager[Iterator[tuple[str, Result]]]


def _tasks(course: Course, chapter: str) -> list[Task]:
    folders = {harmless.name(name): name for name in course.students("submitted", chapter)}
    if not folders:
        raise UserError(
            f"There is nothing to grade in submitted/<student>/{chapter}. "
            f"Give the download as well: autograder grade {chapter} download.zip"
        )
    return [
        Task(
            student,
            course.folder("submitted", chapter, name),
            course.folder("autograded", chapter, student),
        )
        for student, name in folders.items()
    ]


def _still_valid(task: Task, brief: Brief) -> Result | None:
    result = load_result(task.autograded)
    if result is None or not result.key:
        return None
    try:
        files = read_submission(task.submitted, brief.limits.notebook_mb)
    except Held:
        return None
    return result if result.key == fingerprint(files, brief.key) else None


def _take_in(course: Course, chapter: str, download: Path | None, roster: Path | None) -> list[str]:
    if download:
        from autograder.lms.intake import import_download

        return import_download(course, chapter, download, roster)
    if roster:
        from autograder.lms.people import enrol

        return enrol(course, chapter, roster)
    return []


def _collect(grading: Grading, count: int) -> dict[str, Result]:
    with grading as results:
        # nbgrader is slow to import, so that happens while the workers are busy.
        later = ["autograder.reports.pages"]
        loading = threading.Thread(target=importlib.import_module, args=later)
        loading.start()
        try:
            bar = tqdm(results, "Grading", count, leave=False, unit=" students", disable=None)
            return dict(iter(bar))
        finally:
            loading.join()


def _closing_lines(standings: list[Standing], results: dict[str, Result]) -> Iterator[str]:
    yield from (f"Held: {s.student}: {s.note}" for s in standings if s.status == "held")
    if repaired := sum(bool(result.notes) for result in results.values()):
        yield f"Repairs were made to {repaired} of the submissions; the report lists them."


def _tally(standings: list[Standing]) -> str:
    counts = Counter(each.status.replace("needs_marking", "awaiting marking") for each in standings)
    return ", ".join(f"{count} {status}" for status, count in sorted(counts.items()))


def grade_class(
    course: Course,
    chapter: str,
    say: Say,
    download: Path | None = None,
    roster: Path | None = None,
    mode: Mode = "confined",
    workers: int | None = None,
    scheduler: str | None = None,
) -> None:
    with grading_turn(course, chapter, say) as begin_writing:
        brief = make_brief(course, chapter, mode)
        for notice in _take_in(course, chapter, download, roster):
            say(notice)
        tasks = _tasks(course, chapter)
        results = {task.student: kept for task in tasks if (kept := _still_valid(task, brief))}
        changed = [task for task in tasks if task.student not in results]
        if changed:
            if scheduler:
                from autograder.grading.cluster import grade_on_cluster

                grading = grade_on_cluster(course.root, brief, changed, begin_writing, scheduler)
            else:
                grading = grade_here(course.root, brief, changed, begin_writing, workers)
            results |= _collect(grading, len(changed))

        from autograder.gradebook.save import save_results
        from autograder.reports.pages import write_pages

        notices = save_results(course, chapter, brief.masters, results)
        standings, report = write_pages(course, chapter, brief.masters, results)

    for line in [*notices, *_closing_lines(standings, results)]:
        say(line)
    say(f"{chapter}: ran {len(changed)} of {len(tasks)} submissions. Now {_tally(standings)}.")
    say(f"Report: {report.relative_to(course.root)}")
