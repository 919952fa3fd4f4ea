"""Making the gradebook's cells match the source notebooks, even after work has been marked."""

import json
from typing import Any

from nbformat import from_dict
from nbgrader import api, utils
from sqlalchemy import delete

from autograder.grading.master import Master, Slot


def _wanted(slot: Slot) -> dict[Any, dict[str, Any]]:
    """The rows that `nbgrader generate_assignment` makes for a cell, by their class."""
    cell = from_dict(slot.cell)
    cell.source = "".join(cell.source) if slot.role == "answer" else slot.solved
    graded = {"max_score": slot.points, "cell_type": slot.kind}
    possible: dict[Any, Any] = {
        api.GradeCell: graded if utils.is_grade(cell) else None,
        api.TaskCell: graded if utils.is_task(cell) else None,
        api.SolutionCell: {} if utils.is_solution(cell) else None,
    }
    rows = {kind: fields for kind, fields in possible.items() if fields is not None}
    if rows or utils.is_locked(cell):
        rows[api.SourceCell] = {
            "cell_type": slot.kind,
            "locked": utils.is_locked(cell),
            "source": cell.source,
            "checksum": utils.compute_checksum(cell),
        }
    return rows


def _update_cells(db: Any, notebook: Any, slots: tuple[Slot, ...]) -> None:
    cells = [*notebook.grade_cells, *notebook.solution_cells, *notebook.task_cells]
    existing = {(type(cell), cell.name): cell for cell in (*cells, *notebook.source_cells)}
    for slot in filter(lambda slot: slot.grade_id, slots):
        for kind, fields in _wanted(slot).items():
            if (cell := existing.pop((kind, slot.grade_id), None)) is None:
                db.add(cell := kind(name=slot.grade_id, notebook=notebook, **fields))
            for name, value in fields.items():
                setattr(cell, name, value)
    for gone in existing.values():
        for table in (api.Grade, api.Comment):
            db.execute(delete(table).where(table.cell_id == gone.id))
        db.delete(gone)


def update_outline(db: Any, assignment: Any, masters: tuple[Master, ...]) -> None:
    notebooks = {notebook.name: notebook for notebook in assignment.notebooks}
    for master in masters:
        if (notebook := notebooks.pop(master.name, None)) is None:
            db.add(notebook := api.Notebook(name=master.name, assignment=assignment))
        notebook.kernelspec = json.dumps(master.metadata.get("kernelspec", {}))
        _update_cells(db, notebook, master.slots)
    for gone in notebooks.values():
        _update_cells(db, gone, ())
        db.execute(
            delete(api.SubmittedNotebook).where(api.SubmittedNotebook.notebook_id == gone.id)
        )
        db.delete(gone)
    db.flush()
    db.expire_all()
