"""`autograder handout`: all that students need, and no answer."""

import json
from pathlib import Path

import labkit
from autograder.cells import ours
from autograder.course import Course
from autograder.course_code import topic
from autograder.delivery.layout import student_files
from autograder.delivery.packing import TEMPLATES, package_files, write_zip
from autograder.errors import UserError
from labkit.recorded import file_name


def _giveaways(files: dict[str, Path], chapters: list[str]) -> list[str]:
    """Where a locked cell of one chapter is the answer to an exercise of another."""
    roles = {
        chapter: [
            ours(cell) for cell in json.loads(files[f"{chapter}.ipynb"].read_bytes())["cells"]
        ]
        for chapter in chapters
        if f"{chapter}.ipynb" in files
    }
    asked = {(topic(c), role.get("judges")): c for c, found in roles.items() for role in found}
    return [
        f"{chapter} gives `{role['given']}` from {asked[key]}"
        for chapter, found in roles.items()
        for role in found
        if "given" in role and (key := (role["topic"], role["given"])) in asked
    ]


def write_handout(course: Course, chapters: list[str], output: Path, self_study: bool) -> None:
    notebooks = {
        n: p for chapter in chapters for n, p in student_files(course, "release", chapter).items()
    }
    if not self_study and (given := _giveaways(notebooks, chapters)):
        raise UserError(
            f"These chapters give away each other's answers: {given[0]}. Hand them out one at a "
            "time, or pass --self-study."
        )
    wanted = {f"labkit/examples/{file_name(chapter)}" for chapter in chapters}
    kit = {n: p for n, p in package_files(labkit).items() if "/examples/" not in n or n in wanted}
    notes = {"README.md": TEMPLATES / "handout.md", "requirements.txt": TEMPLATES / "handout.txt"}
    write_zip(
        output, {f"first-neurons/{name}": path for name, path in (notebooks | notes | kit).items()}
    )
