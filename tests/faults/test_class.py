"""Every faulty submission, graded together as one class."""

import shutil
import subprocess
import sys

import nbformat
import pytest

from autograder.grading.folders import fingerprint, read_submission
from tests.courses import CHAPTER, CourseFolder
from tests.faults import rows

ROWS = rows.ROWS | (rows.MEMORY_ROWS if sys.platform == "linux" else {})


def submitted(course):
    return fingerprint(read_submission(course.root / "submitted", 1000))


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    settings = "c.Limits.seconds = 2\nc.Limits.scratch_mb = 32"
    course = CourseFolder(tmp_path_factory.mktemp("faults") / "course", settings=settings)
    for student, row in ROWS.items():
        for name, content in row.files.items():
            course.submit(student, content, name)
    course.before = submitted(course)
    course.printed = course.grade("--workers", 2)
    course.rows = course.export()
    return course


@pytest.mark.parametrize("student", ROWS)
def test_each_fault_gets_its_right_result(graded, student):
    row, got = ROWS[student], graded.rows[student]
    if row.score is None:
        assert (got["status"], got["score"]) == ("held", "")
        assert row.says in got["note"]
        assert f"Held: {student}: " in graded.printed
    else:
        assert (got["status"], got["score"]) == (row.status, f"{row.score:g}"), graded.result(
            student
        )
    assert row.says in graded.feedback(student)


def test_submissions_are_never_altered(graded):
    assert submitted(graded) == graded.before


def test_a_clean_notebook_is_told_of_no_repair(graded):
    assert graded.result("solved").notes == graded.result("untouched").notes == []


def test_every_autograded_notebook_is_valid_and_small(graded):
    paths = [*graded.root.glob(f"autograded/*/{CHAPTER}/*.ipynb")]
    assert len(paths) == sum(row.score is not None for row in ROWS.values())
    for path in paths:
        nbformat.validate(nbformat.read(path, 4))
        assert path.stat().st_size < 400_000, path


def test_feedback_holds_no_hidden_test_or_model_answer(graded):
    for student in ("untouched", "one-mistake-costs-once", "blank-dependency"):
        page = graded.feedback(student)
        assert not [
            s for s in ("HIDDEN", "autograder.hidden", "Marking.", "interpreter") if s in page
        ]
    assert "w.T @ X" not in graded.feedback("blank-dependency")


@pytest.mark.parametrize(("workers", "busy"), [(1, 0), (2, 2)])
def test_scores_are_the_same_on_one_worker_and_on_a_busy_machine(graded, workers, busy):
    shutil.rmtree(graded.root / "autograded")
    spinners = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(busy)]
    try:
        printed = graded.grade("--workers", workers)
    finally:
        for spinner in spinners:
            spinner.kill()
            spinner.wait()
    assert f"ran {len(ROWS)} of {len(ROWS)}" in printed
    assert graded.export() == graded.rows
