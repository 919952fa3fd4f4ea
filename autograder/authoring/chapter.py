"""One chapter: from Jupytext Markdown, which only names its exercises, to the source notebook."""

import hashlib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import jupytext
from nbformat import NotebookNode, v4

from autograder.authoring.catalogue import Catalogue, load_reference
from autograder.authoring.declare import Exercise
from autograder.authoring.listing import listing
from autograder.cells import FIGURE, OURS, digest, marks
from autograder.errors import UserError

_SETUP = """\
import numpy as np

from labkit import Checker

check = Checker("{chapter}")"""

_GRADED = """\
check.graded("{name}")  # the grader's cell: leave it as it is
### BEGIN HIDDEN TESTS
from autograder.hidden import points

points("{chapter}", "{name}", globals())
### END HIDDEN TESTS"""

_KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}


def source_notebook(root: Path, path: Path, catalogue: Catalogue) -> NotebookNode:
    written = jupytext.read(path, fmt="md").cells
    cells = [cell for each in written for cell in _expand(root, path.stem, each, catalogue)]
    ids = Counter(marks(cell)["grade_id"] for cell in cells if marks(cell))
    if repeated := [name for name, count in ids.items() if count > 1]:
        raise UserError(f"{path.name} uses the name {repeated[0]!r} twice.")
    if "setup" not in ids:
        raise UserError(f"{path.name} needs a code cell with `%setup` before its first exercise.")
    seen: Counter[str] = Counter()
    for cell in cells:
        # An id follows the cell's name or text, so it survives edits elsewhere in the chapter.
        key = marks(cell).get("grade_id", cell.source)
        seen[key] += 1
        cell.id = hashlib.sha256(f"{path.stem} {key} {seen[key]}".encode()).hexdigest()[:12]
    notebook = v4.new_notebook(cells=cells, metadata={"kernelspec": _KERNEL})
    notebook.metadata[OURS] = {"chapter": path.stem, "digest": digest(notebook)}
    return notebook


def _expand(
    root: Path, chapter: str, cell: NotebookNode, catalogue: Catalogue
) -> Iterator[NotebookNode]:
    if cell.cell_type != "code":
        if name := cell.metadata.get("question"):
            points = cell.metadata.get("points", 2)
            flags = _nbgrader(name, solution=True, grade=True, points=points)
            yield v4.new_markdown_cell(cell.source, metadata=flags)
        else:
            yield v4.new_markdown_cell(cell.source, metadata={"editable": False})
        return
    match cell.source.split():
        case ["%setup"]:
            yield _locked("setup", _SETUP.format(chapter=chapter))
        case ["%given", *names]:
            for dotted in names:
                module, _, name = dotted.rpartition(".")
                code = listing(load_reference(root, dotted)).text()
                yield _locked(f"given_{name}", code, given=name, topic=module)
        case ["%exercise", name]:
            if name not in catalogue.exercises:
                raise UserError(f"{chapter}.md names the exercise {name!r}, which is not declared.")
            yield from _exercise_cells(chapter, catalogue.exercises[name])
        case _:
            yield v4.new_code_cell(cell.source, metadata={"tags": [FIGURE]})


def _exercise_cells(chapter: str, exercise: Exercise) -> Iterator[NotebookNode]:
    name, points = exercise.name, sum(group.points for group in exercise.groups)
    answer = listing(exercise.reference).text("### BEGIN SOLUTION\n{}\n### END SOLUTION".format)
    yield v4.new_code_cell(answer, metadata=_nbgrader(name, solution=True))
    yield _locked(f"check_{name}", f"check({name})", checks=name)
    flags = _nbgrader(f"test_{name}", grade=True, locked=True, points=points)
    code = _GRADED.format(chapter=chapter, name=name)
    yield v4.new_code_cell(code, metadata=flags | {OURS: {"judges": name}})


def _locked(grade_id: str, code: str, **role: str) -> NotebookNode:
    metadata = _nbgrader(grade_id, locked=True) | ({OURS: role} if role else {})
    return v4.new_code_cell(code, metadata=metadata)


def _nbgrader(grade_id: str, **flags: Any) -> dict[str, Any]:
    plain = {"grade": False, "locked": False, "solution": False, "task": False}
    return {"nbgrader": {"grade_id": grade_id, "schema_version": 3, **plain, **flags}}
