"""Losses that are computed from predictions: squared, log, ±1, and the cost."""

import numpy as np

from autograder.authoring.declare import Args, Draw, Exercise, Group, Mistake, body, swap
from autograder.reference import losses as reference

LOOSE = 1e-4  # leaves room for an epsilon inside a logarithm, and for float32
ONE_EACH = "That is one number for all the examples, a *cost*. Here each keeps its own loss."
POSITIVE = (
    "This is the logarithm of a probability, so it is negative. A loss is positive, and falls as "
    "the prediction improves."
)


def _targets(draw: Draw) -> Args:
    """The first prediction is too low and the second too high, so that a lost sign shows."""
    m = draw.sizes(2)[1]
    Y, misses = draw.numbers(1, m, low=-3, high=3), draw.numbers(1, m, low=0.2, high=1.9)
    return np.round(Y - misses * (-1) ** np.arange(m), 1), Y


SQUARED_LOSS = Exercise(
    reference.squared_loss,
    returns="L, dA",
    groups=[Group("right values", 2, _targets)],
    mistakes=[
        Mistake(
            "no ½",
            "`dA` is the slope of *half* the square, but `L` is the whole square. They must agree.",
            swap(" / 2", ""),
        ),
        Mistake(
            "the convention without ½",
            "Some books leave out the ½, which doubles both loss and slope. This course keeps it.",
            swap(" / 2, error", ", 2 * error"),
        ),
        Mistake(
            "slope doubled",
            "Differentiating the square brings down a 2. What does that 2 meet?",
            swap(", error", ", 2 * error"),
        ),
        Mistake(
            "slope has the wrong sign",
            "The square hides the order of the subtraction, but the slope does not. If a prediction "
            "is too high, does raising it raise the loss or lower it?",
            swap("A - Y", "Y - A"),
        ),
        Mistake(
            "signed error as the loss",
            "A prediction that is too low gets a negative loss, as if it were better than perfect.",
            swap("error**2", "error"),
        ),
        Mistake(
            "slope has lost its sign",
            "The loss ignores the direction of the miss, but the slope must say which way to move.",
            swap(", error", ", np.abs(error)"),
        ),
        Mistake(
            "`^` for a power",
            "In Python `^` is exclusive or. A power has a different operator.",
            swap("error**2", "(error ^ 2)"),
        ),
        Mistake("losses averaged", ONE_EACH, swap("error**2", "np.mean(error**2)")),
        Mistake(
            "two names for one array",
            "Your `dA` holds the losses. Assignment does not copy an array, so squaring it in place "
            "changed both results.",
            swap("error**2 / 2, error", "error**2 / 2, error**2 / 2"),
        ),
    ],
    right_ways=[
        body("return [0.5 * np.square(Y - A), -(Y - A)]"),
        body("""
            L, dA = np.zeros(A.shape, np.float32), np.zeros(A.shape, np.float32)
            for i in range(A.shape[1]):
                dA[0, i] = A[0, i] - Y[0, i]
                L[0, i] = dA[0, i] * dA[0, i] / 2
            return L, dA
        """),
    ],
)


def _probabilities(draw: Draw) -> Args:
    """The first example is labelled correctly and the second wrongly."""
    m = draw.sizes(2)[1]
    Y, belief = draw.labels(m), draw.numbers(1, m, low=0.02, high=0.98)
    belief[0, :2] = draw.number(0.6, 0.95), draw.number(0.05, 0.3)
    return np.round(np.where(Y, belief, 1 - belief), 2), Y


LOG_LOSS = Exercise(
    reference.log_loss,
    returns="L",
    groups=[Group("right values", 2, _probabilities, rtol=LOOSE)],
    mistakes=[
        Mistake("missing minus sign", POSITIVE, swap("-Y", "Y", "- (1 - Y)", "+ (1 - Y)")),
        Mistake(
            "minus on one term only",
            "Your losses for label 0 are negative. Check what your brackets put under the minus.",
            swap("- (1 - Y)", "+ (1 - Y)"),
        ),
        Mistake(
            "label 0 costs nothing",
            "Only label 1 is charged. What probability did the model give to a label of 0?",
            swap(" - (1 - Y) * np.log(1 - A)", ""),
        ),
        Mistake(
            "labels swapped",
            "You charge for the probability of the *other* label. `A` is that of label 1.",
            body("return -np.log(np.where(Y, 1 - A, A))"),
        ),
        Mistake(
            "1 − ln a for ln(1 − a)",
            "Find the probability of label 0 first, and take its logarithm afterwards.",
            swap("np.log(1 - A)", "(1 - np.log(A))"),
        ),
        Mistake(
            "wrong logarithm",
            "This is base 10. We use the natural logarithm, which undoes the sigmoid's exponential.",
            swap("np.log(", "np.log10("),
        ),
        Mistake(
            "correct predictions are free",
            "That was the perceptron's rule. The log loss charges every example, since even a "
            "correct prediction could have been more confident.",
            body("return -np.log(np.where(Y, A, 1 - A)) * ((A >= 0.5) != Y)"),
        ),
        Mistake(
            "`if` on a whole array",
            "`if` makes one choice, but each example needs its own. How does the formula choose?",
            body("return -np.log(A) if Y == 1 else -np.log(1 - A)"),
        ),
        Mistake("losses averaged", ONE_EACH, swap("-Y", "np.mean(-Y", "(1 - A)", "(1 - A))")),
    ],
    right_ways=[
        body("return -np.log(A**Y * (1 - A) ** (1 - Y))"),
        body("return -np.log(np.where(Y == 1, A, 1 - A).astype(np.float32) + 1e-7)"),
        body("return [[-np.log(a if y else 1 - a) for a, y in zip(A[0], Y[0])]]"),
    ],
)


def _unlikely(draw: Draw) -> Args:
    """A likelihood of at most 0.02 ** 200, which rounds to 0, from as few examples as will do."""
    m = 200 + 10 * draw.sizes(1)[0] + draw.index
    Y, belief = draw.labels(m), draw.rng.randint(7, 21, (1, m)) / 1000
    return np.round(np.where(Y, belief, 1 - belief), 3), Y


LOG_LIKELIHOOD_AND_COST = Exercise(
    reference.log_likelihood_and_cost,
    returns="log_likelihood, J",
    needs=[LOG_LOSS],
    groups=[
        Group("a few examples", 1, _probabilities, rtol=LOOSE),
        Group("a likelihood too small for a float", 1, _unlikely, cases=2, rtol=LOOSE),
    ],
    mistakes=[
        Mistake(
            "product before logarithm",
            "The product rounded to 0 before the logarithm saw it. What does a logarithm turn a "
            "product into?",
            body("""
                total = np.log(np.prod(np.where(Y, A, 1 - A)))
                return total, -total / Y.size
            """),
        ),
        Mistake(
            "cost is a sum",
            "The cost is the *mean* loss, so that it does not grow with m. If you did divide, print "
            "the divisor: `len` of a (1, m) array is 1.",
            swap("np.mean", "np.sum"),
        ),
        Mistake(
            "log-likelihood averaged",
            "The log-likelihood belongs to all the labels together. Only the cost is divided by m.",
            swap("np.sum", "np.mean"),
        ),
        Mistake(
            "log-likelihood is positive",
            "A probability is at most 1, so its logarithm cannot be positive. A loss is *minus* a "
            "log-probability.",
            swap("-np.sum", "np.sum"),
        ),
        Mistake(
            "cost is negative",
            "We want a high likelihood but a low cost, so the two have opposite signs.",
            swap("np.mean", "-np.mean"),
        ),
        Mistake(
            "likelihood, not its logarithm",
            "The first result is the probability itself. The task asks for its logarithm.",
            swap("-np.sum(L)", "np.exp(-np.sum(L))"),
        ),
        Mistake(
            "labels ignored",
            "This is the likelihood that every label is 1. We want that of the labels we *observed*.",
            swap("log_loss(A, Y)", "-np.log(A)"),
        ),
        Mistake(
            "Python's `sum` of a row",
            "Python's `sum` adds up the rows of an array, and there is only one. numpy's adds up "
            "every entry.",
            body("total = sum(log_loss(A, Y))\nreturn -total, total / Y.size"),
        ),
    ],
    right_ways=[
        body("""
            total = Y @ np.log(A + 1e-7).T + (1 - Y) @ np.log(1 - A + 1e-7).T
            return total, -total / Y.size
        """),
        body("""
            total = 0
            for a, y in zip(A[0], Y[0]):
                total += np.log(a if y == 1 else 1 - a)
            return [total, -total / A.shape[1]]
        """),
    ],
)


def _signed(draw: Draw) -> Args:
    A, Y = _probabilities(draw)
    return A, 2 * Y - 1


SIGNED_LOG_LOSS = Exercise(
    reference.signed_log_loss,
    returns="L",
    needs=[LOG_LOSS],
    groups=[Group("right values", 2, _signed, rtol=LOOSE)],
    mistakes=[
        Mistake(
            "±1 labels in the 0/1 formula",
            "That formula switches a term off by multiplying it by 0. A label of −1 switches off "
            "neither.",
            body("return log_loss(A, S)"),
        ),
        Mistake(
            "0/1 labels in the ±1 formula",
            "You converted the labels and then used the formula that expects them unconverted. "
            "Do one or the other.",
            swap("S / 2", "(S + 1) / 2 / 2"),
        ),
        Mistake(
            "labels converted the wrong way",
            "2y − 1 leads from 0/1 to ±1. You need the way back: try yours on −1.",
            body("return log_loss(A, 2 * S - 1)"),
        ),
        Mistake(
            "logarithm of a negative number",
            "For a label of −1 the expression is a − 1, which is negative. Which probability has "
            "the same size?",
            swap("np.abs", ""),
        ),
        Mistake(
            "probability used as a score",
            "The formula with the margin takes the score z. `A` has already been through the sigmoid.",
            body("return np.log(1 + np.exp(-S * A))"),
        ),
        Mistake(
            "labels swapped",
            "`A` is the probability of +1, so a high `A` should be cheap when the label is +1.",
            swap("S / 2", "-S / 2"),
        ),
        Mistake("missing minus sign", POSITIVE, swap("-np.log", "np.log")),
        Mistake(
            "labels of True and False",
            "The idea is right, but numpy cannot negate True and False. Turn the comparison into "
            "numbers first, with `.astype(float)`.",
            body("return log_loss(A, S > 0)"),
        ),
        Mistake(
            "labels converted in place",
            "Assigning to part of `S` changes the caller's labels too. Convert a copy.",
            body("S[S == -1] = 0\nreturn log_loss(A, S)"),
        ),
    ],
    right_ways=[
        body("return log_loss(A, (S + 1) / 2)"),
        body("return -np.log(np.where(S > 0, A, 1 - A) + 1e-7)"),
        body("return np.log1p(np.exp(-S * np.log(A / (1 - A))))"),
    ],
)
