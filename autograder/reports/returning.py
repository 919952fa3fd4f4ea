"""`autograder export` and `autograder feedback`: what goes back, with the marks made since grading."""

from pathlib import Path
from typing import Any

from autograder.course import Course
from autograder.errors import Say
from autograder.grading.master import load_masters
from autograder.grading.result import Result, load_result
from autograder.grading.turn import reading_turn
from autograder.lms.export import fill_sheet, plain_csv
from autograder.lms.people import enrol
from autograder.lms.returns import pack_feedback
from autograder.reports.pages import roll_of, write_pages


def _results(course: Course, chapter: str) -> dict[str, Result]:
    folders = {
        s: course.folder("autograded", chapter, s) for s in course.students("autograded", chapter)
    }
    return {
        student: result for student, folder in folders.items() if (result := load_result(folder))
    }


def export(
    course: Course,
    chapter: str,
    say: Say,
    platform: Any,
    roster: Path | None,
    automatic_only: bool,
    column: str | None,
) -> bytes:
    with reading_turn(course, chapter, say):
        notices = enrol(course, chapter, roster) if roster else []
        roll = roll_of(course, chapter, load_masters(course, chapter), _results(course, chapter))
    if platform and roster:
        sheet, messages = fill_sheet(
            course, chapter, platform, roster, roll.standings, automatic_only, column
        )
    else:
        sheet, messages = (
            plain_csv(roll.standings, [*roll.columns.values()]).encode(errors="replace"),
            [],
        )
    for message in dict.fromkeys(notices + messages):
        say(message)
    return sheet


def feedback(course: Course, chapter: str, say: Say, platform: str | None, output: Path) -> None:
    with reading_turn(course, chapter, say):
        standings, _ = write_pages(
            course, chapter, load_masters(course, chapter), _results(course, chapter)
        )
        for message in pack_feedback(course, chapter, platform, output):
            say(message)
    if waiting := sum(each.status == "needs_marking" for each in standings):
        say(f"{waiting} pages say that some answers still await marking.")
