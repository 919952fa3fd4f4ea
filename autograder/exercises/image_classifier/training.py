"""Mini-batch descent: one epoch, and many with their learning curves."""

import numpy as np

from autograder.authoring.declare import Args, Draw, Exercise, Group, Mistake, body, swap
from autograder.exercises.logistic_regression.inputs import labelled
from autograder.reference import image_classifier as reference

from .penalty import PENALISED_COST, PENALISED_GRADIENTS


def _order(draw: Draw, m: int, size: int) -> np.ndarray:
    """An order whose first batch is not simply the first columns."""
    while True:
        order = draw.rng.permutation(m)
        if size >= m or order[0] >= size:
            return order


def _pass(draw: Draw, shapes: list[tuple[int, int]]) -> Args:
    """`shapes` holds (m, batch_size) for three visible cases, then for three hidden ones."""
    m, size = shapes[draw.index % 3 + 3 * draw.hidden]
    data = labelled(draw, 2 + draw.index % 3 + draw.hidden, m)
    return *data, _order(draw, m, size), size, draw.number(0.2, 0.5), draw.number(0.2, 0.9)


_FULL = [(4, 2), (6, 3), (3, 1), (6, 2), (8, 4), (4, 1)]
_RAGGED = [(5, 3), (7, 3), (3, 5), (9, 4), (5, 2), (5, 8)]
_STEP = "    w = w - learning_rate * dw\n    b = b - learning_rate * db"

EPOCH = Exercise(
    reference.epoch,
    returns="w, b",
    needs=[PENALISED_GRADIENTS],
    groups=[
        Group("full batches", 2, lambda draw: _pass(draw, _FULL), atol=1e-5),
        Group("a smaller last batch", 1, lambda draw: _pass(draw, _RAGGED), atol=1e-5),
    ],
    mistakes=[
        Mistake(
            "last batch dropped",
            "The examples left over after the full batches were never used. `m // batch_size` "
            "rounds down.",
            swap("len(order),", "len(order) // batch_size * batch_size,"),
        ),
        Mistake(
            "an empty batch at the end",
            "When `batch_size` divides m you take one batch too many, and the mean of nothing is "
            "not a number.",
            swap("len(order),", "len(order) + 1,"),
        ),
        Mistake(
            "last batch divided by `batch_size`",
            "The last batch is smaller, and its gradient is a mean over the examples that it has.",
            swap(
                "Y[:, batch], lam)",
                "Y[:, batch], 0)\n    share = len(batch) / batch_size\n"
                "    dw, db = share * dw + lam * w, share * db",
            ),
        ),
        Mistake(
            "batches evened out",
            "`np.array_split` shares the examples out evenly. Here every batch but the last has "
            "exactly `batch_size` of them.",
            swap(
                "start in range(0, len(order), batch_size)",
                "batch in np.array_split(order, -(-len(order) // batch_size))",
                "    batch = order[start : start + batch_size]\n",
                "",
            ),
        ),
        Mistake(
            "`order` ignored",
            "You took the columns as they are stored. `order` says which belong to each batch.",
            swap("order[start", "np.arange(len(order))[start"),
        ),
        Mistake(
            "labels not shuffled",
            "The pictures follow `order` but the labels do not, so they no longer belong together.",
            swap("Y[:, batch]", "Y[:, start : start + batch_size]"),
        ),
        Mistake(
            "every step uses all the examples",
            "You cut a batch but gave the whole of `X` to the gradient.",
            swap("X[:, batch], Y[:, batch]", "X, Y"),
        ),
        Mistake(
            "rows picked, not columns",
            "`X[batch]` picks features. Examples are columns.",
            swap("X[:, batch]", "X[batch]"),
        ),
        Mistake(
            "batches overlap",
            "Each batch starts one place after the last. It should start where the last one ended.",
            swap("len(order), batch_size)", "len(order))"),
        ),
        Mistake(
            "one step, after the loop",
            "Only the last batch moved the parameters. Check the indentation of the update.",
            swap(_STEP, _STEP.replace("    ", "")),
        ),
        Mistake(
            "`return` inside the loop",
            "You stopped after the first batch. Check the indentation of your `return`.",
            swap("\nreturn", "\n    return"),
        ),
        Mistake(
            "no penalty",
            "These steps go down the plain cost. Which of your functions knows about `lam`?",
            swap(", lam)", ", 0)"),
        ),
        Mistake(
            "b never updated",
            "`b` came back as it went in. It takes a step whenever the weights do.",
            swap("\n    b = b - learning_rate * db", ""),
        ),
        Mistake(
            "the caller's `w` overwritten",
            "`-=` changes an array in place, so the caller loses the weights that it started "
            "from. Make a new array, or copy first.",
            swap("w = w -", "w -="),
        ),
    ],
    right_ways=[
        body("""
            X, Y, w = X[:, order], Y[:, order], w.copy()
            for k in range(int(np.ceil(Y.size / batch_size))):
                part = slice(k * batch_size, (k + 1) * batch_size)
                dw, db = penalised_gradients(w, b, X[:, part], Y[:, part], lam)
                w -= learning_rate * dw
                b -= learning_rate * db
            return w, b
        """),
        body("""
            for batch in np.split(order, range(batch_size, len(order), batch_size)):
                dw, db = gradients(w, b, X[:, batch], Y[:, batch])
                w, b = (1 - learning_rate * lam) * w - learning_rate * dw, b - learning_rate * db
            return [w, b]
        """),
    ],
)


def _run(draw: Draw, epochs: int) -> Args:
    n_x, k, m = 2 + draw.index % 2, 3 + draw.hidden, 5 + 2 * draw.hidden
    first = _order(draw, m, 2)
    orders = np.array([np.roll(first, shift) for shift in range(epochs)])
    sets = draw.numbers(n_x, m), draw.labels(m), draw.numbers(n_x, k), draw.labels(k)
    return *sets, orders, 2 + draw.index % 2, draw.number(0.2, 0.5), draw.number(0.2, 0.9)


_EPOCH = "    w, b = epoch(w, b, X, Y, shuffle, batch_size, learning_rate, lam)\n"

FIT = Exercise(
    reference.fit,
    returns="w, b, train_costs, val_costs",
    needs=[EPOCH, PENALISED_COST],
    groups=[
        Group("one epoch", 1, lambda draw: _run(draw, 1), cases=2, rtol=1e-4, atol=1e-5),
        Group(
            "several epochs",
            1,
            lambda draw: _run(draw, 2 + draw.index % 2 + draw.hidden),
            cases=2,
            rtol=1e-4,
            atol=1e-5,
        ),
    ],
    mistakes=[
        Mistake(
            "penalty in the recorded costs",
            "The weights are right and the costs are too high. The penalty steers training, but "
            "is no part of how well the model predicts.",
            swap(", 0))", ", lam))"),
        ),
        Mistake(
            "penalty in the training cost",
            "`val_costs` is right. The two curves can be compared only if both leave out the "
            "penalty.",
            swap("X, Y, 0", "X, Y, lam"),
        ),
        Mistake(
            "trained without the penalty",
            "The recorded costs leave the penalty out, but the steps must not.",
            swap("learning_rate, lam", "learning_rate, 0"),
        ),
        Mistake(
            "costs recorded before the epoch",
            "Your curves start at ln 2, as in chapter 5. Here the last entry must describe the "
            "model that you return.",
            swap(_EPOCH, "", "\nreturn", f"\n{_EPOCH}return"),
        ),
        Mistake(
            "validated on the training set",
            "Your two curves are the same. The second is measured on pictures that took no part "
            "in training.",
            swap("X_val, Y_val", "X, Y"),
        ),
        Mistake(
            "curves swapped",
            "The two lists are right, but in the wrong order.",
            swap("b, train_costs, val_costs", "b, val_costs, train_costs"),
        ),
        Mistake(
            "`epoch` used as a variable",
            "A variable called `epoch` hides your function of that name. Call the loop's variable "
            "something else.",
            swap("shuffle in orders", "epoch, shuffle in enumerate(orders)"),
        ),
        Mistake(
            "`w` starts flat",
            "Zeros of shape (n_x,) broadcast against the column `dw` into a square. Start from a "
            "column.",
            swap("(X.shape[0], 1)", "X.shape[0]"),
        ),
        Mistake(
            "one list with two names",
            "`a = b = []` makes a single list, so both costs went into it. Make two.",
            swap("train_costs, val_costs = [], []", "train_costs = val_costs = []"),
        ),
        Mistake(
            "progress thrown away",
            "The weights are still 0. `epoch` leaves its inputs alone and *returns* the new ones.",
            swap("w, b = epoch", "epoch"),
        ),
        Mistake(
            "every epoch starts from zero",
            "Each epoch should go on from where the last one ended. Where do `w` and `b` start?",
            swap("epoch(w, b,", "epoch(0 * w, 0,"),
        ),
        Mistake(
            "the same order every epoch",
            "You used the first row of `orders` each time. Every epoch has its own.",
            swap("Y, shuffle,", "Y, orders[0],"),
        ),
    ],
    right_ways=[
        body("""
            w, b, costs = np.zeros((len(X), 1)), 0, np.empty((2, len(orders)))
            for e in range(len(orders)):
                w, b = epoch(w, b, X, Y, orders[e], batch_size, learning_rate, lam)
                for row, (inputs, labels) in enumerate([(X, Y), (X_val, Y_val)]):
                    A = 1 / (1 + np.exp(-(w.T @ inputs + b)))
                    costs[row, e] = -np.log(np.where(labels, A, 1 - A) + 1e-7).mean()
            return w, b, costs[0], costs[1]
        """),
        body("""
            models = [(np.zeros_like(X[:, :1]), 0.0)]
            for order in orders:
                models.append(epoch(*models[-1], X, Y, order, batch_size, learning_rate, lam))
            train = [penalised_cost(w, b, X, Y, lam=0) for w, b in models[1:]]
            val = [penalised_cost(w, b, X_val, Y_val, lam=0) for w, b in models[1:]]
            return *models[-1], train, val
        """),
    ],
)
