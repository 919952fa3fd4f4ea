"""Where every student stands: automatic points, marks by hand, lateness, and who is held."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from nbgrader import api
from sqlalchemy import select

from autograder import harmless
from autograder.course import Course
from autograder.errors import UserError
from autograder.gradebook import lateness
from autograder.gradebook.database import transaction
from autograder.gradebook.rows import TABLES, Row, Rows, Writer, fetch, read_rows
from autograder.gradebook.save import timestamp
from autograder.grading.result import Result
from autograder.lms.people import enrolled, flagged_late, load_people
from autograder.standing import Mark, Standing


@dataclass(frozen=True)
class Roll:
    standings: list[Standing]
    columns: dict[tuple[str, str], str]  # the key in `Standing.marks` of each (notebook, grade_id)
    comments: dict[tuple[str, str, str], str]  # by student, notebook and grade_id
    due: str


def _mark(grade: Row, most: float) -> Mark:
    by_hand = grade["manual_score"] is not None
    points = grade["manual_score"] if by_hand else grade["auto_score"]
    return Mark(None if points is None else points + (grade["extra_credit"] or 0), most, by_hand)


def _scored(
    standing: Standing,
    rows: Rows,
    cells: dict[tuple[str, str], tuple[str, float]],
    penalty: Callable[[float], float],
    writer: Writer,
) -> Standing:
    """Add the student's marks, and record each notebook's late penalty."""
    student = standing.student
    grades = {cell: rows.grades[student, *cell] for cell in cells}
    marks = {cells[cell][0]: _mark(grade, cells[cell][1]) for cell, grade in grades.items()}
    score = automatic = lost = 0.0
    for notebook in dict.fromkeys(notebook for notebook, _ in cells):
        own = [cell for cell in cells if cell[0] == notebook]
        points = sum(marks[cells[cell][0]].points or 0 for cell in own)
        machine = sum(grades[cell]["auto_score"] or 0 for cell in own)
        taken = penalty(points)
        writer.put(
            "submitted_notebook",
            rows.notebooks[student, notebook],
            late_submission_penalty=taken or None,
        )
        score, automatic, lost = (
            score + points - taken,
            automatic + machine - penalty(machine),
            lost + taken,
        )
    waiting = any(grade["needs_manual_grade"] for grade in grades.values())
    status: Any = "needs_marking" if waiting else "graded"
    return replace(
        standing,
        status=status,
        score=round(score, 6),
        automatic=round(automatic, 6),
        marks=marks,
        penalty=lost,
    )


def _graded_cells(
    assignment: Any, order: list[tuple[str, str]]
) -> dict[tuple[str, str], tuple[str, float]]:
    """The column and the points of each graded cell, in the notebooks' order."""
    most = {
        (notebook.name, cell.name): cell.max_score
        for notebook in assignment.notebooks
        for cell in (*notebook.grade_cells, *notebook.task_cells)
    }
    uses = Counter(name for _, name in most)
    cells = [*(cell for cell in order if cell in most), *most]
    return {cell: ("/".join(cell) if uses[cell[1]] > 1 else cell[1], most[cell]) for cell in cells}


def _names(db: Any, course: Course) -> dict[str, str]:
    rows = fetch(db, select(TABLES["student"]))
    names = {
        row["id"]: f"{row['first_name'] or ''} {row['last_name'] or ''}".strip() for row in rows
    }
    return names | {
        student: each.name for student, each in load_people(course).items() if each.name
    }


def read_roll(
    course: Course, chapter: str, order: list[tuple[str, str]], results: dict[str, Result]
) -> Roll:
    sent = {harmless.name(name) for name in course.students("submitted", chapter)}
    flagged, writer, standings = flagged_late(course, chapter), Writer(), []
    rule = cache(lambda: lateness.penalty_rule(course))
    with transaction(course) as db:
        assignment = db.query(api.Assignment).filter_by(name=chapter).one_or_none()
        if assignment is None:
            raise UserError(
                f"{chapter} has not been graded. Run `autograder grade {chapter}` first."
            )
        rows, names, due = read_rows(db, assignment), _names(db, course), assignment.duedate
        cells = _graded_cells(assignment, order)
        most = sum(points for _, points in cells.values())
        for student in sorted(sent | enrolled(course, chapter) | rows.submissions.keys()):
            standing = Standing(student, names.get(student) or student, "held", None, None, most)
            result, submission = results.get(student, Result("")), rows.submissions.get(student)
            if result.held:
                standing = replace(standing, note=result.held)
            elif submission is None and student not in sent:
                standing = replace(standing, status="missing", note="nothing was submitted")
            elif (
                submission is None
                or any((student, *cell) not in rows.grades for cell in cells)
                or (
                    student in sent
                    and submission["timestamp"] != timestamp(course, chapter, student)
                )
            ):
                standing = replace(
                    standing, note=f"not graded yet: run `autograder grade {chapter}`"
                )
            else:
                late = lateness.seconds_late(submission, due)
                words = lateness.sentence(course, submission, late) if late else ""
                if student in flagged and not (due and submission["timestamp"]):
                    words = "Marked late by Canvas, which gives no time."
                standing = replace(
                    standing, lateness=words, note=" ".join(filter(None, [words, *result.notes]))
                )
                standing = _scored(
                    standing,
                    rows,
                    cells,
                    lambda points: late and rule()(student, points, late),
                    writer,
                )
            standings.append(standing)
        writer.flush(db)
    comments = {
        place: row["manual_comment"]
        for place, row in rows.comments.items()
        if row["manual_comment"]
    }
    columns = {cell: column for cell, (column, _) in cells.items()}
    return Roll(standings, columns, comments, lateness.shown(course, due) if due else "")
