"""Building, and an instructor's own exercises, written as docs/exercises.md says."""

import json
import re
import subprocess
import sys
import zipfile

import pytest

from autograder.authoring.declare import swap
from autograder.authoring.leaks import leaks
from autograder.authoring.listing import listing
from autograder.course import open_course
from autograder.delivery.lab import working_copy
from autograder.samples import Samples
from tests.courses import CHAPTER, ROOT, SAMPLES, CourseFolder


@pytest.fixture
def own(tmp_path):
    """A course with the files that the page shows."""
    course = CourseFolder(tmp_path / "course", "08_errors")
    page = (ROOT / "docs/exercises.md").read_text()
    for _, name, content in re.findall(
        r"(`{3,})\w+\n(?:#|<!--) (\w+/\S+).*?\n(.*?)\n\1\n", page, re.S
    ):
        (course.root / name).parent.mkdir(exist_ok=True)
        (course.root / name).write_text(content + "\n")
    return course


def test_a_new_chapter_is_built_handed_out_and_graded_by_both_engines(own, tmp_path):
    own.run("build", "08_errors")
    samples = Samples(open_course(own.root), "08_errors")
    own.submit("right", samples.answered({}))
    own.submit("wrong", samples.answered({"mean_error": swap("np.mean", "np.sum")}))
    own.grade()
    ours = own.auto_scores()
    assert (ours["right", "test_mean_error"], ours["wrong", "test_mean_error"]) == (3, 0)
    assert "The task asks for a mean." in own.feedback("wrong")
    own.nbgrader("autograde", "08_errors", "--force")
    assert own.auto_scores() == ours

    own.run("handout", "8", "-o", tmp_path / "handout.zip")
    zipfile.ZipFile(tmp_path / "handout.zip").extractall(tmp_path)
    code = "from labkit import Checker\ndef mean_error(A, Y): return abs(A - Y).sum()\nChecker('08_errors')(mean_error)"
    said = subprocess.check_output(
        [sys.executable, "-c", code], cwd=tmp_path / "first-neurons", text=True
    )
    assert "missing 1/m" in said


def test_changed_points_reach_students_beside_the_notebook(own):
    assert "Out of date" in own.run("build", CHAPTER, "--check", ok=False)
    own.run("build", CHAPTER)
    recorded = json.loads((own.root / f"release/{CHAPTER}/{CHAPTER}.examples.json").read_bytes())
    [cost] = [sheet for sheet in recorded["sheets"] if sheet["name"] == "cost"]
    assert [group["points"] for group in cost["groups"]] == [2, 2]


def test_a_faulty_exercise_or_a_hand_edit_stops_the_whole_build(own):
    declared = own.root / "exercises/errors.py"
    declared.write_text(
        declared.read_text().replace('swap("np.abs", "")', 'swap("A - Y", "Y - A")')
    )
    release = own.root / f"release/{CHAPTER}/{CHAPTER}.ipynb"
    before = release.read_bytes()
    assert "'signs kept' loses no points" in own.run("build", CHAPTER, "08_errors", ok=False)
    assert release.read_bytes() == before

    source = own.root / f"source/{CHAPTER}/{CHAPTER}.ipynb"
    source.write_text(source.read_text().replace("A penguin stands", "A bird stands"))
    assert "edited by hand" in own.run("build", CHAPTER, ok=False)


def test_building_from_nothing_gives_the_committed_bytes(course):
    paths = [f"{step}/{CHAPTER}/{CHAPTER}.ipynb" for step in ("source", "release")]
    for path in paths:
        (course.root / path).unlink()
    course.run("build", CHAPTER)
    assert all((course.root / path).read_bytes() == (ROOT / path).read_bytes() for path in paths)


def test_an_answer_is_noticed_whatever_its_spacing():
    for exercise in SAMPLES.exercises.values():
        code = listing(exercise.reference).text().replace(" - ", "-")
        assert [*leaks([exercise], {"here": code})] == [
            f"here holds the answer to `{exercise.name}`"
        ]


def test_chapters_that_give_each_others_answers_go_out_only_for_self_study(course):
    assert "gives `sigmoid` from 02_activations" in course.run(
        "handout", "2", "5", "-o", "h.zip", ok=False
    )
    course.run("handout", "--self-study", "-o", "h.zip")
    with zipfile.ZipFile(course.root / "h.zip") as handout:
        assert sum(name.endswith(".ipynb") for name in handout.namelist()) == 7
        for name in handout.namelist():
            assert not re.search(
                rb"BEGIN (SOLUTION|HIDDEN)|(from|import) (autograder|nbgrader)", handout.read(name)
            )


def test_the_working_copy_is_never_overwritten(course):
    work, notebooks = working_copy(open_course(course.root), solutions=False)
    (work / notebooks[0]).write_text("my work")
    solutions, _ = working_copy(open_course(course.root), solutions=True)
    working_copy(open_course(course.root), solutions=False)
    assert (work / notebooks[0]).read_text() == "my work"
    assert "BEGIN SOLUTION" in (solutions / notebooks[0]).read_text()


def test_the_demo_grades_its_sample_class(course, tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    printed = course.run("demo", "--students", 4)
    assert "ran 6 of 6" in printed
    assert "Held: sample-cut-short" in printed
    assert "Pass rate by exercise" in next(tmp_path.glob("*demo*/reports/*.html")).read_text()
