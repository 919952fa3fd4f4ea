"""What nbgrader_config.py plugs into stock nbgrader and formgrader."""

import subprocess
import sys
from typing import Any

from nbconvert.exporters import NotebookExporter
from nbconvert.preprocessors import Preprocessor
from nbformat import NotebookNode
from nbgrader.preprocessors import ClearHiddenTests, ClearMarkScheme
from traitlets import Bool
from traitlets.config import Config


class HideTests(Preprocessor):
    """Keeps hidden tests, tracebacks that quote them, and mark schemes out of stock feedback."""

    enabled = Bool(True)

    def preprocess_cell(self, cell: NotebookNode, resources: Any, index: int) -> tuple[Any, Any]:
        whole = cell.source
        if cell.metadata.get("nbgrader", {}).get("solution") is False:
            for clear in (ClearHiddenTests, ClearMarkScheme):
                settings = Config({clear.__name__: self.config[clear.__name__]})
                clear(config=settings, enforce_metadata=False).preprocess_cell(
                    cell, resources, index
                )
        if cell.source != whole and cell.cell_type == "code":
            cell.outputs = []
        return cell, resources


class GradeConfined(NotebookExporter):
    """Makes formgrader's Autograde button run `autograder grade` in place of nbgrader's engine.

    The exporter is the last thing that nbgrader sets up before it deletes the earlier results.
    """

    def __init__(self, parent: Any, **kwargs: Any) -> None:
        super().__init__(parent=parent, **kwargs)
        command = [sys.executable, "-m", "autograder", "grade", parent.coursedir.assignment_id]
        done = subprocess.run(command, cwd=parent.coursedir.root, capture_output=True, text=True)
        if done.returncode:
            raise RuntimeError(done.stderr)
        parent.log.info("%s", done.stdout)
        parent.assignments = {}
