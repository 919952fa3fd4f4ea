"""Two counterexamples, judged by their property, and the Hessian of the logistic cost."""

from typing import Any

import numpy as np

from autograder.authoring.declare import Args, Draw, Exercise, Group, Mistake, body, swap
from autograder.reference import losses as reference

from .predictions import LOOSE, SQUARED_LOSS
from .recordings import against_score


def _near_one(draw: Draw) -> Args:
    return draw.number(0.8, 1.25), float(1 - draw.index % 2)


def _any_feature(draw: Draw) -> Args:
    """Each sign meets each label, at a middling size and then at the two ends of the range."""
    low, high = [(0.8, 1.25), (0.01, 0.03), (60, 100)][draw.index // 2 % 3]
    sign = (-1, -1, 1, -1, 1, 1)[draw.index % 6]
    return sign * draw.number(low, high), float(1 - draw.index % 2)


def _squared_loss_table() -> dict[str, Any]:
    """Students get the property's source, so it looks the loss up and holds no formula for it."""
    curves = against_score()
    return {"scores": curves["z"], "losses": curves["squared"]}


def _above_its_chord(weights: Any, x: float, y: float, scores: Any, losses: Any) -> str | None:
    """At the midpoint, the loss lies at least 0.01 above the chord."""
    w1, w2 = np.ravel(weights)
    if w1 == w2:
        return "Your two weights are the same, so there is no chord between them."
    left, middle, right = np.interp(x * np.array([w1, (w1 + w2) / 2, w2]), scores, losses[int(y)])
    gap = middle - (left + right) / 2
    if gap >= 0.0097:  # the table's own error must not cost a right answer
        return None
    if gap < -0.001:
        return "At the midpoint the loss lies below your chord, as a convex loss would."
    return "At the midpoint the loss and your chord are less than 0.01 apart."


VIOLATING_CHORD = Exercise(
    reference.violating_chord,
    returns="w1, w2",
    needs=[SQUARED_LOSS],
    groups=[
        Group(name, 1, inputs, cases=cases, accept=_above_its_chord, facts=_squared_loss_table)
        for name, inputs, cases in [
            ("either label", _near_one, 2),
            ("any feature", _any_feature, 6),
        ]
    ],
    mistakes=[
        Mistake(
            "a chord on the convex side",
            "Where the prediction is right, the curve bends upwards. Look where it is confidently "
            "wrong.",
            swap("1 - 2 * y", "2 * y - 1"),
        ),
        Mistake(
            "the worked example's chord",
            "That chord belongs to x = 1 and y = 1. Yours has to move with the label and the feature.",
            body("return -4, 0"),
        ),
        Mistake(
            "label ignored",
            "Your chord works for y = 1. With y = 0, which scores are the confidently wrong ones?",
            swap("(1 - 2 * y)", "-1"),
        ),
        Mistake(
            "sign of the feature ignored",
            "The loss depends on the score w·x. A negative feature turns the picture round.",
            swap("/ x", "/ abs(x)"),
        ),
        Mistake(
            "scores returned as weights",
            "These would be good *scores*. Which weights produce them, given this x?",
            swap(" / x", ""),
        ),
        Mistake(
            "size of the feature mishandled",
            "A small feature needs a large weight to reach the same score. Work out w·x for each "
            "of your weights.",
            swap("/ x", "* x"),
        ),
        Mistake(
            "a chord where the curve is straight",
            "Your chord is too short, or lies far out where the curve is level. Let it span the bend.",
            swap("0.0,", "3 * wrong_score / x,", ", wrong_score", ", 2 * wrong_score"),
        ),
        Mistake(
            "one point twice",
            "A chord joins two different points of the curve.",
            swap("0.0", "wrong_score / x"),
        ),
    ],
    right_ways=[
        body("return [-100 / x, 1 / x] if y == 1 else [100 / x, -1 / x]"),
        body("""
            W = np.arange(-8, 9)[None] / x
            L = squared_loss(sigmoid(W * x), np.full(W.shape, y))[0][0]
            i = np.argmax(L[1:-1] - (L[:-2] + L[2:]) / 2)
            return W[0, [i, i + 2]]
        """),
    ],
)


def _coefficients(draw: Draw) -> Args:
    """r takes both signs, first above p in size and then well below it."""
    strong = draw.index < 2
    p = draw.number(0.1, 0.3) if strong else draw.number(15, 20)
    r = draw.number(3, 6) if strong else draw.number(0.3, 0.9)
    return p, r * (-1) ** draw.index


def _curves_down(answer: Any, p: float, r: float) -> str | None:
    """f curves up along both axes, and down in the given direction."""
    q, u, v = np.ravel(answer).astype(float)
    if q < 0:
        return "With your q, f curves down along the v axis."
    if q == 0:
        return "With your q, f is flat along the v axis."
    # The allowance keeps rounding from deciding a direction that is exactly flat.
    if r * u * v < -(1 + 1e-12) * (p * u**2 + q * v**2):
        return None
    least, most = np.linalg.eigvalsh([[2 * p, r], [r, 2 * q]])
    if abs(least) < 1e-13 * most:
        return "With your q, f is flat in one direction and curves down in none."
    if least > 0:
        return "With your q, f curves up in every direction."
    if u == 0 or v == 0:
        return "Your q will do, but your direction does not leave the axes."
    if r * u * v > 0:
        return "Your q will do, but in your direction all three terms are positive."
    return "Your q will do, but f does not curve down in your direction."


HIDDEN_SADDLE = Exercise(
    reference.hidden_saddle,
    returns="q, u, v",
    groups=[
        Group("up along the axes, down between", 2, _coefficients, cases=4, accept=_curves_down)
    ],
    mistakes=[
        Mistake(
            "a saddle that an axis reveals",
            "That f is not convex, but the test along the axes would notice. It has to pass that test.",
            swap("q = r", "q = -r"),
        ),
        Mistake(
            "no curvature along v",
            "A straight line does not curve up. q can be small, but must be above 0.",
            swap("return q", "return 0"),
        ),
        Mistake(
            "q too large",
            "The two squares outweigh the cross term everywhere. Complete the square: how much "
            "room does it leave for q?",
            swap("8 * p", "2 * p"),
        ),
        Mistake(
            "q on the borderline",
            "This is the smallest q for which f is still convex: a valley with a level floor. Go "
            "past it.",
            swap("8 * p", "4 * p"),
        ),
        Mistake(
            "direction along an axis",
            "On an axis the cross term is 0, and it is the only term that can be negative.",
            swap("-r / (2 * p)", "0"),
        ),
        Mistake(
            "the uphill diagonal",
            "Only the cross term can pull f down. What signs must u and v have to make it negative?",
            swap("-r / (2", "r / (2"),
        ),
        Mistake(
            "sign of r ignored",
            "Opposite signs for u and v help only when r is positive.",
            swap("-r / (2", "-abs(r) / (2"),
        ),
        Mistake(
            "always a diagonal",
            "When p is large, the downhill directions lie close to the v axis. Which direction "
            "makes the completed square vanish?",
            swap("-r / (2 * p)", "-np.sign(r)"),
        ),
        Mistake(
            "p above the line",
            "The larger p is, the less room it leaves for q. Python reads `r / 2 * p` as "
            "(r / 2) × p: is all of each denominator under the line?",
            swap("(8 * p)", "8 * p", "(2 * p)", "2 * p"),
        ),
    ],
    right_ways=[
        body("return [1e-9, -r, 2 * p]"),
        body("""
            q = 0.249 * r * r / p
            u, v = np.linalg.eigh([[2 * p, r], [r, 2 * q]])[1][:, 0]
            return np.array([q, u, v])
        """),
    ],
)


def _scored(draw: Draw, n_x: int, m: int) -> Args:
    """No score is near 0, where several wrong second derivatives agree with the right one."""
    Z = draw.numbers(1, m, low=0.5, high=3) * draw.rng.choice([-1, 1], m)
    return Z, draw.numbers(n_x, m)


def _many(draw: Draw) -> Args:
    """In the last case X with its ones is square, so a product in the wrong order has H's shape."""
    m, n_x = draw.sizes(2)
    return _scored(draw, n_x, n_x + 1 if draw.index == 2 else m)


_C = "sigmoid(Z) * sigmoid(-Z)"

CURVATURE = Exercise(
    reference.curvature,
    returns="C, H",
    groups=[
        Group("one example", 1, lambda draw: _scored(draw, 1 + draw.index, 1), rtol=LOOSE),
        Group("many examples", 2, _many, rtol=LOOSE),
    ],
    mistakes=[
        Mistake(
            "exponents of opposite sign",
            "Your `C` is exp(2z) times the true one, so they agree only at z = 0. If you write "
            "a(1 − a) with exponentials, compare the signs above and below the line.",
            swap(_C, "np.exp(Z) / (1 + np.exp(-Z)) ** 2"),
        ),
        Mistake(
            "scores used as probabilities",
            "In a(1 − a), a is the probability. `Z` has not been through the sigmoid.",
            swap(_C, "Z * (1 - Z)"),
        ),
        Mistake(
            "the sigmoid, not its slope",
            "The first derivative is a − y. Differentiate once more: how does a change with z?",
            swap(_C, "sigmoid(Z)"),
        ),
        Mistake(
            "no row for the bias",
            "The bias is a parameter too. It acts as the weight of which feature?",
            swap("np.vstack([X, np.ones((1, m))])", "X"),
        ),
        Mistake(
            "bias first",
            "The numbers are right but out of order. Here the bias comes after the weights.",
            swap("X, np.ones((1, m))", "np.ones((1, m)), X"),
        ),
        Mistake(
            "only the diagonal",
            "These are the curvatures along the axes. The last exercise showed why the entries "
            "between two different parameters matter too.",
            swap("with_ones.T / m", "with_ones.T / m * np.eye(len(with_ones))"),
        ),
        Mistake(
            "curvature counted twice",
            "Each example's term holds its features twice, but its curvature only once.",
            swap("with_ones.T", "(with_ones * C).T"),
        ),
        Mistake(
            "missing 1/m",
            "The cost is a *mean* over the examples. What does that make its Hessian?",
            swap(" / m", ""),
        ),
        Mistake(
            "summed over the features",
            "Your `H` has a row for each example. It needs one for each parameter, so the examples "
            "must be the inner size of the product.",
            swap("(with_ones * C) @ with_ones.T", "(with_ones * C).T @ with_ones"),
        ),
        Mistake(
            "`np.diag` of a row",
            "Given a (1, m) array, `np.diag` *extracts* a diagonal. It builds one only from a flat "
            "array.",
            swap("(with_ones * C)", "with_ones @ np.diag(C)"),
        ),
        Mistake(
            "one curvature for all the examples",
            "Every example got the first one's curvature. Of a (1, m) array, `np.diag` keeps only "
            "the first entry. Each column needs its own.",
            swap("with_ones * C", "with_ones * np.diag(C)"),
        ),
    ],
    right_ways=[
        body("""
            C = np.exp(Z) / (1 + np.exp(Z)) ** 2
            T = np.concatenate([X, np.ones_like(Z)])
            return C, T @ np.diag(C.ravel()) @ T.T / Z.size
        """),
        body("""
            A = sigmoid(Z.astype(np.float32))
            C, H = A * (1 - A), 0
            for x, c in zip(X.T, C[0]):
                x = np.append(x, 1)
                H = H + c * np.outer(x, x) / Z.size
            return C, H
        """),
    ],
)
