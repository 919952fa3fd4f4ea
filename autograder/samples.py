"""Sample submissions, for the demo, the tests and the benchmarks. No real student is in them."""

import json
import random
from collections.abc import Iterator, Mapping

from autograder.authoring.catalogue import load_catalogue
from autograder.authoring.declare import Exercise, Rewrite
from autograder.authoring.listing import listing
from autograder.cells import Cell, Notebook, marks
from autograder.course import Course

_SCRATCH = [
    "print(np.arange(6).reshape(2, 3).T)",
    "v = np.linspace(-1, 1, 5)\nv @ v",
    "np.ones((3, 1)) + np.ones(3)",
    "np.exp(not_defined_yet)",
]
_PLOT = "import matplotlib.pyplot as plt\n\nplt.plot(np.linspace(0, 1, {}) ** 2)\nplt.show()"


def code_cell(source: str) -> Cell:
    return {
        "cell_type": "code",
        "metadata": {},
        "source": source,
        "outputs": [],
        "execution_count": None,
    }


class Samples:
    def __init__(self, course: Course, chapter: str) -> None:
        self.exercises = load_catalogue(course.root, chapter).exercises
        self._release = (course.folder("release", chapter) / f"{chapter}.ipynb").read_bytes()

    def untouched(self) -> Notebook:
        notebook: Notebook = json.loads(self._release)
        return notebook

    def answered(
        self, changes: Mapping[str, Rewrite | None], written: str | None = None
    ) -> Notebook:
        """Solved, except that the exercises in `changes` are rewritten, or left blank if None."""
        notebook = self.untouched()
        for cell in notebook["cells"]:
            name = marks(cell).get("grade_id", "")
            if name in self.exercises and (rewrite := changes.get(name, str)):
                cell["source"] = listing(self.exercises[name].reference).text(rewrite)
            elif written and marks(cell).get("solution") and cell["cell_type"] == "markdown":
                cell["source"] = written
        return notebook

    def student(self, number: int) -> Notebook:
        """A mix of right, mistaken and blank answers, some scratch work, and now and then a plot."""
        rng = random.Random(number)
        skill = rng.betavariate(5, 1.6)
        changes = {name: _attempt(rng, skill, each) for name, each in self.exercises.items()}
        notebook = self.answered(
            changes, f"A sample answer, number {number}." * (rng.random() < 0.9)
        )
        scratch = [f"{code}  # sample {number}" for code in rng.sample(_SCRATCH, rng.randint(1, 3))]
        for k, source in enumerate(scratch + [_PLOT.format(number + 2)] * (rng.random() < 0.1)):
            place = rng.randint(4, len(notebook["cells"]))
            notebook["cells"].insert(place, code_cell(source) | {"id": f"scratch-{k}"})
        return notebook

    def students(self, count: int) -> Iterator[tuple[str, Notebook]]:
        for number in range(1, count + 1):
            yield f"sample-{number:0{len(str(count))}}", self.student(number)


def _attempt(rng: random.Random, skill: float, exercise: Exercise) -> Rewrite | None:
    if rng.random() < skill:
        return rng.choice([str, *exercise.right_ways])
    if (roll := rng.random()) < 0.15 or not exercise.mistakes:
        return None
    if roll < 0.25:
        return _slip
    weights = [1 / rank**1.5 for rank in range(1, len(exercise.mistakes) + 1)]
    return rng.choices(exercise.mistakes, weights)[0].rewrite


def _slip(code: str) -> str:
    """A mistake that is not in the catalogue."""
    return code.replace("return ", "return 2 * ")
