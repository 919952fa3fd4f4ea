"""Grades on their way out."""

from pathlib import Path
from typing import Literal

from autograder.course import Course
from autograder.standing import Standing


def plain_csv(standings: list[Standing], columns: list[str]) -> str:
    raise NotImplementedError


def fill_sheet(
    course: Course,
    chapter: str,
    platform: Literal["canvas", "moodle", "brightspace"],
    roster: Path,
    standings: list[Standing],
    automatic_only: bool = False,
    column: str | None = None,
) -> tuple[bytes, list[str]]:
    raise NotImplementedError
