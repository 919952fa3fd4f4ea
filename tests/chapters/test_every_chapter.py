"""What every chapter must have. `autograder build` has already audited its catalogue."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from autograder.authoring.catalogue import load_catalogue
from autograder.cells import marks, ours, text
from scripts.mutate import fates

ROOT = Path(__file__).parents[2]
CHAPTERS = sorted(path.stem for path in (ROOT / "notebooks").glob("*.md"))
pytestmark = pytest.mark.parametrize("chapter", CHAPTERS)

# Runs a notebook where `autograder` cannot be imported, and moves every control to both ends.
RUN = """
import json, sys
sys.modules["autograder"] = sys.modules["nbgrader"] = None
import ipywidgets, IPython.display
from labkit.scene import Player
from IPython.core.interactiveshell import InteractiveShell
shell, said, widgets = InteractiveShell.instance(), [], 0
IPython.display.display = lambda card: said.append(repr(card))
for source in json.load(sys.stdin):
    run = shell.run_cell(source)
    run.raise_error()
    if isinstance(run.result, Player):
        widgets += 1
        for control in run.result.scene.controls.values():
            ends = ("index", 0, len(control.options) - 1) if hasattr(control, "options") else (
                "value", control.min, control.max)
            for end in ends[1:]:
                setattr(control, ends[0], end)
                run.result._step(None)
                said.append(run.result.caption.value)
    elif run.result is not None:
        said.append(repr(run.result))
print()
print(json.dumps({"said": said, "widgets": widgets}))
"""


def cells(step, chapter):
    return json.loads((ROOT / step / chapter / f"{chapter}.ipynb").read_bytes())["cells"]


def run(step, chapter, folder):
    code = [
        text(c)
        for c in cells(step, chapter)
        if c["cell_type"] == "code" and "judges" not in ours(c)
    ]
    done = subprocess.run(
        [sys.executable, "-c", RUN],
        input=json.dumps(code),
        capture_output=True,
        text=True,
        cwd=folder,
    )
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    assert not done.stderr
    return json.loads(done.stdout.splitlines()[-1])


def test_it_has_all_the_parts_of_a_chapter(chapter):
    release = cells("release", chapter)
    prose = "\n".join(text(cell) for cell in release if cell["cell_type"] == "markdown")
    judged = [ours(cell)["judges"] for cell in release if "judges" in ours(cell)]
    exercises = load_catalogue(ROOT, chapter).exercises
    assert sorted(judged) == sorted(exercises)
    assert len(judged) >= 6
    assert prose.count("<summary>Hint 1") == prose.count("<summary>Hint 2") == len(judged)
    assert prose.count("**Predict, then try.**") == prose.count("<summary>What happened?") >= 2
    assert sum(c["cell_type"] == "markdown" and bool(marks(c)) for c in release) == 2
    assert "**Marking.**" not in prose
    assert all(part in prose for part in ("**By the end you can**", "**Time:**", "## Recap"))
    assert text(release[-1]) == "check.score()"
    for i, name in enumerate(judged):
        assert len(exercises[name].mistakes) >= 4, name
        assert len(exercises[name].right_ways) >= 2, name
        assert set(exercises[name].all_needs) <= set(judged[:i]), name


def test_it_gives_only_what_earlier_chapters_taught(chapter):
    earlier = [name[3:] for name in CHAPTERS if name < chapter]
    given = [ours(cell) for cell in cells("release", chapter) if "given" in ours(cell)]
    assert [each for each in given if each["topic"] not in earlier] == []


def test_solved_it_passes_every_check_and_every_widget_works(chapter, tmp_path):
    seen = run("source", chapter, tmp_path)
    assert re.match(r"Score so far: ([\d.]+) of \1 ", seen["said"][-1])
    assert not [s for s in seen["said"] if "check to pass first" in s or "Finish " in s]
    assert seen["widgets"] >= 2


def test_untouched_it_runs_with_no_traceback_and_scores_nothing(chapter, tmp_path):
    seen = run("release", chapter, tmp_path)
    assert seen["said"][-1].startswith("Score so far: 0 of")
    assert not [s for s in seen["said"] if "check to pass first" in s]


def test_no_mutant_of_the_reference_survives(chapter):
    for name, exercise in load_catalogue(ROOT, chapter).exercises.items():
        assert [code for code, fate in fates(exercise).items() if fate == "survived"] == [], name
