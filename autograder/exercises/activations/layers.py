"""The exercises on a whole layer: softmax, and the layer itself."""

from autograder.authoring.declare import Args, Draw, Exercise, Formula, Group, Mistake, body, swap
from autograder.reference import activations as reference

MAXIMUM = "np.max(Z, axis=0, keepdims=True)"


def _scores(draw: Draw) -> Args:
    """The third case is square, where a wrong axis raises no error. The last is one example."""
    k, m = draw.sizes(2)
    return (draw.numbers(k, (m, m, k, 1)[draw.index % 4], low=-3, high=3),)


def _extreme_scores(draw: Draw) -> Args:
    """A high column, a low one, and one that spans both: only its own maximum suits each."""
    k, _ = draw.sizes(2)
    Z = draw.numbers(k, 3) + [1000, -1000, -1000]  # noqa: RUF005
    Z[0, 2] += 2000
    return (draw.rng.permutation(Z)[:, draw.rng.permutation(3)].round(1),)


SOFTMAX = Exercise(
    reference.softmax,
    returns="A",
    groups=[
        Group("right values", 2, _scores, cases=4),
        # float32 holds a score near 1000 only to 0.00003.
        Group("survives ±1000", 1, _extreme_scores, rtol=2e-4),
    ],
    mistakes=[
        Mistake(
            "scores not shifted",
            "A score of 1000 overflows, and a column near −1000 gives 0 / 0. What can you do to a "
            "column without changing its probabilities?",
            swap(f" - {MAXIMUM}", ""),
        ),
        Mistake(
            "one maximum for all the examples",
            "An example whose scores are far below another's underflows to 0 / 0. Each column "
            "needs a shift of its own.",
            swap(MAXIMUM, "np.max(Z)"),
        ),
        Mistake(
            "shifted by the mean or the minimum",
            "Where a column's scores lie far apart, one is still large enough to overflow. Which "
            "shift leaves no exponent above 0?",
            swap("np.max", "np.mean"),
        ),
        Mistake(
            "scores clipped",
            "Clipping makes large scores equal, and their differences are all that softmax sees. "
            "Move the column as a whole.",
            swap(f"Z - {MAXIMUM}", "np.clip(Z, -500, 500)"),
        ),
        Mistake(
            "rows add up to 1",
            "You shared the probability among the examples. Here an example is a column, and its "
            "classes run down it.",
            swap("axis=0", "axis=1"),
        ),
        Mistake(
            "maximum along the wrong axis",
            "Your columns add up to 1, but each class was shifted by a different amount, which "
            "changes the answer. All of a column must move together.",
            swap("Z, axis=0", "Z, axis=1"),
        ),
        Mistake(
            "sum along the wrong axis",
            "You shift each column but divide along each row. The total that you need is over the "
            "classes of one example.",
            swap("E, axis=0", "E, axis=1"),
        ),
        Mistake(
            "the whole matrix adds up to 1",
            "With no axis, numpy adds up everything. Each example needs its own total.",
            body("E = np.exp(Z - np.max(Z))\nreturn E / np.sum(E)"),
        ),
        Mistake(
            "one total for all the examples",
            "Each column has its own shift, but they all share one total. Each needs its own.",
            swap("E, axis=0, keepdims=True", "E"),
        ),
        Mistake(
            "one index used twice",
            "Every class gets 1/k, because the denominator adds up k copies of the numerator. The "
            "sum needs an index of its own, which visits *every* class.",
            swap("E / np.sum(E, axis=0, keepdims=True)", "E / sum(E for _ in Z)"),
        ),
        Mistake(
            "no exponential",
            "The columns add up to 1, but a score can be negative and a probability cannot. What "
            "makes every score positive first?",
            body("return Z / np.sum(Z, axis=0)"),
        ),
        Mistake(
            "only the top shifted",
            "The shift cancels only if the numerator and the denominator both have it.",
            swap("np.sum(E", "np.sum(np.exp(Z)"),
        ),
        Mistake(
            "a sigmoid for each score",
            "Each entry was squashed by itself, so the columns do not add up to 1. In softmax the "
            "classes share one denominator.",
            body("return sigmoid(Z)"),
        ),
        Mistake(
            "Z overwritten",
            "`-=` writes into the array that you were given. Put the shifted scores in a new one.",
            body(f"Z -= {MAXIMUM}\nreturn np.exp(Z) / np.exp(Z).sum(axis=0)"),
        ),
    ],
    right_ways=[
        body("return np.exp(Z - np.logaddexp.reduce(Z, axis=0))"),
        body("return 1 / np.exp(Z[None] - Z[:, None]).sum(axis=1)"),
        body("""
            columns = [np.exp(z - max(z)) for z in Z.T.astype(np.float32)]
            return np.array([each / (sum(each) + 1e-7) for each in columns]).T
        """),
    ],
)

# None of the chapter's own, so that the cards give no answer away.
_ACTIVATIONS = ["lambda z: z**2", "lambda z: np.arctan(z)", "lambda z: z / (1 + np.abs(z))"]


def _layer(draw: Draw) -> Args:
    """The last case is square, where a wrong transpose or product raises no error."""
    p, n_x, m = draw.sizes(1) * 3 if draw.index == 2 else draw.sizes(3)
    W, b = draw.numbers(p, n_x, low=-1, high=1), draw.numbers(p, 1, low=-1, high=1)
    return W, b, draw.numbers(n_x, m), Formula(_ACTIVATIONS[draw.index % 3])


def _by_columns(draw: Draw) -> Args:
    """Like softmax, this activation needs all of an example's scores at once."""
    return *_layer(draw)[:3], Formula("lambda z: z / (1 + np.abs(z).sum(axis=0))")


LAYER = Exercise(
    reference.layer,
    returns="Z, A",
    groups=[
        Group("right values", 1.5, _layer, atol=1e-5),
        Group("an activation that is not elementwise", 0.5, _by_columns, cases=2, atol=1e-5),
    ],
    mistakes=[
        Mistake(
            "W transposed",
            "A single neuron's column `w` had to be turned. `W` already has a neuron in each row. "
            "Write down the shapes: which inner sizes agree?",
            swap("W @", "W.T @"),
        ),
        Mistake(
            "product in the wrong order",
            "Order matters in a matrix product. The features, n_x, must be the inner size.",
            swap("W @ X", "X @ W"),
        ),
        Mistake(
            "`*` in place of `@`",
            "`*` multiplies entry by entry and never adds up. A pre-activation is a *sum* of "
            "products.",
            swap("@", "*"),
        ),
        Mistake("no bias", "This is the answer for b = 0. Where does `b` enter?", swap(" + b", "")),
        Mistake(
            "bias after the activation",
            "The bias is part of the pre-activation. It moves the neuron along its curve, so it "
            "must go in before the curve is applied.",
            body("Z = W @ X\nreturn Z, activation(Z) + b"),
        ),
        Mistake(
            "bias as a row",
            "A row of biases gives one to each *example*. Each neuron has its own, so `b` must "
            "stay a column.",
            swap("+ b", "+ b.ravel()"),
        ),
        Mistake(
            "activation before the sum",
            "You applied the activation to the inputs. A neuron sums first and bends afterwards.",
            swap("activation(Z)", "W @ activation(X) + b"),
        ),
        Mistake(
            "activation not applied",
            "`A` is the same as `Z`. The argument `activation` is a function: call it.",
            swap("activation(Z)", "Z"),
        ),
        Mistake(
            "always the sigmoid",
            "The caller chooses the activation. Use the function that you are handed.",
            swap("activation(Z)", "sigmoid(Z)"),
        ),
        Mistake(
            "results in the wrong order",
            "Both arrays are right, but the pre-activation comes first.",
            swap("Z, activation(Z)", "activation(Z), Z"),
        ),
        Mistake(
            "Z thrown away",
            "You return only the post-activations. Training needs the pre-activations too, to "
            "find the slopes.",
            swap("return Z, ", "return "),
        ),
        Mistake(
            "always ReLU",
            "ReLU was only the worked example. Use the function that you are handed.",
            swap("activation(Z)", "relu(Z)"),
        ),
        Mistake(
            "activation of the inputs",
            "You passed `X` to the activation. What does a neuron do before it bends?",
            swap("activation(Z)", "activation(X)"),
        ),
        Mistake(
            "one neuron at a time",
            "An activation such as softmax needs all of an example's scores together. Hand it the "
            "whole of `Z`.",
            swap("activation(Z)", "np.array([activation(row) for row in Z])"),
        ),
    ],
    right_ways=[
        body("""
            Z = np.hstack([W, b]) @ np.vstack([X, np.ones(X.shape[1])])
            return [Z, activation(Z)]
        """),
        body("""
            Z = np.array([[np.dot(w, x) + bias for x in X.T] for w, bias in zip(W, b[:, 0])])
            return Z, activation(Z.astype(np.float32))
        """),
        body("""
            columns = [W @ X[:, [i]] + b for i in range(X.shape[1])]
            return np.hstack(columns), np.hstack([activation(z) for z in columns])
        """),
    ],
)
