"""The figures of chapter 3. Their curves are recorded, since each is the answer to an exercise."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from labkit.chapters.convexity import CHAPTER, chord, saddle, surfaces
from labkit.figures import label, new_figure, picture
from labkit.recorded import recording
from labkit.style import BLUE, GREEN, GREY, INK, ORANGE, RED
from labkit.unfinished import attempt

__all__ = [
    "bottoms",
    "chord",
    "chord_test",
    "likelihood",
    "margins",
    "rounding",
    "saddle",
    "surfaces",
    "two_losses",
]


@picture(
    "Two losses against the predicted probability, for each label. The squared loss never exceeds "
    "0.5. The log loss grows without limit as the prediction nears the wrong end."
)
def two_losses() -> Figure:
    curves = recording(CHAPTER, "against_probability")
    figure, panels = new_figure(2, (8, 3), sharey=True)
    for ax, y in zip(panels, (1, 0), strict=True):
        ax.plot(curves["a"], curves["log"][y], color=BLUE, label="log loss")
        ax.plot(curves["a"], curves["squared"][y], "--", color=ORANGE, label="squared loss")
        ax.set(xlabel="prediction a", title=f"The label is {y}", ylim=(0, 4))
        ax.legend(loc="upper center")
    panels[0].set(ylabel="loss")
    return figure


@picture(
    "For the labels 1, 1 and 0 and one shared prediction a, the likelihood is highest at two "
    "thirds, and the cost is lowest at the same place."
)
def likelihood() -> Figure:
    curves = recording(CHAPTER, "against_probability")
    figure, (left, right) = new_figure(2, (8, 2.8))
    left.plot(curves["a"], curves["likelihood"], color=GREEN)
    left.set(ylabel="likelihood", title="The likelihood peaks…", ylim=(0, 0.16))
    right.plot(curves["a"], curves["cost"], color=BLUE)
    right.set(ylabel="cost J", title="…where the cost is lowest", ylim=(0, 3))
    for ax in (left, right):
        ax.axvline(2 / 3, color=GREY, lw=1, ls=":")
        ax.set_xticks([0, 1 / 3, 2 / 3, 1], ["0", "1/3", "2/3", "1"])
        ax.set(xlabel="prediction a, for the labels 1, 1, 0")
    return figure


@picture(
    "Three losses against the margin. Counting mistakes is a step. The perceptron loss has a corner "
    "at 0. The log loss is a smooth curve that approaches the perceptron loss on both sides."
)
def margins() -> Figure:
    curves = recording(CHAPTER, "against_score")
    figure, ax = new_figure(size=(7, 3))
    ax.plot(curves["z"], curves["log"][1], color=BLUE, label="log loss")
    ax.plot(curves["z"], curves["perceptron"], "--", color=RED, label="perceptron loss")
    ax.plot([-4, 0, 0, 4], [1, 1, 0, 0], ":", color=INK, label="counting mistakes")
    ax.set(xlim=(-4, 4), ylim=(-0.15, 4), ylabel="loss")
    ax.set(xlabel="margin s·z (negative when the prediction is wrong)")
    ax.legend()
    return figure


@picture(
    "The log loss for label 0 against the score. The true loss is a straight line. Computed from "
    "the probability it becomes infinite at 37, and with clipping it levels off at 34.5."
)
def rounding(log_loss_from_scores: Callable[..., Any]) -> Figure:
    curves = recording(CHAPTER, "rounding")
    z, plain = curves["z"], curves["plain"]
    figure, ax = new_figure(size=(7, 3.3))
    ax.plot(z, curves["true"], color=GREY, lw=5, alpha=0.5, label="true loss")
    ax.plot(z, curves["clipped"], "--", color=ORANGE, label="from the clipped probability")
    off_the_chart = np.r_[plain, 1e4]
    ax.plot(z[: len(plain) + 1], off_the_chart, color=BLUE, lw=1.5, label="from the probability")
    label(ax, (35.8, 57), "infinite", color=BLUE, ha="right")

    def draw_own() -> None:
        few = z[None, ::8].copy()
        own = np.reshape(log_loss_from_scores(few, np.zeros_like(few)), few.size)
        ax.plot(z[::8], own, "x", color=RED, mew=2, label="your function")

    _, problem = attempt(draw_own, [log_loss_from_scores])
    ax.set_title(problem.replace("`", ""), fontsize=10)
    ax.set(xlim=(0, 61), ylim=(0, 62), xlabel="score z, for an example with label 0", ylabel="loss")
    ax.legend(loc="upper left")
    return figure


@picture(
    "A convex curve stays below a chord between two of its points. A curve with two dips rises "
    "above the chord that joins them."
)
def chord_test() -> Figure:
    figure, panels = new_figure(2, (8, 2.7))
    w = np.linspace(-1.6, 1.6, 161)
    shapes = {
        "Convex: never above a chord": w**2,
        "Not convex: one chord proves it": (w**2 - 1) ** 2 + 0.3 * w + 0.5,
    }
    for ax, (title, curve), ends in zip(
        panels, shapes.items(), ([30, 150], [28, 128]), strict=True
    ):
        ax.plot(w, curve, color=BLUE)
        ax.plot(w[ends], curve[ends], "o-", color=INK, lw=1.3)
        ax.set(
            title=title, xlabel="weight w", ylabel="cost", xticks=[], yticks=[], ylim=(-0.2, 2.8)
        )
    label(panels[1], (1.05, 0.45), "a false bottom")
    return figure


@picture(
    "Three convex costs against one weight. With overlapping classes there is a minimum. With "
    "separable classes the cost falls for ever. A penalty on the weight brings a minimum back."
)
def bottoms() -> Figure:
    costs = recording(CHAPTER, "bottoms")
    figure, panels = new_figure(3, (9, 2.8), sharey=True)
    titles = {
        "overlapping": "Classes overlap",
        "separable": "Separable: no minimum",
        "penalised": "Separable, plus $0.05\\,w^2$",
    }
    for ax, (name, title) in zip(panels, titles.items(), strict=True):
        ax.plot(costs["w"], costs[name], color=BLUE)
        ax.set(title=title, xlabel="weight w", ylim=(-0.08, 2.2))
        if (lowest := costs[name].argmin()) < len(costs["w"]) - 1:
            ax.plot(costs["w"][lowest], costs[name][lowest], "*", color=ORANGE, mec=INK, ms=14)
    panels[0].set(ylabel="cost J")
    return figure
