"""`autograder grade` beside `nbgrader autograde`: whole commands, on the same submissions."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from benchmarks.classes import make_class

CLASS = 300
_BIN = Path(sys.executable).parent
_ENV = os.environ | {"PATH": f"{_BIN}{os.pathsep}{os.environ['PATH']}"}

# The students' cells and the hidden calls, in one warm process, with no fork, judge or files.
_FLOOR = """
import pathlib, pickle, sys, time
import matplotlib.pyplot
from autograder.course import open_course
from autograder.grading import brief, plan, repair, submission
from autograder.sandbox.shell import run_cell, start_shell
from labkit.marking.calling import run_trials
root, spent = pathlib.Path.cwd(), 0
made = plan.make_plan(root, brief.make_brief(open_course(root), sys.argv[1], "unconfined"))
shell, masters = start_shell(str(root), made.brief.setup.draw), made.brief.masters
for folder in root.glob("submitted/*/*"):
    files = {path.name: path.read_bytes() for path in folder.iterdir()}
    found, _ = submission.find_notebooks(files, masters, 5000)
    for master in masters:
        steps, _ = repair.repair(found[master.name].pieces, master)
        started = time.perf_counter()
        for step in steps:
            if step.slot and step.slot.exercise and step.slot.role == "test":
                name = step.slot.exercise
                run_trials(shell.user_ns, name, pickle.loads(made.hidden[name].trials))
            elif step.how != "skip":
                run_cell(shell, step.text, False, 1000)
        spent += time.perf_counter() - started
print(spent, file=sys.__stdout__)
"""


@contextmanager
def sample_class(chapter: str, count: int) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="benchmark-") as folder:
        yield make_class(Path(folder, "course"), chapter, count)


def _start(root: Path, *command: str) -> subprocess.Popen[bytes]:
    quiet = subprocess.DEVNULL
    return subprocess.Popen(
        [_BIN / command[0], *command[1:]], cwd=root, env=_ENV, stdout=quiet, stderr=quiet
    )


def timed(root: Path, *commands: tuple[str, ...]) -> float:
    """Seconds until all the commands, started together, have finished."""
    started = time.perf_counter()
    for process in [_start(root, *command) for command in commands]:
        if process.wait():
            raise RuntimeError(f"{process.args!r} failed in {root}")
    return time.perf_counter() - started


def _scores(root: Path) -> set[tuple[str, str, float]]:
    with closing(sqlite3.connect(root / "gradebook.db")) as db:
        return set(
            db.execute(
                "select a.student_id, c.name, g.auto_score from grade g"
                " join base_cell c on c.id = g.cell_id"
                " join submitted_notebook n on n.id = g.notebook_id"
                " join submitted_assignment a on a.id = n.assignment_id"
            )
        )


def stock(
    chapter: str, count: int, processes: int = 1
) -> tuple[float, set[tuple[str, str, float]]]:
    """Its `generate_assignment` step is not counted."""
    with sample_class(chapter, count) as root:
        timed(root, ("nbgrader", "generate_assignment", chapter))
        shares = ["*"] if processes == 1 else ["*[02468]", "*[13579]"]
        commands = [("nbgrader", "autograde", chapter, "--student", share) for share in shares]
        return timed(root, *commands), _scores(root)


def scaled(one: float, few: float, count: int, each_process: float = CLASS) -> float:
    """From the times for 1 and for `count` students, so that start-up is counted only once."""
    return one + (few - one) / (count - 1) * (each_process - 1)


@dataclass(frozen=True)
class Comparison:
    ours: float
    again: float
    ours_one: float
    stock: float
    stock_one: float
    floor: float


def compare(chapter: str, sample: int) -> Comparison:
    grade = ("autograder", "grade", chapter)
    with sample_class(chapter, CLASS) as root:
        ours, again, scores = timed(root, grade), timed(root, grade), _scores(root)
        env = _ENV | {
            "MPLBACKEND": "module://matplotlib_inline.backend_inline",
            "OPENBLAS_NUM_THREADS": "1",
        }
        floor = json.loads(
            subprocess.check_output([sys.executable, "-c", _FLOOR, chapter], cwd=root, env=env)
        )
    with sample_class(chapter, 1) as root:
        ours_one = timed(root, grade)
    (stock_one, _), (stock_few, theirs) = stock(chapter, 1), stock(chapter, sample)
    if not theirs or not theirs <= scores:
        raise RuntimeError(f"the engines disagree in {chapter}: {sorted(theirs - scores, key=str)}")
    return Comparison(ours, again, ours_one, scaled(stock_one, stock_few, sample), stock_one, floor)


def at_scale(chapter: str, count: int) -> tuple[float, float]:
    """Seconds, and the peak MB of the whole process tree, counting shared pages once (PSS)."""
    with sample_class(chapter, count) as root:
        seconds = timed(root, ("autograder", "grade", chapter))
        for made in ("autograded", "feedback", ".autograder"):
            shutil.rmtree(root / made)
        (root / "gradebook.db").unlink()
        run, peak = (
            _start(root, "autograder", "grade", chapter),
            0,
        )  # again, since measuring is slow
        while run.poll() is None:
            with suppress(psutil.Error):
                tree = [psutil.Process(run.pid), *psutil.Process(run.pid).children(recursive=True)]
                peak = max(peak, sum(process.memory_full_info().pss for process in tree))
            time.sleep(0.1)
    return seconds, peak / 2**20
