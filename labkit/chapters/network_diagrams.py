"""Chapter 7's drawings that need none of the student's functions."""

from itertools import pairwise, product

import numpy as np
from matplotlib.figure import Figure

from labkit.figures import arrow, label, matrix, new_diagram, new_figure, node, picture
from labkit.style import BLUE, GREEN, GREY, INK, ORANGE, PURPLE, RED, SKY


@picture(
    "3 inputs, hidden layers of 5 and 4 units, and 2 outputs, each joined to all of the next. The 3 "
    "edges into one unit are marked as one row of W1."
)
def network() -> Figure:
    figure, ax = new_diagram((8, 3.6))
    layers = [(3, "input $x$", SKY), (5, "hidden $h_1$", GREEN), (4, "hidden $h_2$", GREEN)]
    layers.append((2, "scores $z_3$", ORANGE))
    columns = []
    for r, (width, name, colour) in enumerate(layers):
        x, heights = 0.85 + 2.1 * r, 1.85 + 0.55 * (np.arange(width) - (width - 1) / 2)
        ax.plot([x] * width, heights, "o", ms=22, color=colour, mec=INK, mew=0.8, zorder=3)
        label(ax, (x, 3.35), name, fontsize=12)
        columns.append([(x, height) for height in heights])
    for left, right in pairwise(columns):
        for edge in product(left, right):
            ax.plot(*np.transpose(edge), color=GREY, lw=0.7)
    for start in columns[0]:
        ax.plot(*np.transpose([start, columns[1][-1]]), color=RED, lw=2.2)
    label(ax, (1.25, 2.92), "one row of $W_1$", color=RED)
    for r, shape in enumerate(["5 × 3", "4 × 5", "2 × 4"], start=1):
        label(ax, (2.1 * r - 0.2, 0.3), f"$W_{r}$ is {shape}", fontsize=12)
    return figure


@picture("A 2 by 1 matrix times a 1 by 4 matrix times a 4 by 3 matrix is a 2 by 3 matrix.")
def bottleneck() -> Figure:
    figure, ax = new_diagram((7.4, 2.2))
    matrix(ax, (0.7, 1.45), (2, 1), "$W_3$:  2 × 1", ORANGE)
    matrix(ax, (2.4, 1.45), (1, 4), "$W_2$:  1 × 4", GREEN)
    matrix(ax, (4.4, 1.45), (4, 3), "$W_1$:  4 × 3", SKY)
    matrix(ax, (6.4, 1.45), (2, 3), "$W$:  2 × 3, rank ≤ 1", PURPLE)
    for x, word in ((1.35, "times"), (3.47, "times"), (5.4, "gives")):
        label(ax, (x, 1.45), word, fontsize=12)
    label(ax, (3.7, 0.2), "The input enters on the right, so the first layer is written last.")
    return figure


@picture(
    "Three points on a line, labelled 1, 0, 1. Two ReLU units bend the line into a right angle, "
    "and a straight boundary then cuts off the corner."
)
def fold() -> Figure:
    figure, (left, right) = new_figure(2, (8, 3.1))
    left.plot([-2.6, 2.6], [0, 0], color=GREY)
    right.plot([0, 0, 2.6], [2.6, 0, 0], color=GREY)
    right.plot([-0.4, 1.4], [1.4, -0.4], "--", color=INK, lw=1.5, label="score 0")
    for ax, ones in ((left, ([-2, 2], [0, 0])), (right, ([0, 2], [2, 0]))):
        ax.plot(*ones, "^", color=BLUE, ms=12, label="label 1")
        ax.plot(0, 0, "o", color=ORANGE, ms=12, label="label 0")
    left.set(xlabel="input x", yticks=[], title="No single cut separates the labels")
    left.spines["left"].set_visible(False)
    right.set(xlabel="first unit, ReLU(x)", ylabel="second unit, ReLU(−x)", aspect="equal")
    right.set(title="After the hidden layer, one does", xticks=[0, 1, 2], yticks=[0, 1, 2])
    right.legend(loc="upper right")
    return figure


@picture("Three ramps that start at 0, 1 and 3, and their sum plus 1, which passes through 4 dots.")
def hinges() -> Figure:
    figure, (left, right) = new_figure(2, (8.4, 3))
    ramps = [
        ("2 ReLU(x)", 0, 8, BLUE, "-"),
        ("−3 ReLU(x − 1)", 1, -9, RED, "--"),
        ("1 ReLU(x − 3)", 3, 1, GREEN, "-."),
    ]
    for name, start, end, colour, dashes in ramps:
        left.plot([-0.5, start, 4], [0, 0, end], dashes, color=colour, label=name)
    left.set(xlabel="x", ylabel="unit × its output weight", title="Three hidden units")
    left.legend(loc="lower left")
    right.plot([-0.5, 0, 1, 3, 4], [1, 1, 3, 1, 1], "o-", color=INK, markevery=[1, 2, 3, 4], ms=8)
    for at, slope in (((0.05, 2.2), "2"), ((2.55, 2.2), "−1"), ((3.55, 1.3), "0")):
        label(right, at, f"slope {slope}")
    right.set(xlabel="x", ylabel="score g(x)", ylim=(0, 3.5), title="Their sum, plus a bias of 1")
    return figure


@picture(
    "Forward, X becomes Z1, H1, Z2 and the cost. Backward, dZ2 becomes dH1 and then dZ1, and each "
    "dZ gives the gradient of its own layer's parameters."
)
def two_passes() -> Figure:
    figure, ax = new_diagram((8.6, 3.3))
    xs = [0.6, 2.45, 4.3, 6.15, 8.0]
    names = ["$H_0 = X$", "$Z_1$", "$H_1$", "$Z_2$", "$J$"]
    for x, name, colour in zip(xs, names, (SKY, GREEN, GREEN, GREEN, ORANGE), strict=True):
        node(ax, (x, 2.7), name, colour, "round")
    stages = ["$W_1, b_1$", r"$\Phi$", "$W_2, b_2$", "softmax, loss"]
    for (start, end), stage in zip(pairwise(xs), stages, strict=True):
        arrow(ax, (start + 0.2 * (start == xs[0]), 2.7), (end, 2.7))
        label(ax, ((start + end) / 2, 2.95), stage, fontsize=12)
    for x, name in zip(xs[1:4], ["$dZ_1$", "$dH_1$", "$dZ_2$"], strict=True):
        node(ax, (x, 1.55), name, RED, "round")
    for start, end in pairwise(xs[1:4]):
        arrow(ax, (end, 1.55), (start, 1.55), RED, 24)
    arrow(ax, (xs[4], 2.6), (xs[3] + 0.1, 1.5), RED, 22)
    for at, step in (((3.38, 1.82), r"$\Phi'(Z_1)$"), ((5.23, 1.82), "$W_2^T$")):
        label(ax, at, step, color=RED, fontsize=12)
    label(ax, (7.5, 1.85), "$A - Y$", color=RED, fontsize=12)
    for r, x in ((1, xs[1]), (2, xs[3])):
        node(ax, (x, 0.35), f"$dW_{r},\\ db_{r}$", PURPLE, "round")
        arrow(ax, (x, 1.55), (x, 0.35), RED, 16)
        label(ax, (x + 0.12, 0.97), f"with $H_{r - 1}$", color=RED, ha="left")
    label(ax, (0.7, 1.55), "backward", color=RED, fontsize=12)
    label(ax, (0.6, 3.13), "forward", fontsize=12)
    return figure
