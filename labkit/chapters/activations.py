"""The figures and widgets of chapter 2."""

from typing import Any

from matplotlib.figure import Figure

from labkit.chapters.activation_curves import curves
from labkit.chapters.activation_targets import GRID, targets, with_gaps
from labkit.chapters.digit_layer import digit_layer
from labkit.chapters.softmax_bars import CLASSES, softmax_bars
from labkit.figures import arrow, label, matrix, new_diagram, new_figure, node, picture
from labkit.style import BLUE, GREEN, GREY, INK, ORANGE, SKY

__all__ = [
    "curves",
    "digit_layer",
    "hard_tanh_curve",
    "identity_and_sign_curves",
    "layer_shapes",
    "neuron",
    "relu_curve",
    "sigmoid_curve",
    "softmax_bars",
    "softmax_steps",
    "tanh_curve",
]


@picture("Three inputs feed a weighted sum z, the pre-activation. The activation turns it into a.")
def neuron() -> Figure:
    figure, ax = new_diagram((8, 2.5))
    for j, rise in enumerate((0.8, 0, -0.8), start=1):
        node(ax, (0.5, 1.3 + rise), f"$x_{j}$")
        arrow(ax, (0.5, 1.3 + rise), (2.35, 1.3 + rise / 8), gap=19)
        label(ax, (1.35, 1.46 + rise * 0.6), f"$w_{j}$", fontsize=12)
    for x, formula, name, note, colour in (
        (2.9, "$z = w^T x + b$", "pre-activation", "weigh and add", GREEN),
        (5.2, r"$a = \Phi(z)$", "post-activation", "bend", ORANGE),
    ):
        node(ax, (x, 1.3), formula, colour, "round")
        label(ax, (x, 1.85), note, style="italic")
        label(ax, (x, 0.75), name, weight="bold")
    arrow(ax, (3.55, 1.3), (4.7, 1.3), gap=3)
    arrow(ax, (5.7, 1.3), (6.6, 1.3), gap=3)
    label(ax, (7.25, 1.3), "a prediction,\nor an input to\nother neurons")
    return figure


def _plot(ax: Any, name: str, heights: tuple[float, float], behind: str = "") -> None:
    """One activation, with another dotted behind it for comparison."""
    recorded = targets()
    ax.axhline(0, color=GREY, lw=0.6)
    ax.axvline(0, color=GREY, lw=0.6)
    ax.plot(GRID, with_gaps(recorded[name][0]), color=BLUE, lw=2.5, label=name)
    if behind:
        ax.plot(GRID, with_gaps(recorded[behind][0]), ":", color=INK, lw=1.5, label=behind)
        ax.legend(loc="upper left")
    ax.set(xlim=(-4, 4), ylim=heights, xlabel="pre-activation z", ylabel="post-activation a")


def _single(title: str, name: str, heights: tuple[float, float], behind: str = "") -> Figure:
    figure, ax = new_figure(size=(6, 2.7))
    _plot(ax, name, heights, behind)
    ax.set_title(title)
    return figure


@picture("The identity is a straight diagonal. The sign jumps from -1 to +1 at zero.")
def identity_and_sign_curves() -> Figure:
    figure, (left, right) = new_figure(2, (8, 2.7))
    _plot(left, "identity", (-4, 4))
    _plot(right, "sign", (-1.5, 1.5))
    right.plot(0, 1, "o", color=BLUE)
    right.plot(0, -1, "o", color=BLUE, mfc="white")
    left.set_title("Identity: keeps everything")
    right.set(title="Sign: keeps only the side", yticks=[-1, 0, 1])
    return figure


@picture("The sigmoid rises in an S from 0 to 1, and passes through one half at z = 0.")
def sigmoid_curve() -> Figure:
    figure = _single("Sigmoid: a smooth step from 0 to 1", "sigmoid", (-0.1, 1.1))
    figure.axes[0].axhline(1, color=GREY, lw=0.6)
    figure.axes[0].set(xlim=GRID[[0, -1]], yticks=[0, 0.5, 1])
    return figure


@picture("Tanh rises in an S from -1 to 1. It is twice as tall as the sigmoid and half as wide.")
def tanh_curve() -> Figure:
    return _single("tanh: twice as tall, and half as wide", "tanh", (-1.2, 1.2), "sigmoid")


@picture("ReLU is 0 for negative z, and follows the identity for positive z.")
def relu_curve() -> Figure:
    return _single("ReLU: a floor, and no ceiling", "ReLU", (-2, 4), "identity")


@picture("Hard tanh is flat at -1, climbs straight from z = -1 to 1, and is then flat at 1.")
def hard_tanh_curve() -> Figure:
    return _single("Hard tanh: three straight pieces", "hard tanh", (-1.2, 1.2), "tanh")


@picture(
    "The scores 2, 1 and -1 are exponentiated to 7.389, 2.718 and 0.368. Each is divided by their "
    "total, 10.475, to give 0.705, 0.259 and 0.035."
)
def softmax_steps() -> Figure:
    figure, ax = new_diagram((8, 3.1))
    heights = (2.35, 1.7, 1.05)
    for x, heading, entries, colour in (
        (1.4, "scores", ["  2 ", "  1 ", "−1 "], GREEN),
        (3.6, "all positive", ["7.389", "2.718", "0.368"], SKY),
        (6.9, "add up to 1", ["0.705", "0.259", "0.035"], ORANGE),
    ):
        label(ax, (x, 2.85), heading, weight="bold")
        for height, entry in zip(heights, entries, strict=True):
            node(ax, (x, height), entry, colour, "round")
    for height, name in zip(heights, CLASSES, strict=True):
        label(ax, (0.55, height), name, fontsize=12)
        arrow(ax, (1.5, height), (3.45, height))
        arrow(ax, (3.75, height), (6.75, height))
        label(ax, (2.45, height + 0.15), "exp")
        label(ax, (5.25, height + 0.15), "÷ 10.475")
    ax.plot([3.2, 4.0], [0.68, 0.68], color=INK, lw=1.2)
    label(ax, (3.57, 0.42), "10.475", fontsize=12)
    label(ax, (0.55, 0.42), "total", fontsize=12)
    label(ax, (4.15, 0.42), "shared by all three classes", ha="left", style="italic")
    return figure


@picture(
    "A 2 by 3 matrix of weights times 3 by 5 examples, plus a column of 2 biases, gives 2 by 5 "
    "pre-activations. The activation turns them into 2 by 5 post-activations."
)
def layer_shapes() -> Figure:
    figure, ax = new_diagram((8.8, 1.9))
    parts = [
        (0.65, (2, 3), "$W$:  $(p, n_x)$", SKY),
        (2.4, (3, 5), "$X$:  $(n_x, m)$", SKY),
        (3.85, (2, 1), "$b$:  $(p, 1)$", SKY),
        (5.4, (2, 5), "$Z$:  $(p, m)$", GREEN),
        (7.9, (2, 5), "$A$:  $(p, m)$", ORANGE),
    ]
    for x, shape, name, colour in parts:
        matrix(ax, (x, 1.35), shape, name, colour)
    for x, word in ((1.4, "times"), (3.38, "plus"), (4.37, "gives")):
        label(ax, (x, 1.35), word, fontsize=12)
    arrow(ax, (6.05, 1.35), (7.25, 1.35), gap=6)
    label(ax, (6.65, 1.55), r"$\Phi$", fontsize=12)
    label(ax, (4.4, 0.2), "In $Z$ and $A$, each row is a neuron and each column is an example.")
    return figure
