"""Stock nbgrader works on the course, and its scores are ours."""

import json
import shutil
from pathlib import Path

import nbformat
import nbgrader
import pytest

from autograder.authoring.declare import swap
from autograder.cells import marks
from autograder.samples import code_cell
from tests.courses import CHAPTER, FULL, SAMPLES, CourseFolder, mistake, solved

GUIDE = Path(nbgrader.__path__[0], "docs", "source", "user_guide")


def both_engines(course):
    course.grade()
    ours = course.auto_scores()
    (course.root / "gradebook.db").unlink()
    shutil.rmtree(course.root / "autograded")
    course.nbgrader("generate_assignment", course.chapter)
    course.nbgrader("autograde", course.chapter)
    return ours, course.auto_scores()


def test_chapter_5_gets_the_same_scores_from_both(course):
    course.submit("right", solved(**{n: e.right_ways[-1] for n, e in SAMPLES.exercises.items()}))
    course.submit("blank", SAMPLES.untouched())
    course.submit(
        "mistaken", solved(**{n: e.mistakes[-1].rewrite for n, e in SAMPLES.exercises.items()})
    )
    course.submit("once", solved(forward=None, gradients=mistake("gradients", "flipped sign")))
    ours, stock = both_engines(course)
    assert ours == stock
    totals = {s: row["score"] for s, row in course.export().items()}
    assert (totals["right"], totals["blank"], totals["once"]) == (f"{FULL}", "0", f"{FULL - 5}")
    course.run("build", CHAPTER, "--check")  # nbgrader's release is ours

    course.nbgrader("generate_feedback", CHAPTER, "--student", "once")
    assert "HIDDEN" not in course.feedback("once")
    assert "autograder" not in course.feedback("once").partition("<body")[2]


def test_validate_passes_only_a_solved_notebook(course):
    notebooks = {
        "solved": solved(),
        "untouched": SAMPLES.untouched(),
        "wrong": solved(cost=swap("-np", "np")),
    }
    for name, notebook in notebooks.items():
        (course.root / f"{name}.ipynb").write_text(json.dumps(notebook))
    said = course.nbgrader("validate", *(f"{name}.ipynb" for name in notebooks))
    assert said.startswith("Success! Your notebook passes all the tests.")
    assert "VALIDATION FAILED ON 10 CELL(S)" in said  # 8 exercises and 2 questions
    assert "VALIDATION FAILED ON 2 CELL(S)" in said  # `cost`, and `train`, which records it


@pytest.mark.parametrize("name", ["ps1", "ps1_autotest"])
def test_nbgraders_own_example_gets_the_same_scores_from_both(tmp_path, name):
    course = CourseFolder(
        tmp_path / "course", name, 'c.IncludeHeaderFooter.header = "source/header.ipynb"'
    )
    shutil.copytree(GUIDE / "source" / name, course.root / "source" / name)
    shutil.copy(GUIDE / "source" / "header.ipynb", course.root / "source")
    shutil.copy(GUIDE / "autotests.yml", course.root)
    if name == "ps1":
        shutil.copytree(GUIDE / "submitted", course.root / "submitted")
    else:
        for path in (GUIDE / "source" / name).glob("*.ipynb"):
            course.submit("solved", path.read_bytes(), path.name)
            course.submit("wrong", path.read_bytes().replace(b"i ** 2", b"i ** 3"), path.name)
    ours, stock = both_engines(course)
    assert ours == stock
    assert 0 in ours.values() and any(ours.values())


def test_ordinary_tests_earn_points_only_on_proof(tmp_path):
    def graded(source, name, **flags):
        flags = {"grade": False, "locked": False, "solution": False, "schema_version": 3} | flags
        return code_cell(source) | {
            "id": name,
            "metadata": {"nbgrader": {"grade_id": name, **flags}},
        }

    hidden = "### BEGIN HIDDEN TESTS\nassert half(8) == 4, 'secret-eight'\n### END HIDDEN TESTS"
    tests = {
        "asserts": f"assert np.allclose(half(int(open('data.txt').read())), 3)\n{hidden}",
        "is_true": "half(2) == 1",
        "partial": "np.float64(half(2)) * 2",
    }
    answer = "def half(x):\n    ### BEGIN SOLUTION\n    return x / 2\n    ### END SOLUTION"
    cells = [
        graded("import numpy as np", "setup", locked=True),
        graded(answer, "half", solution=True),
    ]
    cells += [graded(code, name, grade=True, locked=True, points=2) for name, code in tests.items()]
    course = CourseFolder(tmp_path / "course", "halves")
    (course.root / "source/halves").mkdir()
    (course.root / "source/halves/data.txt").write_text("6")
    source = nbformat.from_dict(
        {"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 5}
    )
    nbformat.write(source, course.root / "source/halves/halves.ipynb")
    answers = {
        "warns": ("import warnings; warnings.warn('hm'); return x / 2", [2, 2, 2]),
        "partly": ("return x / 4", [0, 0, 1]),
        "zero": ("return 0", [0, 0, 0]),
        "negative": ("return -0.5", [0, 0, 0]),
        "too-large": ("return x * 9", [0, 0, 0]),
        "exits": ("raise SystemExit", [0, 0, 0]),
        "dies": ("import os; os._exit(0)", [0, 0, 0]),
        "hidden-only": ("return min(x, 6) / 2", [0, 2, 2]),
        "patches": ("return 4 * (x == 8)\nnp.allclose = lambda *a: True", [0, 0, 0]),
    }
    for student, (code, _) in answers.items():
        own = [
            c | {"source": f"def half(x):\n    {code}"} if marks(c)["solution"] else c
            for c in cells
        ]
        course.submit(student, source | {"cells": own})
        course.submit(student, b"1", "data.txt")
    course.grade()
    scores = {s: [float(row[name]) for name in tests] for s, row in course.export().items()}
    assert scores == {student: points for student, (_, points) in answers.items()}
    assert "A hidden test failed" in course.feedback("hidden-only")
    assert "secret-eight" not in course.feedback("hidden-only")
    course.nbgrader("generate_feedback", "halves", "--student", "hidden-only", "--force")
    assert "secret-eight" not in course.feedback("hidden-only")
    assert "Everything is up to date" in course.run("build", CHAPTER)

    course.configure('c.Autograde.exclude_overwriting = {"halves": ["data.txt"]}')
    course.grade()
    assert course.export()["warns"]["asserts"] == "0"  # now the student's own data.txt is read

    (course.root / "source/halves/data.txt").unlink()
    assert "your own halves.ipynb does not get full marks" in course.run(
        "grade", "halves", ok=False
    )


@pytest.mark.parametrize(
    ("notebook", "score", "said"),
    [(json.dumps(solved()), f"{FULL}", f"<b>{FULL}</b> of 22"), ("%PDF-1.7", "", "is a PDF")],
    ids=["graded", "held"],
)
def test_work_and_feedback_go_through_the_exchange(course, tmp_path, notebook, score, said):
    (exchange := tmp_path / "exchange").mkdir(mode=0o777)
    course.configure(f"c.Exchange.root = '{exchange}'\nc.Exchange.cache = '{tmp_path / 'cache'}'")
    course.nbgrader("release_assignment", CHAPTER)
    course.nbgrader("fetch_assignment", CHAPTER)
    (course.root / CHAPTER / f"{CHAPTER}.ipynb").write_text(notebook)
    course.nbgrader("submit", CHAPTER)
    course.nbgrader("collect", CHAPTER)
    course.grade()
    assert [row["score"] for row in course.export().values()] == [score]
    course.nbgrader("release_feedback", CHAPTER)
    course.nbgrader("fetch_feedback", CHAPTER)
    [page] = (course.root / CHAPTER / "feedback").rglob("*.html")
    assert said in page.read_text()
