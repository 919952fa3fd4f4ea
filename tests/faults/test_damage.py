"""Whatever editors and students do to the cells of a solved notebook, its score stays."""

import copy
import json
from functools import cache

import nbformat
from hypothesis import given
from hypothesis import strategies as st

from autograder.cells import marks, text
from autograder.course import open_course
from autograder.grading.brief import make_brief
from autograder.grading.job import grade_files
from autograder.grading.plan import make_plan
from autograder.samples import Samples, code_cell
from tests.courses import ROOT, mode

COURSE = open_course(ROOT)
INSERTED = [
    code_cell("v = np.arange(3)\nv @ v"),
    code_cell("    print('indented')"),
    code_cell("oops("),
    code_cell(""),
    {"cell_type": "markdown", "metadata": {}, "source": "A note to myself."},
]


@cache
def plan_and_samples(chapter):
    return make_plan(ROOT, make_brief(COURSE, chapter, mode())), Samples(COURSE, chapter)


def duplicate(cells, i, n):
    cells.insert((i + n % 3 if n % 2 else n) % (len(cells) + 1), copy.deepcopy(cells[i]))


def delete_locked(cells, i, n):
    if cells[i].get("deletable"):
        del cells[i]


def merge(cells, i, n):
    """JupyterLab keeps the type and metadata of whichever of the two was active."""
    if pair := cells[i : i + 2] if i + 1 < len(cells) else None:
        cells[i : i + 2] = [
            pair[n % 2] | {"source": "\n\n".join(map(text, pair)), "deletable": False}
        ]


def insert(cells, i, n):
    cells.insert(i, copy.deepcopy(INSERTED[n % len(INSERTED)]))


def move(cells, i, n):
    cells.insert(n % len(cells), cells.pop(i))


def strip_metadata(cells, i, n):
    for cell in cells if n % 3 == 0 else [cells[i]]:
        cell["metadata"] = {}
        if n % 2:
            cell.pop("id", None)


def change_type(cells, i, n):
    cells[i]["cell_type"] = ["code", "markdown", "raw"][n % 3]


def split(cells, i, n):
    lines = text(cells[i]).split("\n")
    at = n % len(lines)
    halves = ["\n".join(lines[:at]), "\n".join(lines[at:])]
    second = cells[i] if n % 2 else {"cell_type": cells[i]["cell_type"], "metadata": {}}
    cells[i : i + 1] = [cells[i] | {"source": halves[0]}, second | {"source": halves[1]}]


def done_with(*actions):
    return st.tuples(st.sampled_from(actions), st.integers(0, 200), st.integers(0, 200))


# Splits come last: half of an answer, copied or moved elsewhere, is a different program.
DAMAGE = st.tuples(
    st.lists(
        done_with(duplicate, delete_locked, merge, insert, move, strip_metadata, change_type),
        min_size=2,
        max_size=12,
    ),
    st.lists(done_with(split), max_size=4),
)


@given(st.sampled_from(COURSE.chapters()), DAMAGE)
def test_damage_never_changes_the_automatic_score(chapter, damage):
    plan, samples = plan_and_samples(chapter)
    notebook = samples.answered({}, "A sample answer.")
    cells = notebook["cells"]
    for cell in cells:
        cell["deletable"] = not marks(cell).get("solution")
    for action, i, n in [*damage[0], *damage[1]]:
        action(cells, i % len(cells), n)
    graded = grade_files(plan, {"work.ipynb": json.dumps(notebook).encode()})
    assert not graded.result.held
    exercises = [item for item in graded.result.items if item.kind == "exercise"]
    assert {item.title: item.points for item in exercises} == {
        n: p.sheet.points for n, p in plan.hidden.items()
    }
    assert all(item.points is None for item in graded.result.items if item.kind == "by_hand")
    nbformat.validate(json.loads(graded.files[f"{chapter}.ipynb"]))
