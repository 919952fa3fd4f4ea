"""The figures and widgets of chapter 7. The two figures here draw the student's own networks."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure

from labkit.chapters import network_problems
from labkit.chapters.network_diagrams import bottleneck, fold, hinges, network, two_passes
from labkit.chapters.network_problems import as_layers, correct, random_start
from labkit.chapters.network_widgets import approximation, boundaries
from labkit.figures import new_figure, picture
from labkit.style import BLUE, GREY, INK, ORANGE
from labkit.unfinished import Function

__all__ = [
    "approximation",
    "bottleneck",
    "boundaries",
    "digits",
    "fold",
    "hinges",
    "network",
    "two_passes",
    "xor",
]

DIGIT_RATE, DIGIT_STEPS = 0.5, 600


@picture(
    "The four XOR inputs, shaded where your network's score is positive, and the same four points "
    "as its first two hidden units see them."
)
def xor(xor_network: Function, forward_pass: Function, relu: Function) -> Figure:
    (W1, W2), (b1, b2) = as_layers(xor_network())
    corners, axis = np.array([[0.0, 1, 0, 1], [0, 1, 1, 0]]), np.linspace(-0.5, 1.5, 161)
    X = np.hstack([corners, np.reshape(np.meshgrid(axis, axis), (2, -1))])
    Zs, Hs = forward_pass([W1, W2], [b1, b2], X, relu)
    scores = np.array(Zs[-1], float)[0]
    hidden = np.vstack([np.array(Hs[1], float)[:, :4], np.zeros(4)])[:2]  # there may be one unit

    figure, (left, right) = new_figure(2, (8, 3.7))
    _shade(left, axis, axis, scores[4:].reshape(axis.size, axis.size))
    margin = 0.3 * (hidden.max() or 1)
    right.set(xlim=(-margin, hidden[0].max() + margin), ylim=(-margin, hidden[1].max() + margin))
    if len(W1) == 2:  # with more units, these two do not settle the score
        h1, h2 = np.meshgrid(right.get_xlim(), right.get_ylim())
        _shade(right, h1, h2, W2[0, 0] * h1 + W2[0, 1] * h2 + b2.item())
    for ax, at in ((left, corners), (right, hidden)):
        zeros = ax.plot(*at[:, :2], "o", color=ORANGE, mec=INK, ms=13, label="label 0")
        ones = ax.plot(*at[:, 2:], "^", color=BLUE, mec=INK, ms=11, label="label 1")
    left.set(xlabel="input $x_1$", ylabel="input $x_2$", xticks=[0, 1], yticks=[0, 1])
    left.set(title="Your network: blue where the score is positive")
    right.set(xlabel="first hidden unit", ylabel="second hidden unit")
    right.set(title="What the output neuron sees")
    figure.legend(handles=zeros + ones, loc="outside lower center", ncols=2, frameon=False)
    return figure


def _shade(ax: Any, x: np.ndarray, y: np.ndarray, scores: np.ndarray) -> None:
    beyond = np.abs(scores).max() + 1
    ax.contourf(x, y, scores, [-beyond, 0, beyond], colors=[ORANGE, BLUE], alpha=0.25)


def digit_run(
    widths: list[int],
    layer_shapes: Function,
    forward_pass: Function,
    train: Function,
    *phi: Function,
) -> tuple[Any, np.ndarray, np.ndarray]:
    """The costs, then the scores for the training and test digits. `phi` includes its slope."""
    (X, Y), (X_test, _) = network_problems.digits()
    start = random_start(layer_shapes(widths)[0])
    Ws, bs, costs = train(*start, X, Y, *phi, DIGIT_RATE, DIGIT_STEPS)
    seen, unseen = (np.array(forward_pass(Ws, bs, at, phi[0])[0][-1]) for at in (X, X_test))
    return costs, seen, unseen


@picture(
    "The cost of two networks as they learn handwritten digits, with their shares of right "
    "answers, and twelve test digits that the larger one gets wrong."
)
def digits(
    layer_shapes: Function,
    forward_pass: Function,
    train_network: Function,
    relu: Function,
    kinked_slopes: Function,
    width: int = 32,
) -> Figure:
    (_, Y), (X_test, Y_test) = network_problems.digits()
    figure, (ax, gallery) = new_figure(2, (9, 3.9), width_ratios=[4, 3])
    for widths, colour, dashes in (([64, 10], GREY, "--"), ([64, width, 10], BLUE, "-")):
        costs, seen, unseen = digit_run(
            widths, layer_shapes, forward_pass, train_network, relu, lambda z: kinked_slopes(z)[0]
        )
        shares = [sum(correct(Z, y)) / y.shape[1] for Z, y in ((seen, Y), (unseen, Y_test))]
        name = " → ".join(map(str, widths))
        name += f": {shares[0]:.1%} right in training, {shares[1]:.1%} in test"
        ax.plot(costs, dashes, color=colour, label=name)
    ax.set(xlabel="step", ylabel="cost J", yscale="log", title="Training on 1,200 digits")
    ax.legend(loc="upper right", fontsize=9)

    gallery.set(xlim=(-2, 46), ylim=(36, -1), title="Test errors with the hidden layer")
    gallery.set_axis_off()
    wrong = np.flatnonzero(~correct(unseen, Y_test))
    for place, i in enumerate(wrong[:: max(1, len(wrong) // 12)][:12]):
        x, y = 12 * (place % 4), 12 * (place // 4)
        gallery.imshow(X_test[:, i].reshape(8, 8), cmap="gray_r", extent=(x, x + 8, y + 8, y))
        words = f"{Y_test[:, i].argmax()} read as {unseen[:, i].argmax()}"
        gallery.text(x + 4, y + 9.7, words, ha="center", va="center", fontsize=9)
    return figure
