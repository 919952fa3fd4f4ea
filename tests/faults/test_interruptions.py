"""Kills, Ctrl-C, a full disk, two runs at once, and input past the limits."""

import json
import os
import random
import shutil
import signal
import subprocess
import sys
import time

import psutil
import pytest

from tests.courses import CHAPTER, FULL, SAMPLES, CourseFolder, solved
from tests.faults.rows import LOOP, insert
from tests.lms.samples import zipped

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's signals and limits")


def sample_class(root):
    course = CourseFolder(root, settings="c.Limits.seconds = 0.6")
    for student, notebook in SAMPLES.students(9):
        notebook["cells"] = [cell for cell in notebook["cells"] if "pyplot" not in cell["source"]]
        course.submit(student, notebook)
    course.submit("hangs", insert(solved(), "setup", LOOP))
    return course


@pytest.fixture(scope="module")
def undisturbed(tmp_path_factory):
    course = sample_class(tmp_path_factory.mktemp("undisturbed") / "course")
    started = time.monotonic()
    course.grade()
    return time.monotonic() - started, course.export()


def start(course, scratch):
    """All of the run's processes work in the course folder or in `scratch`, which tells them."""
    env = os.environ | {"TMPDIR": str(scratch)}
    command = course.command("grade", CHAPTER)
    return subprocess.Popen(
        command, cwd=course.root, env=env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    )


def left_behind(folder):
    for _ in range(200):
        working = [
            p for p in psutil.process_iter(["cwd"]) if (p.info["cwd"] or "").startswith(str(folder))
        ]
        if not working:
            break
        time.sleep(0.05)
    return working


def test_twenty_kills_leave_the_gradebook_whole_and_no_process(tmp_path, undisturbed):
    seconds, expected = undisturbed
    course, rng = sample_class(tmp_path / "course"), random.Random(5)
    for attempt in range(20):
        if attempt % 2 == 0:  # otherwise, kill a run that is picking up after a kill
            shutil.rmtree(course.root / "autograded", ignore_errors=True)
        with start(course, tmp_path) as run:
            time.sleep(rng.uniform(0.1, 1) * seconds)
            run.send_signal(signal.SIGINT if attempt % 5 == 4 else signal.SIGKILL)
        assert left_behind(tmp_path) == []
        if (course.root / "gradebook.db").exists():
            assert course.sql("pragma integrity_check") == [("ok",)]
            assert len(course.auto_scores()) in (0, 10 * 10)
    course.grade()
    assert course.export() == expected


def test_two_runs_at_once_take_turns(tmp_path, undisturbed):
    course = sample_class(tmp_path / "course")
    runs = [start(course, tmp_path) for _ in range(2)]
    printed = "".join(run.communicate()[0].decode() for run in runs)
    assert [run.returncode for run in runs] == [0, 0]
    assert printed.count("ran 10 of 10") == printed.count("ran 0 of 10") == 1
    assert course.export() == undisturbed[1]
    assert not [*tmp_path.glob("autograder-*")]


def capped(kind, most):
    import resource

    return {"preexec_fn": lambda: resource.setrlimit(getattr(resource, kind), (most, most))}


@pytest.mark.parametrize("room", [20_000, 100_000])  # fails on a notebook; fails on the gradebook
def test_a_full_disk_is_a_sentence_and_a_rerun_finishes(tmp_path, undisturbed, room):
    course = sample_class(tmp_path / "course")
    assert course.run("grade", CHAPTER, ok=False, **capped("RLIMIT_FSIZE", room)).startswith(
        "Error: "
    )
    assert "did not finish" in course.run("export", CHAPTER, ok=False)
    course.grade()
    assert course.export() == undisturbed[1]


def test_input_past_the_limits_is_refused_under_a_cap_on_memory(course):
    under_cap = capped("RLIMIT_AS", 1500 * 2**20) | {"timeout": 120}
    course.submit("honest", solved())
    course.submit("huge", b"")
    os.truncate(course.root / f"submitted/huge/{CHAPTER}/{CHAPTER}.ipynb", 20 * 2**30)
    course.grade(**under_cap)
    rows = course.export()
    assert rows["honest"]["score"] == f"{FULL}"
    assert "limit of 128 MB" in rows["huge"]["note"]

    course.configure("c.Limits.archive_mb = 10")
    (course.root / "bomb.zip").write_bytes(zipped({"sample/big.ipynb": bytes(50 * 2**20)}))
    assert "big.ipynb" in course.run("grade", CHAPTER, "bomb.zip", ok=False, **under_cap)
    (course.root / "slip.zip").write_bytes(
        zipped({"../../out.ipynb": json.dumps(solved()).encode()})
    )
    assert "../../out.ipynb" in course.run("grade", CHAPTER, "slip.zip", ok=False)
    assert course.export() == rows
