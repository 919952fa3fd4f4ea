"""The perceptron loss and its gradient."""

import numpy as np

from autograder.authoring.declare import Args, Draw, Exercise, Group, Mistake, body, swap
from autograder.reference import perceptron as reference

from .inputs import SIGNS, model, until
from .neuron import ABSORB_BIAS, PREDICT


def _some_wrong(draw: Draw) -> Args:
    """Three mistakes, of both classes; a right answer near the boundary; nothing on the kink."""
    n_x, m = draw.sizes(2)
    m = max(m, n_x) + 2

    def telling(w: np.ndarray, b: float, X: np.ndarray, Y: np.ndarray) -> bool:
        margins = Y * reference.weighted_sum(w, b, X)
        missed = Y[margins < 0]
        near = ((margins > 0) & (margins < 1)).any() and ((margins < 0) & (margins > -1)).any()
        bias_decides = (margins * (margins - Y * b) < 0).any()
        return margins.all() and near and bias_decides and missed.size == 3 and np.ptp(missed) > 0

    return until(lambda: (*model(draw, n_x, m), draw.labels(m, SIGNS)), telling)


_BY_FEATURES = "You divided by n_x. `len(X)` and `X.shape[0]` count rows, but examples are columns."

PERCEPTRON_COST = Exercise(
    reference.perceptron_cost,
    returns="J",
    needs=[PREDICT, ABSORB_BIAS],
    groups=[Group("right cost", 2, _some_wrong)],
    mistakes=[
        Mistake(
            "no floor at zero",
            "Right answers are earning a negative loss, which cancels the mistakes. What should a "
            "margin of 3 cost? (`np.max(..., 0)` sets no floor: it reads the 0 as an axis.)",
            swap("np.maximum(0, -margins)", "-margins"),
        ),
        Mistake(
            "the right answers pay",
            "You charged for the positive margins. Which sign does the margin of a mistake have?",
            swap("-margins", "margins"),
        ),
        Mistake(
            "a negative cost",
            "You kept the margins of the mistakes, which are negative. A loss is never below 0.",
            swap("np.maximum(0, -margins)", "np.minimum(0, margins)"),
        ),
        Mistake(
            "missing 1/m",
            "You added the losses up. The cost is their *mean*, so that it does not grow with m. "
            "If you did divide, note that `len(Y)` is 1: it counts the rows.",
            swap("np.mean", "np.sum"),
        ),
        Mistake(
            "mean over the mistakes only",
            "A right answer has a loss of 0, but it still counts as one of the m examples.",
            swap("np.maximum(0, -margins)", "-margins[margins < 0]"),
        ),
        Mistake(
            "prediction in place of score",
            "This is the share of examples that are wrong. The loss also measures *how* wrong, "
            "which the sign has thrown away.",
            swap("weighted_sum", "predict"),
        ),
        Mistake(
            "floor applied after the mean",
            "Good margins cancelled bad ones before you cut off at 0. Each example has its own loss.",
            swap("np.mean(np.maximum(0, -margins))", "max(0.0, -np.mean(margins))"),
        ),
        Mistake(
            "`np.max` in place of `np.maximum`",
            "`np.max` finds the largest entry of one array, and takes its second argument for an "
            "axis. You want to compare two things entry by entry.",
            swap("np.maximum", "np.max"),
        ),
        Mistake(
            "hinge loss",
            "You also charge right answers whose margin is under 1. That is the loss of a support "
            "vector machine; the perceptron asks only for the right side.",
            swap("-margins", "1 - margins"),
        ),
        Mistake(
            "losses not averaged",
            "You returned one loss for each example. The cost is one number for them all.",
            swap("np.mean", ""),
        ),
        Mistake(
            "divided by the number of features",
            _BY_FEATURES,
            swap("np.mean(np.maximum(0, -margins))", "np.sum(np.maximum(0, -margins)) / len(X)"),
        ),
        Mistake(
            "every label times every score",
            "`Y.T @ Z` is an (m, m) table of all the pairs. A margin is a label times its *own* "
            "score, entry by entry.",
            swap("Y * ", "Y.T @ "),
        ),
    ],
    right_ways=[
        body("return np.abs(weighted_sum(w, b, X))[predict(w, b, X) != Y].sum() / Y.size"),
        body("""
            total = 0
            for i in range(X.shape[1]):
                total += max(0, -Y[0, i] * (w.T @ X[:, [i]] + b))
            return total / X.shape[1]
        """),
    ],
)

PERCEPTRON_GRADIENTS = Exercise(
    reference.perceptron_gradients,
    returns="dw, db",
    needs=[PERCEPTRON_COST],
    groups=[Group("right gradient", 2, _some_wrong)],
    mistakes=[
        Mistake(
            "flipped sign",
            "This is the direction of the update, which goes downhill. The gradient points uphill.",
            swap("-Y", "Y"),
        ),
        Mistake(
            "right answers contribute",
            "Every example added its share. What is the slope where the margin is positive?",
            swap("np.where(margins < 0, -Y, 0)", "-Y"),
        ),
        Mistake(
            "only right answers contribute",
            "You kept the examples on the flat part of the loss, and dropped those on the slope.",
            swap("< 0", "> 0"),
        ),
        Mistake(
            "missing 1/m",
            "The cost is a *mean* over the m examples. What does that make its gradient? "
            "If you did divide, note that `len(Y)` is 1: it counts the rows.",
            swap("np.mean", "np.sum"),
        ),
        Mistake(
            "`db` not averaged",
            "`dw` is right, but `db` is a sum. It is a mean over the examples too.",
            swap("np.mean(dZ)", "np.sum(dZ)"),
        ),
        Mistake(
            "mean over the mistakes only",
            "You divided by the number of mistakes. The cost divides by m, and so does its gradient.",
            swap("return", "dZ = dZ / np.mean(margins < 0)\nreturn"),
        ),
        Mistake(
            "ŷ − y as the slope",
            "On a mistake ŷ − y is −2y. Differentiate the loss itself: is there a 2 in it?",
            swap("np.where(margins < 0, -Y, 0)", "predict(w, b, X) - Y"),
        ),
        Mistake(
            "label left out",
            "−1 is the slope against the *margin*. The margin is y·z, so the chain rule brings in "
            "one more factor.",
            swap("-Y", "-1"),
        ),
        Mistake(
            "an axis dropped",
            "The numbers are right, but `dw` must be a column like `w`. A sum or mean along an axis "
            "removes that axis.",
            swap(", keepdims=True", ""),
        ),
        Mistake(
            "divided by the number of features",
            _BY_FEATURES,
            swap("return", "dZ = dZ * Y.size / len(X)\nreturn"),
        ),
        Mistake(
            "score in place of margin",
            "You kept the examples with a negative *score*. That is correct if the label is −1, "
            "so it does not show a mistake. Which quantity tells you for both classes?",
            swap("Y * weighted_sum", "weighted_sum"),
        ),
    ],
    right_ways=[
        body("""
            dw, db, m = np.zeros(w.shape), 0, X.shape[1]
            for i in range(m):
                if predict(w, b, X[:, [i]]) != Y[0, i]:
                    dw -= Y[0, i] * X[:, [i]]
                    db -= Y[0, i]
            return dw / m, db / m
        """),
        body("""
            w, X = absorb_bias(w, b, X)
            slopes = -X @ (Y * (Y * (w.T @ X) <= 0)).T / Y.size
            return slopes[:-1], slopes[-1]
        """),
    ],
)
