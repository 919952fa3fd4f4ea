"""`autograder grade` beside `nbgrader autograde`: whole commands, on the same submissions."""

import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import psutil

from benchmarks.classes import make_class

CLASS = 300
_MEMORY = 3 * 2**30
_BIN = Path(sys.executable).parent
_ENV = os.environ | {"PATH": f"{_BIN}{os.pathsep}{os.environ['PATH']}"}


@contextmanager
def sample_class(chapter: str, count: int) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="benchmark-") as folder:
        yield make_class(Path(folder, "course"), chapter, count)


def _start(root: Path, *command: str) -> subprocess.Popen[bytes]:
    quiet = subprocess.DEVNULL
    process = subprocess.Popen(
        [_BIN / command[0], *command[1:]], cwd=root, env=_ENV, stdout=quiet, stderr=quiet
    )
    # nbgrader sets no limit, and some mistakes make arrays that grow without end.
    psutil.Process(process.pid).rlimit(psutil.RLIMIT_AS, (_MEMORY, _MEMORY))
    return process


def timed(root: Path, *commands: tuple[str, ...]) -> float:
    """Seconds until all the commands, started together, have finished."""
    started = time.perf_counter()
    for process in [_start(root, *command) for command in commands]:
        if process.wait():
            raise RuntimeError(f"{process.args!r} failed in {root}")
    return time.perf_counter() - started


def printed(root: Path, module: str, chapter: str) -> float:
    """The number that one of our modules prints when run in `root`."""
    env = _ENV | {
        "MPLBACKEND": "module://matplotlib_inline.backend_inline",
        "OPENBLAS_NUM_THREADS": "1",
        "PYTHONPATH": str(Path(__file__).parents[1]),
    }
    return float(
        subprocess.check_output([sys.executable, "-m", module, chapter], cwd=root, env=env)
    )


def _scores(root: Path) -> set[tuple[str, str, float]]:
    with closing(sqlite3.connect(root / "gradebook.db")) as db:
        return set(
            db.execute(
                "select a.student_id, c.name, g.auto_score from grade g"
                " join base_cell c on c.id = g.cell_id"
                " join submitted_notebook n on n.id = g.notebook_id"
                " join submitted_assignment a on a.id = n.assignment_id"
            )
        )


def stock(
    chapter: str, count: int, processes: int = 1
) -> tuple[float, set[tuple[str, str, float]]]:
    """Its `generate_assignment` step is not counted."""
    with sample_class(chapter, count) as root:
        timed(root, ("nbgrader", "generate_assignment", chapter))
        shares = ["*"] if processes == 1 else ["*[02468]", "*[13579]"]
        commands = [("nbgrader", "autograde", chapter, "--student", share) for share in shares]
        return timed(root, *commands), _scores(root)


def scaled(one: float, few: float, count: int, each_process: float = CLASS) -> float:
    """From the times for 1 and for `count` students, so that start-up is counted only once."""
    return one + (few - one) / (count - 1) * (each_process - 1)


@dataclass(frozen=True)
class Comparison:
    ours: float
    again: float
    ours_one: float
    stock: float
    stock_one: float
    floor: float


def _forget(root: Path) -> None:
    for made in ("autograded", "feedback", "reports", ".autograder"):
        shutil.rmtree(root / made, ignore_errors=True)
    (root / "gradebook.db").unlink(missing_ok=True)


def _cold(root: Path, chapter: str) -> float:
    """The median of three first runs."""
    times = []
    for _ in range(3):
        _forget(root)
        times.append(timed(root, ("autograder", "grade", chapter)))
    return median(times)


def compare(chapter: str, sample: int) -> Comparison:
    with sample_class(chapter, CLASS) as root:
        ours, again = _cold(root, chapter), timed(root, ("autograder", "grade", chapter))
        scores, floor = _scores(root), printed(root, "benchmarks.floor", chapter)
    with sample_class(chapter, 1) as root:
        ours_one = _cold(root, chapter)
    (stock_one, _), (stock_few, theirs) = stock(chapter, 1), stock(chapter, sample)
    if not theirs or not theirs <= scores:
        raise RuntimeError(f"the engines disagree in {chapter}: {sorted(theirs - scores, key=str)}")
    return Comparison(ours, again, ours_one, scaled(stock_one, stock_few, sample), stock_one, floor)


def at_scale(chapter: str, count: int) -> tuple[float, float]:
    """Seconds, and the peak MB of the whole process tree, counting shared pages once (PSS)."""
    with sample_class(chapter, count) as root:
        seconds = _cold(root, chapter)
        _forget(root)  # measuring memory slows a run, so it gets its own
        run, peak = _start(root, "autograder", "grade", chapter), 0
        while run.poll() is None:
            with suppress(psutil.Error):
                tree = [psutil.Process(run.pid), *psutil.Process(run.pid).children(recursive=True)]
                peak = max(peak, sum(process.memory_full_info().pss for process in tree))
            time.sleep(0.1)
    return seconds, peak / 2**20
