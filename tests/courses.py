"""A course folder in which tests run the real `autograder` command."""

import csv
import io
import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from functools import cache
from pathlib import Path

from autograder.cells import marks
from autograder.course import open_course
from autograder.delivery.starter import init_course
from autograder.files import write_whole
from autograder.grading.result import load_result
from autograder.samples import Samples
from autograder.sandbox.launch import Launcher, NoConfinement, Setup

ROOT = Path(__file__).parents[1]
CHAPTER = "05_logistic_regression"
FULL = 18  # its automatic points
PATH = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
SAMPLES = Samples(open_course(ROOT), CHAPTER)


@cache
def can_confine():
    try:
        Launcher(Setup("confined", open_course(ROOT).limits)).start({}).close()
    except NoConfinement:
        return False
    return True


def mode():
    """The tests run only our own samples, so they go on where there is no confinement."""
    return "confined" if can_confine() else "unconfined"


def solved(**changes):
    return SAMPLES.answered(changes, "A sample answer.")


def mistake(exercise, name):
    return next(m.rewrite for m in SAMPLES.exercises[exercise].mistakes if m.name == name)


def position(notebook, grade_id):
    return next(i for i, c in enumerate(notebook["cells"]) if marks(c).get("grade_id") == grade_id)


def cell(notebook, grade_id):
    return notebook["cells"][position(notebook, grade_id)]


class CourseFolder:
    def __init__(self, root, chapter=CHAPTER, settings="", python=sys.executable):
        self.root, self.chapter, self.python = root, chapter, python
        if not root.exists():
            init_course(root)
        self.configure(settings)

    def configure(self, line):
        with (self.root / "nbgrader_config.py").open("a") as settings:
            settings.write(f"{line}\n")

    def submit(self, student, content, name=None):
        """`content` is a notebook, or the bytes of a file."""
        data = content if isinstance(content, bytes) else json.dumps(content)
        folder = self.root / "submitted" / student / self.chapter
        write_whole(folder / (name or f"{self.chapter}.ipynb"), data)

    def command(self, *args):
        unconfined = ["--unconfined"] * (args[0] == "grade" and not can_confine())
        return [self.python, "-m", "autograder", *map(str, args), *unconfined]

    def run(self, *args, ok=True, **options):
        done = subprocess.run(
            self.command(*args), cwd=self.root, capture_output=True, text=True, **options
        )
        assert (done.returncode == 0) == ok, done.stdout + done.stderr
        assert "Traceback" not in done.stderr, done.stderr
        return done.stdout if ok else done.stderr

    def grade(self, *args, **options):
        return self.run("grade", self.chapter, *args, **options)

    def nbgrader(self, *args):
        command = [self.python, "-m", "nbgrader", *args]
        env = os.environ | {"PATH": PATH}
        done = subprocess.run(command, cwd=self.root, capture_output=True, text=True, env=env)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def export(self, *args):
        rows = csv.DictReader(io.StringIO(self.run("export", self.chapter, *args)))
        return {row["student"]: row for row in rows}

    def result(self, student):
        return load_result(self.root / "autograded" / student / self.chapter)

    def item(self, student, title):
        return next(item for item in self.result(student).items if item.title == title)

    def feedback(self, student):
        [page] = (self.root / "feedback" / student / self.chapter).glob("*.html")
        return page.read_text(encoding="utf-8")

    def sql(self, statement, *values):
        with closing(sqlite3.connect(self.root / "gradebook.db")) as db, db:
            return db.execute(statement, values).fetchall()

    def auto_scores(self):
        """Straight from nbgrader's tables, by student and cell."""
        rows = self.sql(
            "select a.student_id, c.name, g.auto_score from grade g"
            " join base_cell c on c.id = g.cell_id"
            " join submitted_notebook n on n.id = g.notebook_id"
            " join submitted_assignment a on a.id = n.assignment_id"
        )
        return {(student, name): score for student, name, score in rows}

    def mark(self, student, grade_id, points, comment=None):
        """What formgrader stores when a marker types a score and a comment."""
        where = (
            " where cell_id in (select id from base_cell where name = ?) and notebook_id in"
            " (select n.id from submitted_notebook n join submitted_assignment a"
            " on a.id = n.assignment_id where a.student_id = ?)"
        )
        self.sql(
            f"update grade set manual_score = ?, needs_manual_grade = 0 {where}",
            points,
            grade_id,
            student,
        )
        self.sql(f"update comment set manual_comment = ? {where}", comment, grade_id, student)
