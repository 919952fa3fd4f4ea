"""Backpropagation: the errors at the output, through one layer, and through them all."""

from collections.abc import Callable

from autograder.authoring.declare import Args, Draw, Exercise, Group, Mistake, body, swap
from autograder.reference import multilayer_networks as reference

from .inputs import ATOL, RTOL, activation, by_depth, one_hot, parameters, shallow


def _by_batch(inputs: Callable[[Draw, int, int, int], Args]) -> list[Group]:
    """`inputs` is given two widths and m. With one example, a sum and a mean agree."""

    def single(draw: Draw) -> Args:
        p, q = draw.sizes(2)
        return inputs(draw, p + 1, q + 1, 1)

    def many(draw: Draw) -> Args:
        (q, p, _), m = shallow(draw)
        return inputs(draw, p, q, m)

    return [
        Group("one example", 0.5, single, cases=2, rtol=RTOL, atol=ATOL),
        Group("many examples", 1.5, many, rtol=RTOL, atol=ATOL),
    ]


def _scores(draw: Draw, p: int, n_y: int, m: int) -> Args:
    return draw.numbers(n_y, m), one_hot(draw, n_y, m)


SOFTMAX_OUTPUT = Exercise(
    reference.softmax_output,
    returns="J, dZ",
    groups=_by_batch(_scores),
    mistakes=[
        Mistake(
            "missing 1/m",
            "You added the losses up. The cost is their *mean* over the examples.",
            swap(" / m", ""),
        ),
        Mistake(
            "averaged over the classes too",
            "A mean over the whole array divides by n_y as well as m. Each example has one loss.",
            swap("np.sum", "np.mean", " / m", ""),
        ),
        Mistake(
            "missing minus sign",
            "The logarithm of a probability is negative, and a loss is positive.",
            swap("-np.sum", "np.sum"),
        ),
        Mistake(
            "the two-class loss on every row",
            "Only the true class's probability is scored. The others are penalised already, since "
            "they take their share from it.",
            swap("Y * np.log(A)", "Y * np.log(A) + (1 - Y) * np.log(1 - A)"),
        ),
        Mistake(
            "the label inside the logarithm",
            "`Y * A` is 0 in every row but one, and ln 0 is not finite. Take the logarithm first.",
            swap("Y * np.log(A)", "np.log(Y * A)"),
        ),
        Mistake(
            "a loss for each example",
            "These are the right losses. The cost is one number: their mean.",
            swap("np.log(A)) / m", "np.log(A), axis=0)"),
        ),
        Mistake(
            "the predicted class is scored",
            "You scored the largest probability. The loss asks about the *true* class.",
            swap("Y * np.log(A)", "np.log(A.max(axis=0))"),
        ),
        Mistake(
            "softmax across the examples",
            "Your probabilities add up to 1 along each row. Which axis holds one example's classes?",
            swap("softmax(Z)", "softmax(Z.T).T"),
        ),
        Mistake(
            "flipped sign",
            "`dZ` points downhill. Raising the true class's score lowers the loss, so what sign "
            "has that slope?",
            swap("A - Y", "Y - A"),
        ),
        Mistake(
            "`dZ` divided by m",
            "Here each column of `dZ` belongs to one example's own loss. The mean is taken later, "
            "in `dW` and `db`.",
            swap("A - Y", "(A - Y) / m"),
        ),
        Mistake(
            "the softmax's slope counted twice",
            "The derivation went all the way from the loss to the scores. No factor is left to add.",
            swap("A - Y", "(A - Y) * A * (1 - A)"),
        ),
    ],
    right_ways=[
        body("""
            total = np.log(np.exp(Z).sum(axis=0))
            return np.mean(total - (Y * Z).sum(axis=0)), np.exp(Z - total) - Y
        """),
        body("""
            A, true = softmax(Z), (Y.argmax(axis=0), np.arange(Y.shape[1]))
            J = -np.log(A[true] + 1e-7).mean()
            A[true] -= 1
            return J, A
        """),
    ],
)


def _layer(draw: Draw, p: int, q: int, m: int) -> Args:
    return draw.numbers(p, q), draw.numbers(q, m), draw.numbers(p, m, low=-0.9, high=0.9)


LAYER_BACKWARD = Exercise(
    reference.layer_backward,
    returns="dW, db, dH",
    groups=_by_batch(_layer),
    mistakes=[
        Mistake(
            "missing 1/m",
            "The cost is a *mean* over the examples. What does that make `dW` and `db`?",
            swap(" / m", ""),
        ),
        Mistake(
            "`dH` divided by m",
            "`dH` keeps a column for each example, so nothing is averaged. Dividing here would "
            "shrink the gradient again at every layer.",
            swap("W.T @ dZ", "W.T @ dZ / m"),
        ),
        Mistake(
            "`dW` transposed",
            "That order suited a column w. Here each unit is a row, and `dW` has the shape of `W`.",
            swap("dZ @ H.T", "H @ dZ.T"),
        ),
        Mistake(
            "`W` not transposed on the way back",
            "Going back, you sum over the layer's units and not its inputs. Which size must be inner?",
            swap("W.T", "W"),
        ),
        Mistake(
            "`db` lost an axis",
            "Summing over an axis removes it, unless you ask numpy to keep it. `db` is a column.",
            swap(", keepdims=True", ""),
        ),
        Mistake(
            "one `db` for the whole layer",
            "You averaged over the units as well. Each unit has its own bias, and its own row of `dZ`.",
            swap("np.sum(dZ, axis=1, keepdims=True) / m", "np.mean(dZ)"),
        ),
        Mistake(
            "`db` added up over the whole layer",
            "`np.sum` with no axis adds up the units as well. Each unit has its own bias, and its "
            "own row of `dZ`.",
            swap(", axis=1, keepdims=True", ""),
        ),
        Mistake(
            "`db` summed over the units",
            "You have one number for each example. Which axis should disappear?",
            swap("axis=1", "axis=0"),
        ),
        Mistake(
            "divided by the wrong size",
            "You divided by the number of inputs. Which axis of `H` holds the examples?",
            swap("shape[1]", "shape[0]"),
        ),
    ],
    right_ways=[
        body("""
            shares = [np.outer(dz, h) for dz, h in zip(dZ.T, H.T)]
            return np.mean(shares, axis=0), dZ.mean(axis=1)[:, None], np.dot(dZ.T, W).T
        """),
        body("""
            both = np.einsum("ji,ki->jk", dZ, np.vstack([H, np.ones(H.shape[1])])) / H.shape[1]
            return both[:, :-1], both[:, -1:], np.float32(W).T @ np.float32(dZ)
        """),
    ],
)


def _after_forward(draw: Draw, widths: list[int], m: int) -> Args:
    """Zs and Hs are those of a real forward pass, rounded to read well on a card."""
    (Ws, bs), (phi, slope) = parameters(draw, widths), activation(draw)
    kept = reference.forward_pass(Ws, bs, draw.numbers(widths[0], m), phi)
    Zs, Hs = ([array.round(2) for array in arrays] for arrays in kept)
    return Ws, Zs, Hs, draw.numbers(widths[-1], m, low=-0.9, high=0.9), slope


BACKWARD_PASS = Exercise(
    reference.backward_pass,
    returns="dWs, dbs",
    needs=[LAYER_BACKWARD],
    groups=by_depth(_after_forward, deep_points=2),
    mistakes=[
        Mistake(
            "activation skipped",
            "The last layer is right. Before `dH` can serve as the next `dZ`, it has to go back "
            "through the activation.",
            swap(" * slope(Zs[i - 1])", ""),
        ),
        Mistake(
            "slope read at the post-activation",
            "`slope` is a function of what went *into* the activation, not of what came out.",
            swap("Zs[i - 1]", "Hs[i]"),
        ),
        Mistake(
            "slope read in the wrong layer",
            "`dH` belongs to this layer's input. Which pre-activation was that input made from?",
            swap("Zs[i - 1]", "Zs[i]"),
        ),
        Mistake(
            "slope of the error",
            "The chain rule multiplies the error by the slope. The slope itself is read at a value "
            "from the forward pass.",
            swap("dH * slope(Zs[i - 1])", "slope(dH)"),
        ),
        Mistake(
            "slope applied to the scores",
            "The last layer has no activation: the `dZ` that you are given is ready to use.",
            swap("dWs, dbs = [], []", "dWs, dbs, dZ = [], [], dZ * slope(Zs[-1])"),
        ),
        Mistake(
            "`@` in place of `*`",
            "The activation treats each entry alone, so its slope scales each entry alone.",
            swap("dH * slope", "dH @ slope"),
        ),
        Mistake(
            "gradients in reverse order",
            "You find the last layer's gradient first, but the lists must line up with `Ws`.",
            swap("[::-1]", ""),
        ),
        Mistake(
            "the first layer is left out",
            "Your lists are one layer short. Does your loop get all the way down to index 0?",
            swap("range(len(Ws))", "range(1, len(Ws))"),
        ),
        Mistake(
            "a step back from the first layer",
            "The first layer's input is the data, which has no pre-activation. At index 0, `Zs[i "
            "- 1]` wraps round to the scores, so skip that step.",
            swap("if i > 0:\n        ", ""),
        ),
        Mistake(
            "divided by m at every layer",
            "Each `dW` and `db` takes its own mean. The errors that you pass back are not averaged.",
            swap("dH * slope", "dH / dH.shape[1] * slope"),
        ),
        Mistake(
            "exactly two layers assumed",
            "This works for one hidden layer only. Let the length of `Ws` decide how many there are.",
            swap("range(len(Ws))", "range(2)"),
        ),
    ],
    right_ways=[
        body("""
            dZs, m = [dZ], dZ.shape[1]
            for W, Z in zip(Ws[:0:-1], Zs[-2::-1]):
                dZs.insert(0, slope(Z) * (W.T @ dZs[0]))
            return [d @ H.T / m for d, H in zip(dZs, Hs)], [d.mean(1, keepdims=True) for d in dZs]
        """),
        body("""
            dW, db, dH = layer_backward(Ws[-1], Hs[-1], dZ)
            if len(Ws) == 1:
                return [dW], [db]
            dWs, dbs = backward_pass(Ws[:-1], Zs[:-1], Hs[:-1], dH * slope(Zs[-2]), slope)
            return dWs + [dW], dbs + [db]
        """),
    ],
)
