"""`autograder demo`: a sample class in a scratch folder, graded."""

import json
import tempfile
from pathlib import Path

from autograder.course import open_course
from autograder.delivery.starter import init_course
from autograder.errors import Say
from autograder.files import write_whole
from autograder.grading.classwork import grade_class
from autograder.samples import Samples
from autograder.sandbox.launch import NoConfinement

CHAPTER = "05_logistic_regression"


def run_demo(count: int, say: Say) -> Path:
    """Returns where the report is."""
    root = Path(tempfile.mkdtemp(prefix="first-neurons-demo-"))
    init_course(root)
    course = open_course(root)
    samples = Samples(course, CHAPTER)
    solved = samples.answered({}, "A sample answer.")
    sent = {student: json.dumps(notebook) for student, notebook in samples.students(count)}
    sent["sample-cut-short"] = json.dumps(solved)[:9000]
    sent["sample-no-metadata"] = json.dumps(
        solved | {"cells": [c | {"metadata": {}} for c in solved["cells"]]}
    )
    for student, notebook in sent.items():
        write_whole(course.folder("submitted", CHAPTER, student) / f"{CHAPTER}.ipynb", notebook)
    say(f"Made {len(sent)} sample submissions in {root}")
    try:
        grade_class(course, CHAPTER, say)
    except NoConfinement:
        say("Code cannot be confined here. These samples are our own, so they run unconfined.")
        grade_class(course, CHAPTER, say, mode="unconfined")
    return root / "reports" / f"{CHAPTER}.html"
