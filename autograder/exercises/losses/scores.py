"""Losses that are computed from scores, and must stay right when the scores are extreme."""

import numpy as np

from autograder.authoring.declare import Args, Draw, Exercise, Group, Mistake, body, swap
from autograder.reference import losses as reference

from .predictions import LOG_LOSS, LOOSE, ONE_EACH, POSITIVE, SIGNED_LOG_LOSS

_EXPONENTS = "`np.logaddexp` takes two *exponents*. To what power must e be raised to give 1?"


def _moderate(draw: Draw) -> Args:
    m = draw.sizes(2)[1]
    return draw.numbers(1, m, low=-5, high=5), draw.labels(m)


def _extreme(draw: Draw) -> Args:
    """Both labels meet scores that overflow exp. The rest round a probability to 1, or are mild."""
    huge = draw.rng.randint(750, 1001, 4) * [1, 1, -1, -1]
    Z = np.array([[*huge, draw.rng.randint(40, 90), draw.number()]])
    Y = np.array([[0.0, 1, 0, 1, 0, draw.index % 2]])
    order = draw.rng.permutation(6)
    return Z[:, order], Y[:, order]


LOG_LOSS_FROM_SCORES = Exercise(
    reference.log_loss_from_scores,
    returns="L",
    needs=[LOG_LOSS, SIGNED_LOG_LOSS],
    groups=[
        Group("moderate scores", 1, _moderate, rtol=LOOSE),
        Group("extreme scores", 2, _extreme, rtol=LOOSE),
    ],
    mistakes=[
        Mistake(
            "by way of the probability",
            "The sigmoid has rounded to exactly 0 or 1, and no logarithm can undo that. Go from the "
            "score to the loss without forming a probability.",
            body("return log_loss(sigmoid(Z), Y)"),
        ),
        Mistake(
            "probability clipped",
            "Your loss stops at 34.5, however wrong the score. Clipping hides the infinity but does "
            "not bring back what rounding lost.",
            body("return log_loss(np.clip(sigmoid(Z), 1e-15, 1 - 1e-15), Y)"),
        ),
        Mistake(
            "an epsilon in the logarithm",
            "Your loss can never exceed −ln ε. The true loss goes on growing with the score.",
            body("return -np.log(sigmoid((2 * Y - 1) * Z) + 1e-7)"),
        ),
        Mistake(
            "the exponential overflows",
            "The formula is right, but exp(z) is infinite beyond 709.8. Can you arrange that no "
            "exponent is ever positive?",
            body("return np.log(1 + np.exp(Z)) - Y * Z"),
        ),
        Mistake(
            "a wrong score overflows",
            "Correct predictions are safe now. On a confident mistake the exponent is still large "
            "and positive, or the probability of the true label is 0. Take the large part outside "
            "the logarithm.",
            body("return np.log1p(np.exp((1 - 2 * Y) * Z))"),
        ),
        Mistake(
            "the large part dropped",
            "With −|z| as the exponent, something has been taken outside the logarithm. For a "
            "positive score you must add it back.",
            body("return np.log1p(np.exp(-np.abs(Z))) - Y * Z"),
        ),
        Mistake(
            "0/1 labels in the margin",
            "Every label of 0 costs ln 2, whatever its score. A margin needs labels of ±1.",
            swap("(1 - 2 * Y)", "-Y"),
        ),
        Mistake(
            "labels swapped",
            "A large positive score says that the label is 1, so with y = 1 it should cost little.",
            swap("1 - 2 * Y", "2 * Y - 1"),
        ),
        Mistake("1 in place of its exponent", _EXPONENTS, swap("(0,", "(1,")),
        Mistake("e + exp(z) for 1 + exp(z)", _EXPONENTS, body("return np.logaddexp(1, Z) - Y * Z")),
        Mistake(
            "scores used as probabilities",
            "`Z` holds scores, which can be any number. They have not been through the sigmoid.",
            body("return log_loss(Z, Y)"),
        ),
        Mistake(
            "the positive form for every score",
            "Taking z outside the logarithm is safe only when z is positive. For a very negative "
            "score it is exp(−z) that overflows.",
            body("return Z + np.log(1 + np.exp(-Z)) - Y * Z"),
        ),
        Mistake(
            "`np.max` for `np.maximum`",
            "`np.max(Z, 0)` is the largest entry along axis 0. To compare each entry with 0, use "
            "`np.maximum`.",
            body("return np.max(Z, 0) - Y * Z + np.log(1 + np.exp(-np.abs(Z)))"),
        ),
    ],
    right_ways=[
        body("return np.maximum(Z, 0) - Y * Z + np.log(1 + np.exp(-np.abs(Z)))"),
        body("return np.logaddexp(0, Z.astype(np.float32)) - Y * Z"),
        body("t = np.where(Y == 1, -Z, Z)\nreturn np.where(t > 30, t, np.log1p(np.exp(t)))"),
    ],
)


def _classes(draw: Draw) -> Args:
    """The last case is square, where a wrong axis raises no error. Example 0 is labelled wrongly."""
    m, k = draw.sizes(2)
    m = k if draw.index == 2 else m
    Z, Y = draw.numbers(k, m, low=-2, high=2), draw.rng.randint(k, size=(1, m))
    Y[0, 0] = Z[:, 0].argmin()
    return Z, Y


def _far_apart(draw: Draw) -> Args:
    """One column lies far above 0, one far below, and in one the true class is far behind."""
    k = 2 + 2 * (draw.index % 2)
    Z, Y = draw.numbers(k, 3), draw.rng.randint(k, size=(1, 3))
    Z += draw.rng.randint(800, 990, 3) * [1, -1, 0]
    Z[Y[0, 2], 2] = -draw.rng.randint(800, 990)
    order = draw.rng.permutation(3)
    return Z[:, order].round(1), Y[:, order]


CROSS_ENTROPY = Exercise(
    reference.cross_entropy,
    returns="L",
    groups=[
        Group("moderate scores", 1, _classes, rtol=LOOSE),
        # float32 keeps a score near 1000 to 0.00003.
        Group("extreme scores", 2, _far_apart, rtol=LOOSE, atol=2e-4),
    ],
    mistakes=[
        Mistake(
            "the predicted class",
            "You charged for the class with the highest score. The loss asks what probability the "
            "*true* class was given.",
            swap("shifted, Y,", "shifted, Z.argmax(axis=0)[None],"),
        ),
        Mistake(
            "classes counted from 1",
            "The classes run from 0 to k − 1, so a label is already a row number.",
            swap("shifted, Y,", "shifted, Y - 1,"),
        ),
        Mistake(
            "whole rows picked",
            "Indexing with the labels alone takes a whole row for each. Every example needs one "
            "entry: its own class, in its own column.",
            swap("np.take_along_axis(shifted, Y, axis=0)", "shifted[Y[0]]"),
        ),
        Mistake(
            "summed over the examples",
            "Each example's probabilities add up to 1 over the *classes*. Which axis holds those?",
            body("""
                A = np.exp(Z) / np.sum(np.exp(Z), axis=1, keepdims=True)
                return -np.log(np.take_along_axis(A, Y, axis=0))
            """),
        ),
        Mistake(
            "summed over the whole array",
            "All the examples share one denominator. Each column needs its own.",
            swap("np.exp(shifted), axis=0", "np.exp(shifted)"),
        ),
        Mistake(
            "scores not shifted",
            "exp overflows on large scores and gives 0 on very negative ones. What can you do to a "
            "column without changing its probabilities?",
            swap(" - np.max(Z, axis=0)", ""),
        ),
        Mistake(
            "softmax, then logarithm",
            "The softmax overflows, and its logarithm cannot recover. Cancel the logarithm against "
            "the exponential on paper, then shift each column.",
            body("""
                A = np.exp(Z) / np.sum(np.exp(Z), axis=0)
                return -np.log(np.take_along_axis(A, Y, axis=0))
            """),
        ),
        Mistake(
            "one shift for all the examples",
            "A column far below the overall maximum turns into zeros. Each needs its own shift.",
            swap("np.max(Z, axis=0)", "np.max(Z)"),
        ),
        Mistake(
            "logarithm of a probability of 0",
            "Your softmax is safe, but a class far behind still rounds to probability 0. Its "
            "logarithm is known without ever taking the exponential.",
            swap("- true_class", "- np.log(np.exp(true_class))"),
        ),
        Mistake(
            "only one term shifted",
            "The shift cancels only if it is in both terms: the sum, and the true class's score.",
            swap("(shifted, Y,", "(Z, Y,"),
        ),
        Mistake("missing minus sign", POSITIVE, swap("return ", "return -", "- true", "+ true")),
        Mistake(
            "losses averaged",
            ONE_EACH,
            swap("return ", "return np.mean(", "- true_class", "- true_class)"),
        ),
    ],
    right_ways=[
        body("return np.logaddexp.reduce(Z.astype(np.float32)) - Z[Y, np.arange(Y.size)]"),
        body("""
            one_hot = np.arange(len(Z))[:, None] == Y
            top = Z.max(axis=0, keepdims=True)
            log_A = Z - top - np.log(np.exp(Z - top).sum(axis=0, keepdims=True))
            return -(one_hot * log_A).sum(axis=0, keepdims=True)
        """),
        body("""
            L = [max(z) + np.log(sum(np.exp(z - max(z)))) - z[y] for z, y in zip(Z.T, Y[0])]
            return np.array([L])
        """),
    ],
)
