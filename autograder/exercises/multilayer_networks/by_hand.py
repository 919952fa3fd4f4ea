"""Networks that are built and not trained: XOR, and a curve through given dots."""

from typing import Any

import numpy as np

from autograder.authoring.declare import Args, Draw, Exercise, Group, Mistake, body, swap
from autograder.reference import multilayer_networks as reference

from .inputs import ATOL, RTOL
from .layers import FORWARD_PASS


def _computes_xor(network: Any) -> str | None:
    """The score is positive at (0, 1) and (1, 0), and negative at (0, 0) and (1, 1)."""
    W1, b1, W2, b2 = (np.array(part, float) for part in network)
    if W1.ndim != 2 or W1.shape[1] != 2:
        return "`W1` should have a row for each hidden unit, and two columns."
    if b1.shape != (len(W1), 1):
        return "`b1` should be a column, with a row for each hidden unit."
    if W2.shape != (1, len(W1)):
        return "`W2` should be a row, with a column for each hidden unit."
    if b2.size != 1:
        return "`b2` should hold one number."
    corners, wanted = [(0, 0), (0, 1), (1, 0), (1, 1)], np.array([-1, 1, 1, -1])
    sums = np.array([np.inner(W1, corner) + b1.ravel() for corner in corners])
    scores = np.array([W2[0, z > 0].dot(z[z > 0]) + b2.item() for z in sums])
    margins = (scores * wanted).round(12)  # rounding error must not decide a tie
    if (margins > 0).all():
        return None
    if not ((sums > 0).any(axis=0) & (sums < 0).any(axis=0)).any():
        return "No hidden unit has a positive sum for one input and a negative sum for another."
    if (margins < 0).all():
        return "All four scores have the wrong sign."
    if (margins >= 0).all() and (margins[1:3].min() > 0 or margins[::3].min() > 0):
        return "No score has the wrong sign, but at least one is exactly 0."
    wrong = " and ".join(str(corner) for corner, m in zip(corners, margins, strict=True) if m <= 0)
    return f"The score is not on the right side of 0 for {wrong}."


XOR_NETWORK = Exercise(
    reference.xor_network,
    returns="W1, b1, W2, b2",
    groups=[Group("computes XOR", 2, accept=_computes_xor)],
    mistakes=[
        Mistake(
            "no unit bends",
            "On these four inputs your network is linear, so it collapses to one neuron. Some "
            "unit's kink must pass between the inputs.",
            swap("[[0], [-1]]", "[[0], [0]]"),
        ),
        Mistake(
            "a score of exactly 0",
            "The hard part is done. Which parameter moves all four scores by the same amount?",
            swap("np.array([[-1]])", "np.array([[0]])"),
        ),
        Mistake(
            "OR, not XOR",
            "Three inputs are right. A ReLU keeps growing, unlike a step, so write down your hidden "
            "values at (1, 1): is enough taken away there?",
            swap("-4", "-2"),
        ),
        Mistake(
            "labels swapped",
            "This network detects *equal* inputs. The hidden layer can stay as it is.",
            swap("[[2, -4]]), np.array([[-1]])", "[[-2, 4]]), np.array([[1]])"),
        ),
        Mistake(
            "only one of the two cases",
            "You detect one way for the inputs to differ. What responds to the other way?",
            body("return [[1, -1]], [[0]], [[2]], [[-1]]"),
        ),
        Mistake(
            "a flat bias",
            "A flat array would be added along the examples. Each unit's bias goes in its own row.",
            swap("[[0], [-1]]", "[0, -1]"),
        ),
        Mistake(
            "output weights in a column",
            "Each row of a weight matrix is one unit, and the output layer has one unit.",
            swap("[[2, -4]]", "[[2], [-4]]"),
        ),
    ],
    right_ways=[
        body("return [[1, -1], [-1, 1]], [[0], [0]], [[1, 1]], -0.5"),
        body("return [[-1, -1], [1, 1]], [[0.5], [-1.5]], [[-1, -1]], [[0.1]]"),
        body("""
            W1 = np.array([[1.0, 0], [0, 1], [1, 1]])
            return W1, np.array([[0], [0], [-1.0]]), np.array([[1, 1, -2]]), np.array([[-0.5]])
        """),
    ],
)


def _unit_gaps(draw: Draw) -> Args:
    [p] = draw.sizes(1)
    return np.arange(p + 1.0), draw.numbers(p + 1)


def _any_gaps(draw: Draw) -> Args:
    """The last case has only two dots."""
    p = 1 if draw.index == 2 else draw.sizes(1)[0] + 1
    gaps = draw.rng.permutation([0.2, 0.4, 0.5, 0.8, 1.5, 2, 2.5])[:p]
    knots = draw.number(-2, -0.4) + np.r_[0, gaps.cumsum()]
    return knots.round(1), draw.numbers(p + 1)


JOIN_DOTS = Exercise(
    reference.join_dots,
    returns="W1, b1, W2, b2",
    needs=[FORWARD_PASS],
    groups=[
        Group("knots 0, 1, 2, …", 1, _unit_gaps, rtol=RTOL, atol=ATOL),
        Group("any knots", 1, _any_gaps, rtol=RTOL, atol=ATOL),
    ],
    mistakes=[
        Mistake(
            "slopes, not changes of slope",
            "A unit never switches off again. On the second stretch the first unit is still "
            "climbing, so what is left for the second to supply?",
            swap("np.diff(slopes, prepend=0)", "slopes"),
        ),
        Mistake(
            "gaps ignored",
            "You used the rise from one dot to the next. A slope also depends on how far apart "
            "they are.",
            swap(" / np.diff(knots)", ""),
        ),
        Mistake(
            "changes taken from changes",
            "Each change is this slope minus the *slope* before it. Working in place, you "
            "subtracted an entry that had already become a change.",
            swap(
                "changes = np.diff(slopes, prepend=0)",
                "changes = slopes\nfor j in range(1, len(slopes)):\n    changes[j] -= changes[j - 1]",
            ),
        ),
        Mistake(
            "the first change wraps round",
            "Before the first knot the graph is flat. Index −1, like `np.roll`, fetches the "
            "*last* slope instead.",
            swap("np.diff(slopes, prepend=0)", "slopes - np.roll(slopes, 1)"),
        ),
        Mistake(
            "even gaps assumed",
            "You used one gap for every stretch, but the knots need not be evenly spaced.",
            swap("np.diff(knots)", "(knots[1] - knots[0])"),
        ),
        Mistake(
            "bias with the wrong sign",
            "A unit's kink is where x + b is 0. For which b does that happen at the knot?",
            swap("-knots", "knots"),
        ),
        Mistake(
            "kinks one knot late",
            "A unit must switch on where its stretch begins, not where it ends.",
            swap("knots[:-1, None]", "knots[1:, None]"),
        ),
        Mistake(
            "no starting height",
            "At the first knot every unit gives 0, and yet the graph must pass through the dot.",
            swap("values[0]", "0"),
        ),
        Mistake(
            "the first slope is missing",
            "`W2` is one weight short. The first unit changes the slope too: from flat.",
            swap(", prepend=0", ""),
        ),
        Mistake(
            "a flat bias",
            "`b1` has the right numbers, but a layer's biases stand in a column.",
            swap("knots[:-1, None]", "knots[:-1]"),
        ),
    ],
    right_ways=[
        body("""
            weights, so_far = [], 0
            for j in range(len(knots) - 1):
                wanted = (values[j + 1] - values[j]) / (knots[j + 1] - knots[j])
                weights.append(wanted - so_far)
                so_far = wanted
            return [[1] for _ in weights], [[-t] for t in knots[:-1]], [weights], values[0]
        """),
        body("""
            b1 = -knots[:-1].reshape(-1, 1)
            W2 = np.linalg.solve(np.maximum(0, knots[1:] + b1).T, values[1:] - values[0])
            return np.ones_like(b1), b1, W2.reshape(1, -1), values[:1].reshape(1, 1)
        """),
    ],
)
