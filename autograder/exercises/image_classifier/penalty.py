"""The L2 penalty, in the cost and in its gradient."""

import numpy as np

from autograder.authoring.declare import Args, Draw, Exercise, Group, Mistake, body, swap
from autograder.exercises.logistic_regression.inputs import any_shape, labelled
from autograder.reference import image_classifier as reference


def _penalised(draw: Draw, n_x: int, m: int) -> Args:
    """w, b, X, Y, lam"""
    w, b, X, Y = labelled(draw, n_x, m)
    w[0] = -abs(w[0])  # so that a weight and its size differ
    return w, b, X, Y, draw.number(0.2, 0.9)


def _large_scores(draw: Draw) -> Args:
    """The first two examples are the same with opposite labels, so one is confidently wrong."""
    w, b, X, Y, lam = _penalised(draw, *draw.sizes(2))
    X = np.round(X * 100)
    X[:, :2], Y[0, :2] = np.sign(w) * np.round(850 / np.abs(w).sum()), (0, 1)
    return w, b, X, Y, lam


_LOSSES = "log_loss_from_scores(w.T @ X + b, Y)"
_PER_EXAMPLE = (
    "Some books divide the penalty by m. Here it is added to the mean loss as it is, so that λ "
    "means the same for a batch of any size."
)
_FREE_BIAS = "The bias says how common label 1 is, and multiplies no pixel. It goes unpenalised."

PENALISED_COST = Exercise(
    reference.penalised_cost,
    returns="J",
    groups=[
        Group("right values", 1.5, any_shape(_penalised), rtol=1e-4),
        Group("large scores", 0.5, _large_scores, cases=2, rtol=1e-4),
    ],
    mistakes=[
        Mistake(
            "no penalty",
            "This is the plain cost. Where does `lam` come in?",
            swap(" + lam / 2 * np.sum(w**2)", ""),
        ),
        Mistake(
            "missing ½",
            "The penalty is twice what it should be. Look at the factor in front of the sum.",
            swap("lam / 2", "lam"),
        ),
        Mistake("penalty divided by m", _PER_EXAMPLE, swap("lam / 2", "lam / (2 * Y.size)")),
        Mistake("bias penalised", _FREE_BIAS, swap("np.sum(w**2)", "(np.sum(w**2) + b**2)")),
        Mistake(
            "length not squared",
            "`np.linalg.norm` is the length of `w`. The penalty uses the *square* of the length.",
            swap("np.sum(w**2)", "np.linalg.norm(w)"),
        ),
        Mistake(
            "summed, then squared",
            "Weights of opposite sign cancel in your sum. Each is squared before they are added.",
            swap("np.sum(w**2)", "np.sum(w) ** 2"),
        ),
        Mistake(
            "squares averaged",
            "The losses are averaged over the examples, but the squared weights are added up.",
            swap("np.sum", "np.mean"),
        ),
        Mistake(
            "losses added up",
            "The first term is a *mean* over the examples, as in chapter 5.",
            swap("np.mean", "np.sum"),
        ),
        Mistake(
            "penalty subtracted",
            "That rewards large weights. We minimise J, so a penalty must raise it.",
            swap("+ lam", "- lam"),
        ),
        Mistake(
            "bias left out of the scores",
            "The bias is left out of the penalty, but it is still part of every score.",
            swap("X + b", "X"),
        ),
        Mistake(
            "probabilities given as scores",
            "`log_loss_from_scores` takes the scores z, and the sigmoid is already inside it.",
            swap("w.T @ X + b", "1 / (1 + np.exp(-(w.T @ X + b)))"),
        ),
        Mistake(
            "probabilities clipped",
            "Clipping avoids ln 0, but it also caps the loss of a confident mistake. Work from "
            "the scores, not from the probabilities.",
            swap(
                f"losses = {_LOSSES}",
                "A = np.clip(1 / (1 + np.exp(-(w.T @ X + b))), 1e-15, 1 - 1e-15)\n"
                "losses = -Y * np.log(A) - (1 - Y) * np.log(1 - A)",
            ),
        ),
        Mistake(
            "the logarithm of 0",
            "Beyond z = 37 the sigmoid rounds to exactly 1, and ln(1 − a) is lost. Work from the "
            "scores, not from the probabilities.",
            swap(
                f"losses = {_LOSSES}",
                "A = 1 / (1 + np.exp(-(w.T @ X + b)))\n"
                "losses = -Y * np.log(A) - (1 - Y) * np.log(1 - A)",
            ),
        ),
    ],
    right_ways=[
        body("Z = w.T @ X + b\nreturn np.mean(np.logaddexp(0, Z) - Y * Z) + 0.5 * lam * w.T @ w"),
        body("""
            total = 0
            for x, y in zip(X.T, Y[0]):
                z = x @ w[:, 0] + b
                total += max(z, 0) - y * z + np.log1p(np.exp(-abs(z)))
            return total / Y.size + lam * np.linalg.norm(w) ** 2 / 2
        """),
    ],
)

PENALISED_GRADIENTS = Exercise(
    reference.penalised_gradients,
    returns="dw, db",
    needs=[PENALISED_COST],
    groups=[Group("right values", 2, any_shape(_penalised), atol=1e-5)],
    mistakes=[
        Mistake(
            "no penalty",
            "This is the gradient of the plain cost. The penalty has a slope too.",
            swap(" + lam * w", ""),
        ),
        Mistake(
            "the ½ kept",
            "Differentiating a square brings down a 2. What does that do to the ½?",
            swap("lam * w", "lam / 2 * w"),
        ),
        Mistake(
            "the ½ forgotten",
            "The 2 from the square is there, but the penalty has a ½ in front.",
            swap("lam * w", "2 * lam * w"),
        ),
        Mistake("penalty divided by m", _PER_EXAMPLE, swap("lam * w", "lam * w / Y.size")),
        Mistake("bias penalised", _FREE_BIAS, swap("* w, db", "* w, db + lam * b")),
        Mistake(
            "penalty subtracted",
            "The gradient points uphill, where the weights are larger. The update does the "
            "subtracting.",
            swap("+ lam", "- lam"),
        ),
        Mistake(
            "one slope for all weights",
            "You summed over the weights. Only one term of the penalty depends on each of them.",
            swap("lam * w", "lam * np.sum(w)"),
        ),
        Mistake(
            "the penalty in place of its slope",
            "You added the penalty itself to `dw`. A gradient needs its derivative.",
            swap("lam * w", "lam / 2 * np.sum(w**2)"),
        ),
    ],
    right_ways=[
        body("""
            dZ = 1 / (1 + np.exp(-(w.T @ X + b))) - Y
            return np.mean(X * dZ, axis=1, keepdims=True) + lam * w, dZ.mean()
        """),
        body("""
            def J(nudge):
                return penalised_cost(w + nudge[:-1, None], b + nudge[-1], X, Y, lam)

            slopes = np.array([(J(h) - J(-h)) / 2e-5 for h in 1e-5 * np.eye(len(w) + 1)])
            return slopes[:-1, None], slopes[-1]
        """),
    ],
)
