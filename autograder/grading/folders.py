"""Reading a submission's or a chapter's folder, and telling when one has changed."""

import hashlib
import os
from collections.abc import Iterator
from pathlib import Path

import autograder
import labkit
from autograder.course import MB, Course
from autograder.course_code import topic
from autograder.errors import Held

Files = dict[str, bytes]  # by path within the folder

_IGNORED = {".ipynb_checkpoints", "__pycache__", "__MACOSX", ".DS_Store", ".git", "feedback"}
_FROM_THE_HANDOUT = {"labkit", ".venv", "venv"}  # for students who send their whole folder
_MOST_FILES = 5000


def _walk(folder: Path) -> Iterator[Path]:
    """Links are passed over: one could point at the answers."""
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(set(folders) - _IGNORED - _FROM_THE_HANDOUT)
        paths = (Path(parent, name) for name in sorted(set(names) - _IGNORED))
        yield from (path for path in paths if path.is_file() and not path.is_symlink())


def read_submission(folder: Path, megabytes: float) -> Files:
    files: Files = {}
    room = megabytes * MB
    try:
        for path in _walk(folder):
            name = path.relative_to(folder).as_posix()
            room -= path.stat().st_size
            if room < 0:
                raise Held(
                    f"{name} takes it past the limit of {megabytes:g} MB (c.Limits.notebook_mb)"
                )
            if len(files) == _MOST_FILES:
                raise Held(f"it holds more than {_MOST_FILES} files")
            files[name] = path.read_bytes()
    except OSError as error:
        raise Held(f"a file could not be read: {error.strerror}") from error
    return files


def supporting_files(course: Course, chapter: str) -> Files:
    """What lies beside the source notebooks. Each run gets a copy."""
    folder = course.folder("source", chapter)
    paths = [p for p in sorted(folder.rglob("*")) if p.is_file() and p.suffix != ".ipynb"]
    named = {path.relative_to(folder).as_posix(): path for path in paths}
    return {name: p.read_bytes() for name, p in named.items() if not _IGNORED & {*name.split("/")}}


def fingerprint(files: Files, start: str = "") -> str:
    total = hashlib.sha256(start.encode())
    for name, content in files.items():
        total.update(f"{name!a} {len(content)} ".encode())
        total.update(content)
    return total.hexdigest()


def tests_fingerprint(course: Course, chapter: str, given: Files, cells: object) -> str:
    """Changes with all that decides a score, apart from the submission itself."""
    code = [
        *(
            path
            for package in (autograder, labkit)
            for path in Path(package.__path__[0]).rglob("*.py")
        ),
        *(course.root / "reference").rglob("*.py"),
        *(course.root / "exercises").glob(f"{topic(chapter)}.py"),
    ]
    files = {str(i): path.read_bytes() for i, path in enumerate(sorted(code))}
    return fingerprint(files | given, f"{cells} {course.limits}")
