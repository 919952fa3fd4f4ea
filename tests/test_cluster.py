"""Grading on a real Dask scheduler and two workers on loopback, one of which is killed midway."""

import shutil
import subprocess
import sys
import time

import pytest

from tests.browser import end_tree, free_port
from tests.courses import CHAPTER, SAMPLES

pytestmark = pytest.mark.confined


def test_the_scores_are_the_same_although_a_worker_dies(course, tmp_path):
    distributed = pytest.importorskip("distributed")
    for student, notebook in SAMPLES.students(40):
        course.submit(student, notebook)
    course.submit("unreadable", b"{")
    course.grade()
    expected = course.export()
    shutil.rmtree(course.root / "autograded")
    (course.root / "gradebook.db").unlink()

    port = free_port()
    address, local = f"tcp://127.0.0.1:{port}", ["--host", "127.0.0.1", "--no-dashboard"]
    local += ["--dashboard-address", "127.0.0.1:0"]
    worker = ["worker", address, "--nthreads", "1", "--no-nanny", "--local-directory", ".", *local]
    cluster = [
        subprocess.Popen(
            [sys.executable, "-m", "dask", *args], cwd=tmp_path, stderr=subprocess.DEVNULL
        )
        for args in (["scheduler", "--port", str(port), *local], worker, worker)
    ]
    try:
        with distributed.Client(address, timeout=120) as client:
            client.wait_for_workers(2, timeout=120)
        command = course.command("grade", CHAPTER, "--scheduler", address)
        with subprocess.Popen(command, cwd=course.root, stdout=subprocess.PIPE) as run:
            while run.poll() is None and len([*course.root.glob("autograded/*")]) < 5:
                time.sleep(0.01)
            cluster[1].kill()
            assert len([*course.root.glob("autograded/*")]) < 41
            assert b"ran 41 of 41" in run.communicate()[0]
    finally:
        for process in cluster:
            if process.poll() is None:
                end_tree(process)
    assert course.export() == expected
