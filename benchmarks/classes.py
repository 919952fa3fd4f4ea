"""Sample classes to time: distinct submissions, saved with outputs as real ones are."""

import base64
import json
import random
import shutil
from pathlib import Path

import nbgrader

from autograder.cells import FIGURE, Notebook, marks, text
from autograder.course import open_course
from autograder.delivery.starter import init_course
from autograder.files import write_whole
from autograder.samples import Samples

ORDINARY = "ps1"
_GUIDE = Path(nbgrader.__path__[0], "docs", "source", "user_guide")
_PICTURE_BYTES = 25_000


def _with_pictures(notebook: Notebook, rng: random.Random) -> Notebook:
    for cell in notebook["cells"]:
        if FIGURE in cell["metadata"].get("tags", []):
            data = {"image/png": base64.b64encode(rng.randbytes(_PICTURE_BYTES)).decode()}
            cell["outputs"] = [{"output_type": "display_data", "data": data, "metadata": {}}]
    return notebook


def _ordinary(root: Path, count: int) -> None:
    """nbgrader's own example: its two sample students and its solutions, each made distinct."""
    shutil.copytree(_GUIDE / "source" / ORDINARY, root / "source" / ORDINARY)
    models = [*sorted(_GUIDE.glob(f"submitted/*/{ORDINARY}")), _GUIDE / "source" / ORDINARY]
    for number in range(count):
        for path in models[number % 3].glob("*.ipynb"):
            notebook = json.loads(path.read_bytes())
            for cell in notebook["cells"]:
                if marks(cell).get("solution"):
                    cell["source"] = f"{text(cell)}\n# sample {number}"
            write_whole(
                root / f"submitted/sample-{number:04}/{ORDINARY}/{path.name}", json.dumps(notebook)
            )


def make_class(root: Path, chapter: str, count: int) -> Path:
    """A smaller class is the first students of a larger one."""
    init_course(root)
    if chapter == ORDINARY:
        _ordinary(root, count)
        return root
    course, rng = open_course(root), random.Random(0)
    samples = Samples(course, chapter)
    for number in range(count):
        notebook = json.dumps(_with_pictures(samples.student(number), rng), indent=1)
        write_whole(
            course.folder("submitted", chapter, f"sample-{number:04}") / f"{chapter}.ipynb",
            notebook,
        )
    return root
