"""The wheel, the handout and the Gradescope zip, each in a new virtual environment."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import pytest

from tests.courses import CHAPTER, FULL, ROOT, CourseFolder, mistake, solved
from tests.faults.rows import insert
from tests.faults.test_guards import check_guards

pytestmark = [pytest.mark.installs, pytest.mark.confined]

NOBODY = 65534
AS_ROOT = hasattr(os, "geteuid") and os.geteuid() == 0
PYTHON = "/usr/bin/python3" if AS_ROOT else sys.executable  # one that `nobody` may run too


def run(*command, **options):
    done = subprocess.run([*map(str, command)], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def environment(folder, *requirements):
    uv = [sys.executable, "-m", "uv", "-q"]
    run(*uv, "venv", "-p", PYTHON, folder)
    run(
        *uv,
        "pip",
        "install",
        "-p",
        folder,
        "-c",
        ROOT / "constraints.txt",
        "--link-mode=copy",
        *requirements,
    )
    return folder / "bin" / "python"


@pytest.fixture
def shared():
    """A folder that another user can enter, as pytest's own is not."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        yield Path(folder)


def test_the_wheel_works_and_keeps_its_answers_from_students(shared):
    run(sys.executable, "-m", "uv", "build", "-q", "--wheel", "-o", shared, ROOT)
    python = environment(shared / "venv", *shared.glob("*.whl"))
    users = [{}, {"user": NOBODY, "group": NOBODY, "env": {"HOME": str(shared / "1")}}]
    for i, how in enumerate(users[: 1 + AS_ROOT]):
        root = shared / str(i) / "course"
        run(python.with_name("autograder"), "init", root, cwd=shared)
        check_guards(CourseFolder(root, python=python), **how)
    assert "up to date" in CourseFolder(shared / "0/course", python=python).run("build", CHAPTER)


def test_the_handout_needs_only_its_own_requirements(course, shared):
    course.run("handout", CHAPTER, "-o", shared / "handout.zip")
    zipfile.ZipFile(shared / "handout.zip").extractall(shared)
    folder = shared / "first-neurons"
    python = environment(shared / "venv", "-r", folder / "requirements.txt")
    (folder / "solved.ipynb").write_text(json.dumps(solved()))
    execute = [python, "-m", "nbconvert", "--execute", "--to", "notebook", "--inplace"]
    run(*execute, f"{CHAPTER}.ipynb", "solved.ipynb", cwd=folder)
    assert "Score so far: 0 of" in (folder / f"{CHAPTER}.ipynb").read_text()
    assert f"Score so far: {FULL} of" in (folder / "solved.ipynb").read_text()
    assert subprocess.run([python, "-c", "import nbgrader"], capture_output=True).returncode


def test_gradescopes_scripts_on_a_mock_of_its_folders(course, shared):
    course.run("gradescope", CHAPTER, "-o", shared / "autograder.zip")
    zipfile.ZipFile(shared / "autograder.zip").extractall(shared / "source")
    env = os.environ | {"AUTOGRADER_ROOT": str(shared), "PYTHON": PYTHON}
    run("bash", shared / "source/setup.sh", env=env)

    def submit(content):
        shutil.rmtree(shared / "submission", ignore_errors=True)
        (shared / "submission").mkdir()
        (shared / "submission/mine.ipynb").write_text(json.dumps(content) if content else "{")
        run("bash", shared / "source/run_autograder", env=env)
        results = json.loads((shared / "results/results.json").read_bytes())
        return (
            results["extra_data"]["status"],
            sum(t["score"] for t in results.get("tests", [])),
            results,
        )

    assert submit(solved())[:2] == ("graded", FULL)
    status, score, results = submit(solved(gradients=mistake("gradients", "missing 1/m")))
    assert (status, score) == ("graded", FULL - 3)
    assert "missing 1/m" in results["tests"][4]["output"]
    assert submit(None)[0] == "held"

    [packages] = shared.glob("venv/lib/*/site-packages")
    if AS_ROOT:
        with (packages / "py_landlock/__init__.py").open("a") as landlock:
            landlock.write("def get_abi_version(): raise OSError('no Landlock')\n")
        nosy = solved(forward=lambda right: f"assert peeked == [{NOBODY}]\n{right}")
        peek = (
            "import os\npeeked = [os.getuid()]\n"
            f"for path in ('{packages}/autograder/reference/logistic_regression.py', '{shared}/autograder.zip',"
            f" '{shared}/source/course/source/{CHAPTER}/{CHAPTER}.ipynb', '{shared}/results/results.json'):\n"
            "    try: peeked.append(open(path, 'rb').read(1))\n    except PermissionError: pass"
        )
        assert submit(insert(nosy, "setup", peek))[:2] == ("graded", FULL)

    shutil.rmtree(packages / "numpy")
    assert submit(solved())[0] == "our_fault"
