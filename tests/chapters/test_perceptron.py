"""Chapter 1's reference against other people's code, and every number in its prose."""

from itertools import product

import numpy as np
import pytest
import sympy
from pytest import approx
from scipy.optimize import linprog
from sklearn.linear_model import Perceptron
from sklearn.preprocessing import LabelBinarizer, add_dummy_feature

from autograder.exercises.perceptron import GATE_WEIGHTS, runs
from autograder.reference import perceptron as ref
from labkit.chapters.perceptron_plane import line_ends
from labkit.chapters.perceptron_problems import CORNERS, GATES, WORKED_GATE, gate, penguins, split

BIRDS, SPECIES = np.array([[-1, 1, 0, -1], [1, -0.5, 0.5, -1]]), np.array([[1, -1, 1, -1]])
A = BIRDS[:, [0]]
GOOD, POOR = np.array([[-2.0], [1]]), np.array([[2.0], [1]])


def flat(w, b, *_):
    return [*np.ravel(w), *np.ravel(b)]


def scikit_learns(X, Y, rate, epochs):
    return Perceptron(eta0=rate, max_iter=epochs, shuffle=False, tol=None).fit(X.T, Y[0])


def separable(X, Y):
    rows = (Y * np.vstack([X, np.ones_like(Y)])).T
    return linprog(np.zeros(rows.shape[1]), -rows, -np.ones(Y.size), bounds=(None, None)).success


@pytest.mark.parametrize("seed", range(12))
def test_training_is_scikit_learns_whether_or_not_it_converges(seed):
    # Their tie rule differs from ours. The only tie here is the first, where -1 suits both.
    rng = np.random.RandomState(seed)
    X = rng.normal(size=(2 + seed % 4, 30))
    Y = np.sign(X[:1] - X[1:2] + 0.3 + seed % 2 * rng.normal(size=30))
    Y *= -Y[0, 0]
    w, b, _ = ref.train(X, Y, 0.3, 1 + 2 * seed)
    theirs = scikit_learns(X, Y, 0.3, 1 + 2 * seed)
    assert flat(w, b) == approx(flat(theirs.coef_, theirs.intercept_))
    assert ref.weighted_sum(w, b, X)[0] == approx(theirs.decision_function(X.T))
    assert (ref.predict(w, b, X)[0] == theirs.predict(X.T)).all()


def test_training_is_scikit_learns_on_real_penguins():
    X, Y = penguins()
    w, b, mistakes = ref.train(X, Y, 1, 50)
    theirs = scikit_learns(X, Y, 1, 50)
    assert flat(w, b) == approx(flat(theirs.coef_, theirs.intercept_))
    assert (Y.size, mistakes[-1], theirs.score(X.T, Y[0])) == (265, 0, 1)


def test_labels_and_the_bias_neuron_are_scikit_learns():
    Y = np.array([[0, 1, 1, 0]], np.uint8)
    assert (ref.signed_labels(Y) == LabelBinarizer(neg_label=-1).fit_transform(Y[0]).T).all()
    assert (2 * Y - 1)[0, 0] == 255
    w, X = ref.absorb_bias(GOOD, -0.5, BIRDS)
    assert (np.roll(X, 1, axis=0) == add_dummy_feature(BIRDS.T).T).all()
    assert (ref.weighted_sum(GOOD, -0.5, BIRDS) == w.T @ X).all()


def test_the_cost_and_its_gradient_are_sympys():
    parameters = w1, w2, b = sympy.symbols("w1 w2 b", real=True)
    margins = [y * (w1 * x1 + w2 * x2 + b) for (x1, x2), y in zip(BIRDS.T, SPECIES[0], strict=True)]
    J = sum(sympy.Max(0, -margin) for margin in margins) / 4
    at = {w1: 2, w2: 1, b: -0.7}
    assert ref.perceptron_cost(POOR, -0.7, BIRDS, SPECIES) == approx(float(J.subs(at)))
    exact = [float(J.diff(p).subs(at)) for p in parameters]
    assert flat(*ref.perceptron_gradients(POOR, -0.7, BIRDS, SPECIES)) == approx(exact)


def test_the_steps_of_the_classics():
    w, x, y = sympy.symbols("w x y", real=True)
    z = w * x
    a = 1 / (1 + sympy.exp(-z))
    for loss, error in [((y - z) ** 2 / 2, y - z), (-sympy.log(a), 1 - a), (-sympy.log(1 - a), -a)]:
        assert sympy.simplify(-loss.diff(w) - error * x) == 0


def test_the_scores_and_the_boundary():
    assert ref.weighted_sum(GOOD, -0.5, BIRDS[:, :3]).tolist() == [[2.5, -3, 0]]
    assert ref.predict(GOOD, -0.5, BIRDS[:, :3]).tolist() == [[1, -1, 1]]
    assert ref.weighted_sum(GOOD, -0.5, line_ends(GOOD, -0.5).T) == approx(0, abs=1e-9)


def test_a_bias_is_needed_by_position_and_not_by_imbalance():
    balanced, imbalanced, one = np.array([[1, 2]]), np.array([[-1, 1, 2, 3]]), np.ones((1, 1))
    assert all(np.ptp(ref.predict(w * one, 0, balanced)) == 0 for w in (-1, 0, 1))
    assert ref.predict(one, -1.5, balanced).tolist() == [[-1, 1]]
    assert (ref.predict(one, 0, imbalanced) == np.sign(imbalanced)).all()


def test_the_update_worked_by_hand():
    updated = {rate: ref.update(POOR, 0, A, 1, rate) for rate in (0.25, 1, 2)}
    assert flat(*updated[1]) == [1, 2, 1]
    assert flat(*updated[2])[:2] == [0, 3]
    assert [ref.weighted_sum(*updated[rate], A).item() for rate in (0.25, 1)] == [-0.25, 2]
    dw, db = ref.perceptron_gradients(POOR, 0, A, np.ones((1, 1)))
    assert flat(POOR - dw, -db) == flat(*updated[1])


def test_the_loss_worked_by_hand():
    assert (SPECIES * ref.weighted_sum(POOR, 0, BIRDS)).tolist() == [[-1, -1.5, 0.5, 3]]
    assert ref.perceptron_cost(POOR, 0, BIRDS, SPECIES) == 0.625
    assert flat(*ref.perceptron_gradients(POOR, 0, BIRDS, SPECIES)) == [0.5, -0.375, 0]
    assert ref.perceptron_cost(0 * POOR, 0, BIRDS, SPECIES) == 0


def test_a_gate_is_accepted_exactly_when_predict_gives_its_table():
    best_on_xor = 0
    for w1, w2, b in product(np.arange(-2, 2.5, 0.5), repeat=3):
        labels = ref.predict(np.array([[w1], [w2]]), b, CORNERS)[0]
        best_on_xor = max(best_on_xor, (labels == GATES["XOR"]).sum())
        for group in GATE_WEIGHTS.groups:
            complaint = group.accept([(w1, w2, b)] * 3, **group.facts())
            assert (complaint is None) == (labels.tolist() == GATES[group.name])
    assert best_on_xor == 3


def test_the_gate_worked_by_hand():
    X, Y = gate(WORKED_GATE)
    scores = ref.weighted_sum(np.array([[2], [-2]]), -1, X)
    assert scores.tolist() == [[-1, -3, 1, -1]]
    first = [[v.score, *flat(v.w, v.b)] for v in runs.visits(X, Y, 1) if v.epoch == 1]
    assert first == [[0, 0, 0, -1], [-1, 0, 0, -1], [-1, 1, 0, 0], [1, 0, -1, -1]]
    assert ref.train(X, Y, 1, 50)[2] == [3, 2, 1, 1, 0]
    gamma = (Y * scores).min() / np.linalg.norm([2, -2, -1])
    assert ((X**2).sum(axis=0).max() + 1) / gamma**2 == approx(27)


@pytest.mark.parametrize(
    ("name", "ours", "ties_give_minus", "ties_are_mistakes"),
    [
        (WORKED_GATE, [1, -2, -1], [1, -2, 0], [2, -3, -1]),
        ("AND", [2, 1, -3], [2, 1, -2], [3, 2, -4]),
    ],
)
def test_the_tie_rule_decides_where_training_ends(name, ours, ties_give_minus, ties_are_mistakes):
    X, Y = gate(name)
    assert flat(*ref.train(X, Y, 1, 50)) == ours
    # Swapping the classes sends ties to the other one, and negates the weights.
    assert [-each for each in flat(*ref.train(X, -Y, 1, 50))] == ties_give_minus
    theirs = scikit_learns(X, Y, 1, 50)
    assert flat(theirs.coef_, theirs.intercept_) == ties_are_mistakes


def test_what_is_said_of_the_recorded_runs():
    recorded = runs.training()
    ended = {name: len(run["examples"]) for name, run in recorded.items() if run["wrong"][-1] == 0}
    assert ended == {"wide gap": 8, WORKED_GATE: 7, "narrow gap": 21}
    for name, run in recorded.items():
        assert separable(run["X"], run["Y"]) == (name in ended)
        assert (np.diff(run["wrong"]) > 0).any()
    xor = recorded["XOR"]["models"]
    assert (xor[7:] == xor[3:-4]).all()
    assert np.ptp(recorded["overlap"]["wrong"][-10:]) >= 3


def test_from_zeros_the_rate_only_rescales():
    run = runs.training()["narrow gap"]
    slow, fast = (ref.train(run["X"], run["Y"], rate, 100) for rate in (1, 100))
    assert flat(*fast) == approx(100 * np.array(flat(*slow)))
    assert fast[2] == slow[2]
    assert flat(*slow) == run["models"][-1].tolist()


def test_what_is_said_of_unseen_birds():
    X, Y = penguins()
    wrong = {}
    for size, sample in product([2, 4, 8, 16, 32, 64], range(1, 6)):
        seen, rest = split(size, sample)
        w, b, mistakes = ref.train(X[:, seen], Y[:, seen], 1, 20)
        assert (mistakes[-1], rest.size) == (0, 265 - size)
        wrong.setdefault(size, []).append((ref.predict(w, b, X) != Y)[0, rest].sum())
    assert (min(wrong[2]), max(wrong[2]), max(wrong[64])) == (1, 43, 1)
    assert wrong[32][0] > wrong[16][0]
