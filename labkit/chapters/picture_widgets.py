"""Chapter 6's widgets. Every run is made beforehand, so a slider only has to choose one."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.ticker import NullFormatter
from PIL import Image

from labkit.chapters import picture_runs as runs
from labkit.chapters.picture_runs import Numbers, Sets
from labkit.data.faces import drawings
from labkit.data.pictures import Split
from labkit.figures import new_figure
from labkit.recorded import recording
from labkit.scene import Scene, steps, widget
from labkit.style import BLUE, GREY, INK, ORANGE, RED
from labkit.unfinished import Function, attempt

_CURVES = (("training", BLUE, "-", "o"), ("validation", RED, "--", "s"))
_SHOWN = 14  # errors of each kind


class Pixels(Artist):
    """A picture that fills its axes. `imshow` takes several times as long to repaint."""

    def __init__(self, ax: Axes, title: str, aspect: float = 1, **text: Any) -> None:
        super().__init__()
        self.picture = np.zeros((1, 1, 3), np.uint8)
        self._ax = ax
        ax.set_box_aspect(aspect)
        ax.set_axis_off()
        ax.set_title(title, **text)
        ax.add_artist(self)
        self.set_in_layout(False)

    def draw(self, renderer: Any) -> None:
        left, bottom, width, height = map(round, self._ax.bbox.bounds)
        image = Image.fromarray(self.picture[::-1]).convert("RGBA")
        enlarged = np.array(image.resize((width, height), Image.Resampling.NEAREST))
        renderer.draw_image(renderer.new_gc(), left, bottom, enlarged)


def _own_or_recorded(
    name: str, measure: Callable[..., Numbers], split: Split, *given: Any
) -> tuple[Numbers, Split, str]:
    """The numbers, the pictures that they are about, and a note if they are not the student's."""
    flatten, standardise, *rest = given
    numbers, problem = attempt(
        lambda: measure(Sets(split, flatten, standardise), *rest), [*filter(callable, given)]
    )
    if not problem:
        return numbers, split, ""
    note = f" **These runs were recorded for you, on the drawings.** {problem}"
    return recording("06_image_classifier", name), drawings().split(), note


def _plain_log_ticks(ax: Axes, costs: np.ndarray) -> None:
    known = np.append(costs[np.isfinite(costs) & (costs > 0)], [0.3, 0.7])
    low, high = max(known.min(), 0.002) / 1.3, min(known.max(), 100) * 1.3
    ticks = [t for t in (0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100) if low <= t <= high]
    ax.set(yscale="log", ylim=(low, high), ylabel="cost (logarithmic scale)")
    ax.set_yticks(ticks, [f"{tick:g}" for tick in ticks])
    ax.yaxis.set_minor_formatter(NullFormatter())


def _final_costs(ax: Axes, places: Any, costs: np.ndarray) -> None:
    for final, (name, colour, dashes, marker) in zip(costs.T, _CURVES, strict=True):
        ax.plot(places, final, dashes + marker, color=colour, ms=4, lw=1.5, label=name)


def _decimal(number: float) -> str:
    return np.format_float_positional(number, trim="-")


@widget(
    "Training and validation cost against epoch for the chosen learning rate, and beside them "
    "both final costs for every rate."
)
def sweep(
    split: Split, flatten: Function, standardise: Function, fit: Function, choose_rate: Function
) -> Scene:
    numbers, _, note = _own_or_recorded(
        "rates", runs.over_rates, split, flatten, standardise, fit, choose_rate
    )
    costs, chosen = numbers["costs"], numbers["chosen"]
    figure, (left, right) = new_figure(2, (9, 3.5))
    epochs = np.arange(1, runs.EPOCHS + 1)
    curves = [left.plot(epochs, epochs, dashes, color=c)[0] for _, c, dashes, _ in _CURVES]
    _final_costs(right, runs.RATES, costs[:, :, -1])
    best = runs.RATES[chosen], costs[chosen, 1, -1]
    right.plot(*best, "*", color=ORANGE, mec=INK, ms=15, mew=0.6, label="choose_rate")
    for ax in (left, right):
        _plain_log_ticks(ax, costs)
        ax.axhline(np.log(2), color=GREY, lw=1, ls=":", label="ln 2: answering 0.5")
    left.set(xlabel="epoch", title="Learning curves", xlim=(0, runs.EPOCHS + 1))
    right.set(xlabel="learning rate α", title=f"After {runs.EPOCHS} epochs", xscale="log")
    right.set_xticks(runs.RATES[::2], map(_decimal, runs.RATES[::2]))
    figure.legend(*right.get_legend_handles_labels(), loc="outside lower center", ncols=4)
    [here] = right.plot([], [], "o", ms=13, mfc="none", mec=INK, mew=1.6)

    def update(rate: float) -> str:
        run = costs[runs.RATES.index(rate)]
        for curve, values in zip(curves, run, strict=True):
            curve.set_ydata(values)
        here.set_data([rate, rate], run[:, -1])
        return (
            f"α = {_decimal(rate)} ends with a cost of **{run[0, -1]:.3f}** on the training set "
            f"and **{run[1, -1]:.3f}** on the validation set. `choose_rate` picks "
            f"{_decimal(best[0])}.{note}"
        )

    rate = steps("learning rate α", runs.RATES, 0.0001, 600)
    rate.options = [(_decimal(each), each) for each in runs.RATES]
    rate.value = 0.0001
    return Scene(figure, [*curves, here], update, {"rate": rate})


@widget(
    "The mean picture of each class, the weights drawn as a picture, and the training and "
    "validation costs for each strength of penalty."
)
def weights(split: Split, flatten: Function, standardise: Function, fit: Function) -> Scene:
    numbers, (training, _, _), note = _own_or_recorded(
        "penalties", runs.over_penalties, split, flatten, standardise, fit
    )
    figure, unused = new_figure(size=(9, 3.4))
    unused.remove()
    axes: Any = figure.subplot_mosaic("1wc;0wc", width_ratios=[1, 2.2, 2.6])
    for y in (0, 1):
        mean = Pixels(axes[str(y)], f"mean: {training.names[y][:12]}", fontsize=10)
        mean.picture = training.images[training.Y[0] == y].mean(axis=0).astype(np.uint8)
    picture, ax = Pixels(axes["w"], "The weights (mid-grey is 0)"), axes["c"]
    places = range(len(runs.PENALTIES))
    _final_costs(ax, places, numbers["costs"])
    ax.set_xticks(places, [f"{lam:g}" for lam in runs.PENALTIES])
    ax.set(xlabel="penalty λ", ylabel="cost, without the penalty", ylim=(0, None))
    ax.set_title(f"After {runs.PENALTY_EPOCHS} epochs at α = {runs.PENALTY_RATE}")
    ax.legend(loc="lower right")
    [here] = ax.plot([], [], "o", ms=13, mfc="none", mec=INK, mew=1.6)

    def update(lam: float) -> str:
        i = runs.PENALTIES.index(lam)
        picture.picture, costs = numbers["pictures"][i], numbers["costs"][i]
        here.set_data([i, i], costs)
        return (
            f"With λ = {lam:g} the weights have length **{numbers['lengths'][i]:.2f}** (the picture "
            f"is stretched to full contrast). The cost is {costs[0]:.3f} on the training set and "
            f"{costs[1]:.3f} on the validation set.{note}"
        )

    return Scene(figure, [picture, here], update, {"lam": steps("penalty λ", runs.PENALTIES, 0)})


def strip(images: np.ndarray, places: int) -> np.ndarray:
    """Pictures side by side, with blank places after them."""
    padded = np.full((places, images.shape[1], images.shape[2] + 2, 3), 255, np.uint8)
    padded[:, :, :-2] = 240
    padded[: len(images), :, :-2] = images[:places]
    return np.hstack(list(padded))


@widget(
    "The validation pictures' probabilities, by true label, with the threshold as a line. Below "
    "are the pictures that it gets wrong: false alarms, then misses."
)
def threshold(
    split: Split,
    flatten: Function,
    standardise: Function,
    fit: Function,
    forward: Function,
    evaluate: Function,
    rate: float,
    lam: float,
) -> Scene:
    given = flatten, standardise, fit, forward, evaluate, rate, lam
    numbers, (_, pictures, _), note = _own_or_recorded(
        "thresholds", runs.over_thresholds, split, *given
    )
    A, Y, names = numbers["A"], pictures.Y[0], [name[:16] for name in pictures.names]
    figure, (top, *rows) = new_figure(size=(9, 3.9), nrows=3, height_ratios=[2.2, 1, 1])
    jitter = np.random.default_rng(0).uniform(-0.3, 0.3, len(A))
    for y, marker, colour in ((0, "o", ORANGE), (1, "^", BLUE)):
        top.plot(A[y == Y], (Y + jitter)[y == Y], marker, color=colour, ms=4, alpha=0.7)
    top.set(xlim=(-0.02, 1.02), xlabel=f"probability of {names[1]}", ylabel="label")
    top.set_yticks([0, 1], names)
    line = top.axvline(0.5, color=INK)
    titles = [
        f"False alarms: labelled {names[0]}, predicted {names[1]} (the worst {_SHOWN} at most)",
        f"Misses: labelled {names[1]}, predicted {names[0]} (the worst {_SHOWN} at most)",
    ]
    _, u, v, _ = pictures.images.shape
    galleries = [
        Pixels(ax, title, u / (_SHOWN * (v + 2)), loc="left", fontsize=10.5)
        for ax, title in zip(rows, titles, strict=True)
    ]
    ranked = np.argsort(A)
    worst_first = ranked[Y[ranked] == 0][::-1], ranked[Y[ranked] == 1]

    def update(threshold: float) -> str:
        i = runs.THRESHOLDS.index(threshold)
        (rejections, alarms), (misses, hits) = numbers["counts"][i]
        line.set_xdata([threshold, threshold])
        for gallery, worst, count in zip(galleries, worst_first, (alarms, misses), strict=True):
            gallery.picture = strip(pictures.images[worst[:count][:_SHOWN]], _SHOWN)
        return (
            f"False alarms: **{alarms}**. Misses: **{misses}**. The confusion matrix is "
            f"`[[{rejections}, {alarms}], [{misses}, {hits}]]`, and the accuracy is "
            f"**{numbers['accuracies'][i]:.1%}** against a baseline of {numbers['baseline']:.1%}."
            f"{note}"
        )

    controls = {"threshold": steps("threshold", runs.THRESHOLDS, 0.5, 600)}
    return Scene(figure, [line, *galleries], update, controls)
