"""Chapter 3: losses and convexity."""

import numpy as np

from autograder.reference import Array
from autograder.reference.activations import sigmoid


def squared_loss(A: Array, Y: Array) -> tuple[Array, Array]:
    """Half the squared error of each prediction, and its derivative with respect to that prediction.

    A (predictions) and Y (targets) are (1, m), and may hold any real numbers.
    Returns L and dA, both of shape (1, m). Leave the inputs unchanged.
    """
    error = A - Y
    return error**2 / 2, error


def log_loss(A: Array, Y: Array) -> Array:
    """The log loss of each example, with natural logarithms.

    A is (1, m): the probabilities of label 1, never exactly 0 or 1. Y is (1, m) of 0/1.
    Returns L of shape (1, m). Leave the inputs unchanged.
    """
    return -Y * np.log(A) - (1 - Y) * np.log(1 - A)


def log_likelihood_and_cost(A: Array, Y: Array) -> tuple[float, float]:
    """The natural logarithm of the probability of all the labels together, and the cost.

    A is (1, m): the probabilities of label 1, never exactly 0 or 1. Y is (1, m) of 0/1.
    Returns two numbers, log_likelihood and J. Leave the inputs unchanged.
    Both must be right even when the likelihood itself is too small for a float.
    """
    L = log_loss(A, Y)
    return float(-np.sum(L)), float(np.mean(L))


def signed_log_loss(A: Array, S: Array) -> Array:
    """The log loss of each example, for labels of -1 and +1.

    A is (1, m): the probabilities of label +1, never exactly 0 or 1. S is (1, m) of -1/+1.
    Returns L of shape (1, m). Leave the inputs unchanged.
    """
    return -np.log(np.abs(S / 2 - 1 / 2 + A))


def log_loss_from_scores(Z: Array, Y: Array) -> Array:
    """The log loss of each example, from its score before the sigmoid.

    Z is (1, m) and Y is (1, m) of 0/1. Returns L of shape (1, m). Leave the inputs unchanged.
    It must be right for scores as far out as -1000 and 1000, with either label.
    """
    return np.logaddexp(0, (1 - 2 * Y) * Z)


def cross_entropy(Z: Array, Y: Array) -> Array:
    """The cross-entropy loss of each example, from its scores before the softmax.

    Z is (k, m): k classes, and one example in each column.
    Y is (1, m) of integers: each example's true class, from 0 to k - 1.
    Returns L of shape (1, m). Leave the inputs unchanged.
    It must be right for any scores from -1000 to 1000.
    """
    shifted = Z - np.max(Z, axis=0)
    true_class = np.take_along_axis(shifted, Y, axis=0)
    return np.log(np.sum(np.exp(shifted), axis=0)) - true_class


def violating_chord(x: float, y: float) -> tuple[float, float]:
    """Two weights which prove that L(w) = (sigmoid(w * x) - y)**2 / 2 is not convex.

    x is a number, positive or negative, of size 0.01 to 100. y is 0 or 1.
    Returns two numbers w1 and w2, in either order. L at their midpoint must exceed
    the mean of L(w1) and L(w2) by at least 0.01. Many answers are right.
    """
    wrong_score = 4 * (1 - 2 * y)
    return 0.0, wrong_score / x


def hidden_saddle(p: float, r: float) -> tuple[float, float, float]:
    """Make f(u, v) = p*u**2 + q*v**2 + r*u*v curve up along both axes, yet not be convex.

    p is a number from 0.1 to 20. r is a number, positive or negative, of size 0.3 to 6.
    Returns three numbers q, u and v: your coefficient q, which must be above 0, and
    a direction (u, v), of any length, in which f curves down. Many answers are right.
    """
    q = r**2 / (8 * p)
    return q, -r / (2 * p), 1.0


def curvature(Z: Array, X: Array) -> tuple[Array, Array]:
    """The second derivative of each log loss with respect to its score, and the cost's Hessian.

    X is (n_x, m), and Z is (1, m): the scores of those examples. Leave them unchanged.
    Returns C of shape (1, m), and H of shape (n_x + 1, n_x + 1).
    The rows and columns of H belong to the weights, in order, and last to the bias.
    """
    m = X.shape[1]
    C = sigmoid(Z) * sigmoid(-Z)
    with_ones = np.vstack([X, np.ones((1, m))])
    return C, (with_ones * C) @ with_ones.T / m
