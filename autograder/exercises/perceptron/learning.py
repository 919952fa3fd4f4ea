"""Signed labels, the update, and training by epochs."""

from collections.abc import Callable
from itertools import islice

import numpy as np

from autograder.authoring.declare import Args, Draw, Exercise, Group, Mistake, body, swap
from autograder.reference import perceptron as reference

from .inputs import SIGNS, halves, model, rate, until
from .neuron import ABSORB_BIAS, PREDICT
from .runs import visits


def _stored_as(*dtypes: type) -> Callable[[Draw], Args]:
    def case(draw: Draw) -> Args:
        labels = draw.labels(4 + draw.index + 2 * draw.hidden)
        return (labels.astype(dtypes[draw.index % len(dtypes)]),)

    return case


SIGNED_LABELS = Exercise(
    reference.signed_labels,
    returns="signs",
    needs=[PREDICT],
    groups=[
        Group("floats and ints", 0.5, _stored_as(float, int), cases=2),
        Group("uint8 and bool", 0.5, _stored_as(np.uint8, bool), cases=2),
    ],
    mistakes=[
        Mistake(
            "uint8 wraps round",
            "This `Y` has dtype uint8, which holds only 0 to 255, so your −1 became 255. Change the "
            "type *before* the arithmetic.",
            swap(".astype(float)", ""),
        ),
        Mistake(
            "−1 stored in a copy of Y",
            "A copy keeps the dtype of `Y`, and neither uint8 nor bool can hold a negative number.",
            body("signs = Y.copy()\nsigns[Y == 0] = -1\nreturn signs"),
        ),
        Mistake(
            "Y overwritten",
            "Assigning to entries of `Y` changes the caller's labels. Build a new array.",
            body("Y[Y == 0] = -1\nreturn Y"),
        ),
        Mistake(
            "0 stays 0",
            "The zeros are still there. The sign of 0 is not −1.",
            body("return np.sign(Y * 1.0)"),
        ),
        Mistake(
            "shifted but not stretched",
            "0 and 1 are one apart, while −1 and +1 are two apart. Subtracting is not enough.",
            swap("2 * ", ""),
        ),
        Mistake(
            "classes swapped",
            "Every label is the opposite. The class that was 1 stays +1.",
            body("return 1 - 2.0 * Y"),
        ),
    ],
    right_ways=[
        body("return np.where(Y, 1, -1)"),
        body("signs = np.ones(Y.shape)\nsigns[Y == 0] = -1\nreturn signs"),
        body("return 2.0 * Y - 1"),
    ],
)


def _shown(draw: Draw, margin: int) -> Args:
    """One example whose margin has the given sign. The label alternates from case to case."""
    [n_x], y = draw.sizes(1), SIGNS[draw.index % 2]

    def telling(w: np.ndarray, b: float, x: np.ndarray) -> bool:
        z = reference.weighted_sum(w, b, x).item()
        # In the first two cases it is the bias that puts the score on its side of 0.
        return np.sign(y * z) == margin and (margin == 0 or draw.index > 1 or z * (z - b) < 0)

    return *until(lambda: model(draw, n_x, 1), telling), y, rate(draw)


_ONLY_MISTAKES = "if predict(w, b, x).item() == y:\n    return w, b\n"
_IS_RIGHT = "predict(w, b, x).item() == y"

UPDATE = Exercise(
    reference.update,
    returns="w, b",
    needs=[PREDICT, ABSORB_BIAS],
    groups=[
        Group("a mistake moves w and b", 1.5, lambda draw: _shown(draw, -1), cases=4),
        Group(
            "right answers mixed with mistakes",
            1,
            # One mistake among them, so that never learning does not earn the point.
            lambda draw: _shown(draw, -1 if draw.index == 3 else 1),
            cases=4,
        ),
        Group("a tie predicts +1", 0.5, lambda draw: _shown(draw, 0), cases=2),
    ],
    mistakes=[
        Mistake(
            "step twice too long",
            "On a mistake y − ŷ is 2y, so that form of the rule goes twice as far as the one that "
            "is asked for.",
            swap("learning_rate * y", "learning_rate * 2 * y"),
        ),
        Mistake(
            "updating when right",
            "This example was already right, yet you took a step. The rule does not switch itself "
            "off: you must compare the label with the *prediction*, and not with the score.",
            swap(_ONLY_MISTAKES, ""),
        ),
        Mistake(
            "stepping the wrong way",
            "Your step makes the mistake worse. If the label is +1, must the score rise or fall?",
            swap("+ learning_rate", "- learning_rate"),
        ),
        Mistake(
            "label left out",
            "You always add the example, which always raises its score. What if its label is −1?",
            swap(" * y", ""),
        ),
        Mistake(
            "b never updated",
            "`w` is right, but `b` has not moved. It is a weight too, on an input that is always 1.",
            swap("b + learning_rate * y", "b"),
        ),
        Mistake(
            "learning rate ignored",
            "You took a step of the whole example. What sets the length of a step?",
            swap("learning_rate * ", ""),
        ),
        Mistake(
            "no learning rate on b",
            "`w` is right, but `b` moved by a whole 1. The same rate applies to every weight.",
            swap("b + learning_rate * y", "b + y"),
        ),
        Mistake(
            "w changed in place",
            "On an array, `+=` overwrites the caller's numbers. Make a new array for the result.",
            swap("return w + learning_rate * y * x,", "w += learning_rate * y * x\nreturn w,"),
        ),
        Mistake(
            "every tie counts as a mistake",
            "The score is 0 and the label +1, so the prediction is right. `np.sign`, or a test on "
            "y·z alone, treats it as wrong.",
            swap("predict(w, b, x)", "np.sign(weighted_sum(w, b, x))"),
        ),
        Mistake(
            "no tie counts as a mistake",
            "The score is 0 and the label −1, so the prediction is wrong. With your test, zero "
            "weights would never move.",
            swap(_IS_RIGHT, "y * weighted_sum(w, b, x).item() >= 0"),
        ),
        Mistake(
            "bias left out of the test",
            "You decided whether the example was wrong without `b`. It is part of the score.",
            swap("predict(w, b, x)", "predict(w, 0, x)"),
        ),
    ],
    right_ways=[
        body("step = learning_rate * (y - predict(w, b, x)) / 2\nreturn w + step * x, b + step"),
        body("""
            w = w.copy()
            if (np.sum(w * x) + b >= 0) != (y > 0):
                w += learning_rate * y * x
                b += learning_rate * y
            return w, b
        """),
        body("""
            w, x = absorb_bias(w, b, x)
            if predict(w, 0, x) != y:
                w = w + learning_rate * y * x
            return w[:-1], w[-1]
        """),
    ],
)


def _training(
    draw: Draw, max_epochs: int, telling: Callable[[list[int]], bool], ties: bool = False
) -> Args:
    """Data whose mistakes by epoch are `telling`.

    Zero weights make the first example a tie. With the label −1 it is a mistake under either of the
    usual tie rules, so unless `ties` is set, a student who has the other rule loses nothing.
    """
    n_x, m = 2 + (draw.index == 1), 4 + draw.index % 2 + draw.hidden

    def make() -> Args:
        Y = draw.labels(m, SIGNS)
        return halves(draw, n_x, m), Y * Y[0, 0] * (1 if ties else -1), rate(draw), max_epochs

    def suits(X: np.ndarray, Y: np.ndarray, learning_rate: float, max_epochs: int) -> bool:
        _, b, mistakes = reference.train(X, Y, learning_rate, max_epochs)
        later = islice(visits(X, Y, learning_rate), 1, m * max_epochs)
        return b != 0 and telling(mistakes) and (ties or all(visit.score for visit in later))

    return until(make, suits)


def _settles(mistakes: list[int]) -> bool:
    return len(mistakes) in (3, 4) and mistakes[-2:] == [1, 0]


_INLINE_TEST = "predict(w, b, x).item() != y"
_UPDATE_CALL = "w, b = update(w, b, x, y, learning_rate)"
_INLINE_STEP = "w, b = w + learning_rate * y * x, b + learning_rate * y"

TRAIN = Exercise(
    reference.train,
    returns="w, b, mistakes",
    needs=[UPDATE],
    groups=[
        Group("one epoch", 1, lambda draw: _training(draw, 1, lambda k: k[0] == 3), cases=2),
        Group("stops after a clean epoch", 1.5, lambda draw: _training(draw, 6, _settles), cases=2),
        Group(
            "stops at max_epochs",
            1,
            lambda draw: _training(draw, 2 + draw.index % 2, lambda k: min(k) > 1),
            cases=2,
        ),
        Group(
            "a tie predicts +1",
            0.5,
            lambda draw: _training(draw, 1, lambda k: k[0] == 1, ties=True),
            cases=2,
        ),
    ],
    mistakes=[
        Mistake(
            "never stopping early",
            "After a clean epoch nothing can change, so there is no point in running another.",
            swap("\n    if wrong == 0:\n        break", ""),
        ),
        Mistake(
            "clean epoch not recorded",
            "The weights are right, but the final 0 is missing. Record an epoch before you decide "
            "whether to stop.",
            swap("    mistakes.append(wrong)\n", "", "break", "break\n    mistakes.append(wrong)"),
        ),
        Mistake(
            "count never reset",
            "Your counts are running totals, so they never return to 0. Each epoch has its own.",
            swap("    wrong = 0\n", "", "for _ in", "wrong = 0\nfor _ in"),
        ),
        Mistake(
            "result of `update` thrown away",
            "The weights are still zero. `update` changes nothing in place: it *returns* new values.",
            swap("w, b = update", "update"),
        ),
        Mistake(
            "a tie never counts as a mistake",
            "With zero weights every score is 0, and you found no mistake, so training never began. "
            "What does a score of 0 predict?",
            swap(_INLINE_TEST, "y * weighted_sum(w, b, x).item() < 0"),
        ),
        Mistake(
            "every tie counts as a mistake",
            "The first example has a score of 0 and the label +1, so it is right and changes nothing. "
            "Some libraries do update there, but this chapter's rule does not.",
            swap(_INLINE_TEST, "y * weighted_sum(w, b, x).item() <= 0", _UPDATE_CALL, _INLINE_STEP),
        ),
        Mistake(
            "mistakes counted after the epoch",
            "You counted what the epoch's final weights get wrong. Count each example as it is "
            "visited, before its update.",
            swap(
                "    mistakes.append",
                "    wrong = (predict(w, b, X) != Y).sum()\n    mistakes.append",
            ),
        ),
        Mistake(
            "a whole epoch judged by its first weights",
            "You predicted all the examples before any update. Each must meet the weights that the "
            "one before it left.",
            swap(
                "wrong = 0",
                "wrong, labels = 0, predict(w, b, X)",
                _INLINE_TEST,
                "labels[0, i] != y",
                _UPDATE_CALL,
                _INLINE_STEP,
            ),
        ),
        Mistake(
            "`return` inside the loop",
            "You stopped after one epoch. Check the indentation of your `return`.",
            swap("if wrong == 0:\n        break\nreturn", "return"),
        ),
        Mistake(
            "example not a column",
            "`X[:, i]` has shape (n_x,). Added to a column, it makes a square table of every pair. "
            "Keep the example's shape (n_x, 1).",
            swap("X[:, [i]]", "X[:, i]"),
        ),
        Mistake(
            "learning rate not passed on",
            "Your weights are those for a rate of 1. The rate that you were given sets every step.",
            swap("y, learning_rate)", "y, 1)"),
        ),
        Mistake(
            "a row of labels for one label",
            "`Y` is (1, m), so `Y[i]` is a whole row. Which two indices give the label of example "
            "i?",
            swap("Y[0, i]", "Y[i]"),
        ),
        Mistake(
            "features counted in place of examples",
            "You visited only the first n_x examples. `len(X)` and `X.shape[0]` count the rows, "
            "and the examples are the columns.",
            swap("range(m)", "range(n_x)"),
        ),
        Mistake(
            "a count recorded at every visit",
            "`mistakes` gained an entry for each example, and should gain one for each epoch. "
            "Check the indentation of the line that records it.",
            swap("    mistakes.append", "        mistakes.append"),
        ),
    ],
    right_ways=[
        body("""
            w, b, mistakes = np.zeros((len(X), 1)), 0, []
            while len(mistakes) < max_epochs and 0 not in mistakes:
                mistakes.append(0)
                for x, y in zip(X.T, Y[0]):
                    before = b
                    w, b = update(w, b, x.reshape(-1, 1), y, learning_rate)
                    mistakes[-1] += b != before
            return w, b, np.array(mistakes)
        """),
        body("""
            w, X = absorb_bias(np.zeros((len(X), 1)), 0, X)
            mistakes = []
            for epoch in range(max_epochs):
                errors = []
                for i in range(X.shape[1]):
                    errors.append(Y[0, i] - predict(w, 0, X[:, i : i + 1])[0, 0])
                    w += learning_rate / 2 * errors[-1] * X[:, i : i + 1]
                mistakes.append(np.count_nonzero(errors))
                if not any(errors):
                    break
            return w[:-1], w[-1, 0], mistakes
        """),
    ],
)
