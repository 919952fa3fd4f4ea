"""Putting a download into submitted/: read it, sort it by student, identify them, write it."""

from collections import defaultdict
from dataclasses import replace
from pathlib import Path

from autograder.course import MB, Course
from autograder.errors import UserError
from autograder.lms import store
from autograder.lms.archives import open_download
from autograder.lms.attempts import Attempt, sort_download, unpack
from autograder.lms.identity import within
from autograder.lms.matching import check_same_assignment
from autograder.lms.names import nfc, some
from autograder.lms.people import Register
from autograder.lms.placing import (
    Outcome,
    Receipt,
    load_receipts,
    place,
    replaced_folder,
    save_receipts,
)
from autograder.lms.platforms import Assignment
from autograder.lms.rosters import Roster, read_roster
from autograder.lms.times import read_time


def import_download(course: Course, chapter: str, download: Path, roster: Path | None) -> list[str]:
    """Give each student in a zip, folder or notebook a folder in submitted/. Returns notices."""
    sheet = read_roster(roster, chapter) if roster else None
    with open_download(download, course.limits) as entries:
        found = sort_download(entries, _assignment(course, chapter), course.limits)
        attempts, notices = found.attempts, list(found.notices)
        if not attempts:
            held = some((repr(entry.name) for entry in entries), 5) or "no files"
            raise UserError(f"No submissions were found in {download.name}, which holds {held}.")
        senders = [attempt.who for attempt in attempts]
        if sheet:
            check_same_assignment(sheet, senders, chapter)
        if found.layout == "Moodle":
            attempts = _with_moodle_times(attempts, sheet, course, chapter)
            if not any(attempt.time for attempt in attempts):
                notices.append(
                    "Lateness is unknown: Moodle gives times only in its grading worksheet, "
                    "which is read for them if passed in English with --roster."
                )
        with store.lock(course):
            register = Register(course, chapter)
            if sheet:
                notices += register.enrol(sheet)
            students, doubts = register.admit(senders)
            # Saved first, so that a run after an interruption gives everyone the same folder.
            register.save()
            spare = course.limits.archive_mb * MB - sum(entry.size for entry in entries)
            by_student = dict(zip(students, attempts, strict=True))
            outcomes, problems = _place_all(course, chapter, by_student, spare)
    if sheet and (strangers := sorted(set(students) - register.enrolled)):
        notices.append(f"Sent work but not on the roster: {some(strangers)}.")
    return [*_summary(course, chapter, found.layout, outcomes), *doubts, *problems, *notices]


def _assignment(course: Course, chapter: str) -> Assignment:
    given = {nfc(path.name) for path in course.folder("source", chapter).glob("*")}
    return Assignment(
        chapter,
        frozenset({chapter, *course.chapters()}),
        frozenset({f"{chapter}.ipynb", *given}),
        course.zone,
    )


def _with_moodle_times(
    attempts: list[Attempt], sheet: Roster | None, course: Course, chapter: str
) -> list[Attempt]:
    kind = within(chapter, "moodle")
    written = {row.who.keys.get(kind): row.submitted for row in sheet.rows} if sheet else {}
    days, clocks = ("%A, %d %B %Y", "%A, %B %d, %Y"), ("%I:%M %p", "%H:%M")
    formats = [f"{day}, {clock}" for day in days for clock in clocks]
    return [
        replace(each, time=read_time(written.get(each.who.keys[kind], ""), course.zone, *formats))
        for each in attempts
    ]


def _place_all(
    course: Course, chapter: str, attempts: dict[str, Attempt], spare: float
) -> tuple[dict[Outcome, list[str]], list[str]]:
    receipts = load_receipts(course, chapter)
    outcomes, notices = defaultdict(list), []
    for student, attempt in attempts.items():
        files, problems = unpack(attempt.files, spare, course.limits)
        spare -= sum(entry.size for entry in files) - sum(entry.size for entry in attempt.files)
        notices += [f"{student}: {problem}" for problem in problems]
        before = receipts.get(student, Receipt())
        try:
            outcome, receipts[student] = place(
                course, chapter, student, replace(attempt, files=files), before
            )
        except OSError as error:
            raise UserError(
                f"The work of {student} could not be written ({error}); "
                "put that right and import again."
            ) from error
        outcomes[outcome].append(student)
    save_receipts(course, chapter, receipts)
    return outcomes, notices


def _summary(
    course: Course, chapter: str, layout: str, outcomes: dict[Outcome, list[str]]
) -> list[str]:
    counts = ", ".join(f"{len(students)} {outcome}" for outcome, students in outcomes.items())
    lines = [f"Submissions in this {layout} download: {counts}."]
    if replaced := outcomes.get("replaced"):
        kept = replaced_folder(course, chapter).relative_to(course.root)
        lines.append(f"A newer attempt was taken, and the last kept in {kept}: {some(replaced)}.")
    if older := outcomes.get("older"):
        lines.append(
            f"Not imported, because submitted/ holds a newer attempt: {some(older)}. "
            "To take this one, move that folder away and import again."
        )
    return lines
