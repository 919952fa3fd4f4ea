"""The gradient three times over: with two loops, with one, and with none."""

from autograder.authoring.declare import Exercise, Group, Mistake, body, swap
from autograder.reference import logistic_regression as reference

from .inputs import any_shape, labelled, loops
from .model import FORWARD, HIDDEN_LOOP

_MEAN = "The cost is a *mean* over the m examples. What does that make its gradient?"
_SIGN = (
    "This points downhill. The gradient points uphill, and the update does the subtracting. "
    "Is `dz` prediction minus label, or label minus prediction?"
)
_NO_SIGMOID = "You compared the label with the score z. The error is measured on the probability."
_NO_BIAS = "This is the gradient at b = 0. The bias is part of every score."
_DB_MEAN = "`dw` is right, but `db` is a sum. It is a mean over the examples too."
_VECTORIZED = "dZ = sigmoid(w.T @ X + b) - Y\nreturn X @ dZ.T / X.shape[1], dZ.mean()"

_IN_EITHER_LOOP = [
    Mistake("missing 1/m", _MEAN, swap(" / m", "")),
    Mistake("`db` not averaged", _DB_MEAN, swap("db / m", "db")),
    Mistake("flipped sign", _SIGN, swap("dw / m, db / m", "-dw / m, -db / m")),
    Mistake("no sigmoid", _NO_SIGMOID, swap("sigmoid", "")),
    Mistake(
        "only the last example counts",
        "Each pass overwrites the one before. The examples' shares must accumulate.",
        lambda code: code.replace("db +=", "db =").replace("] +=", "] =").replace("dw +=", "dw ="),
    ),
    Mistake(
        "`return` inside the loop",
        "Only the first example was used. Check the indentation of your `return`.",
        swap("\nreturn", "\n    return"),
    ),
    Mistake(
        "`dw` is not a column",
        "The numbers are right, but shape (n_x,) is not (n_x, 1). `dw` must have the shape of `w`, "
        "or the update would broadcast.",
        swap("dw / m", "dw.ravel() / m"),
    ),
    Mistake(
        "no loop",
        "That is where this chapter is heading. Here, visit the examples one at a time.",
        body(_VECTORIZED),
    ),
]

GRADIENTS_LOOP = Exercise(
    reference.gradients_loop,
    returns="dw, db",
    groups=[
        Group("right values", 1, any_shape(labelled)),
        Group("two loops", 1, loops=loops(labelled, examples=True, features=True)),
    ],
    mistakes=[
        *_IN_EITHER_LOOP,
        Mistake("no bias", _NO_BIAS, swap("z = b", "z = 0")),
        Mistake(
            "score carried over",
            "Each example starts from the score of the one before. Where should `z` start afresh?",
            swap("for i in range(m):\n    z = b", "z = b\nfor i in range(m):"),
        ),
        Mistake(
            "bias added for every feature",
            "`b` goes into each score n_x times. It belongs there once.",
            swap("z = b", "z = n_x * b"),
        ),
        Mistake(
            "`db` inside the feature loop",
            "Each example adds to `db` once for every feature. It should add once.",
            swap("    db += dz", "        db += dz"),
        ),
        Mistake(
            "rows and columns mixed up",
            "Examples are columns: the first index of `X` picks the feature, the second the example.",
            swap("X[j, i]", "X[i, j]"),
        ),
    ],
    right_ways=[
        body("""
            n_x, m = X.shape
            z = [sum(w[j, 0] * X[j, i] for j in range(n_x)) + b for i in range(m)]
            dz = [sigmoid(z[i]) - Y[0, i] for i in range(m)]
            dw = [[sum(X[j, i] * dz[i] for i in range(m)) / m] for j in range(n_x)]
            return dw, sum(dz) / m
        """),
        body("""
            dw, db = np.zeros_like(w), 0
            for x, y in zip(X.T, Y[0]):
                dz = sigmoid(sum(wj * xj for wj, xj in zip(w, x)) + b) - y
                for j, xj in enumerate(x):
                    dw[j] += xj * dz / Y.size
                db += dz / Y.size
            return [dw, db]
        """),
    ],
)

GRADIENTS_ONE_LOOP = Exercise(
    reference.gradients_one_loop,
    returns="dw, db",
    groups=[
        Group("right values", 1, any_shape(labelled)),
        Group("one loop", 1, loops=loops(labelled, examples=True)),
    ],
    mistakes=[
        *_IN_EITHER_LOOP,
        Mistake("no bias", _NO_BIAS, swap(" + b)", ")")),
        Mistake(
            "a flat example meets a column",
            "`X[:, i]` has shape (n_x,). With an (n_x, 1) column it broadcasts to a square. Keep "
            "the example a column.",
            swap("X[:, i : i + 1]", "X[:, i]"),
        ),
        Mistake(
            "`dw` broadcast to a square",
            "You added shape (n_x,) to shape (n_x, 1), and numpy paired every entry with every "
            "other. Keep the example a column.",
            swap("X[:, i : i + 1]", "X[:, i]", "dw += x", "dw = dw + x"),
        ),
        Mistake(
            "still a loop over features",
            HIDDEN_LOOP,
            swap("(w.T @ x).item()", "sum(w * x).item()"),
        ),
        Mistake(
            "`float` of an array",
            "A row times a column is a (1, 1) array, which `float` and the `math` module refuse. "
            "`.item()` takes the number out of it.",
            # Two entries, because older versions of numpy only warn about one.
            swap("(w.T @ x).item()", "float(np.tile(w.T @ x, 2))"),
        ),
    ],
    right_ways=[
        body("""
            dw, db = np.zeros(len(w)), 0.0
            for x, y in zip(X.T, Y.ravel()):
                dz = sigmoid(np.dot(w.ravel(), x) + b) - y
                dw, db = dw + dz * x, db + dz
            return dw.reshape(-1, 1) / Y.size, db / Y.size
        """),
        body("""
            m = X.shape[1]
            dz = [sigmoid(w.T @ X[:, [i]] + b) - Y[0, i] for i in range(m)]
            return sum(X[:, [i]] * dz[i] for i in range(m)) / m, sum(dz) / m
        """),
    ],
)

GRADIENTS = Exercise(
    reference.gradients,
    returns="dw, db",
    needs=[FORWARD],
    groups=[
        Group("right values", 1, any_shape(labelled)),
        Group("no loops", 2, loops=loops(labelled)),
    ],
    mistakes=[
        Mistake("missing 1/m", _MEAN, swap(" / m", "")),
        Mistake(
            "`dw` not averaged",
            "The matrix product adds up the examples' shares, but does not divide. " + _MEAN,
            swap("dZ.T / m", "dZ.T"),
        ),
        Mistake("`db` not averaged", _DB_MEAN, swap("np.sum(dZ) / m", "np.sum(dZ)")),
        Mistake("flipped sign", _SIGN, swap("forward(w, b, X) - Y", "Y - forward(w, b, X)")),
        Mistake("no sigmoid", _NO_SIGMOID, swap("forward(w, b, X)", "w.T @ X + b")),
        Mistake("no bias", _NO_BIAS, swap("(w, b, X)", "(w, 0, X)")),
        Mistake(
            "`*` in place of `@`",
            "`*` multiplies entry by entry, and only runs at all when the shapes happen to fit. "
            "`dw` needs a product that also sums over the examples.",
            swap("X @", "X *"),
        ),
        Mistake(
            "shares never added up",
            "You have one column for each example. The gradient is their mean.",
            swap("X @ dZ.T", "X * dZ"),
        ),
        Mistake(
            "`dZ` not transposed",
            "`X` is (n_x, m) and `dZ` is (1, m). The sum runs over m, so m must be the inner size.",
            swap("dZ.T", "dZ"),
        ),
        Mistake(
            "`dw` is a row",
            "`dw` must have the shape of `w`, or the update would broadcast.",
            swap("X @ dZ.T", "dZ @ X.T"),
        ),
        Mistake(
            "the (m, m) broadcast",
            "A column minus a row pairs every prediction with every label. Print the shape of `dZ`.",
            swap("forward(w, b, X)", "forward(w, b, X).T"),
        ),
        Mistake(
            "`db` not summed",
            "You returned one `db` for each example. There is one bias, so there is one `db`.",
            swap("np.sum(dZ)", "dZ"),
        ),
        Mistake(
            "divided by the wrong size",
            "You divided by the number of features. Which axis of `X` holds the examples?",
            swap("shape[1]", "shape[0]"),
        ),
        Mistake(
            "the sigmoid's slope counted twice",
            "a − y is already the derivative with respect to z: the factor a(1 − a) has cancelled.",
            swap("dZ = forward(w, b, X) - Y", "A = forward(w, b, X)\ndZ = (A - Y) * A * (1 - A)"),
        ),
        Mistake(
            "the labels overwritten",
            "`-=` and `*=` change an array in place, and the caller sees it. Make a new array.",
            swap("dZ = forward(w, b, X) - Y", "Y -= forward(w, b, X)\ndZ = -Y"),
        ),
        Mistake("a hidden loop", HIDDEN_LOOP, swap("np.sum(dZ)", "sum(dZ[0])")),
        Mistake(
            "Python's `sum` of a row",
            "Python's `sum` adds up the rows of an array, and `dZ` has only one. numpy's adds up "
            "every entry.",
            swap("np.sum(dZ)", "sum(dZ)"),
        ),
    ],
    right_ways=[
        body(_VECTORIZED),
        body("""
            dZ = forward(w, b, X) - Y
            return np.mean(X * dZ, axis=1, keepdims=True), np.mean(dZ, axis=1, keepdims=True)
        """),
        body("""
            dZ = forward(w, b, X) - Y
            return [total / Y.size for total in (np.dot(X, dZ.T), dZ.sum())]
        """),
    ],
)
