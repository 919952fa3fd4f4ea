"""Writing the feedback pages and the class report. Each is one file that needs no network."""

from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from autograder.course import Course
from autograder.files import write_whole
from autograder.gradebook.standings import Roll, read_roll
from autograder.grading.master import Master
from autograder.grading.result import Result
from autograder.grading.submission import BOOKKEEPING
from autograder.reports.statistics import summarise
from autograder.standing import Standing
from labkit import cards
from labkit.marking.diagnosis import Diagnosis


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["inline"] = lambda text: Markup(cards.inline(text))
    templates.filters["diagnosis"] = lambda found: Markup(cards.diagnosis_html(Diagnosis(**found)))
    templates.filters["number"] = lambda value: f"{round(value, 2):g}"
    return templates


def roll_of(
    course: Course, chapter: str, masters: tuple[Master, ...], results: dict[str, Result]
) -> Roll:
    order = [(master.name, slot.grade_id) for master in masters for slot in master.slots]
    return read_roll(course, chapter, order, results)


def _write_if_changed(path: Path, content: bytes) -> None:
    if not path.exists() or path.read_bytes() != content:
        write_whole(path, content)


def write_pages(
    course: Course, chapter: str, masters: tuple[Master, ...], results: dict[str, Result]
) -> tuple[list[Standing], Path]:
    """Returns everyone's standing, and where the report is."""
    roll = roll_of(course, chapter, masters, results)
    feedback = _templates().get_template("feedback.html")
    prompts = {
        (master.name, slot.grade_id): before.text
        for master in masters
        for before, slot in zip(master.slots, master.slots[1:], strict=False)
        if slot.by_hand and slot.role == "answer" and before.role == "lesson"
    }
    for standing in roll.standings:
        if (result := results.get(standing.student)) is None:
            continue
        folder = course.folder("feedback", chapter, standing.student)
        page = feedback.render(
            chapter=chapter, standing=standing, result=result, roll=roll, prompts=prompts
        )
        # `nbgrader release_feedback` needs the page to bear a notebook's name, and these two files.
        _write_if_changed(folder / f"{masters[0].name}.html", page.encode(errors="replace"))
        for name in BOOKKEEPING:
            kept = course.folder("submitted", chapter, standing.student) / name
            if kept.is_file() and not kept.is_symlink():
                _write_if_changed(folder / name, kept.read_bytes())

    report = course.root / "reports" / f"{chapter}.html"
    summary = summarise(roll.standings, results)
    write_whole(
        report,
        _templates().get_template("report.html").render(chapter=chapter, roll=roll, **summary),
    )
    return roll.standings, report
