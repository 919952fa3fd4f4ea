"""The derivatives of the activations."""

from typing import Any

import numpy as np

from autograder.authoring.declare import Args, Draw, Exercise, Group, Mistake, body, swap
from autograder.reference import activations as reference

from .habits import one_decision, overwrites
from .inputs import extreme, holding, moderate
from .smooth import SIGMOID, TANH
from .straight import HARD_TANH, RELU

SIGMOID_SLOPE, TANH_SLOPE = "sigmoid(z) * sigmoid(-z)", "1 - tanh(z) ** 2"

SMOOTH_SLOPES = Exercise(
    reference.smooth_slopes,
    returns="sigmoid_slope, tanh_slope",
    needs=[SIGMOID, TANH],
    groups=[Group("right values", 2, moderate), Group("survives ±1000", 1, extreme)],
    mistakes=[
        Mistake(
            "z in place of a",
            "The short formulas are written in the post-activation a, and you are given the "
            "pre-activation z. What has to happen first?",
            body("return z * (1 - z), 1 - z**2"),
        ),
        Mistake(
            "z in place of a, for the sigmoid",
            "In the sigmoid's slope, a is the sigmoid's *output*. You used its input.",
            swap(SIGMOID_SLOPE, "z * (1 - z)"),
        ),
        Mistake(
            "z in place of a, for tanh",
            "In the slope of tanh, a is the *output* of tanh. You used its input.",
            swap("tanh(z)", "z"),
        ),
        Mistake(
            "one a for both",
            "The slope of tanh is built from the sigmoid's output. Each function has its own a.",
            swap("tanh(z)", "sigmoid(z)"),
        ),
        Mistake(
            "inf / inf for large z",
            "The quotient of exponentials is right on paper, but its top and bottom overflow "
            "together. Write the sigmoid's slope in terms of the sigmoid, which survives.",
            swap(SIGMOID_SLOPE, "np.exp(z) / (1 + np.exp(z)) ** 2"),
        ),
        Mistake(
            "inf / inf for very negative z",
            "At z = −1000 the top and bottom of your quotient both overflow. Carry the derivation "
            "one step further, until only the sigmoid is left.",
            swap(SIGMOID_SLOPE, "np.exp(-z) / (1 + np.exp(-z)) ** 2"),
        ),
        Mistake(
            "1 − z inside the sigmoid",
            "σ(1 − z) is not 1 − σ(z). Check where your brackets close.",
            swap("sigmoid(-z)", "sigmoid(1 - z)"),
        ),
        Mistake(
            "a falling sigmoid",
            "The sigmoid only rises, so its slope is positive. Its derivation has two minus signs, "
            "which cancel.",
            swap("sigmoid(-z)", "(sigmoid(z) - 1)"),
        ),
        Mistake(
            "the square in the wrong place",
            "You squared the whole difference. The slope of tanh is the same at z and at −z: is "
            "yours?",
            swap(TANH_SLOPE, "(1 - tanh(z)) ** 2"),
        ),
        Mistake(
            "the sigmoid's rule for tanh",
            "a(1 − a) belongs to the sigmoid alone. For tanh it would give a slope of 0 at z = 0, "
            "where the curve is steepest.",
            swap(TANH_SLOPE, "tanh(z) * (1 - tanh(z))"),
        ),
        Mistake(
            "inner derivative forgotten",
            "The slope of tanh is half what it should be. The sigmoid inside it is fed 2z, so "
            "what does the chain rule add?",
            swap(TANH_SLOPE, "2 * sigmoid(2 * z) * sigmoid(-2 * z)"),
        ),
        Mistake(
            "`^` for a power",
            "In Python `^` works on the bits of whole numbers. A power has another operator.",
            swap("**", "^"),
        ),
        Mistake(
            "a product with no `*`",
            "Python reads `a(1 - a)` as a call to a function named `a`. A product needs its `*`.",
            swap(SIGMOID_SLOPE, "sigmoid(z)(1 - sigmoid(z))"),
        ),
    ],
    right_ways=[
        body("a, t = sigmoid(z), np.tanh(z)\nreturn a * (1 - a), (1 - t) * (1 + t)"),
        body("return 0.25 / np.cosh(z / 2) ** 2, 1 / np.cosh(z) ** 2"),
        body("""
            def slope(z):
                small = np.exp(-np.abs(z))
                return small / (1 + small) ** 2

            return np.array([slope(z), 4 * slope(2 * z)], np.float32)
        """),
    ],
)


def _off_the_kinks(draw: Draw) -> Args:
    """The fourth case is close to each kink on both sides, where a coarse nudge goes wrong."""
    if draw.index != 3:
        return moderate(draw)
    gap = round(draw.number(0.01, 0.04), 3)
    return holding(draw, [kink + side for kink in (-1, 0, 1) for side in (-gap, gap)])


def _allowed() -> dict[str, Any]:
    """The slopes just to the left and right of -1, 0 and 1, which bound what is right there."""
    sides = [reference.kinked_slopes(np.array([-1, 0, 1]) + side) for side in (-0.1, 0.1)]
    return {"lowest": np.min(sides, axis=0), "highest": np.max(sides, axis=0)}


def _between_the_sides(slopes: Any, z: Any, lowest: Any, highest: Any) -> str | None:
    """At -1, 0 and 1, each slope lies between those on the two sides of the point."""
    slopes, point = np.array(slopes, float), z.astype(int) + 1
    if slopes.shape != (2, *z.shape):
        return "The result should be two arrays, each in the shape of `z`."
    wrong = (slopes < lowest[:, point] - 1e-6) | (slopes > highest[:, point] + 1e-6)
    if wrong.any():
        name = "relu_slope" if wrong[0].any() else "hard_tanh_slope"
        return f"An entry of `{name}` is not between the slopes on the two sides of its point."
    return None


RELU_SLOPE = "np.where(z > 0, 1.0, 0.0)"

KINKED_SLOPES = Exercise(
    reference.kinked_slopes,
    returns="relu_slope, hard_tanh_slope",
    needs=[RELU, HARD_TANH],
    groups=[
        Group("right values", 1.5, _off_the_kinks, cases=4),
        Group(
            "a valid slope at each kink",
            0.5,
            lambda draw: holding(draw, [-1, 0, 1]),
            accept=_between_the_sides,
            facts=_allowed,
        ),
    ],
    mistakes=[
        Mistake(
            "ReLU's value for its slope",
            "This is the height of ReLU. How *steep* is the line a = z, wherever you stand on it?",
            swap(RELU_SLOPE, "relu(z)"),
        ),
        Mistake(
            "hard tanh's value for its slope",
            "Between the kinks you return z, the height of hard tanh. How *steep* is it there?",
            swap("< 1, 1.0", "< 1, z"),
        ),
        Mistake(
            "a slope of −1",
            "For a negative z, ReLU is flat. A slope of −1 would belong to the absolute value.",
            swap(RELU_SLOPE, "np.sign(z)"),
        ),
        Mistake(
            "the output tested, not the input",
            "ReLU's output is never negative, so your test holds everywhere. Which side is z on?",
            swap("z > 0", "relu(z) >= 0"),
        ),
        Mistake(
            "one flat side only",
            "Hard tanh is flat below −1 as well as above 1.",
            swap("np.abs(z)", "z"),
        ),
        Mistake(
            "either limit in place of both",
            "Hard tanh gets a slope of 1 everywhere, so your test always holds. z itself must be "
            "inside *both* limits at once.",
            swap("np.abs(z) < 1", "(z > -1) | (z < 1)"),
        ),
        Mistake(
            "flat and steep exchanged",
            "Your hard tanh is flat in the middle and steep outside. Look at its graph again.",
            swap("< 1", "> 1"),
        ),
        Mistake(
            "0 divided by 0",
            "Height divided by z is the slope of a line through the origin, except at z = 0, "
            "where it is NaN. One NaN spreads to every weight.",
            swap(RELU_SLOPE, "relu(z) / z"),
        ),
        Mistake(
            "`&` without brackets",
            "`&` is applied before `<` and `>`, so each comparison needs its own brackets.",
            swap("np.abs(z) < 1", "z > -1 & z < 1"),
        ),
        one_decision("return z > 0, -1 < z < 1"),
        overwrites("inside = np.abs(z) < 1\na = z\na[z > 0] = 1\na[z < 0] = 0\nreturn a, inside"),
        Mistake(
            "values for both slopes",
            "Where each function climbs you return z, its height. How *steep* is the line a = z?",
            swap("0, 1.0", "0, z", "< 1, 1.0", "< 1, z"),
        ),
        Mistake(
            "a nudge that crosses a kink",
            "Close to a kink, a nudge of 0.1 lands on the next piece and mixes two slopes. You "
            "need no nudge: ask which piece z is on.",
            body("return [(f(z + 0.1) - f(z)) / 0.1 for f in (relu, hard_tanh)]"),
        ),
    ],
    right_ways=[
        body("return z >= 0, (z >= -1) & (z <= 1)"),
        body("return np.heaviside(z, 0.5), np.heaviside(1 - z**2, 0.5)"),
        body("return np.sign(relu(z)), (hard_tanh(z) == z).astype(int)"),
        body("return [(f(z + 1e-5) - f(z - 1e-5)) / 2e-5 for f in (relu, hard_tanh)]"),
    ],
)
