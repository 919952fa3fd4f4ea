"""Where every student stands: automatic points, marks by hand, lateness, and who is held."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from nbgrader import api
from sqlalchemy import select

from autograder import harmless
from autograder.course import Course
from autograder.errors import UserError
from autograder.gradebook import lateness
from autograder.gradebook.database import transaction
from autograder.gradebook.rows import TABLES, Row, Writer, fetch, read_rows
from autograder.gradebook.save import timestamp
from autograder.grading.result import Result
from autograder.lms.people import enrolled, flagged_late, load_people
from autograder.standing import Mark, Standing

CellKey = tuple[str, str]  # notebook and grade_id


@dataclass(frozen=True)
class Roll:
    standings: list[Standing]
    columns: dict[CellKey, str]  # each graded cell's key in `Standing.marks`
    comments: dict[tuple[str, str, str], str]  # by student, notebook and grade_id
    due: str


def _mark(grade: Row, most: float) -> Mark:
    by_hand = grade["manual_score"] is not None
    points = grade["manual_score"] if by_hand else grade["auto_score"]
    return Mark(None if points is None else points + (grade["extra_credit"] or 0), most, by_hand)


def _names(db: Any, course: Course) -> dict[str, str]:
    rows = fetch(db, select(TABLES["student"]))
    names = {r["id"]: f"{r['first_name'] or ''} {r['last_name'] or ''}".strip() for r in rows}
    return names | {key: each.name for key, each in load_people(course).items() if each.name}


class _Chapter:
    """One chapter's rows in the gradebook, read once for the whole class."""

    def __init__(self, db: Any, course: Course, assignment: Any, order: list[CellKey]) -> None:
        self.course, self.name, self.due = course, assignment.name, assignment.duedate
        self.rows, self.writer = read_rows(db, assignment), Writer()
        self.sent = {harmless.name(name) for name in course.students("submitted", self.name)}
        self._names, self._flagged = _names(db, course), flagged_late(course, self.name)
        points = {
            (notebook.name, cell.name): cell.max_score
            for notebook in assignment.notebooks
            for cell in (*notebook.grade_cells, *notebook.task_cells)
        }
        self._points = {cell: points[cell] for cell in (*order, *points) if cell in points}
        uses = Counter(grade_id for _, grade_id in points)
        self.columns = {c: "/".join(c) if uses[c[1]] > 1 else c[1] for c in self._points}

    @cached_property
    def _rule(self) -> lateness.Rule:
        return lateness.penalty_rule(self.course)

    def standing(self, student: str, result: Result) -> Standing:
        name, most = self._names.get(student) or student, sum(self._points.values())
        held = Standing(student, name, "held", None, None, most, result.held)
        submission = self.rows.submissions.get(student)
        if result.held:
            return held
        if submission is None and student not in self.sent:
            return replace(held, status="missing", note="nothing was submitted")
        if submission is None or not self._is_current(student, submission):
            return replace(held, note=f"not graded yet: run `autograder grade {self.name}`")
        late = lateness.seconds_late(submission, self.due)
        words = lateness.sentence(self.course, submission, late) if late else ""
        if student in self._flagged and not (self.due and submission["timestamp"]):
            words = "Marked late by Canvas, which gives no time."
        note = " ".join(filter(None, [words, *result.notes]))
        return self._scored(replace(held, lateness=words, note=note), late)

    def _is_current(self, student: str, submission: Row) -> bool:
        return all((student, *cell) in self.rows.grades for cell in self._points) and (
            student not in self.sent
            or submission["timestamp"] == timestamp(self.course, self.name, student)
        )

    def _scored(self, standing: Standing, late: float) -> Standing:
        """Add up the student's marks, and record each notebook's late penalty."""
        student = standing.student
        grades = {cell: self.rows.grades[student, *cell] for cell in self._points}
        marks = {cell: _mark(grade, self._points[cell]) for cell, grade in grades.items()}
        score = automatic = penalty = 0.0
        for notebook in dict.fromkeys(notebook for notebook, _ in grades):
            cells = [cell for cell in grades if cell[0] == notebook]
            points = sum(marks[cell].points or 0 for cell in cells)
            machine = sum(grades[cell]["auto_score"] or 0 for cell in cells)
            lost = late and self._rule(student, points, late)
            row = self.rows.notebooks[student, notebook]
            self.writer.put("submitted_notebook", row, late_submission_penalty=lost or None)
            score, penalty = score + points - lost, penalty + lost
            automatic += machine - (late and self._rule(student, machine, late))
        waiting = any(grade["needs_manual_grade"] for grade in grades.values())
        return replace(
            standing,
            status="needs_marking" if waiting else "graded",
            score=round(score, 6),
            automatic=round(automatic, 6),
            marks={self.columns[cell]: mark for cell, mark in marks.items()},
            penalty=penalty,
        )


def read_roll(course: Course, name: str, order: list[CellKey], results: dict[str, Result]) -> Roll:
    """`order` is that of the cells in the notebooks, which the gradebook does not keep."""
    with transaction(course) as db:
        assignment = db.query(api.Assignment).filter_by(name=name).one_or_none()
        if assignment is None:
            raise UserError(f"{name} has not been graded. Run `autograder grade {name}` first.")
        chapter = _Chapter(db, course, assignment, order)
        students = sorted(chapter.sent | enrolled(course, name) | chapter.rows.submissions.keys())
        standings = [chapter.standing(each, results.get(each, Result(""))) for each in students]
        chapter.writer.flush(db)
    comments = {place: row["manual_comment"] for place, row in chapter.rows.comments.items()}
    due = lateness.shown(course, chapter.due) if chapter.due else ""
    return Roll(standings, chapter.columns, comments, due)
