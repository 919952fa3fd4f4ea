"""How the chapters are laid out for a student, in `work/` and in a handout."""

from pathlib import Path
from typing import Literal

from autograder.course import Course
from autograder.errors import UserError


def student_files(
    course: Course, step: Literal["source", "release"], chapter: str
) -> dict[str, Path]:
    """A chapter's notebook lies at the top, beside `labkit`. Any other assignment keeps its folder."""
    folder = course.folder(step, chapter)
    paths = [path for path in sorted(folder.rglob("*")) if path.is_file()]
    if not paths:
        raise UserError(f"{chapter} has no release. Run `nbgrader generate_assignment {chapter}`.")
    base = folder if (course.root / "notebooks" / f"{chapter}.md").exists() else folder.parent
    named = {path.relative_to(base).as_posix(): path for path in paths}
    return {name: path for name, path in named.items() if "/." not in f"/{name}"}
