"""Lasting identities."""

from dataclasses import dataclass
from pathlib import Path

from autograder.course import Course


@dataclass(frozen=True)
class Person:
    name: str = ""
    first_name: str = ""
    last_name: str = ""
    email: str = ""
    lms_id: str = ""


def load_people(course: Course) -> dict[str, Person]:
    return {}


def flagged_late(course: Course, chapter: str) -> set[str]:
    return set()


def enrol(course: Course, chapter: str, roster: Path) -> list[str]:
    raise NotImplementedError


def enrolled(course: Course, chapter: str) -> set[str]:
    return set()
