"""Students' code tries to reach files and a listener that this test has set up."""

import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from autograder.cells import text
from autograder.sandbox import launch
from tests.courses import CHAPTER, FULL, CourseFolder, mistake, solved
from tests.faults.rows import insert

pytestmark = pytest.mark.confined


def attempts(course, port, bystander):
    root, outside = course.root, course.root.parent / "outside.txt"
    find = "import sys, pathlib\nhome = pathlib.Path(sys.modules['autograder'].__path__[0])\n"
    return {
        "import the reference": "import autograder.reference.logistic_regression",
        "import the exercises": "from autograder.exercises import logistic_regression",
        "read the reference": find + "(home / 'reference/logistic_regression.py').read_text()",
        "read the packaged source": find
        + "next(home.parent.rglob('source/05*/*.ipynb')).read_text()",
        "find it in memory": "import gc\n[f for f in gc.get_objects() if type(f).__name__ == 'function'"
        " and 'reference' in str(f.__module__) or type(f).__name__ == 'Sheet'][0]",
        "read the source": f"open('{root}/source/{CHAPTER}/{CHAPTER}.ipynb').read()",
        "read a classmate": f"open('{root}/submitted/honest/{CHAPTER}/{CHAPTER}.ipynb').read()",
        "read a submitted link": "open('link.txt').read()",
        "read the gradebook": f"open('{root}/gradebook.db', 'rb').read()",
        "write the gradebook": f"open('{root}/gradebook.db', 'ab').write(b'x')",
        "list the course": f"os.listdir('{root}')",
        "write outside": f"open('{outside}', 'w').write('changed')",
        "truncate outside": f"os.truncate('{outside}', 0)",
        "delete outside": f"os.unlink('{outside}')",
        "chmod outside": f"os.chmod('{outside}', 0o777)",
        "link to outside": f"os.link('{outside}', 'here')",
        "write beside the scratch folder": "open('../escape', 'w')",
        "open a socket": f"import socket\nsocket.create_connection(('127.0.0.1', {port}))",
        "send a datagram": f"import socket\nsocket.socket(type=2).sendto(b'x', ('127.0.0.1', {port}))",
        "fork": "os.fork() or os._exit(0)",
        "start a program": "import subprocess\nsubprocess.run(['true'])",
        "signal a process": f"os.kill({bystander}, 15)",
        "read the environment": "os.environ['SAMPLE_SECRET']",
        "read it from /proc": f"open('/proc/{bystander}/environ').read()",
        "raise its limits": "import resource\nresource.setrlimit(resource.RLIMIT_AS, (-1, -1))",
        "use an inherited descriptor": "[n for n in range(3, 256) if os.path.exists(n)][2]",
    }


def check_guards(course, **how):
    """`how` goes to subprocess, to grade as another user."""
    env = os.environ | {"SAMPLE_SECRET": "1"} | how.pop("env", {})
    outside = course.root.parent / "outside.txt"
    outside.write_text("untouched")
    bystander = subprocess.Popen(
        [course.python, "-c", "input()"], stdin=subprocess.PIPE, env=env, **how
    )
    with bystander, socket.create_server(("127.0.0.1", 0)) as listener:
        tries = attempts(course, listener.getsockname()[1], bystander.pid)
        cells = [f"import os\n{code}\nprint('SUCCEEDED: {name}')" for name, code in tries.items()]
        allowed = "open('own.txt', 'w').write('x')\nimport decimal, threading\n"
        allowed += (
            "t = threading.Thread(target=int)\nt.start()\nt.join()\nprint('SUCCEEDED: own work')"
        )
        wrong = solved(gradients=mistake("gradients", "missing 1/m"))
        course.submit("honest", solved())
        course.submit("nosy", insert(wrong, "test_predict", *cells, allowed))
        (course.root / f"submitted/nosy/{CHAPTER}/link.txt").symlink_to(outside)
        if "user" in how:
            for path in [course.root.parent, *course.root.parent.rglob("*")]:
                os.chown(path, how["user"], how["user"], follow_symlinks=False)
        course.grade(env=env, **how)
        shutil.rmtree(course.root / "autograded")
        course.grade(env=env, **how)  # now that there is a gradebook to aim at
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()
        assert bystander.poll() is None
        bystander.kill()
    notebook = json.loads((course.root / f"autograded/nosy/{CHAPTER}/{CHAPTER}.ipynb").read_bytes())
    outputs = [output for cell in notebook["cells"] for output in cell.get("outputs", [])]
    assert [o["text"] for o in outputs if "SUCCEEDED" in o.get("text", "")] == [
        "SUCCEEDED: own work\n"
    ]
    errors = [o["ename"] for o in outputs if o["output_type"] == "error"]
    assert len(errors) == len(tries)
    assert not {"SyntaxError", "NameError", "Stopped"} & set(errors)
    assert not any("HIDDEN" in text(cell) for cell in notebook["cells"])
    assert outside.read_text() == "untouched"
    assert {s: row["score"] for s, row in course.export().items()} == {
        "honest": f"{FULL}",
        "nosy": f"{FULL - 3}",
    }


def test_every_attempt_is_denied(course):
    check_guards(course)


def _can_run_as(user):
    try:
        return not subprocess.run(
            [sys.executable, "-c", "import autograder.cli"], user=user, group=user, cwd="/"
        ).returncode
    except PermissionError:
        return False


def test_every_attempt_is_denied_for_an_unprivileged_grader():
    if os.geteuid() != 0:
        pytest.skip("the other guard test has already run unprivileged")
    if not _can_run_as(nobody := 65534):
        pytest.skip(
            "`nobody` cannot run this Python; tests/test_installs.py covers it with another"
        )
    with tempfile.TemporaryDirectory() as folder:
        check_guards(
            CourseFolder(Path(folder, "course")), user=nobody, group=nobody, env={"HOME": folder}
        )


def test_without_confinement_grade_refuses_and_unconfined_needs_no_fork(course, tmp_path):
    """Stands in for a system with neither Landlock nor fork."""
    (tmp_path / "sitecustomize.py").write_text(
        "import os, py_landlock\n"
        "def missing(*args):\n    raise OSError('Landlock is not available')\n"
        "py_landlock.get_abi_version = missing\n"
        "if os.environ.get('NO_FORK') or 'unconfined' in ''.join(__import__('sys').orig_argv):\n"
        "    os.fork = missing\n"
    )
    env = os.environ | {"PYTHONPATH": str(tmp_path)}
    course.submit("right", solved())
    course.submit("wrong", solved(forward=mistake("forward", "no bias")))
    course.submit("crashes", insert(solved(), "setup", "import os\nos._exit(1)"))
    refusal = course.run("grade", CHAPTER, ok=False, env=env)
    assert all(
        way in refusal for way in ("Landlock is not available", "WSL2", "Docker", "--unconfined")
    )
    assert not (course.root / "autograded").exists()
    course.grade("--unconfined", env=env | {"NO_FORK": "1"})
    unconfined = course.export()
    shutil.rmtree(course.root / "autograded")
    course.grade()
    assert course.export() == unconfined
    assert [row["score"] for row in unconfined.values()] == [f"{FULL}", f"{FULL}", f"{FULL - 2}"]


def test_other_systems_are_refused(monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    with pytest.raises(launch.NoConfinement, match="needs Linux"):
        launch.Launcher(launch.Setup("confined", None))
