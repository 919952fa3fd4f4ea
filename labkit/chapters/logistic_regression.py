"""The figures and widgets of chapter 5."""

from functools import cache
from timeit import repeat
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from labkit.chapters.penguin_descent import penguins
from labkit.chapters.sweep import sweep
from labkit.figures import arrow, label, matrix, new_diagram, new_figure, node, picture
from labkit.scene import Scene, steps, widget
from labkit.style import BLUE, GREEN, GREY, INK, ORANGE, RED, SKY
from labkit.unfinished import Function

__all__ = [
    "birds",
    "fit",
    "forward_shapes",
    "gradient_shapes",
    "neuron",
    "penguins",
    "race",
    "sweep",
]


def _birds(title: str) -> tuple[Figure, Any]:
    X, Y = penguins()
    figure, ax = new_figure(size=(7, 2.9))
    jitter = np.random.default_rng(0).uniform(-0.05, 0.05, Y.shape)
    for y, name, marker, colour in ((1, "male", "^", BLUE), (0, "female", "o", ORANGE)):
        chosen = y == Y
        ax.plot(X[chosen], (Y + jitter)[chosen], marker, color=colour, ms=5, alpha=0.7, label=name)
    ax.set(xlabel="x = (body mass − 3,500 g) / 250 g", ylabel="label y", yticks=[0, 1], title=title)
    return figure, ax


@picture("Sex against body mass for 146 penguins. Males are heavier, but the groups overlap.")
def birds() -> Figure:
    figure, ax = _birds("146 Adélie penguins (spread vertically so that each shows)")
    ax.legend(loc="center right")
    return figure


@picture("The penguins with your fitted probability curve, and crosses on the wrong predictions.")
def fit(train: Function, forward: Function, predict: Function) -> Figure:
    X, Y = penguins()
    w, b, _ = train(X, Y, 3.0, 50)
    wrong = np.reshape(predict(w, b, X), Y.shape) != Y
    figure, ax = _birds(f"Your model labels {(~wrong).sum()} of {Y.size} penguins correctly")
    masses = np.linspace(X.min(), X.max(), 200)
    ax.plot(masses, np.ravel(forward(w, b, masses[None])), color=INK, label="P(male)")
    ax.plot(X[wrong], Y[wrong], "x", color=RED, mew=1.5, label="labelled wrongly")
    ax.axhline(0.5, color=GREY, lw=1, ls=":")
    ax.set(ylabel="label, or probability", yticks=[0, 0.5, 1])
    ax.legend(loc="center right")
    return figure


@picture("Two inputs feed a weighted sum z, then a sigmoid a, then the loss. dz flows back.")
def neuron() -> Figure:
    figure, ax = new_diagram((8, 2.5))
    for height, j in ((2.05, 1), (0.95, 2)):
        node(ax, (0.5, height), f"$x_{j}$")
        arrow(ax, (0.5, height), (1.85, 1.5 + (height - 1.5) / 3), gap=19)
        label(ax, (1.25, 1.5 + (height - 1.5) * 1.1), f"$w_{j}$", fontsize=12)
    node(ax, (2.65, 1.5), "$z = w_1x_1 + w_2x_2 + b$", GREEN, "round")
    node(ax, (5.0, 1.5), r"$a = \sigma(z)$", GREEN, "round")
    node(ax, (7.0, 1.5), "loss $L(a, y)$", ORANGE, "round")
    arrow(ax, (3.75, 1.5), (4.5, 1.5), gap=3)
    arrow(ax, (5.5, 1.5), (6.4, 1.5), gap=3)
    arrow(ax, (7.0, 0.85), (2.65, 0.85), RED, gap=0)
    back = r"backward:  $dz = a - y$,  then  $dw_j = x_j\,dz$  and  $db = dz$"
    label(ax, (4.8, 0.5), back, color=RED, fontsize=12)
    return figure


def _product(shapes: list[tuple[int, int]], names: list[str], note: str) -> Figure:
    figure, ax = new_diagram((7, 2.3))
    for x, shape, name, colour in zip(
        (1.1, 3.5, 5.9), shapes, names, (SKY, ORANGE, GREEN), strict=True
    ):
        matrix(ax, (x, 1.5), shape, name, colour)
    label(ax, (2.3, 1.5), "times", fontsize=12)
    label(ax, (4.7, 1.5), "gives", fontsize=12)
    label(ax, (3.5, 0.2), note)
    return figure


@picture("A row of 3 weights times a 3 by 5 matrix of examples gives a row of 5 scores.")
def forward_shapes() -> Figure:
    names = ["$w^T$:  $(1, n_x)$", "$X$:  $(n_x, m)$", "scores:  $(1, m)$"]
    return _product([(1, 3), (3, 5), (1, 5)], names, "The inner size, $n_x$, is summed away.")


@picture("A 3 by 5 matrix of examples times a column of 5 errors gives a column of 3 sums.")
def gradient_shapes() -> Figure:
    names = ["$X$:  $(n_x, m)$", "errors:  $(m, 1)$", "sums:  $(n_x, 1)$"]
    return _product([(3, 5), (5, 1), (3, 1)], names, "This time the inner size is $m$.")


@widget("Bars on a logarithmic scale: the time for one gradient with two loops, one loop and none.")
def race(gradients_loop: Function, gradients_one_loop: Function, gradients: Function) -> Scene:
    figure, ax = new_figure(size=(8, 2.4))
    bars = ax.barh(["two loops", "one loop", "no loop"], 1, color=[RED, ORANGE, BLUE], height=0.6)
    ax.set(
        xscale="log", xlim=(1e-6, 30), xlabel="time for one gradient (each tick is 10 times more)"
    )
    ticks = ["1 µs", "10 µs", "0.1 ms", "1 ms", "10 ms", "0.1 s", "1 s", "10 s"]
    ax.set_xticks(np.logspace(-6, 1, 8), ticks)
    ax.invert_yaxis()
    ax.grid(axis="x", alpha=0.3)
    numbers = np.random.default_rng(0).normal(size=256 * 4096)

    @cache
    def seconds(function: Function, n_x: int, m: int) -> float:
        X, Y = numbers[: n_x * m].reshape(n_x, m), (numbers[None, :m] > 0) * 1.0
        return min(repeat(lambda: function(np.zeros((n_x, 1)), 0.0, X, Y), number=1, repeat=2))

    def update(m: int, n_x: int) -> str:
        # A loop's time grows in step with m, so a sample gives it without the wait.
        few = min(m, 4 if n_x > 32 else 32)
        times = [seconds(f, n_x, few) * m / few for f in (gradients_loop, gradients_one_loop)]
        times.append(seconds(gradients, n_x, m))
        for bar, time in zip(bars, times, strict=True):
            bar.set_width(time)
        two, one, none = times
        scaled = f" (The loops are timed on {few} of the {m:,} examples and scaled.)" * (few < m)
        return (
            f"Two loops take **{two / none:,.1f}×** as long as no loop, and one loop "
            f"**{one / none:,.1f}×**.{scaled}"
        )

    sizes = [2**k for k in range(13)]
    controls = {"m": steps("examples m", sizes, 256), "n_x": steps("features n_x", sizes[:9], 16)}
    return Scene(figure, bars.patches, update, controls)
