"""Feedback pages, packed for return."""

from pathlib import Path

from autograder.course import Course


def pack_feedback(course: Course, chapter: str, platform: str | None, output: Path) -> list[str]:
    raise NotImplementedError
