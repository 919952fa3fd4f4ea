"""Grades on their way out: as a plain CSV, or written into a platform's own sheet."""

import csv
import io
from collections import defaultdict
from pathlib import Path
from typing import Literal

from autograder.course import Course
from autograder.errors import UserError
from autograder.lms.columns import GradeColumn, grade_column
from autograder.lms.names import some
from autograder.lms.people import Register
from autograder.lms.rosters import Roster, read_roster
from autograder.lms.tables import number
from autograder.standing import Standing

_LEFT_BLANK = {
    "held": "held",
    "missing": "with no submission",
    "needs_marking": "awaiting marking (--automatic-only sends their automatic points)",
}


def plain_csv(standings: list[Standing], columns: list[str]) -> str:
    """A row for each student, with a column for each grade_id in `columns`."""
    rows = [["student", "status", "score", "max_score", "note", *map(_as_text, columns)]]
    for each in standings:
        score = None if each.status in ("held", "missing") else each.score
        totals = [_points(score), _points(each.max_score)]
        marks = [_points(each.marks[c].points) if c in each.marks else "" for c in columns]
        rows.append([_as_text(each.student), each.status, *totals, _as_text(each.note), *marks])
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()


def fill_sheet(
    course: Course,
    chapter: str,
    platform: Literal["canvas", "moodle", "brightspace"],
    roster: Path,
    standings: list[Standing],
    automatic_only: bool = False,
    column: str | None = None,
) -> tuple[bytes, list[str]]:
    """The sheet with this chapter's grades in it and every other byte as it was, and messages."""
    sheet = read_roster(roster, chapter)
    if sheet.platform != platform:
        kind = "class list" if sheet.platform == "plain" else f"{sheet.platform.title()} sheet"
        raise UserError(
            f"{roster.name} is a {kind}, not a {platform.title()} grade sheet "
            "with a column for the assignment."
        )
    target = grade_column(sheet, chapter, column)
    register = Register(course, chapter)
    register.check(sheet)
    sent = {each.student: each for each in standings if each.status != "missing"}
    students = register.find(sheet, set(sent))

    grades: dict[int, str] = {}
    remarks = defaultdict(list)
    for row, student in zip(sheet.rows, students, strict=True):
        standing = sent.pop(student, None) if student else None
        score = _score(standing, automatic_only) if standing else None
        if standing is None or score is None:
            if not row.is_test:
                why = _LEFT_BLANK[standing.status if standing else "missing"]
                remarks[f"Left blank, or as they were: {{}} {why}"].append(row.who.shown)
            continue
        grade = score * _scale(standing, target)
        if platform == "moodle" and target.maximum and round(grade, 4) > target.maximum:
            grade = target.maximum
            remarks["Cut {} to the maximum, as Moodle takes no more"].append(row.who.shown)
        grades[row.record.line] = _points(grade).replace(".", target.decimal_mark)
        before = row.record.cell(target.index)
        if before and number(before) != round(grade, 4):
            remarks["Replaced {} already in the sheet"].append(f"{row.who.shown} (was {before})")
    for each in sent.values():
        remarks["Not exported: {} who sent work but matched no row"].append(_shown(each))

    messages = [f"Filled in {len(grades)} of {len(sheet.rows)} rows of {target.title!r}."]
    messages += [f"{text.format(len(who))}: {some(who, 100)}." for text, who in remarks.items()]
    messages += _cautions(sheet, target, standings)
    return sheet.table.with_cells(target.index, grades), messages


def _score(standing: Standing, automatic_only: bool) -> float | None:
    if standing.status == "graded":
        return standing.score
    return standing.automatic if standing.status == "needs_marking" and automatic_only else None


def _scale(standing: Standing, target: GradeColumn) -> float:
    return target.maximum / standing.max_score if target.maximum and standing.max_score else 1


def _shown(standing: Standing) -> str:
    same = standing.name in ("", standing.student)
    return standing.student if same else f"{standing.name} ({standing.student})"


def _cautions(sheet: Roster, target: GradeColumn, standings: list[Standing]) -> list[str]:
    cautions = []
    if scaled := next((each for each in standings if _scale(each, target) != 1), None):
        cautions.append(
            f"Scores out of {_points(scaled.max_score)} were scaled "
            f"to the sheet's maximum of {_points(target.maximum)}."
        )
    if not target.maximum:
        cautions.append("The sheet gives no maximum, so the scores were not scaled.")
    if (line := sheet.header.record.line) > 1:
        cautions.append(f"Before uploading, delete what is above the header on line {line}.")
    if sheet.table.separator != ",":
        cautions.append(
            f"The sheet is separated by {sheet.table.separator!r}; the platform may need commas."
        )
    return cautions


def _points(points: float | None) -> str:
    return "" if points is None else f"{points:z.4f}".rstrip("0").removesuffix(".")


def _as_text(text: str) -> str:
    """Keep a spreadsheet from running text as a formula."""
    text = text.replace("\r", " ")
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
