"""`python -m benchmarks.floor CHAPTER` prints the seconds that a class's own code takes.

The cells and one round of hidden calls run in this process, with no fork, judge or files. Each
function calls the right versions of earlier ones, since a wrong one may never finish.
"""

import pickle
import sys
import time
from pathlib import Path

from autograder.course import open_course
from autograder.grading.brief import make_brief
from autograder.grading.folders import read_submission
from autograder.grading.plan import Plan, make_plan
from autograder.grading.repair import Step, repair
from autograder.grading.submission import find_notebooks
from autograder.sandbox.shell import Shell, run_cell, start_shell
from labkit.marking.calling import replaced, run_trials


def _seconds(shell: Shell, plan: Plan, steps: list[Step]) -> float:
    before, started = dict(shell.user_ns), time.perf_counter()
    for step in steps:
        if step.slot and (name := step.slot.exercise) and step.slot.role == "test":
            paper = plan.hidden[name]
            with replaced(shell.user_ns, {n: plan.references[n] for n in paper.sheet.needs}):
                run_trials(shell.user_ns, name, pickle.loads(paper.trials))
        elif step.how != "skip":
            run_cell(shell, step.text, False, 1000)
    shell.user_ns.clear()
    shell.user_ns.update(before)
    return time.perf_counter() - started


def floor(chapter: str) -> float:
    course = open_course(Path.cwd())
    brief = make_brief(course, chapter, "unconfined")
    plan, shell = make_plan(course.root, brief), start_shell(str(course.state), brief.setup.draw)
    run_cell(shell, "import matplotlib.pyplot", False, 1000)
    spent = 0.0
    for student in course.students("submitted", chapter):
        folder = course.folder("submitted", chapter, student)
        files = read_submission(folder, course.limits.notebook_mb)
        found, _ = find_notebooks(files, brief.masters, course.limits.cells)
        for master in brief.masters:
            spent += _seconds(shell, plan, repair(found[master.name].pieces, master)[0])
    return spent


if __name__ == "__main__":
    print(floor(sys.argv[1]), file=sys.__stdout__)
