"""`autograder lab`: JupyterLab on a working copy."""

import os
import shutil
import sys
from pathlib import Path
from typing import Literal

from autograder.course import Course
from autograder.delivery.layout import student_files


def working_copy(course: Course, solutions: bool) -> tuple[Path, list[str]]:
    """The folder, with every chapter in it, and the names of the chapters' notebooks."""
    work = course.root / "work" / ("solutions" if solutions else "")
    step: Literal["source", "release"] = "source" if solutions else "release"
    ready = [chapter for chapter in course.chapters() if course.folder(step, chapter).exists()]
    files = {
        name: path for each in ready for name, path in student_files(course, step, each).items()
    }
    work.mkdir(parents=True, exist_ok=True)
    for name, path in files.items():
        # Recorded examples are not anyone's work, and must follow the tests.
        if not (work / name).exists() or name.endswith(".examples.json"):
            (work / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, work / name)
    return work, [name for name in files if name.endswith(".ipynb")]


def open_lab(course: Course, solutions: bool, options: tuple[str, ...]) -> None:
    from jupyterlab.labapp import LabApp

    first_time = not (course.root / "work").exists()
    work, notebooks = working_copy(course, solutions)
    os.chdir(work)
    os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ.get('PATH', '')}"
    start = [f"--LabApp.default_url=/lab/tree/{name}" for name in notebooks[:1] if first_time]
    as_root = ["--allow-root"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
    LabApp.launch_instance([*dict.fromkeys([*start, *as_root, *options])])
