"""forward, cost and predict."""

import numpy as np

from autograder.authoring.declare import Args, Draw, Exercise, Group, Mistake, body, swap
from autograder.reference import logistic_regression as reference

from .inputs import any_shape, labelled, loops, model

HIDDEN_LOOP = (
    "A comprehension, `map`, `np.vectorize` and Python's own `sum` are loops too. "
    "Which numpy operation handles the whole array in one call?"
)

FORWARD = Exercise(
    reference.forward,
    returns="A",
    groups=[Group("right values", 1, any_shape(model)), Group("no loops", 1, loops=loops(model))],
    mistakes=[
        Mistake(
            "no sigmoid",
            "These are the scores Z, which can be any number. What turns a score into a probability?",
            body("return w.T @ X + b"),
        ),
        Mistake(
            "no bias",
            "This is the answer for b = 0. Where does `b` enter the score?",
            swap(" + b", ""),
        ),
        Mistake(
            "bias outside the sigmoid",
            "You added `b` to the probability, which can then leave [0, 1]. It is part of the score.",
            swap(" + b)", ") + b"),
        ),
        Mistake(
            "`*` in place of `@`",
            "`*` multiplies entry by entry and never adds up. A score is a *sum* of products.",
            swap("w.T @ X", "w.T * X"),
        ),
        Mistake(
            "products never added up",
            "You have one number for each feature of each example. A score sums over the features.",
            swap("w.T @ X", "w * X"),
        ),
        Mistake(
            "w not transposed",
            "`w` is (n_x, 1) and `X` is (n_x, m). In a matrix product the two inner sizes must agree.",
            swap("w.T @", "w @"),
        ),
        Mistake(
            "examples as rows",
            "Your result is a column. Here examples lie side by side, so `A` is a row, like `Y`.",
            swap("w.T @ X", "X.T @ w"),
        ),
        Mistake(
            "an axis dropped",
            "Shape (m,) is not (1, m). Flattening, or summing over an axis, removes a dimension.",
            swap("w.T @ X", "w.ravel() @ X"),
        ),
        Mistake(
            "sign flipped in the sigmoid",
            "This is 1 − A, the probability of label 0. A large score should give a number near 1.",
            body("return 1 / (1 + np.exp(w.T @ X + b))"),
        ),
        Mistake(
            "a hidden loop",
            HIDDEN_LOOP,
            body("return np.array([list(map(sigmoid, (w.T @ X + b)[0]))])"),
        ),
    ],
    right_ways=[
        body("return 1 / (1 + np.exp(-(np.dot(w.T, X) + b)))"),
        body("return sigmoid(np.sum(w * X, axis=0, keepdims=True) + b)"),
        body("Z = np.einsum('jk,ji->ki', w, X) + b\nprint(Z)\nreturn sigmoid(Z)"),
    ],
)

COST = Exercise(
    reference.cost,
    returns="J",
    needs=[FORWARD],
    groups=[
        Group("right values", 1, any_shape(labelled), rtol=1e-4),
        Group("no loops", 1, loops=loops(labelled), rtol=1e-4),
    ],
    mistakes=[
        Mistake(
            "missing 1/m",
            "You added the losses up. The cost is their *mean*, so that it does not grow with m.",
            swap("np.mean", "np.sum"),
        ),
        Mistake(
            "missing minus sign",
            "This is the mean log-likelihood, which is negative. A loss is positive and falls as "
            "the fit improves.",
            swap("-np.mean", "np.mean"),
        ),
        Mistake(
            "label 0 costs nothing",
            "Only the examples with y = 1 are counted. What does an example with y = 0 cost?",
            swap(" + (1 - Y) * np.log(1 - A)", ""),
        ),
        Mistake(
            "minus on one term only",
            "The two terms have opposite signs. Check what your brackets put under the minus.",
            swap(" + (1 - Y)", " - (1 - Y)"),
        ),
        Mistake(
            "labels swapped",
            "You reward a high `A` when y = 0. `A` is the probability of label 1.",
            swap("Y * np.log(A) + (1 - Y) *", "(1 - Y) * np.log(A) + Y *"),
        ),
        Mistake(
            "wrong logarithm",
            "This is base 10. The gradient a − y holds only for the natural logarithm.",
            swap("np.log(", "np.log10("),
        ),
        Mistake(
            "the (m, m) broadcast",
            "A column met a row, so numpy paired every label with every prediction. Print the "
            "shapes of the two things that you multiply.",
            swap("forward(w, b, X)", "forward(w, b, X).T"),
        ),
        Mistake(
            "losses not averaged",
            "You returned one loss for each example. The cost is one number for them all.",
            swap("np.mean", ""),
        ),
        Mistake(
            "divided by the wrong size",
            "You divided by the number of rows of `X`. Which axis holds the examples?",
            swap("np.mean", "1 / len(X) * np.sum"),
        ),
        Mistake(
            "a hidden loop",
            HIDDEN_LOOP,
            swap("np.mean(", "sum((", "np.log(1 - A))", "np.log(1 - A))[0]) / X.shape[1]"),
        ),
    ],
    right_ways=[
        body("return np.logaddexp(0, (1 - 2 * Y) * (w.T @ X + b)).mean()"),
        body("""
            A = forward(w, b, X)
            return -(Y @ np.log(A + 1e-7).T + (1 - Y) @ np.log(1 - A + 1e-7).T) / Y.size
        """),
        body("A = forward(w, b, X)\nreturn float(-np.log(np.where(Y == 1, A, 1 - A)).mean())"),
    ],
)


def _both_labels(draw: Draw, n_x: int, m: int) -> Args:
    """Three more examples, with scores of 0.1, -0.1 and 1.5: a wrong threshold shows on them."""
    w, _, X = model(draw, n_x, m)
    w[0], b = 1, float(draw.rng.choice([-0.7, 0.6, 0.9]))
    extra = np.zeros((n_x, 3))
    extra[0] = np.round(np.array([0.1, -0.1, 1.5]) - b, 1)
    X[0] += 0.001 * (np.abs(w.T @ X + b)[0] < 1e-6)  # rounding must not decide a label
    return w, b, np.hstack([X, extra])[:, draw.rng.permutation(m + 3)]


def _with_a_tie(draw: Draw) -> Args:
    """Whole numbers, so that one score is exactly 0 however it is summed."""
    n_x, m = draw.sizes(2)
    w, X = draw.rng.randint(1, 4, (n_x, 1)), draw.rng.randint(-2, 3, (n_x, m))
    X[:, 1] = X[:, 0] - 1
    return w * 1.0, -float(w[:, 0] @ X[:, 0]), X[:, draw.rng.permutation(m)] * 1.0


PREDICT = Exercise(
    reference.predict,
    returns="labels",
    needs=[FORWARD],
    groups=[
        Group("right labels", 1, any_shape(_both_labels)),
        Group("a tie gives 1", 0.5, _with_a_tie),
        Group("no loops", 0.5, loops=loops(_both_labels)),
    ],
    mistakes=[
        Mistake(
            "a tie gives 0",
            "Only a probability of exactly 0.5 goes wrong. A strict comparison sends it to 0, and "
            "so does `np.round`.",
            swap(">=", ">"),
        ),
        Mistake(
            "probabilities, not labels",
            "These are still probabilities. Each must become a decision, 0 or 1.",
            body("return forward(w, b, X)"),
        ),
        Mistake(
            "score compared with 0.5",
            "0.5 is the threshold for a probability. Which score has a probability of 0.5?",
            swap("forward(w, b, X)", "w.T @ X + b"),
        ),
        Mistake(
            "probability compared with 0",
            "Every label is 1, because every probability is above 0. That threshold is for scores.",
            swap("0.5", "0"),
        ),
        Mistake(
            "labels swapped",
            "Every label is the opposite. `forward` gives the probability of label 1.",
            swap(">=", "<"),
        ),
        Mistake(
            "labels of ±1",
            "−1 and +1 were the perceptron's labels. Here they are 0 and 1.",
            body("return np.where(forward(w, b, X) >= 0.5, 1, -1)"),
        ),
        Mistake(
            "a hidden loop",
            HIDDEN_LOOP + " A comparison works on arrays too.",
            body("return np.array([[int(a >= 0.5) for a in forward(w, b, X)[0]]])"),
        ),
    ],
    right_ways=[
        body("return w.T @ X + b >= 0"),
        body("return np.where(forward(w, b, X) < 0.5, 0.0, 1.0)"),
        body("A = forward(w, b, X)\nA[A >= 0.5] = 1\nA[A < 0.5] = 0\nreturn A"),
    ],
)
