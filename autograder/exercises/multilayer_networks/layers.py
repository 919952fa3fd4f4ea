"""Stacking layers: their shapes, the forward pass, and the collapse of linear ones."""

from autograder.authoring.declare import Args, Draw, Exercise, Mistake, body, swap
from autograder.reference import multilayer_networks as reference

from .inputs import activation, by_depth, parameters


def _widths(draw: Draw, widths: list[int], m: int) -> Args:
    return (draw.sizes(len(widths)),)


LAYER_SHAPES = Exercise(
    reference.layer_shapes,
    returns="W_shapes, b_shapes, count",
    groups=by_depth(_widths),
    mistakes=[
        Mistake(
            "weights transposed",
            "Your matrices have a row for each input. In W h, which size of W must match the "
            "length of h?",
            swap(
                "(widths[r], widths[r - 1])",
                "(widths[r - 1], widths[r])",
                "for rows, _ in",
                "for _, rows in",
            ),
        ),
        Mistake(
            "a bias for each input",
            "A bias belongs to a unit, so a layer has as many biases as it has outputs.",
            swap("for rows, _ in", "for _, rows in"),
        ),
        Mistake(
            "one bias for the whole layer",
            "A single neuron had a single bias. A layer is many neurons, each with its own.",
            swap("(rows, 1)", "(1, 1)"),
        ),
        Mistake(
            "flat biases",
            "A bias of shape (p,) would line up with the examples and not with the units. Give "
            "it two axes.",
            swap("return W_shapes, b_shapes", "return W_shapes, [s[:1] for s in b_shapes]"),
        ),
        Mistake(
            "bias lengths, not shapes",
            "Each entry of `b_shapes` is a pair (rows, columns), like those of `W_shapes`.",
            swap("return W_shapes, b_shapes", "return W_shapes, widths[1:]"),
        ),
        Mistake(
            "biases not counted",
            "The shapes are right, but `count` holds only the weights. Biases are learnt too.",
            swap("W_shapes + b_shapes", "W_shapes"),
        ),
        Mistake(
            "no output layer",
            "With k hidden layers there are k + 1 matrices. The last one leads to the outputs.",
            swap("len(widths))", "len(widths) - 1)"),
        ),
        Mistake(
            "a layer for the inputs",
            "You have one layer too many. The inputs compute nothing, so no matrix leads to them.",
            swap("range(1, ", "range("),
        ),
    ],
    right_ways=[
        body("""
            W_shapes, b_shapes, count = [], [], 0
            for inputs, units in zip(widths, widths[1:]):
                W_shapes.append([units, inputs])
                b_shapes.append([units, 1])
                count += units * (inputs + 1)
            return W_shapes, b_shapes, count
        """),
        body("""
            p = np.array(widths)
            return np.c_[p[1:], p[:-1]], [(n, 1) for n in p[1:]], p[1:] @ (p[:-1] + 1)
        """),
    ],
)


def _network(draw: Draw, widths: list[int], m: int) -> Args:
    return *parameters(draw, widths), draw.numbers(widths[0], m), activation(draw)[0]


FORWARD_PASS = Exercise(
    reference.forward_pass,
    returns="Zs, Hs",
    groups=by_depth(_network),
    mistakes=[
        Mistake(
            "weights transposed",
            "A neuron's w was a column and had to be turned. W already has one unit in each row.",
            swap("W @", "W.T @"),
        ),
        Mistake(
            "no biases",
            "These are the values for biases of 0. Every layer adds its own before the activation.",
            swap(" + b", ""),
        ),
        Mistake(
            "no activation",
            "Each layer is fed the last one's pre-activation as it stands. What lies between them?",
            swap("phi(Z)", "Z"),
        ),
        Mistake(
            "`phi` ignored",
            "You used an activation of your own choosing. The caller chooses it, and passes it in.",
            swap("phi(Z)", "np.maximum(0, Z)"),
        ),
        Mistake(
            "activation on the scores",
            "Only the last entry of `Zs` is wrong. The output layer's scores are left as they are.",
            swap("return Zs,", "return [*Zs[:-1], H],"),
        ),
        Mistake(
            "`Zs` holds post-activations",
            "`Zs` is for each layer's values *before* the activation: the slopes will be read there.",
            swap("return Zs,", "return [*Hs[1:], Z],"),
        ),
        Mistake(
            "every layer reads X",
            "Only the first layer sees the examples. Each later one reads the layer before it.",
            swap("W @ H", "W @ X"),
        ),
        Mistake(
            "`Hs` holds outputs, not inputs",
            "`Hs` is one layer out of step. It lists what goes *into* each layer, starting with X.",
            swap("Hs.append(H)", "Hs.append(phi(Z))"),
        ),
        Mistake(
            "one entry too many in `Hs`",
            "`Hs` has one entry for each layer's input. The scores are the input of no layer.",
            swap("return Zs, Hs", "return Zs, [*Hs, H]"),
        ),
        Mistake(
            "lists swapped",
            "The two lists are right, but `Zs` comes first.",
            swap("return Zs, Hs", "return Hs, Zs"),
        ),
        Mistake(
            "X left out of `Hs`",
            "`Hs` is one entry short. The first layer has an input too.",
            swap("return Zs, Hs", "return Zs, Hs[1:]"),
        ),
        Mistake(
            "exactly two layers assumed",
            "This works for one hidden layer only. Let the length of `Ws` decide how many there are.",
            body("""
                Z = Ws[0] @ X + bs[0]
                return [Z, Ws[1] @ phi(Z) + bs[1]], [X, phi(Z)]
            """),
        ),
    ],
    right_ways=[
        body("""
            Hs, Zs = [X.copy()], [np.dot(Ws[0], X) + bs[0]]
            for i in range(1, len(Ws)):
                Hs.append(phi(Zs[-1]))
                Zs.append(np.dot(Ws[i], Hs[-1]) + bs[i])
            return Zs, Hs
        """),
        body("""
            Z = (Ws[0] @ X + bs[0]).astype(np.float32)
            Zs, Hs = forward_pass(Ws[1:], bs[1:], phi(Z), phi) if Ws[1:] else ((), ())
            return (Z, *Zs), (X, *Hs)
        """),
    ],
)

COLLAPSE = Exercise(
    reference.collapse,
    returns="W, b",
    needs=[FORWARD_PASS],
    groups=by_depth(lambda draw, widths, m: parameters(draw, widths)),
    mistakes=[
        Mistake(
            "matrices in the wrong order",
            "The order of a matrix product matters. Which matrix stands next to x, and so acts first?",
            swap("W_next @ W", "W @ W_next"),
        ),
        Mistake(
            "the result is inputs × outputs",
            "The collapsed matrix is a layer like any other: it has a row for each output.",
            swap("return W,", "return W.T,"),
        ),
        Mistake(
            "biases simply added",
            "An early bias is part of the next layer's input, so that layer's weights act on it too.",
            swap("W_next @ b", "b"),
        ),
        Mistake(
            "the bias meets the merged matrix",
            "The bias so far has been through the earlier layers already. Only the new layer's "
            "own matrix acts on it.",
            swap("W_next @ b", "W @ b"),
        ),
        Mistake(
            "only the last bias kept",
            "`W` is right. Send x = 0 through the network: do the earlier biases reach the output?",
            swap("W_next @ b + ", ""),
        ),
        Mistake(
            "later biases dropped",
            "You carried the first bias through, but each layer also adds one of its own.",
            swap(" + b_next", ""),
        ),
        Mistake(
            "`*` in place of `@`",
            "`*` multiplies entry by entry. Doing one layer after another is a matrix product.",
            swap("W_next @ W", "W_next * W"),
        ),
        Mistake(
            "only two layers merged",
            "Two layers make one, which can then be merged with the third, and so on to the end.",
            body("return Ws[1] @ Ws[0], Ws[1] @ bs[0] + bs[1]"),
        ),
    ],
    right_ways=[
        body("""
            W, b = np.eye(len(bs[-1])), 0
            for i in reversed(range(len(Ws))):
                b, W = b + W @ bs[i], W @ Ws[i]
            return W, b
        """),
        body("""
            n_x = Ws[0].shape[1]
            Zs, _ = forward_pass(Ws, bs, np.eye(n_x, n_x + 1), lambda z: z)
            return Zs[-1][:, :-1] - Zs[-1][:, -1:], Zs[-1][:, -1:]
        """),
    ],
)
