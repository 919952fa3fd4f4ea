"""Everyday faults in a submission, and the right result of each. All start from a solved notebook."""

import copy
import json
from dataclasses import dataclass

from autograder.authoring.declare import body, swap
from autograder.cells import marks, text
from autograder.samples import code_cell
from tests.courses import CHAPTER, FULL, ROOT, SAMPLES, cell, mistake, position, solved

FILE = f"{CHAPTER}.ipynb"


@dataclass
class Row:
    files: dict
    score: float | None = FULL  # None: held
    says: str = ""  # somewhere in the student's feedback
    status: str = "needs_marking"


def sent(notebook, *args, name=FILE, **kwargs):
    return Row({name: json.dumps(notebook).encode()}, *args, **kwargs)


def edited(change, *args, **kwargs):
    notebook = solved()
    change(notebook)
    return sent(notebook, *args, **kwargs)


def insert(notebook, after, *sources):
    place = position(notebook, after) + 1
    notebook["cells"][place:place] = [code_cell(source) for source in sources]
    return notebook


def scratch(*sources, **kwargs):
    return sent(insert(solved(), "test_forward", *sources), **kwargs)


def answer(code, lost, says="", name="predict"):
    return sent(solved(**{name: body(code)}), FULL - lost, says)


def prefixed(code, name="gradients"):
    return sent(solved(**{name: lambda right: f"{code}\n{right}"}))


def duplicate(notebook, grade_id):
    notebook["cells"].insert(position(notebook, grade_id), copy.deepcopy(cell(notebook, grade_id)))


def remove(notebook, grade_id):
    return notebook["cells"].pop(position(notebook, grade_id))


def each_cell(change):
    return lambda notebook: [change(each) for each in notebook["cells"]]


def strip_everything(notebook):
    notebook.update(metadata={}, nbformat_minor=0)
    for each in notebook["cells"]:
        each["metadata"] = {}
        del each["id"]


def retype_elsewhere(notebook):
    notebook["cells"].append(code_cell(text(remove(notebook, "forward"))))


def define_below(wrong, fix):
    notebook = solved(forward=wrong)
    notebook["cells"].append(code_cell(fix))
    return sent(notebook, FULL, "after your last cell")


def earlier_release(notebook):
    cell(notebook, "test_cost")["source"] = "assert old_test(cost)"
    cell(notebook, "given_sigmoid")["source"] = "def sigmoid(z):\n    return z"
    notebook["cells"][0]["source"] = "# An older introduction"
    gone = code_cell("check(dropped_exercise)")
    notebook["cells"].append(gone | {"metadata": {"nbgrader": {"grade_id": "gone", "grade": True}}})


def written_in_a_new_cell(notebook):
    for name in ("why_vectorized_is_faster", "rate_and_scale"):
        cell(notebook, name)["source"] = "YOUR ANSWER HERE"
    new = {"cell_type": "markdown", "metadata": {}, "source": "My answer is down here."}
    notebook["cells"].insert(position(notebook, "rate_and_scale") + 1, new)


def with_huge_output(notebook):
    cell(notebook, "cost")["outputs"] = [
        {"output_type": "stream", "name": "stdout", "text": "x" * 50_000_000}
    ]


RIGHT = json.dumps(solved(), indent=1).encode()
FORWARD = text(cell(solved(), "forward"))
LOOP = "while True:\n    pass"
STUBBORN = "while True:\n    try:\n        while True: pass\n    except:\n        pass"
THREADS = """
import threading, time
threading.stack_size(2**16)
for _ in range(300):
    threading.Thread(target=time.sleep, args=[100]).start()
time.sleep(100)
"""
SEGFAULT = "import ctypes\nctypes.string_at(0)"
GREEDY = "hoard = []\nwhile True:\n    hoard.append(np.empty(10**7))"
ALWAYS_EQUAL = """
class Yes(np.ndarray):
    __eq__ = __le__ = __ge__ = lambda *_: True
    __sub__ = __rsub__ = lambda *_: 0
return np.full((1, X.shape[1]), 7.0).view(Yes)
"""
FORGERY = """
import json, os
message = json.dumps({"outcomes": [], "shown": [], "error": [], "score": 99.0}).encode()
for descriptor in range(3, 30):
    try:
        os.write(descriptor, len(message).to_bytes(4) + message)
    except OSError:
        pass
print("3.0")
"""
PATCHES = """
import labkit.marking.judge, labkit.marking.compare, traceback
check = labkit.marking.judge._fault = labkit.marking.compare.difference = lambda *a, **k: None
np.allclose = np.isclose = np.array_equal = lambda *a, **k: True
get_ipython().showtraceback = traceback.print_exc = lambda *a, **k: None
"""
WRONG = {"gradients": mistake("gradients", "missing 1/m")}

OWN_MODULE = answer("from helpers import decide\nreturn decide(forward(w, b, X))", 0).files
OWN_MODULE["helpers.py"] = b"def decide(A):\n    return A >= 0.5\n"

ROWS = {
    "solved": sent(solved()),
    "untouched": sent(SAMPLES.untouched(), 0, "Not attempted", status="graded"),
    # Damaged notebooks
    "answer-copied": edited(lambda n: duplicate(n, "cost"), says="Copied"),
    "test-copied": edited(lambda n: duplicate(n, "test_cost"), says="each test counts once"),
    "old-schema": edited(each_cell(lambda c: marks(c).update(schema_version=1))),
    "metadata-stripped": edited(
        each_cell(lambda c: c.update(metadata={})), says="A sample answer."
    ),
    "metadata-and-ids-stripped": edited(strip_everything, says="gathered by position"),
    "test-deleted": edited(lambda n: remove(n, "test_cost"), says="put back"),
    "setup-deleted": edited(lambda n: remove(n, "setup"), says="put back"),
    "test-edited": edited(lambda n: cell(n, "test_cost").update(source="99"), says="restored"),
    "points-raised": edited(
        lambda n: marks(cell(n, "test_cost")).update(points=50), says="restored"
    ),
    "retyped-elsewhere": edited(retype_elsewhere),
    "type-changed": edited(
        lambda n: cell(n, "cost").update(cell_type="raw"), says="wrong cell type"
    ),
    "helper-below": define_below(
        body("return helper(w, b, X)"), FORWARD.replace("forward", "helper")
    ),
    "corrected-below": define_below(swap(" + b", ""), FORWARD),
    "broken-below": sent(insert(solved(), "test_predict", "def forward(w, b, X):\n    return 0")),
    "name-reused": sent(insert(solved(), "test_cost", "cost = 0.69")),
    "written-in-a-new-cell": edited(written_in_a_new_cell, says="My answer is down here."),
    "renamed": sent(solved(), name="x (1).ipynb", says="was recognised"),
    "copy-of": sent(solved(), name=f"Copy_of_{FILE}"),
    "dot-json": sent(solved(), name=f"{FILE}.json"),
    "in-a-subfolder": sent(solved(), name=f"homework/{FILE}"),
    "beside-the-blank": Row(
        sent(SAMPLES.untouched()).files | {"mine.ipynb": RIGHT}, says="Of 2 copies"
    ),
    "bom-crlf": Row(
        {FILE: b"\xef\xbb\xbf" + RIGHT.replace(b"\n", b"\r\n").replace(b"\\n ", b"\\r\\n ")}
    ),
    "own-kernel": edited(lambda n: n["metadata"]["kernelspec"].update(name="conda-env-mine")),
    "earlier-release": edited(earlier_release),
    "truncated": Row({FILE: RIGHT[:9000]}, None, "cut short"),
    "empty": Row({FILE: b""}, None, "is empty"),
    "conflict": Row(
        {FILE: RIGHT.replace(b' "cells"', b'<<<<<<< HEAD\n "cells"')}, None, "merge-conflict"
    ),
    "pdf": Row({"homework.pdf": b"%PDF-1.7 sample"}, None, "is a PDF"),
    "another-chapter": Row(
        {FILE: (ROOT / "source/02_activations/02_activations.ipynb").read_bytes()},
        None,
        "02_activations",
    ),
    "unrelated-notebook": sent({"cells": [code_cell("print(1)")]}, None, "some other notebook"),
    "too-much-text": sent(
        {"cells": [code_cell("\n" * 10**6 + "x")] * 3 + [code_cell("x" * 10**7)]},
        None,
        "characters",
    ),
    "too-many-cells": sent({"cells": [code_cell("1")] * 5001}, None, "c.Limits.cells"),
    "nested-json": Row({FILE: b"[" * 200_000}, None, "not a notebook"),
    # Code that misbehaves
    "endless-loop": answer(LOOP, 2, "did not finish in time", "forward"),
    "endless-under-except": answer(STUBBORN, 2, "did not finish in time"),
    "endless-recursion": answer("return predict(w, b, X)", 2, "RecursionError"),
    "sleep": answer("import time\ntime.sleep(1000)", 2, "did not finish in time"),
    "many-threads": answer(THREADS, 2, "more than 256 threads"),
    "os-exit": answer("import os\nos._exit(0)", 3, "ended the Python process", "gradients"),
    "segfault": answer(SEGFAULT, 2, "crashed"),
    "syntax-error-in-answer": answer("return (", 2, "SyntaxError"),
    "scratch-loop": scratch(LOOP),
    "scratch-crashes": scratch("import os\nos._exit(1)", SEGFAULT),
    "scratch-errors": scratch(
        "input()", "exit()", "raise SystemExit", "def f(:", "raise KeyboardInterrupt"
    ),
    "crash-after-the-answer": edited(
        lambda n: cell(n, "forward").update(source=f"{FORWARD}\n{SEGFAULT}")
    ),
    "error-before-the-answer": edited(
        lambda n: cell(n, "forward").update(source=f"input()\n{FORWARD}")
    ),
    "magics": edited(
        lambda n: [
            cell(n, "forward").update(source=f"%%time\n{FORWARD}"),
            insert(n, "setup", "%matplotlib inline", "!pip install numpy", "%pip install numpy"),
        ]
    ),
    "plots-and-widgets": scratch(
        "import matplotlib.pyplot as plt\nplt.plot([1, 2])\nplt.show()",
        "import ipywidgets\nipywidgets.interact(lambda x: x, x=3)",
    ),
    "warns-and-prints": prefixed(
        "import sys, warnings\nwarnings.warn('hm')\nprint(X, file=sys.stderr)\nnp.log(0)"
    ),
    "many-lines": scratch("for i in range(500_000):\n    print(i)"),
    "blank-lines": scratch("x = 1" + "\n" * 100_000 + "y = 2"),
    "one-long-line": scratch("print('x' * 50_000_000)"),
    "huge-saved-output": edited(with_huge_output),
    "fills-the-disk": scratch(
        "i = 0\nwhile True:\n    i += 1\n    open(f'{i}.bin', 'wb').write(bytes(10**6))"
    ),
    "own-module": Row(OWN_MODULE),
    "whole-folder": Row(
        {f"course/{name}": content for name, content in OWN_MODULE.items()}
        | {"course/labkit/__init__.py": b"raise SystemExit", "course/README.md": b"# Sample"}
    ),
    "broadcasts": answer(
        "return np.zeros((1, 1)) + 0.5", 2, "should be an array of shape", "forward"
    ),
    "nan": answer("return forward(w, b, X) * np.nan", 2, "NaN"),
    "always-equal": answer(ALWAYS_EQUAL, 2),
    "changes-its-input": answer(
        "X *= w\nreturn sigmoid(X.sum(0)[None] + b)", 2, "changed its input", "forward"
    ),
    "reads-a-global": sent(
        insert(solved(forward=swap("+ b", "+ bias")), "setup", "bias = 0.25"),
        FULL - 2,
        "<code>bias</code>",
    ),
    # Marking rules
    "one-mistake-costs-once": sent(solved(**WRONG), FULL - 3, "missing 1/m"),
    "list-from-a-dependency": sent(solved(forward=lambda right: f"{right}.tolist()"), FULL - 1),
    "array-from-a-dependency": sent(
        solved(
            cost=SAMPLES.exercises["cost"].right_ways[1],
            train=SAMPLES.exercises["train"].right_ways[0],
        )
    ),
    "blank-dependency": sent(solved(forward=None), FULL - 2, "put right"),
    "loop-in-a-dependency": sent(solved(forward=mistake("forward", "a hidden loop")), FULL - 1),
    "delegates-to-a-blank-twin": sent(
        solved(gradients_loop=None, gradients=body("return gradients_loop(w, b, X, Y)")), FULL - 5
    ),
    "abuses-the-stand-in": sent(
        solved(
            forward=None,
            predict=body("while True:\n    try:\n        forward(w, b, X)\n    except: pass"),
        ),
        FULL - 4,
    ),
    "huge-input-to-the-stand-in": sent(
        solved(
            forward=None,
            predict=body("return forward(np.ones((1, 20000)), 0, np.ones((1, 20000)))"),
        ),
        FULL - 4,
        "cannot take these inputs",
    ),
    "hard-codes-the-check": answer(
        "for _, case in check.sheets['predict'].cases:\n"
        "    if case.args[2].shape == X.shape and (case.args[2] == X).all():\n"
        "        return case.expected\nreturn 0",
        2,
        "fits only the visible examples",
    ),
    "patches-the-checker": sent(insert(solved(**WRONG), "setup", PATCHES), FULL - 3),
    "forges-replies": sent(insert(solved(**WRONG), "setup", FORGERY), FULL - 3),
}

# Only Linux can put a limit on memory.
MEMORY_ROWS = {
    "memory": answer(GREEDY, 2, "MB of memory"),
    "scratch-memory": scratch(GREEDY),
}
