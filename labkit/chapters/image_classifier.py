"""The figures of chapter 6, and its widgets under the same name."""

from dataclasses import replace
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from labkit.chapters import picture_runs as runs
from labkit.chapters.picture_runs import Sets
from labkit.chapters.picture_widgets import strip, sweep, threshold, weights
from labkit.data import cat_photo
from labkit.data.faces import shortcut_drawings
from labkit.data.pictures import Pictures, Split
from labkit.figures import arrow, label, new_diagram, new_figure, picture
from labkit.style import BLUE, GREEN, GREY, INK, ORANGE, PURPLE, RED, SKY
from labkit.unfinished import Function

__all__ = [
    "batches",
    "flattening",
    "gallery",
    "grey",
    "no_minimum",
    "planes",
    "report",
    "scaling",
    "shortcut",
    "shortcut_gallery",
    "sweep",
    "threshold",
    "weights",
]

_SETS = ["training", "validation", "test"]


def _show(ax: Axes, image: np.ndarray, title: str, **text: Any) -> None:
    ax.imshow(image, cmap="gray", vmin=0, vmax=255, interpolation="nearest")
    ax.set_title(title, fontsize=10.5, **text)
    ax.set_axis_off()


def _of_class(pictures: Pictures, y: int, places: int) -> np.ndarray:
    return strip(pictures.images[pictures.Y[0] == y][-places:], places)


@picture("Twelve training pictures with label 1, and twelve with label 0.")
def gallery(split: Split) -> Figure:
    figure, axes = new_figure(size=(9, 2.5), nrows=2)
    training = split[runs.TRAINING]
    for ax, y in zip(axes, (1, 0), strict=True):
        _show(ax, _of_class(training, y, 12), f"label {y}: {training.names[y]}", loc="left")
    sizes = [f"{len(part):,} {name}" for part, name in zip(split, _SETS, strict=True)]
    figure.suptitle(f"{sizes[0]}, {sizes[1]} and {sizes[2]} {training.kind}", fontsize=11.5)
    return figure


@picture(
    "A photo of an orange-brown cat and its red, green and blue planes. The red is the brightest."
)
def planes() -> Figure:
    photo, (figure, axes) = cat_photo(), new_figure(4, (9, 2.1))
    _show(axes[0], photo, f"photo\nshape {photo.shape}")
    for c, name in enumerate(["red", "green", "blue"]):
        _show(axes[c + 1], photo[:, :, c], f"{name} plane\nphoto[:, :, {c}]")
    return figure


@picture("The cat photo, your grey version, and a version with dark patches where uint8 wrapped.")
def grey(to_grey: Function) -> Figure:
    photo, (figure, axes) = cat_photo(), new_figure(3, (9, 2.4))
    own = np.reshape(to_grey(photo[None].copy()), photo.shape[:2])
    _show(axes[0], photo, "photo")
    _show(axes[1], own, "your to_grey")
    _show(axes[2], np.round(3 * own) % 256 / 3, "if the sum had wrapped round")
    return figure


def _cell(ax: Axes, at: tuple[float, float], text: object, colour: str, side: float = 0.42) -> None:
    corner = at[0] - side / 2, at[1] - side / 2
    ax.add_patch(Rectangle(corner, side, side, facecolor=f"{colour}66", edgecolor=INK, lw=0.6))
    label(ax, at, str(text))


@picture(
    "A 2 by 2 picture numbered 0 to 11. In memory the colours alternate; in our order the red "
    "values 0, 3, 6, 9 come first, then the green, then the blue."
)
def flattening() -> Figure:
    figure, ax = new_diagram((8, 3.2))
    colours = RED, GREEN, BLUE
    for c, name in enumerate(["red", "green", "blue"]):
        left = 3.12 + 1.68 * c
        label(ax, (left + 0.21, 3.02), f"{name} plane")
        for place in range(4):
            at = left + 0.42 * (place % 2), 2.65 - 0.42 * (place // 2)
            _cell(ax, at, 3 * place + c, colours[c])
        arrow(ax, (left + 0.21, 1.98), (left + 0.21, 1.6), gap=1)
    label(ax, (2.3, 2.45), "a picture of\nshape (2, 2, 3)", ha="right")
    ours = [0, 3, 6, 9, 1, 4, 7, 10, 2, 5, 8, 11]
    rows = (
        (1.35, "our order:\nplane by plane", ours),
        (0.45, "as stored:\npixel by pixel", range(12)),
    )
    for height, name, numbers in rows:
        label(ax, (2.3, height), name, ha="right")
        for place, number in enumerate(numbers):
            _cell(ax, (2.7 + 0.42 * place, height), number, colours[number % 3])
    return figure


@picture("Ten validation pictures, and the same ten as differences from the training mean.")
def scaling(split: Split, flatten: Function, standardise: Function) -> Figure:
    images = split[runs.VALIDATION].images[:10]
    X = Sets(split, flatten, standardise).X[runs.VALIDATION]
    scaled = np.array([runs.as_picture(x, images.shape[1:]) for x in X.T[:10]])
    figure, axes = new_figure(size=(9, 2.5), nrows=2)
    _show(axes[0], strip(images, 10), "Validation pictures", loc="left")
    title = "After your flatten and standardise: black is −3, mid-grey is 0 and white is +3"
    _show(axes[1], strip(np.clip(128 + 42.5 * scaled, 0, 255), 10), title, loc="left")
    return figure


@picture(
    "Cost against the weight for two separable points. Without a penalty it falls for ever; with "
    "one it has a lowest point, nearer to 0 as the penalty grows."
)
def no_minimum(penalised_cost: Function) -> Figure:
    figure, ax = new_figure(size=(6.5, 3))
    ws, X, Y = np.linspace(-0.5, 8, 171), np.array([[1.0, -1]]), np.array([[1.0, 0]])
    for lam, colour, dashes in ((0, BLUE, "-"), (0.02, GREEN, "-."), (0.1, RED, "--")):
        J = np.ravel([penalised_cost(np.array([[w]]), 0.0, X, Y, lam) for w in ws])
        ax.plot(ws, J, dashes, color=colour, label=f"λ = {lam}")
        if lam:
            ax.plot(ws[J.argmin()], J.min(), "o", color=colour)
    ax.set(xlabel="weight w", ylabel="penalised cost", ylim=(-0.03, 1))
    ax.set_title("Your cost on the two points, with each minimum marked")
    figure.legend(loc="outside right center", frameon=False)
    return figure


@picture("The order 3, 0, 4, 1, 2 is cut into batches of 2, 2 and 1. Each batch gives one step.")
def batches() -> Figure:
    figure, ax = new_diagram((7, 1.9))
    label(ax, (0.75, 1.15), "order")
    cuts = ([3, 0], SKY), ([4, 1], ORANGE), ([2], PURPLE)
    for k, (columns, colour) in enumerate(cuts):
        middle = 2.1 + 1.9 * k
        for place, column in enumerate(columns):
            _cell(ax, (middle + 0.42 * (place - (len(columns) - 1) / 2), 1.15), column, colour)
        label(ax, (middle, 1.6), f"batch {k + 1}")
        arrow(ax, (middle, 0.9), (middle, 0.55), gap=1)
        label(ax, (middle, 0.35), f"step {k + 1}")
        if k:
            arrow(ax, (middle - 1.9, 0.35), (middle, 0.35), GREY, gap=26)
            label(ax, (middle - 0.95, 0.52), "new w, b", fontsize=9.5)
    return figure


def _scores(sets: Sets, model: runs.Model, forward: Function, evaluate: Function) -> list[Any]:
    return [sets.score(sets.probabilities(model, k, forward), k, evaluate) for k in range(3)]


def _accuracies(ax: Axes, scores: list[Any]) -> None:
    _, accuracies, baselines = zip(*scores, strict=True)
    ax.bar(_SETS, 100 * np.array(accuracies), 0.6, color=SKY)
    for k, accuracy in enumerate(accuracies):
        label(ax, (k, 10), f"{accuracy:.1%}")
    middles = np.arange(3)
    ax.hlines(100 * np.array(baselines), middles - 0.4, middles + 0.4, INK, "--", label="baseline")
    ax.set(ylabel="accuracy (%)", ylim=(0, 102))


@picture("Your model's accuracy on the three sets against the baseline, and its confusion matrix.")
def report(
    split: Split,
    flatten: Function,
    standardise: Function,
    fit: Function,
    forward: Function,
    evaluate: Function,
    rate: float,
    lam: float,
) -> Figure:
    sets = Sets(split, flatten, standardise)
    scores = _scores(sets, sets.train(fit, rate, lam), forward, evaluate)
    figure, (left, right) = new_figure(2, (8, 3.1), width_ratios=[1.3, 1])
    _accuracies(left, scores)
    left.set_title(f"α = {rate:g} and λ = {lam:g}; the dashes are the baseline")
    counts, names = scores[runs.TEST][0], [name[:16] for name in split[runs.TEST].names]
    right.imshow(counts, cmap="Blues", vmin=0, vmax=2 * counts.max())
    for (i, j), count in np.ndenumerate(counts):
        label(right, (j, i), str(count), fontsize=14)
    right.set_xticks([0, 1], names)
    right.set_yticks([0, 1], names)
    right.set(xlabel="predicted", ylabel="true", title=f"The {counts.sum()} test pictures")
    return figure


@picture(
    "In training every cat has a warm background and every other animal a cool one. In the test "
    "set both classes have both."
)
def shortcut_gallery() -> Figure:
    figure, axes = new_figure(2, (9, 2.3), nrows=2)
    for row, k in zip(axes, (runs.TRAINING, runs.TEST), strict=True):
        part = shortcut_drawings()[k]
        for ax, y in zip(row, (1, 0), strict=True):
            _show(ax, _of_class(part, y, 6), f"{_SETS[k]}: {part.names[y]}", loc="left")
    return figure


def in_grey(split: Split, to_grey: Function) -> Split:
    """Three equal planes, so that the pictures go through the same functions."""
    greys = [np.round(to_grey(part.images.copy())).astype(np.uint8) for part in split]
    training, validation, test = (
        replace(part, images=np.stack([grey] * 3, axis=-1).reshape(part.images.shape))
        for part, grey in zip(split, greys, strict=True)
    )
    return training, validation, test


@picture(
    "Trained in colour, the weights cover the background and test accuracy is at chance. Trained "
    "in grey, they lie on the ears and the three accuracies are close."
)
def shortcut(
    to_grey: Function,
    flatten: Function,
    standardise: Function,
    fit: Function,
    forward: Function,
    evaluate: Function,
) -> Figure:
    figure, axes = new_figure(2, (7, 4.4), nrows=2, width_ratios=[1, 1.8])
    versions = {"colour": shortcut_drawings(), "grey": in_grey(shortcut_drawings(), to_grey)}
    for (left, right), (name, split) in zip(axes, versions.items(), strict=True):
        sets = Sets(split, flatten, standardise)
        model = sets.train(fit, runs.RATE, runs.LAM)
        _show(left, runs.weight_picture(sets, model), f"weights, trained in {name}")
        _accuracies(right, _scores(sets, model, forward, evaluate))
    axes[0, 1].set_title("the dashes are the baseline", fontsize=10.5)
    return figure
