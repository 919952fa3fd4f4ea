"""`autograder gradescope`: a zip that runs the same judge on Gradescope."""

import json
from importlib.metadata import version
from pathlib import Path

import autograder
import labkit
from autograder.course import SETTINGS, Course
from autograder.delivery.packing import TEMPLATES, package_files, write_zip
from autograder.grading.master import load_masters

_PACKAGES = "ipython ipywidgets matplotlib numpy psutil traitlets tzdata"
_CONFINEMENT = ["py-landlock>=0.1.1,<0.2", "pyseccomp"]  # not installed here unless this is Linux


def write_gradescope(course: Course, chapter: str, output: Path) -> None:
    load_masters(course, chapter)  # leaves in the cache whatever only nbgrader can make
    source, root = course.folder("source", chapter), course.root
    folders = [source, course.folder("release", chapter), course.state / "cache" / chapter]
    paths = [
        path for f in (*folders, root / "exercises", root / "reference") for path in f.rglob("*")
    ]
    paths += [root / SETTINGS, root / "autotests.yml", *source.parent.glob("*.ipynb")]
    kept = [path for path in sorted(paths) if path.is_file() and "__pycache__" not in path.parts]

    # Bounds and not pins, since Gradescope's Python may be older than this one.
    needed = [f"{name}<{int(version(name).split('.')[0]) + 1}" for name in _PACKAGES.split()]
    own = root / "requirements.txt"
    needed += [*_CONFINEMENT, own.read_text(encoding="utf-8") if own.exists() else ""]

    code = package_files(autograder) | package_files(labkit)
    files: dict[str, Path | str] = {
        "setup.sh": TEMPLATES / "setup.sh",
        "run_autograder": TEMPLATES / "run_autograder",
        "requirements.txt": "\n".join(needed),
        "chapter.json": json.dumps(chapter),
        **{name: path for name, path in code.items() if not name.startswith("autograder/starter/")},
        **{f"course/{path.relative_to(root).as_posix()}": path for path in kept},
    }
    write_zip(output, files)
