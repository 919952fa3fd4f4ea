"""`python -m benchmarks [grading|scale|widgets|quick]...` prints tables. Use an idle machine."""

import compileall
import subprocess
import sys
from pathlib import Path
from statistics import median

from autograder.course import open_course
from benchmarks import grading
from benchmarks.classes import ORDINARY
from benchmarks.widgets import widget_times

ROOT = Path(__file__).parents[1]
CHAPTERS = open_course(ROOT).chapters()
MAIN = "05_logistic_regression"
STOCK_SAMPLE = 30  # nbgrader is serial, so it is timed on this many students and scaled

# In a new process, so that the first check pays for loading the examples, as a student's does.
_CHECK = """
import contextlib, io, sys, time
import IPython.display, numpy
from pathlib import Path
from autograder.authoring.catalogue import load_catalogue
from labkit import Checker
check, slowest = Checker(sys.argv[1]), 0
for exercise in load_catalogue(Path.cwd(), sys.argv[1]).exercises.values():
    started = time.perf_counter()
    with contextlib.redirect_stdout(io.StringIO()):
        check(exercise.reference)
    slowest = max(slowest, time.perf_counter() - started)
print(slowest)
"""


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def table(*titles: str) -> None:
    print()
    row(*titles)
    row(*["---"] * len(titles))


def time_grading() -> None:
    table(
        "Assignment",
        "300: ours",
        "nbgrader",
        "Ratio",
        "Floor",
        "Again",
        "One: ours",
        "nbgrader",
        "Ratio",
    )
    for chapter in [*CHAPTERS, ORDINARY]:
        times = grading.compare(chapter, STOCK_SAMPLE)
        row(
            f"`{chapter}`",
            f"{times.ours:.1f} s",
            f"{times.stock:.0f} s",
            f"**{times.stock / times.ours:.0f}×**",
            f"{times.floor:.1f} s",
            f"{times.again:.1f} s ({times.again / times.ours:.0%})",
            f"{times.ours_one:.1f} s",
            f"{times.stock_one:.1f} s",
            f"**{times.stock_one / times.ours_one:.1f}×**",
        )


def time_scale() -> None:
    table(f"`{MAIN}`", "Time", "Against 300 of ours", "Peak memory")
    small, memory = grading.at_scale(MAIN, grading.CLASS)
    row("300 submissions", f"{small:.1f} s", "1×", f"{memory:.0f} MB")
    large, memory = grading.at_scale(MAIN, 10 * grading.CLASS)
    row("3,000 submissions", f"{large:.1f} s", f"**{large / small:.1f}×**", f"**{memory:.0f} MB**")
    one, few = (grading.stock(MAIN, 2 * each, processes=2)[0] for each in (1, STOCK_SAMPLE))
    halves = grading.scaled(one, few, STOCK_SAMPLE, grading.CLASS / 2)
    row("nbgrader as two processes, 150 each", f"{halves:.0f} s", f"{halves / small:.0f}×", "")


def time_widgets() -> None:
    table("Widget", "Step", "`interact`", "Ratio", "Last repaint after a long drag")
    for each in widget_times(ROOT, CHAPTERS):
        if isinstance(each, float):
            row("Jupyter alone, swapping ready pictures", f"{each:.0f} ms", "", "", "")
            continue
        ratio = f"**{each.interact / each.ours:.1f}×**"
        row(
            each.name,
            f"{each.ours:.0f} ms",
            f"{each.interact:.0f} ms",
            ratio,
            f"{each.backlog:.0f} ms",
        )


def time_quick() -> None:
    table("What", "Time")
    checks = [
        float(subprocess.check_output([sys.executable, "-c", _CHECK, c], cwd=ROOT))
        for c in CHAPTERS
    ]
    row("the slowest `check` in the course", f"**{1000 * max(checks):.0f} ms**")
    for program in ("autograder", "nbgrader"):
        seconds = median(grading.timed(ROOT, (program, "--help")) for _ in range(5))
        row(f"`{program} --help`", f"{seconds:.2f} s")


if __name__ == "__main__":
    for package in ("autograder", "labkit"):  # as an installation would have, and nbgrader has
        compileall.compile_dir(ROOT / package, quiet=1)
    parts = {
        "grading": time_grading,
        "scale": time_scale,
        "widgets": time_widgets,
        "quick": time_quick,
    }
    for name in sys.argv[1:] or parts:
        parts[name]()
