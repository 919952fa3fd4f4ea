"""Chapter 5's reference against other people's code, and every number in its prose."""

import numpy as np
import pytest
import sympy
from pytest import approx
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from autograder.exercises.logistic_regression import descent
from autograder.reference import logistic_regression as ref
from labkit import data
from labkit.chapters.penguin_descent import RATES, penguins, regime

X, Y = np.array([[1.0, 2], [3, 1]]), np.array([[1.0, 0]])
ZERO = np.zeros((2, 1))


def test_training_finds_scikit_learns_optimum_on_real_penguins():
    birds = data.penguins()
    X = np.array([birds[name] for name in ("bill_length_mm", "bill_depth_mm", "body_mass_g")])
    X = (X - X.mean(1, keepdims=True)) / X.std(1, keepdims=True)
    Y = (birds["sex"][None] == "male") * 1.0
    w, b, costs = ref.train(X, Y, 2.0, 2000)
    theirs = LogisticRegression(C=np.inf, tol=1e-10, max_iter=1000).fit(X.T, Y[0])
    assert [*w.ravel(), b] == approx([*theirs.coef_[0], *theirs.intercept_], abs=1e-4)
    assert costs[-1] == approx(log_loss(Y[0], theirs.predict_proba(X.T)))
    assert (ref.predict(w, b, X)[0] == theirs.predict(X.T)).all()


@pytest.mark.parametrize("gradients", [ref.gradients_loop, ref.gradients_one_loop, ref.gradients])
def test_gradients_are_sympys_derivatives(gradients):
    parameters = w1, w2, b = sympy.symbols("w1 w2 b")
    a = [1 / (1 + sympy.exp(-(w1 * x1 + w2 * x2 + b))) for x1, x2 in X.T]
    J = -(sympy.log(a[0]) + sympy.log(1 - a[1])) / 2
    exact = [float(J.diff(p).subs({w1: 0.5, w2: -1, b: 0.3})) for p in parameters]
    dw, db = gradients(np.array([[0.5], [-1]]), 0.3, X, Y)
    assert [*dw.ravel(), db] == approx(exact)


def test_the_numbers_worked_by_hand():
    dw, db = ref.gradients(ZERO, 0, X, Y)
    assert [*dw.ravel(), db] == [0.25, -0.5, 0]
    w = np.array([[0.5], [-1]])
    A = ref.forward(w, 2.5, X)[0]
    assert approx([0.5, 0.924], abs=5e-4) == A
    assert -np.log([0.5, 1 - A[1], 0.8]) == approx([0.693, 2.579, 0.223], abs=5e-4)
    assert ref.cost(w, 2.5, X, Y) == approx(1.636, abs=5e-4)
    assert ref.train(X, Y, 1, 2)[2] == approx([0.693, 0.473], abs=5e-4)
    assert -ref.gradients(np.array([[-0.25], [0]]), 0, X, Y)[0][1, 0] == approx(0.654, abs=5e-4)
    bowl = [[(1 - 4 * rate) ** k for k in (1, 2, 3)] for rate in (0.01, 0.2, 0.5, 0.6)]
    table = [[0.96, 0.92, 0.88], [0.2, 0.04, 0.008], [-1, 1, -1], [-1.4, 1.96, -2.74]]
    assert np.array(bowl) == approx(np.array(table), abs=5e-3)


def test_what_is_said_of_the_penguins():
    X, Y = penguins()
    (w, b), _ = descent.lowest()
    assert Y.size == 146
    assert (w, b, -b / w) == approx((1.95, -1.40, 0.72), abs=5e-3)
    assert 3500 - 250 * b / w == approx(3680, abs=5)
    assert ref.forward(np.array([[w]]), b, np.array([[2, 0.8]]))[0] == approx(
        [0.92, 0.54], abs=5e-3
    )
    assert 8 * Y.size / np.linalg.norm(np.vstack([X, X * 0 + 1]), 2) ** 2 == approx(1.89, abs=5e-3)
    grams = X * 250 + 3500
    birds = data.penguins()
    adelie = birds["species"] == "Adelie"
    assert grams[0] == approx(birds["body_mass_g"][adelie])
    assert (Y[0] == (birds["sex"][adelie] == "male")).all()
    assert grams.mean() == approx(3700, abs=50)
    with np.errstate(all="ignore"):
        assert not ref.train(grams, Y, 3.3, 50)[2][-1] < np.log(2)


def test_the_sweep_names_each_rate_as_the_exercise_marks_it():
    edges, lowest = descent._edges(), descent.lowest()[1]
    names = {
        rate: regime(*descent.run(rate), lowest) for rate in [*RATES, *np.geomspace(0.5, 100, 150)]
    }
    for rate, name in names.items():
        wanted = {"crawling"} if rate < edges["low"] else {"converging"}
        assert name in ({"oscillating", "diverging"} if rate > edges["high"] else wanted), rate
    assert {names[rate] for rate in RATES} == {"crawling", "converging", "oscillating", "diverging"}
