"""The gradient check."""

import numpy as np

from autograder.authoring.declare import Args, Draw, Exercise, Formula, Group, Mistake, body, swap
from autograder.reference import computation_graph as reference

# Each function with its size and its gradient. None is quadratic, on which every h gives the same.
_VISIBLE = [
    (2, "t[0] ** 3 * t[1]", "3 * t[0] ** 2 * t[1], t[0] ** 3"),
    (3, "t[0] * t[1] + np.exp(t[2])", "t[1], t[0], np.exp(t[2])"),
    (1, "np.sin(2 * t[0])", "2 * np.cos(2 * t[0]),"),
]
_HIDDEN = [
    (3, "t[0] * t[1] ** 3 - t[2]", "t[1] ** 3, 3 * t[0] * t[1] ** 2, -1"),
    (4, "np.exp(t).sum()", "np.exp(t)"),
    (2, "t[0] * np.sin(t[1])", "np.sin(t[1]), t[0] * np.cos(t[1])"),
]


def _claim(draw: Draw, wrong: bool) -> Args:
    """Steps are long, so that the kind of difference shows above the tolerance."""
    n, function, gradient = (_HIDDEN if draw.hidden else _VISIBLE)[draw.index % 3]
    theta = draw.numbers(n, low=0.9, high=2.5)
    claimed = np.array(Formula(f"lambda t: ({gradient})")(theta), float).round(6)
    if wrong:
        claimed = (claimed + draw.numbers(n, low=1, high=3) * (-1) ** np.arange(n)).round(2)
    return Formula(f"lambda t: {function}"), theta, claimed, (0.1, 0.2, 0.05)[draw.index % 3]


ONE_SIDED = swap("f(theta - nudge)) / (2 * h)", "f(theta)) / h")
_SIZES = " / (length(claimed) + length(estimate))"

GRADIENT_CHECK = Exercise(
    reference.gradient_check,
    returns="estimate, error",
    groups=[
        Group("a right gradient", 1, lambda draw: _claim(draw, False), rtol=1e-4, atol=1e-5),
        Group("a wrong gradient", 1, lambda draw: _claim(draw, True), rtol=1e-4, atol=1e-5),
    ],
    mistakes=[
        Mistake(
            "one-sided difference",
            "Your chord starts at the point itself. A central one reaches as far to either side.",
            ONE_SIDED,
        ),
        Mistake(
            "divided by h",
            "A slope is rise over run. How far apart are your two points?",
            swap("(2 * h)", "h"),
        ),
        Mistake(
            "brackets missing under the line",
            "Python reads `rise / 2 * h` as (rise / 2) × h. Is all of the run under the line?",
            swap("(2 * h)", "2 * h"),
        ),
        Mistake(
            "every entry nudged at once",
            "All your slopes are equal. To find the slope for one entry, hold the others still.",
            swap("nudge[j] = h", "nudge[:] = h"),
        ),
        Mistake(
            "nudges pile up",
            "The first slope is right, but the later ones still include the earlier nudges. Start "
            "afresh for each entry.",
            swap("nudge[j] = h", "nudge[: j + 1] = h"),
        ),
        Mistake(
            "two names for one array",
            "Your slopes are 0, because both of your points are the same array. Assignment does not "
            "copy an array.",
            swap(
                "    estimate[j] = (f(theta + nudge) - f(theta - nudge))",
                "    up = down = theta.copy()\n    up += nudge\n    down -= nudge\n"
                "    estimate[j] = (f(up) - f(down))",
            ),
        ),
        Mistake(
            "`theta` nudged in place",
            "Your last nudge to each entry stays in `theta`. Put the entry back, or nudge a copy.",
            swap(
                "    estimate[j] = (f(theta + nudge) - f(theta - nudge))",
                "    theta += nudge\n    above = f(theta)\n    theta -= 2 * nudge\n"
                "    estimate[j] = (above - f(theta))",
            ),
        ),
        Mistake(
            "h ignored",
            "Your estimate uses a tiny step of its own. The caller chooses the step.",
            lambda code: "h = 1e-5\n" + code,
        ),
        Mistake(
            "absolute error",
            "The estimate is right. But a gap of 0.01 is small beside 1,000 and large beside 0.001, "
            "so compare it with the sizes of the two gradients.",
            swap(_SIZES, ""),
        ),
        Mistake(
            "lengths compared, not vectors",
            "Two gradients can be equally long and point different ways. Subtract first, then "
            "measure.",
            swap("length(claimed - estimate)", "abs(length(claimed) - length(estimate))"),
        ),
    ],
    right_ways=[
        body("""
            estimate = np.array([f(theta + e) - f(theta - e) for e in h * np.eye(theta.size)]) / 2 / h
            gap, one, other = (np.sqrt(v @ v) for v in (estimate - claimed, claimed, estimate))
            return estimate, gap / (one + other + 1e-8)
        """),
        body("""
            estimate = []
            for j, kept in enumerate(theta.tolist()):
                theta[j] = kept + h
                above = f(theta)
                theta[j] = kept - h
                estimate.append(np.float32((above - f(theta)) / (2 * h)))
                theta[j] = kept
            norm = np.linalg.norm
            return estimate, norm(claimed - estimate) / (norm(claimed) + norm(estimate))
        """),
        body("""
            estimate = np.empty(len(theta))
            for j in range(len(theta)):
                theta[j] += h
                above = f(theta)
                theta[j] -= 2 * h
                estimate[j] = (above - f(theta)) / (2 * h)
                theta[j] += h
            norm = np.linalg.norm
            return estimate, norm(claimed - estimate) / (norm(claimed) + norm(estimate))
        """),
    ],
)
