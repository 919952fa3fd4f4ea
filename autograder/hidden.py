"""What a hidden test calls under stock `nbgrader autograde`: the same judge, in the kernel."""

from functools import cache
from pathlib import Path
from typing import Any

from autograder.authoring.catalogue import Catalogue, load_catalogue
from autograder.authoring.record import hidden_sheet
from labkit.marking.calling import call_here
from labkit.marking.judge import judge

_failed: set[tuple[str, str]] = set()


@cache
def _catalogue(chapter: str) -> Catalogue:
    folders = [Path.cwd(), *Path.cwd().parents]
    root = next((f for f in folders if (f / "nbgrader_config.py").exists()), folders[0])
    return load_catalogue(root, chapter)


def points(chapter: str, name: str, namespace: dict[str, Any]) -> float:
    """The exercise's points, which nbgrader reads from the cell's output."""
    exercises = _catalogue(chapter).exercises
    sheet = hidden_sheet(exercises[name])
    earned = judge(sheet, call_here(namespace)(sheet)).points
    wrong = [need for need in sheet.needs if (chapter, need) in _failed]
    if earned == sheet.points:
        _failed.discard((chapter, name))
        return earned
    _failed.add((chapter, name))
    if wrong:
        theirs = {need: namespace.get(need) for need in wrong}
        namespace.update({need: exercises[need].reference for need in wrong})
        earned = max(earned, judge(sheet, call_here(namespace)(sheet)).points)
        namespace.update(theirs)
    return earned
