"""Putting a class's results in the gradebook, in one transaction. Marks by hand are left alone."""

from collections import defaultdict
from datetime import datetime
from typing import Any

from nbgrader import api
from sqlalchemy import select

from autograder import harmless
from autograder.course import Course
from autograder.gradebook.database import course_id, transaction
from autograder.gradebook.handwork import COMMENT_FIELDS, GRADE_FIELDS, Handwork
from autograder.gradebook.outline import update_outline
from autograder.gradebook.rows import TABLES, Rows, Writer, fetch, read_rows
from autograder.grading.master import Master
from autograder.grading.result import Item, Result
from autograder.lms.people import load_people
from autograder.lms.times import TIMESTAMP, stored_time


def timestamp(course: Course, chapter: str, student: str) -> datetime | None:
    """When the work was handed in, in UTC, if that is known."""
    time = stored_time(course.folder("submitted", chapter, student), course.zone)
    return time and time.replace(tzinfo=None)


def _save_students(db: Any, writer: Writer, course: Course, students: list[str]) -> None:
    known = {row["id"]: row for row in fetch(db, select(TABLES["student"]))}
    people = load_people(course)
    for student in students:
        row, fields = known.get(student), {}
        if person := people.get(student):
            fields = {
                "first_name": harmless.name(person.first_name),
                "last_name": harmless.name(person.last_name or person.name),
                "email": person.email,
                "lms_user_id": person.lms_id,
            }
        # What the instructor has typed into formgrader stays.
        new = {name: value for name, value in fields.items() if value and not (row and row[name])}
        writer.put("student", row, id=student, **new)


def _totals(rows: Rows) -> dict[str, float]:
    totals: dict[str, float] = defaultdict(float)
    for (student, _, _), grade in rows.grades.items():
        totals[student] += grade["auto_score"] or 0
    return totals


class _Marks:
    """Writes one student's grades and comments at a time."""

    def __init__(self, assignment: Any, rows: Rows, writer: Writer, handwork: Handwork) -> None:
        self._rows, self._writer, self._handwork = rows, writer, handwork
        self._assignment = assignment.id
        self._notebooks = {
            notebook.name: (
                notebook.id,
                {cell.name: cell.id for cell in (*notebook.grade_cells, *notebook.task_cells)},
                {cell.name: cell.id for cell in (*notebook.solution_cells, *notebook.task_cells)},
            )
            for notebook in assignment.notebooks
        }
        self.reworded: list[str] = []

    def save(self, student: str, result: Result, time: datetime | None) -> None:
        put, rows = self._writer.put, self._rows
        owner = {"assignment_id": self._assignment, "student_id": student}
        submission = put(
            "submitted_assignment", rows.submissions.get(student), **owner, timestamp=time
        )
        for name, (notebook_id, graded, commented) in self._notebooks.items():
            existing = rows.notebooks.get((student, name))
            sent = put(
                "submitted_notebook", existing, assignment_id=submission, notebook_id=notebook_id
            )
            items = [item for item in result.items if item.notebook == name]
            for item in items:
                if item.grade_id in graded:
                    self._grade(student, item, notebook_id=sent, cell_id=graded[item.grade_id])
            blank = {item.comment_id for item in items if item.blank}
            for grade_id, cell in commented.items():
                place = (student, name, grade_id)
                row = rows.comments.get(place)
                kept = {} if row else self._handwork.take_back(place, COMMENT_FIELDS)
                said = "No response." if grade_id in blank else None
                put("comment", row, notebook_id=sent, cell_id=cell, auto_comment=said, **kept)

    def _grade(self, student: str, item: Item, **owner: str) -> None:
        place = (student, item.notebook, item.grade_id)
        row = self._rows.grades.get(place)
        kept = {} if row else self._handwork.take_back(place, GRADE_FIELDS)
        reworded = self._handwork.is_reworded(student, item)
        if (row or kept)["manual_score"] is None:
            waiting = item.points is None
        else:
            waiting = reworded or bool(row and row["needs_manual_grade"])
            self.reworded += [f"{student} ({item.grade_id})"] * reworded
        self._writer.put(
            "grade", row, **owner, **kept, auto_score=item.points, needs_manual_grade=waiting
        )


def save_results(
    course: Course, chapter: str, masters: tuple[Master, ...], results: dict[str, Result]
) -> list[str]:
    """Returns what the instructor should know, such as whose score moved."""
    handwork, writer, notices = Handwork(course, chapter), Writer(), []
    graded = {student: result for student, result in sorted(results.items()) if not result.held}
    with transaction(course) as db:
        assignment = db.query(api.Assignment).filter_by(name=chapter).one_or_none()
        if assignment is None:
            db.add(assignment := api.Assignment(chapter, course_id=course_id(course)))
            db.flush()
        rows = read_rows(db, assignment)
        before = _totals(rows)
        cells = [(master.name, slot.grade_id) for master in masters for slot in master.slots]
        if count := handwork.set_aside(rows, cells):
            notices.append(
                f"{count} marks or comments belong to cells that were removed. They are kept in "
                f"{handwork.path.relative_to(course.root)}, and return if the cells do."
            )
        update_outline(db, assignment, masters)
        _save_students(db, writer, course, sorted(results))
        marks = _Marks(assignment, rows, writer, handwork)
        for student, result in graded.items():
            marks.save(student, result, time := timestamp(course, chapter, student))
            if time is None and (course.folder("submitted", chapter, student) / TIMESTAMP).exists():
                notices.append(f"The timestamp.txt of {student} is not a time, so it is not used.")
        writer.flush(db)
    handwork.save()

    for student, result in graded.items():
        now = sum(item.points or 0 for item in result.items)
        if student in before and abs(now - before[student]) > 1e-9:
            notices.append(
                f"Moved: {student}: {before[student]:g} → {now:g} ({now - before[student]:+g})"
            )
    if marks.reworded:
        notices.append(f"Changed since marked by hand, so mark again: {', '.join(marks.reworded)}.")
    return notices
