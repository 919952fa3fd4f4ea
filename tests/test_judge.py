"""The marking rules, and what `check` says."""

import math

import numpy as np
import pytest

from autograder.authoring.declare import body
from autograder.authoring.record import hidden_sheet, try_out
from autograder.reference import logistic_regression as reference
from labkit import Checker, cards, checker
from labkit.marking.compare import Tolerance, difference
from tests.courses import CHAPTER, SAMPLES

CLOSE = Tolerance(1e-5, 1e-6)
ROW = np.array([[1.0, 0.0, 1.0]])


@pytest.mark.parametrize(
    ("actual", "expected"),
    [
        *(
            (number, 0.5)
            for number in (np.array(0.5), np.array([0.5]), np.array([[0.5]]), 0.5000001)
        ),
        ([ROW, 2], (ROW, 2.0)),
        (ROW.astype(bool), ROW),
        (ROW.astype(int).tolist(), ROW),
        (np.array([1.0, 2.0]), [1.0, 2.0]),
    ],
)
def test_harmless_differences_cost_nothing(actual, expected):
    assert difference(actual, expected, "`x`", CLOSE) is None


@pytest.mark.parametrize(
    ("actual", "expected", "said"),
    [
        (ROW.T, ROW, "transposed"),
        (ROW[0], ROW, "shape (3,)"),
        (1.0, np.ones((1, 3)), "a single number"),
        (math.nan, math.nan, "NaN"),
        (1e300, math.inf, "should be inf"),
        (-ROW, ROW, "wrong sign"),
        (4 * ROW, ROW, "exactly 4 times too large"),
        (ROW + 1, ROW, "off by the same amount"),
        (2**40 + 1, 2**40, "should be 1099511627776"),
        ("0.5", 0.5, "should be a single number"),
    ],
)
def test_other_differences_are_named(actual, expected, said):
    assert said in difference(actual, expected, "`x`", CLOSE)


FORWARD = SAMPLES.exercises["forward"]


def loop_free(code):
    code = f"import math\nZ = w.T @ X + b\n{code}"
    values, no_loops = try_out(FORWARD, body(code), hidden_sheet(FORWARD)).won
    assert values
    return no_loops


@pytest.mark.parametrize(
    "code",
    [
        "return np.array([[sigmoid(z) for z in Z[0]]])",
        "return 1 / (1 + np.array([list(map(np.exp, -Z[0]))]))",
        "return 1 / (1 + np.array([list(map(math.exp, (-np.asarray(Z))[0].tolist()))]))",
        "return 1 / (1 + np.vectorize(math.exp)(-Z))",
        "return 1 / (1 + np.frompyfunc(math.exp, 1, 1)(-Z))",
        "return sigmoid(sum(w * X) + b)[None]",
        "return sigmoid(sum(np.array(w) * np.array(X)) + b)[None]",
        "return sigmoid(np.apply_along_axis(np.sum, 0, w * X) + b)[None]",
        "return 1 / (1 + np.fromiter(map(math.exp, (-Z).flat), float))[None]",
    ],
)
def test_loops_are_noticed_in_any_disguise(code):
    assert not loop_free(code)


@pytest.mark.parametrize(
    "code",
    [
        "print(X, Z, f'{w}')\nreturn sigmoid(Z)",
        "w, X = (np.asarray(each, float) for each in (w, X))\nreturn sigmoid(w.T @ X + b)",
        "assert type(X) is np.ndarray\nreturn sigmoid(Z)",
        "return sigmoid(np.r_[w, [[b]]].T @ np.vstack([X, np.ones(X.shape[1])]))",
        "[row] = Z\nreturn sigmoid(row).reshape(1, -1)",
    ],
)
def test_work_that_does_not_grow_is_no_loop(code):
    assert loop_free(code)


@pytest.fixture
def said(monkeypatch):
    shown = []
    monkeypatch.setattr(cards, "show", shown.append)
    return shown


def run_cell(code, **names):
    exec(code, {"np": np, "check": Checker(CHAPTER), "sigmoid": reference.sigmoid, **names})


def test_an_exception_shows_the_students_own_line(said):
    def forward(w, b, X):
        return X[99, 0]

    Checker(CHAPTER)(forward)
    assert "IndexError" in said[0].text
    assert "return X[99, 0]" in said[0].html


def test_a_wrong_earlier_exercise_is_pointed_to(said):
    run_cell(
        "def forward(w, b, X): return w.T @ X\ndef predict(w, b, X): return forward(w, b, X) > 0.5\ncheck(predict)"
    )
    assert "relies on `forward`" in said[0].text


def test_a_notebook_variable_is_named(said):
    run_cell(
        "def forward(w, b, X): return sigmoid(weights.T @ X + b)\ncheck(forward)",
        weights=np.ones((2, 1)),
    )
    assert "reads `weights`" in said[0].text


def test_neither_an_endless_loop_nor_exit_stops_run_all(said, monkeypatch):
    monkeypatch.setattr(checker, "_SECONDS", 0.2)
    run_cell("def forward(w, b, X):\n    while True: pass\ncheck(forward)")
    run_cell("def forward(w, b, X): raise SystemExit\ncheck(forward)")
    assert "never ends" in said[0].text
    assert "SystemExit" in said[1].text
