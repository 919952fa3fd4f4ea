"""Chapter 7: multilayer networks, from their shapes to their training."""

from collections.abc import Callable

import numpy as np

from autograder.reference import Array
from autograder.reference.activations import softmax

Arrays = list[Array]
Shapes = list[tuple[int, int]]
Elementwise = Callable[[Array], Array]


def layer_shapes(widths: list[int]) -> tuple[Shapes, Shapes, int]:
    """The shapes of a network's parameters, and how many numbers they hold in all.

    widths lists the number of inputs, the width of each hidden layer (there may be none) and the
    number of outputs. Leave it unchanged.
    Returns (W_shapes, b_shapes, count). The first two are lists with one (rows, columns) pair for
    each layer, first layer first. count is the total number of weights and biases.
    """
    W_shapes = [(widths[r], widths[r - 1]) for r in range(1, len(widths))]
    b_shapes = [(rows, 1) for rows, _ in W_shapes]
    count = sum(rows * columns for rows, columns in W_shapes + b_shapes)
    return W_shapes, b_shapes, count


def forward_pass(Ws: Arrays, bs: Arrays, X: Array, phi: Elementwise) -> tuple[Arrays, Arrays]:
    """Send every example through the network, and keep what each layer saw and computed.

    Ws and bs list the weight matrices and bias columns of one or more layers, first layer first.
    X is (n_x, m). phi is the hidden layers' activation; the last layer has none.
    Returns (Zs, Hs), two lists as long as Ws. Hs[i] is the input of the layer with weights Ws[i],
    and Zs[i] is its pre-activation. So Hs[0] is X, and Zs[-1] holds the scores, (n_y, m).
    Leave the inputs unchanged.
    """
    Zs, Hs, H = [], [], X
    for W, b in zip(Ws, bs, strict=True):
        Z = W @ H + b
        Zs.append(Z)
        Hs.append(H)
        H = phi(Z)
    return Zs, Hs


def collapse(Ws: Arrays, bs: Arrays) -> tuple[Array, Array]:
    """The single layer that gives the same scores as a network with no activations.

    Ws and bs list the weight matrices and bias columns of one or more layers, first layer first.
    Returns W of shape (n_y, n_x) and b of shape (n_y, 1). Leave the inputs unchanged.
    """
    W, b = Ws[0], bs[0]
    for W_next, b_next in zip(Ws[1:], bs[1:], strict=True):
        W = W_next @ W
        b = W_next @ b + b_next
    return W, b


def xor_network() -> tuple[Array, Array, Array, Array]:
    """Weights, chosen by hand, with which one hidden layer of ReLU units computes XOR.

    The score must be above 0 for the inputs (0, 1) and (1, 0), and below 0 for (0, 0) and (1, 1).
    A score of exactly 0 is neither. Use any number p of hidden units; two are enough.
    Returns (W1, b1, W2, b2), of shapes (p, 2), (p, 1), (1, p) and (1, 1).
    """
    W1, b1 = np.array([[1, 1], [1, 1]]), np.array([[0], [-1]])
    W2, b2 = np.array([[2, -4]]), np.array([[-1]])
    return W1, b1, W2, b2


def join_dots(knots: Array, values: Array) -> tuple[Array, Array, Array, Array]:
    """A ReLU network whose graph joins the dots (knots[j], values[j]) with straight lines.

    knots and values have shape (p + 1,), with p at least 1. The knots increase, not always evenly.
    There are p hidden units: unit j computes relu(x - knots[j]), for j = 0, ..., p - 1.
    Returns (W1, b1, W2, b2), of shapes (p, 1), (p, 1), (1, p) and (1, 1).
    Leave the inputs unchanged.
    """
    slopes = np.diff(values) / np.diff(knots)
    changes = np.diff(slopes, prepend=0)
    W1, b1 = np.ones((len(slopes), 1)), -knots[:-1, None]
    W2, b2 = changes[None, :], np.array([[values[0]]])
    return W1, b1, W2, b2


def softmax_output(Z: Array, Y: Array) -> tuple[float, Array]:
    """The cost of the scores Z, and the errors that start the backward pass.

    Z is (n_y, m), with moderate entries. Y is (n_y, m), and each of its columns is one-hot.
    Returns the number J, the mean cross-entropy in natural logarithms, and dZ of shape (n_y, m).
    Column i of dZ is the gradient of example i's own loss: it is not divided by m.
    Leave the inputs unchanged.
    """
    m = Z.shape[1]
    A = softmax(Z)
    return -np.sum(Y * np.log(A)) / m, A - Y


def layer_backward(W: Array, H: Array, dZ: Array) -> tuple[Array, Array, Array]:
    """Pass the errors dZ back through one layer, Z = W H + b.

    W is (p, q), the layer's input H is (q, m), and dZ is (p, m), a column for each example.
    Returns dW of shape (p, q) and db of shape (p, 1), both means over the examples, and
    dH of shape (q, m), which like dZ is not divided by m. Leave the inputs unchanged.
    """
    m = H.shape[1]
    dW = dZ @ H.T / m
    db = np.sum(dZ, axis=1, keepdims=True) / m
    dH = W.T @ dZ
    return dW, db, dH


def backward_pass(
    Ws: Arrays, Zs: Arrays, Hs: Arrays, dZ: Array, slope: Elementwise
) -> tuple[Arrays, Arrays]:
    """The gradient of the cost for every layer, by backpropagation.

    Ws lists the weights of one or more layers, and Zs and Hs are as `forward_pass` returns them.
    dZ is (n_y, m): the errors of the scores, not divided by m.
    slope(Z) is the derivative of the hidden activation at each entry of a pre-activation Z.
    Returns (dWs, dbs), two lists in the order of Ws. dWs[i] has the shape of Ws[i], and dbs[i] is
    a column. Leave the inputs unchanged.
    """
    dWs, dbs = [], []
    for i in reversed(range(len(Ws))):
        dW, db, dH = layer_backward(Ws[i], Hs[i], dZ)
        dWs.append(dW)
        dbs.append(db)
        if i > 0:
            dZ = dH * slope(Zs[i - 1])
    return dWs[::-1], dbs[::-1]


def train_network(
    Ws: Arrays,
    bs: Arrays,
    X: Array,
    Y: Array,
    phi: Elementwise,
    slope: Elementwise,
    learning_rate: float,
    iterations: int,
) -> tuple[Arrays, Arrays, list[float]]:
    """Gradient descent on the mean cross-entropy of a softmax output, starting from Ws and bs.

    X is (n_x, m) and Y is (n_y, m), one-hot. phi is the hidden activation and slope its derivative.
    Returns (Ws, bs, costs): the parameters after `iterations` steps, each on all the examples, and
    a list of `iterations` costs, where costs[i] is the cost *before* step i.
    Leave the inputs unchanged: both the lists that you are given and the arrays in them.
    """
    costs = []
    for _ in range(iterations):
        Zs, Hs = forward_pass(Ws, bs, X, phi)
        J, dZ = softmax_output(Zs[-1], Y)
        costs.append(J)
        dWs, dbs = backward_pass(Ws, Zs, Hs, dZ, slope)
        Ws = [W - learning_rate * dW for W, dW in zip(Ws, dWs, strict=True)]
        bs = [b - learning_rate * db for b, db in zip(bs, dbs, strict=True)]
    return Ws, bs, costs
