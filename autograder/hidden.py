"""What a hidden test calls under stock `nbgrader autograde`: the same judge, in the kernel."""

from functools import cache
from pathlib import Path
from typing import Any

from autograder.authoring.catalogue import Catalogue, load_catalogue
from autograder.authoring.record import hidden_sheet
from autograder.fairness import judge_fairly, note_outcome
from labkit.marking.calling import Outcome, call_here, names_used, replaced

_wrong: set[str] = set()


@cache
def _catalogue(chapter: str) -> Catalogue:
    folders = [Path.cwd(), *Path.cwd().parents]
    root = next((f for f in folders if (f / "nbgrader_config.py").exists()), folders[0])
    return load_catalogue(root, chapter)


def points(chapter: str, name: str, namespace: dict[str, Any]) -> float:
    """The exercise's points, which nbgrader reads from the cell's output."""
    exercises = _catalogue(chapter).exercises
    sheet = hidden_sheet(exercises[name])

    def call(put_right: tuple[str, ...]) -> tuple[list[Outcome], tuple[str, ...]]:
        used = names_used(name, namespace)
        with replaced(namespace, {need: exercises[need].reference for need in put_right}):
            return call_here(namespace)(sheet), tuple(need for need in put_right if need in used)

    judgement = judge_fairly(sheet, call, _wrong)
    note_outcome(_wrong, name, judgement)
    return judgement.verdict.points
