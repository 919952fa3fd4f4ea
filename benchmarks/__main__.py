"""`python -m benchmarks [grading|scale|widgets|quick]...` prints tables. Use an idle machine.

Each part prints its own figures, and yields its rows of the last table, which has the targets.
"""

import compileall
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from statistics import median

from autograder.course import open_course
from benchmarks import grading
from benchmarks.classes import ORDINARY
from benchmarks.widgets import WidgetTimes, widget_times

ROOT = Path(__file__).parents[1]
CHAPTERS = open_course(ROOT).chapters()
MAIN = "05_logistic_regression"
STOCK_SAMPLE = 30  # nbgrader is serial, so it is timed on this many students and scaled

Target = tuple[str, str, str, str]  # what, must reach, aim, measured


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def table(titles: str) -> None:
    print()
    row(titles)
    row(*["---"] * len(titles.split("|")))


def span(values: Iterable[float], form: str) -> str:
    ordered = sorted(values)
    return " to ".join(dict.fromkeys(form.format(each) for each in (ordered[0], ordered[-1])))


def time_grading() -> Iterator[Target]:
    table("Assignment | 300: ours | nbgrader | Ratio | Floor | Again | One: ours | nbgrader")
    times = {}
    for chapter in [*CHAPTERS, ORDINARY]:
        t = times[chapter] = grading.compare(chapter, STOCK_SAMPLE)
        whole = f"{t.ours:.1f} s", f"{t.stock:.0f} s", f"{t.stock / t.ours:.0f}×"
        others = (f"{each:.1f} s" for each in (t.floor, t.again, t.ours_one, t.stock_one))
        row(f"`{chapter}`", *whole, *others)
    ratios = {chapter: t.stock / t.ours for chapter, t in times.items()}
    ordinary = ratios.pop(ORDINARY)
    cold = span((t.stock_one / t.ours_one for t in times.values()), "{:.1f}×")
    again = span((t.again / t.ours for t in times.values()), "{:.0%}")
    yield "`grade`, 300 submissions, each chapter", "50×", "100×", span(ratios.values(), "{:.0f}×")
    yield "The same on an ordinary assignment", "10×", "30×", f"{ordinary:.0f}×"
    yield "One submission, cold", "2×", "4×", cold
    yield "`grade` again, against the first run", "33%", "", again


def time_scale() -> Iterator[Target]:
    table(f"`{MAIN}` | Time | Peak memory")
    small, memory = grading.at_scale(MAIN, grading.CLASS)
    row("300 submissions", f"{small:.1f} s", f"{memory:.0f} MB")
    large, memory = grading.at_scale(MAIN, 10 * grading.CLASS)
    row("3,000 submissions", f"{large:.1f} s", f"{memory:.0f} MB")
    one, few = (grading.stock(MAIN, 2 * each, processes=2)[0] for each in (1, STOCK_SAMPLE))
    halves = grading.scaled(one, few, STOCK_SAMPLE, grading.CLASS / 2)
    row("nbgrader as two processes, 150 each", f"{halves:.0f} s", "")
    yield (
        "3,000 submissions, against 300",
        "11×; 1 GB",
        "",
        f"{large / small:.1f}×; {memory:.0f} MB",
    )
    yield "300, against two nbgrader processes", "", "", f"{halves / small:.0f}×"


def time_widgets() -> Iterator[Target]:
    table("Widget | Step | `interact` | Ratio | Last repaint after a long drag")
    times: list[WidgetTimes] = []
    for t in widget_times(ROOT, CHAPTERS):
        if isinstance(t, float):
            row("Jupyter alone, swapping ready pictures", f"{t:.0f} ms", "", "", "")
            continue
        times.append(t)
        steps = f"{t.ours:.0f} ms", f"{t.interact:.0f} ms", f"{t.interact / t.ours:.1f}×"
        row(t.name, *steps, f"{t.backlog:.0f} ms")
    ratios = span((t.interact / t.ours for t in times), "{:.1f}×")
    steps_ms = span((t.ours for t in times), "{:.0f} ms")
    yield "Slider step to repaint, against `interact`", "4×", "17 ms", f"{ratios}; {steps_ms}"


def time_quick() -> Iterator[Target]:
    slowest = max(grading.printed(ROOT, "benchmarks.checks", chapter) for chapter in CHAPTERS)
    ours, stock = (
        median(grading.timed(ROOT, (program, "--help")) for _ in range(5))
        for program in ("autograder", "nbgrader")
    )
    yield "The slowest `check`", "50 ms", "", f"{1000 * slowest:.0f} ms"
    yield "`autograder --help`", "0.3 s", "", f"{ours:.2f} s (nbgrader: {stock:.1f} s)"


if __name__ == "__main__":
    for package in ("autograder", "labkit"):  # as an installation would have, and nbgrader has
        compileall.compile_dir(ROOT / package, quiet=1)
    parts = {
        "grading": time_grading,
        "scale": time_scale,
        "widgets": time_widgets,
        "quick": time_quick,
    }
    targets = [target for name in sys.argv[1:] or parts for target in parts[name]()]
    table("What | Must reach | Aim | Measured")
    for target in targets:
        row(*target)
