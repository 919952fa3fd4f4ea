"""What a notebook cell is for. Cells are plain dicts, because nbformat takes a second to import."""

import hashlib
import json
from typing import Any

Cell = dict[str, Any]
Notebook = dict[str, Any]

OURS = "first_neurons"  # our key in the metadata of notebooks and cells
FIGURE = "figure"  # the tag of cells that only show things; grading skips them


def text(cell: Cell) -> str:
    return "".join(cell["source"])


def marks(cell: Cell) -> dict[str, Any]:
    """The cell's nbgrader metadata."""
    found: dict[str, Any] = cell["metadata"].get("nbgrader", {})
    return found


def ours(cell_or_notebook: dict[str, Any]) -> dict[str, Any]:
    found: dict[str, Any] = cell_or_notebook["metadata"].get(OURS, {})
    return found


def digest(notebook: Notebook) -> str:
    """Changes with the cells' text or points, but not with running or saving the notebook."""
    content = [(text(cell), float(marks(cell).get("points", 0))) for cell in notebook["cells"]]
    return hashlib.sha256(json.dumps(content).encode()).hexdigest()[:16]
