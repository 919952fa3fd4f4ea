"""The figures of chapter 1. Its widgets are named here too, so that a notebook needs one import."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure

from labkit.chapters.perceptron_plane import Boundary, Points, penguin_plane, plane
from labkit.chapters.perceptron_problems import penguins
from labkit.chapters.perceptron_widgets import by_hand, training, unseen
from labkit.figures import arrow, label, new_diagram, new_figure, node, picture
from labkit.style import BLUE, GREEN, GREY, INK, ORANGE, PURPLE, RED

__all__ = [
    "bias",
    "birds",
    "boundary",
    "by_hand",
    "loss",
    "neuron",
    "one_update",
    "training",
    "unseen",
]


def _birds(title: str, alpha: float) -> tuple[Figure, Any]:
    figure, ax = new_figure(size=(6.6, 3.9))
    penguin_plane(ax)
    ax.set_title(title)
    Points(ax, ("Gentoo, y = +1", "Adélie, y = −1"), ms=4.5, alpha=alpha).place(*penguins())
    return figure, ax


def _legend_beside(ax: Any) -> None:
    ax.legend(loc="center left", bbox_to_anchor=(1, 0.5), frameon=False)


@picture("Mass against bill depth for 265 penguins. Gentoos lie upper left, Adélies lower right.")
def birds() -> Figure:
    figure, ax = _birds("265 penguins of two species", 0.8)
    _legend_beside(ax)
    return figure


@picture(
    "A straight line runs between the two species, and the weights point at a right angle to it, "
    "towards the Gentoos. Bird A is on their side, bird B on the other, and bird C on the line."
)
def boundary() -> Figure:
    figure, ax = _birds("$w = (-2, 1)$ and $b = -0.5$", 0.3)
    Boundary(ax, arrow_scale=0.4).place([-2, 1], -0.5, tail=(-0.85, -1.2))
    label(ax, (-1.8, -0.72), "$w$", fontsize=13)
    for name, at in {"A": (-1, 1), "B": (1, -0.5), "C": (0, 0.5)}.items():
        ax.plot(*at, "s", color=INK, ms=6)
        label(ax, (at[0] + 0.24, at[1] - 0.04), name, fontsize=13, fontweight="bold")
    _legend_beside(ax)
    return figure


@picture(
    "Two inputs, each multiplied by a weight, are added to a bias to give the score z. Its sign is "
    "the prediction. The parts match a nerve cell's dendrites, synapses, cell body and axon."
)
def neuron() -> Figure:
    figure, ax = new_diagram((8.2, 2.7))
    for height, j in ((2.3, 1), (1.2, 2)):
        node(ax, (0.6, height), f"$x_{j}$")
        arrow(ax, (0.92, height), (2.55, 1.75 + (height - 1.75) / 5), gap=2)
        label(ax, (1.8, 1.75 + (height - 1.75) * 0.95), f"$w_{j}$", fontsize=12)
    node(ax, (3.65, 1.75), "$z = w_1x_1 + w_2x_2 + b$", GREEN, "round")
    node(ax, (6.0, 1.75), r"sign$(z)$", GREEN, "round")
    node(ax, (7.6, 1.75), r"$\hat y$", ORANGE)
    arrow(ax, (4.72, 1.75), (5.55, 1.75), gap=3)
    arrow(ax, (6.45, 1.75), (7.32, 1.75), gap=3)
    parts = {
        0.6: ("inputs", "dendrites"),
        1.8: ("weights", "synapses"),
        3.65: ("score", "cell body"),
        6.0: ("activation", "fires, or not"),
        7.6: ("prediction", "axon"),
    }
    for x, (part, in_a_cell) in parts.items():
        label(ax, (x, 0.55), part, fontweight="bold")
        label(ax, (x, 0.27), in_a_cell, style="italic")
    return figure


@picture(
    "Two number lines. On the first, the classes at 1 and 2 must be split away from the origin. On "
    "the second, one example at −1 and three at 1, 2 and 3 can be split at the origin."
)
def bias() -> Figure:
    figure, axes = new_figure(2, (8.4, 1.7), gridspec_kw={"wspace": 0.12})
    cases = {
        "Balanced, and needs a bias": ([1, 2], [-1, 1], 1.5),
        "Imbalanced, and needs none": ([-1, 1, 2, 3], [-1, 1, 1, 1], 0),
    }
    for ax, (title, (xs, ys, edge)) in zip(axes, cases.items(), strict=True):
        ax.set(xlim=(-1.6, 3.6), ylim=(-1, 1), yticks=[], xlabel="$x$", title=title)
        ax.spines["left"].set_visible(False)
        Boundary(ax).place([1, 0], -edge)
        Points(ax, ms=11).place(np.array([xs, np.zeros(len(xs))]), np.array([ys]))
    _legend_beside(axes[1])
    return figure


@picture(
    "Before the update, an example with label +1 lies on the −1 side. Adding it to the weights "
    "turns them towards it, and afterwards it lies on the +1 side."
)
def one_update() -> Figure:
    figure, (before, after) = new_figure(2, (7.6, 3.7))
    panels = [
        (before, (2, 1), 0, "Before: $b = 0$, and $z = -1$", (1.9, 1.35)),
        (after, (1, 2), 1, "After: $b = 1$, and $z = 2$", (1.0, 2.3)),
    ]
    for ax, w, b, title, at in panels:
        plane(ax, -2.2, 2.8, title=title)
        Boundary(ax, arrow_scale=1).place(w, b, tail=(0, 0))
        Points(ax, ms=11).place(np.array([[-1], [1]]), np.array([[1]]))
        label(ax, at, f"$w = {w}$")
        label(ax, (-1.45, 1.05), "$x$", fontsize=13)
    look = {"arrowstyle": "-|>", "shrinkA": 0, "shrinkB": 0, "lw": 1.6}
    after.annotate("", (2, 1), (0, 0), arrowprops=look | {"color": GREY})
    after.annotate("", (1, 2), (2, 1), arrowprops=look | {"color": RED})
    label(after, (1.6, 0.35), "old $w$")
    label(after, (2.05, 1.62), r"$+\,\alpha y x$", color=RED, fontsize=12)
    return figure


@picture(
    "Loss against margin. The count of mistakes is a flat step. The perceptron loss slopes down to "
    "0 at a margin of 0 and stays there; without its floor it would carry on below 0."
)
def loss() -> Figure:
    figure, ax = new_figure(size=(7.4, 3))
    ax.plot([-3, 0, 3], [3, 0, 0], color=BLUE, lw=3, label="perceptron loss")
    ax.plot([-3, 0, 0, 3], [1, 1, 0, 0], "--", color=ORANGE, label="1 for each mistake")
    ax.plot([0, 3], [0, -3], ":", color=PURPLE, label="with no floor at 0")
    ax.axvline(0, color=GREY, lw=0.8, zorder=0)
    label(ax, (-1.2, 2.8), "wrong side")
    label(ax, (1.2, 2.8), "right side")
    ax.set(xlim=(-3, 3), ylim=(-1.4, 3.2), xlabel="margin $y\\,z$", ylabel="loss")
    _legend_beside(ax)
    return figure
