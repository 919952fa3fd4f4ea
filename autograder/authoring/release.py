"""nbgrader's own steps from a source notebook to the students' copy, less the gradebook."""

import copy
from contextlib import chdir
from pathlib import Path
from typing import Any

from nbformat import NotebookNode
from nbgrader import preprocessors as step

from autograder.course import Course
from autograder.errors import UserError

_COMPLETE = (step.IncludeHeaderFooter, step.InstantiateTests)
_STRIP = (
    step.LockCells,
    step.ClearSolutions,
    step.ClearOutput,
    step.CheckCellMetadata,
    step.ClearHiddenTests,
    step.ClearMarkScheme,
    step.ComputeChecksums,
)


def generate(
    course: Course, folder: Path, source: NotebookNode
) -> tuple[NotebookNode, NotebookNode]:
    """The instructor's notebook with its header and autotests filled in, and the students'."""
    resources: Any = {"metadata": {"path": str(folder)}}

    def run(notebook: NotebookNode, steps: tuple[Any, ...]) -> NotebookNode:
        notebook = copy.deepcopy(notebook)
        for each in steps:
            notebook, _ = each(config=course.config).preprocess(notebook, resources)
        return notebook

    try:
        with chdir(course.root):  # where nbgrader looks for headers and autotests.yml
            complete = run(source, _COMPLETE)
            return complete, run(complete, _STRIP)
    except Exception as error:
        cause = error.__context__ or error
        raise UserError(f"nbgrader cannot make an assignment of {folder.name}: {cause}") from error
