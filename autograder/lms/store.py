"""Versioned JSON records about students and their attempts."""

from pathlib import Path
from typing import Any

from filelock import BaseFileLock, FileLock

from autograder.course import Course
from autograder.errors import UserError
from autograder.files import read_json, write_json

VERSION = 1


def load(course: Course, name: str) -> dict[str, Any]:
    path = _path(course, name)
    try:
        stored = read_json(path, {"version": VERSION, "records": {}})
        version, records = stored["version"], dict(stored["records"])
    except (ValueError, KeyError, TypeError) as error:
        raise UserError(f"{path} is damaged; restore it from a backup.") from error
    if version != VERSION:
        raise UserError(f"{path} was written by another version of autograder; use that one.")
    return records


def save(course: Course, name: str, records: dict[str, Any]) -> None:
    if records != load(course, name):
        write_json(_path(course, name), {"version": VERSION, "records": records})


def lock(course: Course) -> BaseFileLock:
    """Held from reading the records to saving them."""
    course.state.mkdir(exist_ok=True)
    return FileLock(course.state / "lms.lock")


def _path(course: Course, name: str) -> Path:
    return course.state / "lms" / f"{name}.json"
