"""Chapter 3's reference against other people's code, and every number in its prose."""

import numpy as np
import pytest
import sympy
from pytest import approx
from scipy import optimize, special, stats
from sklearn import metrics
from sklearn.linear_model import LogisticRegression

from autograder.exercises.losses import convexity, recordings
from autograder.reference import losses as ref
from autograder.reference.activations import sigmoid
from labkit.chapters.penguin_descent import penguins

RNG = np.random.default_rng(3)
Z, Y = RNG.uniform(-5, 5, (1, 40)), RNG.integers(2, size=(1, 40)) * 1.0
A = special.expit(Z)
z = sympy.Symbol("z", real=True)
a = 1 / (1 + sympy.exp(-z))


def printed(*numbers):
    """Equal to the three decimals that the prose shows."""
    return approx(numbers, abs=5e-4)


def squared(score, y):
    return ref.squared_loss(special.expit(score), y)[0]


def test_squared_loss_is_scikit_learns_halved_and_its_slope_is_sympys():
    L, dA = ref.squared_loss(Z, Y)
    assert L.mean() == approx(metrics.mean_squared_error(Y[0], Z[0]) / 2)
    y = sympy.Symbol("y")
    assert dA == approx(sympy.lambdify((z, y), ((z - y) ** 2 / 2).diff(z))(Z, Y))


def test_every_form_of_the_log_loss_is_scikit_learns():
    theirs = [metrics.log_loss([y], [p], labels=[0, 1]) for y, p in zip(Y[0], A[0], strict=True)]
    assert ref.log_loss(A, Y)[0] == approx(theirs)
    assert ref.signed_log_loss(A, 2 * Y - 1)[0] == approx(theirs)
    assert ref.log_loss_from_scores(Z, Y)[0] == approx(theirs)
    assert ref.cross_entropy(np.vstack([0 * Z, Z]), Y.astype(int))[0] == approx(theirs)
    likelihood = stats.bernoulli.logpmf(Y, A).sum()
    assert ref.log_likelihood_and_cost(A, Y) == approx((likelihood, metrics.log_loss(Y[0], A[0])))


def test_the_losses_from_scores_are_scipys_at_the_extremes():
    assert ref.log_loss_from_scores(200 * Z, Y) == approx(-special.log_expit((2 * Y - 1) * 200 * Z))
    scores, classes = RNG.uniform(-1, 1, (4, 30)), np.arange(30)[None] % 4
    theirs = -special.log_softmax(1000 * scores, axis=0)[classes, np.arange(30)]
    assert ref.cross_entropy(1000 * scores, classes) == approx(theirs)
    theirs = metrics.log_loss(classes[0], special.softmax(scores, axis=0).T)
    assert ref.cross_entropy(scores, classes).mean() == approx(theirs)


def test_the_curvature_is_sympys():
    parameters = w1, w2, b = sympy.symbols("w1 w2 b")
    X, at = np.array([[1.0, 2, -1, 0], [3, 1, 0.5, 2]]), {w1: 0.5, w2: -1, b: 0.3}
    scores = [w1 * x1 + w2 * x2 + b for x1, x2 in X.T]
    losses = [-sympy.log(a), -sympy.log(1 - a)] * 2
    J = sum(loss.subs(z, score) for loss, score in zip(losses, scores, strict=True)) / 4
    at_scores = [float(score.subs(at)) for score in scores]
    C, H = ref.curvature(np.array([at_scores]), X)
    assert approx(np.array(sympy.hessian(J, parameters).subs(at), float)) == H
    seconds = [loss.diff(z, 2).subs(z, s) for loss, s in zip(losses, at_scores, strict=True)]
    assert C[0] == approx(np.array(seconds, float))


@pytest.mark.parametrize("y", [0, 1])
def test_the_derivations(y):
    log, half_square = -y * sympy.log(a) - (1 - y) * sympy.log(1 - a), (a - y) ** 2 / 2
    e, s = sympy.exp(z), 2 * y - 1
    identities = [
        (log, sympy.log(1 + e) - y * z),
        (log, sympy.log(1 + sympy.exp(-s * z))),
        (log.diff(z), a - y),
        (log.diff(z, 2), a * (1 - a)),
        (log.diff(z, 2), e / (1 + e) ** 2),
        (half_square.diff(z), (a - y) * a * (1 - a)),
    ]
    for left, right in identities:
        assert sympy.lambdify(z, left)(Z) == approx(sympy.lambdify(z, right)(Z))
    for name, loss in {"log": log, "squared": half_square}.items():
        assert recordings.SLOPES[name](Z, y) == approx(sympy.lambdify(z, loss.diff(z))(Z))
    concave = sympy.lambdify(z, half_square.diff(z, 2))(Z) < 0
    assert (concave == (s * Z < -np.log(2))).all()
    assert half_square.diff(z, 2).subs(z, -s * sympy.log(2)) == 0


def test_the_chord_is_marked_as_the_exact_loss_would_mark_it():
    table = convexity._squared_loss_table()
    for _ in range(2000):
        x, y = RNG.choice([-1, 1]) * 10 ** RNG.uniform(-2, 2), RNG.integers(2)
        weights = RNG.normal(0, 8, 2) / x
        gap = squared(weights.mean() * x, y) - squared(weights * x, y).mean()
        accepted = convexity._above_its_chord(weights, x, y, **table) is None
        assert accepted == (gap >= 0.01) or 0.0094 < gap < 0.01


def test_the_saddle_is_marked_by_its_property():
    p, q, r, u, v = sympy.symbols("p q r u v")
    f = p * u**2 + q * v**2 + r * u * v
    assert (p * (u + r / (2 * p) * v) ** 2 + (q - r**2 / (4 * p)) * v**2 - f).expand() == 0
    H = sympy.hessian(f, (u, v))
    assert H.subs({p: 1, q: 1, r: 3}).eigenvals() == {5: 1, -1: 1}
    assert H.subs({p: 1, q: 1, r: 2}).eigenvals() == {4: 1, 0: 1}
    hessian = sympy.lambdify((p, q, r), H)
    for p, q, r, *d in RNG.uniform([0.1, -0.5, -6, -1, -1], [3, 3, 6, 1, 1], (500, 5)):
        right = q > 0 and d @ hessian(p, q, r) @ d < 0
        assert (convexity._curves_down((q, *d), p, r) is None) == right


def test_the_losses_worked_by_hand():
    L, dA = ref.squared_loss(np.array([3.5, 4.5, 6]), 4)
    assert [*L, *dA] == [0.125, 0.125, 2, -0.5, 0.5, 2]
    forecasts = np.array([0.8, 0.4, 0.01, 0.0001])
    assert ref.squared_loss(forecasts, 1)[0] == printed(0.02, 0.18, 0.49, 0.5)
    assert ref.log_loss(forecasts, 1) == printed(0.223, 0.916, 4.605, 9.210)
    three = np.array([0.8, 0.4, 0.5]), np.array([1, 0, 1])
    assert ref.log_loss(*three) == printed(0.223, 0.511, 0.693)
    assert ref.log_likelihood_and_cost(*three) == printed(-1.427, 0.476)
    assert np.exp(ref.log_likelihood_and_cost(*three)[0]) == approx(0.24)
    assert optimize.fminbound(lambda a: -a * a * (1 - a), 0, 1) == approx(2 / 3, abs=1e-4)
    assert ref.signed_log_loss(0.8, np.array([-1, 0])) == printed(1.609, 1.204)
    assert ref.log_loss(sigmoid(10), 2) == approx(-10, abs=1e-3)
    scores, labels = np.array([2, 2, 1000, 1000]), np.array([0, 1, 0, 1])
    assert ref.log_loss_from_scores(scores, labels) == printed(2.127, 0.127, 1000, 0)
    columns = np.tile([[1002], [1001], [1000]], 3)
    assert ref.cross_entropy(columns, np.array([[0, 1, 2]]))[0] == printed(0.408, 1.408, 2.408)
    assert np.exp([0, -1, -2]).cumsum() == printed(1, 1.368, 1.503)


@np.errstate(all="ignore")
def test_what_is_said_of_floating_point():
    assert 0.5**1075 == 0 < 0.5**1074
    assert sigmoid(36.7) < 1 == sigmoid(36.8)
    assert sigmoid(np.float32(16.6)) < 1 == sigmoid(np.float32(16.7))
    assert np.exp(709.7) < np.inf == np.exp(709.8)
    assert ref.log_loss(sigmoid(40), 0) == np.inf
    assert np.isnan(ref.log_loss(sigmoid(40), 1))
    assert np.float32(1 - 1e-15) == 1
    far = np.array([50.0, 500])
    assert ref.log_loss_from_scores(far, 0) == approx(far)
    assert ref.log_loss(np.clip(sigmoid(far), 1e-15, 1 - 1e-15), 0) == approx(34.5, abs=0.05)


def test_the_convexity_worked_by_hand():
    w = np.array([-4, -2, 0])
    assert sigmoid(w) == printed(0.018, 0.119, 0.5)
    assert (*squared(w, 1), squared(w[::2], 1).mean()) == printed(0.482, 0.388, 0.125, 0.304)
    assert recordings.SLOPES["squared"](-10, 1) == approx(-0.00005, abs=5e-6)
    C, H = ref.curvature(np.array([[2.0]]), np.array([[3.0]]))
    assert (sigmoid(2), *C[0], *H.ravel()) == printed(0.881, 0.105, 0.945, 0.315, 0.315, 0.105)
    assert approx(0) == H @ [1, -3]
    separable = [
        ref.log_loss_from_scores(w * np.array([1, -1]), np.array([1, 0])) for w in (1, 10, 100)
    ]
    assert np.mean(separable, axis=1) == approx([0.313, 4.5e-5, 3.7e-44], rel=0.01, abs=0)
    costs = recordings.RECORDINGS["bottoms"]()
    assert (np.diff(costs["separable"]) < 0).all()
    assert all(0 < costs[name].argmin() < 80 for name in ("overlapping", "penalised"))
    # The three examples overlap even when the boundary may leave the origin: no (w, b) but 0
    # keeps every margin at 0 or above.
    margins = np.array([[1, 1], [1, -1], [-2, -1]])
    assert optimize.linprog(-margins.sum(0), -margins, np.zeros(3), bounds=(-1, 1)).fun == approx(0)


def test_kilograms_and_grams_leave_a_level_direction():
    kilograms = 3.5 + penguins()[0] / 4
    _, H = ref.curvature(kilograms - 3.7, np.vstack([kilograms, 1000 * kilograms]))
    assert approx(0, abs=1e-6) == H @ [1000, -1, 0]


def test_what_is_said_of_the_landscapes():
    X, Y = penguins()
    runs = recordings.RECORDINGS["surfaces"]()
    theirs = LogisticRegression(C=np.inf, tol=1e-10).fit(X.T, Y[0])
    assert runs["log"]["best"] == approx([theirs.coef_.item(), *theirs.intercept_], abs=1e-4)
    fitted = optimize.least_squares(lambda p: special.expit(p[0] * X[0] + p[1]) - Y[0], [0, 0])
    assert runs["squared"]["best"] == approx(fitted.x, abs=1e-3)
    away = {
        name: np.linalg.norm(runs[name]["paths"][:, :, -1] - runs[name]["best"], axis=-1)
        for name in ("log", "squared")
    }
    assert (runs["birds"], runs["steps"], away["log"].size) == (146, 400, 25)
    assert away["log"].max() < 0.05
    assert runs["squared"]["right"][away["squared"] > 1].max() > runs["log"]["right"].max()
    assert away["squared"][0].min() > 5  # from w = -8
    assert recordings.SLOPES["log"](0, 1) == 4 * recordings.SLOPES["squared"](0, 1)
    path = recordings.descend("log", np.array([8.0, 0]))
    assert (np.diff(path[:50, 0]) < 0).all()
    assert (np.diff(np.linalg.norm(np.diff(path[:200], axis=0), axis=1)) < 0).all()
