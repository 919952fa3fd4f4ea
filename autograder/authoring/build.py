"""`autograder build`: notebooks/ to source/ to release/. Nothing is written until all is sound."""

import json
import math
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import nbformat

import labkit
from autograder.authoring.audit import audit
from autograder.authoring.catalogue import Catalogue, load_catalogue
from autograder.authoring.chapter import source_notebook
from autograder.authoring.declare import Exercise
from autograder.authoring.leaks import leaks
from autograder.authoring.record import hidden_sheet, visible_sheet
from autograder.authoring.release import generate
from autograder.cells import digest, ours
from autograder.course import Course
from autograder.errors import UserError
from autograder.files import read_json, write_whole
from labkit import recorded
from labkit.marking.plain import encode
from labkit.marking.sheet import sheet_to_json

Files = dict[Path, str | None]  # None for a file that must not exist


def build(course: Course, only: tuple[str, ...] = (), check: bool = False) -> list[Path]:
    """Bring the generated files up to date or, with `check`, only list the stale ones."""
    written = {path.stem: path for path in sorted((course.root / "notebooks").glob("*.md"))}
    if unknown := [name for name in only if name not in written]:
        raise UserError(f"There is no notebooks/{unknown[0]}.md.")
    files: Files = {}
    for name in only or written:
        files |= _chapter_files(course, written[name])
    if not only:
        files |= dict.fromkeys(_orphans(course, set(written)))
    stale = [path for path, content in files.items() if not _up_to_date(path, content)]
    for path in [] if check else stale:
        if (content := files[path]) is None:
            path.unlink()
        else:
            write_whole(path, content)
        if not any(path.parent.iterdir()):
            path.parent.rmdir()
    return stale


def _notebook_paths(course: Course, chapter: str) -> list[Path]:
    source, release = course.folder("source", chapter), course.folder("release", chapter)
    return [source / f"{chapter}.ipynb", release / f"{chapter}.ipynb"]


def _as_built(path: Path) -> bool:
    notebook = read_json(path, None)
    return bool(notebook) and ours(notebook).get("digest") == digest(notebook)


def _orphans(course: Course, chapters: set[str]) -> Iterator[Path]:
    """What we once built from a chapter that has since left notebooks/."""
    for chapter in set(course.chapters()) - chapters:
        paths = _notebook_paths(course, chapter)
        if _as_built(paths[0]):
            yield from paths
            yield from (path.with_name(recorded.file_name(chapter)) for path in paths)


def _chapter_files(course: Course, path: Path) -> Files:
    chapter = path.stem
    source_path, release_path = _notebook_paths(course, chapter)
    if source_path.exists() and not _as_built(source_path):
        raise UserError(
            f"{source_path.relative_to(course.root)} was written or edited by hand, and building "
            f"would overwrite it. Carry its changes into notebooks/{path.name} and delete it."
        )
    catalogue = load_catalogue(course.root, chapter)
    source = source_notebook(course.root, path, catalogue)
    _, release = generate(course, source_path.parent, source)
    named = [ours(cell)["judges"] for cell in source.cells if "judges" in ours(cell)]
    exercises = [catalogue.exercises[name] for name in named]
    examples = _examples(chapter, exercises, catalogue)

    given = {
        f"labkit/{p.name}": p.read_text("utf-8") for p in Path(labkit.__path__[0]).rglob("*.py")
    }
    given |= {f"cell {i + 1} of the release": cell.source for i, cell in enumerate(release.cells)}
    _stop_on(chapter, [*leaks(exercises, given | {"the examples": examples.replace("\\n", "")})])

    files: Files = {
        source_path: nbformat.writes(source) + "\n",
        release_path: nbformat.writes(release) + "\n",
    }
    installed = recorded.INSTALLED / recorded.file_name(chapter)
    if recorded.INSTALLED.resolve() == course.root / "labkit" / "examples":
        return files | {installed: examples}
    own = None if _up_to_date(installed, examples) else examples
    return files | {each.with_name(installed.name): own for each in (source_path, release_path)}


def _examples(chapter: str, exercises: list[Exercise], catalogue: Catalogue) -> str:
    sheets, problems = [], []
    for exercise in exercises:
        try:
            sheets.append(visible_sheet(exercise))
            found = [*audit(exercise, sheets[-1], hidden_sheet(exercise))]
        except Exception as error:
            found = [repr(error)]
        problems += [f"`{exercise.name}`: {problem}" for problem in found]
    _stop_on(chapter, problems)
    recordings = {name: encode(make()) for name, make in catalogue.recordings.items()}
    content = {"sheets": [*map(sheet_to_json, sheets)], "recordings": recordings}
    return json.dumps(content, separators=(",", ":")) + "\n"


def _stop_on(chapter: str, problems: list[str]) -> None:
    if problems:
        raise UserError("\n  ".join([f"Nothing was built, because of {chapter}:", *problems]))


def _up_to_date(path: Path, content: str | None) -> bool:
    if content is None or not path.exists():
        return content is None and not path.exists()
    return _alike(read_json(path, None), json.loads(content))


def _alike(a: Any, b: Any) -> bool:
    """Equal but for the last digits of numbers, which differ between machines."""
    if isinstance(a, float) and isinstance(b, float):
        return math.isclose(a, b, rel_tol=1e-6, abs_tol=1e-8) or (math.isnan(a) and math.isnan(b))
    if isinstance(a, list) and isinstance(b, list):
        return len(a) == len(b) and all(map(_alike, a, b))
    if isinstance(a, dict) and isinstance(b, dict):
        return a.keys() == b.keys() and all(_alike(a[key], b[key]) for key in a)
    return bool(a == b)
