"""The sigmoid and tanh."""

from autograder.authoring.declare import Exercise, Group, Mistake, body, swap
from autograder.reference import activations as reference

from .habits import math_exp, one_decision
from .inputs import extreme, moderate
from .straight import IDENTITY_AND_SIGN

GROUPS = [Group("right values", 1, moderate), Group("survives ±1000", 1, extreme)]

SIGMOID = Exercise(
    reference.sigmoid,
    returns="a",
    needs=[IDENTITY_AND_SIGN],
    groups=GROUPS,
    mistakes=[
        Mistake(
            "inf / inf for large z",
            "For a large positive z a top and a bottom both overflow. inf / inf is NaN, even if "
            "you then multiply it by 0. Which form has only a tiny exponential on that side?",
            body("return np.exp(z) / (1 + np.exp(z))"),
        ),
        Mistake(
            "sign flipped",
            "Your curve falls from 1 to 0: it is σ(−z). A large positive z should give nearly 1. "
            "Check the sign of the exponent, and which side uses which form.",
            body("return 1 / (1 + np.exp(z))"),
        ),
        Mistake(
            "missing brackets",
            "Division comes before addition, so you divided 1 by 1 and then added the exponential.",
            body("return 1 / 1 + np.exp(-z)"),
        ),
        Mistake(
            "minus in the denominator",
            "Your values leave (0, 1). The denominator must always be *larger* than the top.",
            body("return 1 / (1 - np.exp(-z))"),
        ),
        Mistake(
            "negative side mirrored",
            "This is σ(|z|), which never falls below 0.5. The two forms share a denominator, but "
            "what is on top when z is negative?",
            swap("np.where(z >= 0, 1, small)", "1"),
        ),
        Mistake(
            "clipped too tightly",
            "You limit z to ±10, where the sigmoid is still 0.00005 from its limit. `np.exp` is "
            "safe much further out than that.",
            body("return 1 / (1 + np.exp(-np.clip(z, -10, 10)))"),
        ),
        math_exp("1 / (1 + math.exp(-z))"),
        one_decision("return 1 / (1 + np.exp(-z)) if z >= 0 else np.exp(z) / (1 + np.exp(z))"),
    ],
    right_ways=[
        body("return 1 / (1 + np.exp(-z))"),
        body("return np.exp(-np.logaddexp(0, -z))"),
        body("return 1 / (1 + np.exp(-np.clip(z, -30, 30)))"),
        body("return ((1 + np.tanh(z / 2)) / 2).astype(np.float32)"),
        body("""
            a, up = np.empty_like(z), z >= 0
            a[up] = 1 / (1 + np.exp(-z[up]))
            a[~up] = np.exp(z[~up]) / (1 + np.exp(z[~up]))
            return a
        """),
    ],
)

TANH = Exercise(
    reference.tanh,
    returns="a",
    needs=[SIGMOID],
    groups=GROUPS,
    mistakes=[
        Mistake(
            "inf / inf for large z",
            "The quotient is right on paper, but beyond z = 355 its top and bottom both overflow. "
            "You already have a function that survives there.",
            body("return (np.exp(2 * z) - 1) / (np.exp(2 * z) + 1)"),
        ),
        Mistake(
            "inf / inf on both sides",
            "Whatever the sign of a large z, one of your two exponentials overflows, in the top "
            "and the bottom alike. You already have a function that survives there.",
            body("return (np.exp(z) - np.exp(-z)) / (np.exp(z) + np.exp(-z))"),
        ),
        Mistake(
            "inf / inf for very negative z",
            "Turning the exponent round has only moved the overflow to the negative side. The "
            "sigmoid escapes because it can be written with no exponential on top.",
            body("return (1 - np.exp(-2 * z)) / (1 + np.exp(-2 * z))"),
        ),
        Mistake(
            "z not doubled",
            "The range is right, but the curve is half as steep as it should be: this is "
            "tanh(z / 2). What is the exponent in the definition?",
            swap("2 * z", "z"),
        ),
        Mistake(
            "not lowered",
            "Your values run from 0 to 2. The height is right, but tanh(0) should be 0.",
            swap(" - 1", ""),
        ),
        Mistake(
            "not stretched",
            "Your values run from −1 to 0. The sigmoid covers a height of 1. What height must "
            "tanh cover?",
            swap("2 * sigmoid", "sigmoid"),
        ),
        Mistake(
            "the tangent of an angle",
            "This is the tangent of trigonometry. The h in tanh stands for *hyperbolic*: a "
            "different function.",
            body("return np.tan(z)"),
        ),
        math_exp("math.tanh(z)"),
        Mistake(
            "z halved",
            "The range is right, but the curve is too wide. To squeeze a curve sideways, its "
            "input must grow *faster* than z.",
            swap("2 * z", "z / 2"),
        ),
        Mistake(
            "raised, not lowered",
            "Your values run from 1 to 3. The formula gives tanh z + 1, so what turns it into "
            "tanh z?",
            swap(" - 1", " + 1"),
        ),
    ],
    right_ways=[
        body("return np.tanh(z)"),
        body("return 1 - 2 / (np.exp(2 * z) + 1)"),
        body("small = np.exp(-2 * np.abs(z))\nreturn np.sign(z) * (1 - small) / (1 + small)"),
    ],
)
