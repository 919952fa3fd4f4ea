"""Putting a download into submitted/."""

from pathlib import Path

from autograder.course import Course


def import_download(course: Course, chapter: str, download: Path, roster: Path | None) -> list[str]:
    raise NotImplementedError
