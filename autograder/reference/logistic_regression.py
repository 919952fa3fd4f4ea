"""Chapter 5: logistic regression, from two loops to none."""

import numpy as np

from autograder.reference import Array
from autograder.reference.activations import sigmoid


def gradients_loop(w: Array, b: float, X: Array, Y: Array) -> tuple[Array, float]:
    """The gradient of the cost, one number at a time.

    w is (n_x, 1), b is a number, X is (n_x, m) and Y is (1, m) of 0/1.
    Returns dw of shape (n_x, 1) and the number db. Leave the inputs unchanged.
    Use Python loops over the examples and over the features.
    """
    n_x, m = X.shape
    dw, db = np.zeros((n_x, 1)), 0.0
    for i in range(m):
        z = b
        for j in range(n_x):
            z += w[j, 0] * X[j, i]
        dz = sigmoid(z) - Y[0, i]
        for j in range(n_x):
            dw[j, 0] += X[j, i] * dz
        db += dz
    return dw / m, db / m


def gradients_one_loop(w: Array, b: float, X: Array, Y: Array) -> tuple[Array, float]:
    """The same gradient, one example at a time.

    w is (n_x, 1), b is a number, X is (n_x, m) and Y is (1, m) of 0/1.
    Returns dw of shape (n_x, 1) and the number db. Leave the inputs unchanged.
    Use a Python loop over the examples, and none over the features.
    """
    n_x, m = X.shape
    dw, db = np.zeros((n_x, 1)), 0.0
    for i in range(m):
        x = X[:, i : i + 1]
        dz = sigmoid((w.T @ x).item() + b) - Y[0, i]
        dw += x * dz
        db += dz
    return dw / m, db / m


def forward(w: Array, b: float, X: Array) -> Array:
    """The probability of label 1 for every example.

    w is (n_x, 1), b is a number and X is (n_x, m).
    Returns A of shape (1, m). No loops. Leave the inputs unchanged.
    """
    return sigmoid(w.T @ X + b)


def cost(w: Array, b: float, X: Array, Y: Array) -> float:
    """The mean log loss over the examples, with natural logarithms.

    w is (n_x, 1), b is a number, X is (n_x, m) and Y is (1, m) of 0/1.
    Returns the number J. No loops. Leave the inputs unchanged.
    """
    A = forward(w, b, X)
    return -np.mean(Y * np.log(A) + (1 - Y) * np.log(1 - A))


def gradients(w: Array, b: float, X: Array, Y: Array) -> tuple[Array, float]:
    """The gradient of the cost, all at once.

    w is (n_x, 1), b is a number, X is (n_x, m) and Y is (1, m) of 0/1.
    Returns dw of shape (n_x, 1) and the number db. No loops. Leave the inputs unchanged.
    """
    m = X.shape[1]
    dZ = forward(w, b, X) - Y
    return X @ dZ.T / m, np.sum(dZ) / m


def train(
    X: Array, Y: Array, learning_rate: float, iterations: int
) -> tuple[Array, float, list[float]]:
    """Gradient descent from w = 0 and b = 0, for `iterations` steps.

    X is (n_x, m) and Y is (1, m) of 0/1. Leave them unchanged.
    Returns w of shape (n_x, 1), the number b, and the list costs.
    costs has `iterations` entries: costs[k] is the cost *before* step k.
    """
    w, b, costs = np.zeros((X.shape[0], 1)), 0.0, []
    for _ in range(iterations):
        costs.append(cost(w, b, X, Y))
        dw, db = gradients(w, b, X, Y)
        w = w - learning_rate * dw
        b = b - learning_rate * db
    return w, b, costs


def choose_rates() -> tuple[float, float, float]:
    """Three learning rates for 50 steps on the penguins of the sweep, each from 0.001 to 100.

    Returns (crawls, converges, never_settles), three numbers:
    crawls         always goes downhill, but ends more than 0.001 above the lowest cost;
    converges      ends within 0.001 of the lowest cost;
    never_settles  overshoots, and is still bouncing at the end.
    """
    crawls, converges, never_settles = 0.04, 3.3, 27.0
    return crawls, converges, never_settles


def predict(w: Array, b: float, X: Array) -> Array:
    """The more probable label for every example. A probability of exactly 0.5 gives 1.

    w is (n_x, 1), b is a number and X is (n_x, m).
    Returns labels of shape (1, m), each 0 or 1. No loops. Leave the inputs unchanged.
    """
    return (forward(w, b, X) >= 0.5).astype(int)
