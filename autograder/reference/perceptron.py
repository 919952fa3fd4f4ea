"""Chapter 1: the perceptron."""

import numpy as np

from autograder.reference import Array

Gate = tuple[float, float, float]


def weighted_sum(w: Array, b: float, X: Array) -> Array:
    """The score of every example: its features times their weights, added up, plus the bias.

    w is (n_x, 1), b is a number and X is (n_x, m), with one example in each column.
    Returns Z of shape (1, m), even when m is 1. Loops are allowed. Leave the inputs unchanged.
    """
    return w.T @ X + b


def predict(w: Array, b: float, X: Array) -> Array:
    """The perceptron's label for every example. A score of exactly 0 gives +1.

    w is (n_x, 1), b is a number and X is (n_x, m).
    Returns labels of shape (1, m), each -1 or +1. Leave the inputs unchanged.
    """
    return np.where(weighted_sum(w, b, X) >= 0, 1, -1)


def gate_weights() -> tuple[Gate, Gate, Gate]:
    """Weights, chosen by hand, that make a perceptron compute three logic gates.

    The inputs x1 and x2 are 0 or 1. The output is +1 for true and -1 for false,
    and a score of exactly 0 gives +1. Any weights that get all four inputs right will do.
    Returns (AND, OR, NAND), each of them three plain numbers (w1, w2, b).
    """
    AND = (2, 2, -3)
    OR = (2, 2, -1)
    NAND = (-2, -2, 3)
    return AND, OR, NAND


def absorb_bias(w: Array, b: float, X: Array) -> tuple[Array, Array]:
    """The same neuron with no separate bias, but with one more input that is always 1.

    w is (n_x, 1), b is a number and X is (n_x, m). Leave them unchanged.
    Returns w_tilde of shape (n_x + 1, 1) and X_tilde of shape (n_x + 1, m).
    In both, the new row comes last.
    """
    ones = np.ones((1, X.shape[1]))
    return np.vstack([w, [[b]]]), np.vstack([X, ones])


def signed_labels(Y: Array) -> Array:
    """Labels of 0 and 1, turned into -1 and +1.

    Y is (1, m), and its dtype may be float, int, bool or uint8. Leave it unchanged.
    Returns a new array of shape (1, m), of ints or floats.
    """
    return 2 * Y.astype(float) - 1


def update(w: Array, b: float, x: Array, y: float, learning_rate: float) -> tuple[Array, float]:
    """The weights and bias after one example has been shown to the perceptron.

    w and x are (n_x, 1), b is a number and y is the number -1 or +1. Leave them unchanged.
    If the prediction is wrong, take one step of the rule with y in it, not y - y_hat.
    If it is right, return the same values. A score of exactly 0 predicts +1.
    Returns w of shape (n_x, 1) and the number b.
    """
    if predict(w, b, x).item() == y:
        return w, b
    return w + learning_rate * y * x, b + learning_rate * y


def train(
    X: Array, Y: Array, learning_rate: float, max_epochs: int
) -> tuple[Array, float, list[int]]:
    """Train a perceptron from w = 0 and b = 0, by the rule of `update`.

    X is (n_x, m) and Y is (1, m) of -1/+1. Leave them unchanged.
    Each epoch visits the columns from first to last. A score of exactly 0 predicts +1.
    Stop after the first epoch with no mistake, or after max_epochs (at least 1) epochs.
    Returns w of shape (n_x, 1), the number b, and the list mistakes, which has an entry for
    every epoch that ran, a clean one too: how many examples were wrong when they were visited.
    """
    n_x, m = X.shape
    w, b, mistakes = np.zeros((n_x, 1)), 0.0, []
    for _ in range(max_epochs):
        wrong = 0
        for i in range(m):
            x, y = X[:, [i]], Y[0, i]
            if predict(w, b, x).item() != y:
                wrong += 1
                w, b = update(w, b, x, y, learning_rate)
        mistakes.append(wrong)
        if wrong == 0:
            break
    return w, b, mistakes


def perceptron_cost(w: Array, b: float, X: Array, Y: Array) -> float:
    """The mean of the perceptron loss over all m examples.

    w is (n_x, 1), b is a number, X is (n_x, m) and Y is (1, m) of -1/+1.
    Returns the number J. Leave the inputs unchanged.
    """
    margins = Y * weighted_sum(w, b, X)
    return np.mean(np.maximum(0, -margins))


def perceptron_gradients(w: Array, b: float, X: Array, Y: Array) -> tuple[Array, float]:
    """The gradient of `perceptron_cost`, which is a mean over all m examples.

    w is (n_x, 1), b is a number, X is (n_x, m) and Y is (1, m) of -1/+1.
    At a margin of exactly 0 you may use the slope of either side, or any between them.
    Returns dw of shape (n_x, 1) and the number db. Leave the inputs unchanged.
    """
    margins = Y * weighted_sum(w, b, X)
    dZ = np.where(margins < 0, -Y, 0)
    return np.mean(X * dZ, axis=1, keepdims=True), float(np.mean(dZ))
