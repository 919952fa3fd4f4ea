"""The weighted sum, its sign, and the bias neuron."""

import numpy as np

from autograder.authoring.declare import Args, Draw, Exercise, Group, Mistake, body, swap
from autograder.reference import perceptron as reference

from .inputs import any_shape, model, until

WEIGHTED_SUM = Exercise(
    reference.weighted_sum,
    returns="Z",
    groups=[Group("right scores", 2, any_shape, cases=4)],
    mistakes=[
        Mistake(
            "no bias",
            "These are the scores for b = 0. What does the neuron add after the products?",
            swap(" + b", ""),
        ),
        Mistake(
            "bias subtracted",
            "You treated `b` as a threshold to be passed. A bias is the opposite: the larger it is, "
            "the higher the score.",
            swap("+ b", "- b"),
        ),
        Mistake(
            "bias added for every feature",
            "`b` went in n_x times. A neuron has many weights, but only one bias.",
            body("return np.sum(w * X + b, axis=0, keepdims=True)"),
        ),
        Mistake(
            "products never added up",
            "You have one number for each feature of each example. `*` only multiplies, and a score "
            "is a *sum* of products.",
            swap("w.T @ X", "w * X"),
        ),
        Mistake(
            "`*` in place of `@`",
            "`*` works entry by entry, even between a row and a matrix. It is not the matrix product.",
            swap("@", "*"),
        ),
        Mistake(
            "w not transposed",
            "`w` is (n_x, 1) and `X` is (n_x, m). In a matrix product the two inner sizes must agree.",
            swap("w.T", "w"),
        ),
        Mistake(
            "a column of scores",
            "The numbers are right, but they stand in a column. Examples lie side by side, and so do "
            "their scores.",
            swap("w.T @ X", "X.T @ w"),
        ),
        Mistake(
            "an axis dropped",
            "The numbers are right, but shape (m,) is not (1, m). A row has two axes, the first of "
            "length 1.",
            body("return np.sum(w * X, axis=0) + b"),
        ),
        Mistake(
            "all the examples added together",
            "You summed over the examples as well as the features. Each column has its own score.",
            body("return np.sum(w * X) + b"),
        ),
    ],
    right_ways=[
        body("""
            Z = np.zeros((1, X.shape[1]))
            for i in range(X.shape[1]):
                for j in range(X.shape[0]):
                    Z[0, i] += w[j, 0] * X[j, i]
            return Z + b
        """),
        body("return (w * X).sum(axis=0).reshape(1, -1) + b"),
        body("return [[float(np.dot(w[:, 0], x)) + b for x in X.T]]"),
    ],
)


def _both_labels(draw: Draw) -> Args:
    """No tie, but a score just above 0, one just below, and a label that the bias decides."""

    def telling(w: np.ndarray, b: float, X: np.ndarray) -> object:
        Z = reference.weighted_sum(w, b, X)
        return Z.all() and (Z == 0.25).any() and (Z == -0.25).any() and (Z * (Z - b) < 0).any()

    n_x, m = draw.sizes(2)
    return until(lambda: model(draw, n_x, m + 1), telling)


def _with_a_tie(draw: Draw) -> Args:
    sizes = draw.sizes(2)
    return until(lambda: model(draw, *sizes), lambda *case: not reference.weighted_sum(*case).all())


PREDICT = Exercise(
    reference.predict,
    returns="labels",
    needs=[WEIGHTED_SUM],
    groups=[Group("right labels", 1.5, _both_labels), Group("a tie gives +1", 0.5, _with_a_tie)],
    mistakes=[
        Mistake(
            "a tie gives 0",
            "A score of exactly 0 got the label 0, as it does from `np.sign`. That is neither class.",
            body("return np.sign(weighted_sum(w, b, X))"),
        ),
        Mistake(
            "a tie gives −1",
            "Only a score of exactly 0 goes wrong. To which side does your comparison send it?",
            swap(">=", ">"),
        ),
        Mistake(
            "labels of 0 and 1",
            "A negative score gave 0 or `False`. The perceptron's two labels are −1 and +1.",
            swap("1, -1", "1, 0"),
        ),
        Mistake(
            "labels swapped",
            "Every label is the opposite. Which class lies on the side where the score is positive?",
            swap("1, -1", "-1, 1"),
        ),
        Mistake(
            "scores, not labels",
            "These are still the scores. The activation keeps only their sign.",
            body("return weighted_sum(w, b, X)"),
        ),
        Mistake(
            "no bias",
            "These are the labels for b = 0. Take the sign of the whole score.",
            swap("weighted_sum(w, b, X)", "w.T @ X"),
        ),
        Mistake(
            "score compared with 0.5",
            "A small positive score got −1. A score is not a probability: where does its sign change?",
            swap(">= 0", ">= 0.5"),
        ),
        Mistake(
            "one `if` for a whole array",
            "An `if` makes one decision, and you need m of them. Choose for each entry separately.",
            body("return 1 if weighted_sum(w, b, X) >= 0 else -1"),
        ),
    ],
    right_ways=[
        body("return 2.0 * (w.T @ X >= -b) - 1"),
        body("labels = np.sign(weighted_sum(w, b, X))\nlabels[labels == 0] = 1\nreturn labels"),
        body("return np.array([[-1 if z < 0 else 1 for z in weighted_sum(w, b, X)[0]]])"),
    ],
)

ABSORB_BIAS = Exercise(
    reference.absorb_bias,
    returns="w_tilde, X_tilde",
    groups=[Group("both arrays", 1, any_shape, cases=4)],
    mistakes=[
        Mistake(
            "new row first",
            "Your scores would be right, and some books do it this way. Here the new row comes last.",
            swap("[w, [[b]]]", "[[[b]], w]", "[X, ones]", "[ones, X]"),
        ),
        Mistake(
            "a column of ones",
            "You added an example, not a feature. Every column needs one more entry.",
            swap("np.vstack([X, ones])", "np.hstack([X, np.ones((len(X), 1))])"),
        ),
        Mistake(
            "a row of zeros",
            "The new weight is multiplied by the new input. Which input leaves `b` as it is?",
            swap("np.ones", "np.zeros"),
        ),
        Mistake(
            "the bias as an input",
            "`b` is in `X_tilde` and the 1 in `w_tilde`. Training changes weights and never data, so "
            "where must `b` be if it is to be learned?",
            swap("[[b]]", "[[1]]", "[X, ones]", "[X, b * ones]"),
        ),
        Mistake(
            "weights flattened",
            "`w_tilde` is no longer a column. `np.append` flattens unless it is told an axis.",
            swap("np.vstack([w, [[b]]])", "np.append(w, b)"),
        ),
        Mistake(
            "ones of the wrong length",
            "The row of ones does not fit under `X`. It needs one entry for each *example*.",
            swap("shape[1]", "shape[0]"),
        ),
        Mistake(
            "a block of ones",
            "You added as many rows of ones as `X` has rows. There is one bias, so one new input.",
            swap("(1, X.shape[1])", "X.shape"),
        ),
        Mistake(
            "pieces not in a list",
            "`np.vstack` takes one argument: a list of the arrays to be stacked.",
            swap("[w, [[b]]]", "w, [[b]]", "[X, ones]", "X, ones"),
        ),
        Mistake(
            "a single 1",
            "Stacking does not repeat a number to fill a row. Every example needs a 1 of its own.",
            swap("[X, ones]", "[X, 1]"),
        ),
    ],
    right_ways=[
        body("return np.append(w, b)[:, None], np.pad(X, ((0, 1), (0, 0)), constant_values=1)"),
        body("""
            n_x, m = X.shape
            w_tilde, X_tilde = np.full((n_x + 1, 1), b), np.ones((n_x + 1, m))
            w_tilde[:n_x], X_tilde[:n_x] = w, X
            return w_tilde, X_tilde
        """),
    ],
)
