"""The student's layer at work on handwritten digits, with the slope of every neuron."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from labkit import data
from labkit.chapters.activation_targets import saturated, targets
from labkit.figures import new_figure
from labkit.scene import Scene, choice, slider, steps, widget
from labkit.unfinished import Function

NEURONS, EXAMPLES = 8, 12
_SIZES = [0.03, 0.05, 0.1, 0.2, 0.3, 0.5, 1, 2, 3]


def _inputs() -> tuple[np.ndarray, np.ndarray]:
    """W and X: random weights of size 1, and digits with ink from 0 to 1."""
    X = data.digits()[0][:EXAMPLES].reshape(EXAMPLES, -1).T / 16
    return np.random.RandomState(1).normal(size=(NEURONS, len(X))), X


@widget(
    "Three grids with a row for each neuron and a column for each example: the pre-activations, "
    "the post-activations and the slopes."
)
def digit_layer(
    layer: Function,
    sigmoid: Function,
    tanh: Function,
    relu: Function,
    hard_tanh: Function,
    smooth_slopes: Function,
    kinked_slopes: Function,
) -> Scene:
    activations = {  # each with the function that gives its slope, and which result that is
        "tanh": (tanh, smooth_slopes, 1),
        "sigmoid": (sigmoid, smooth_slopes, 0),
        "hard tanh": (hard_tanh, kinked_slopes, 1),
        "ReLU": (relu, kinked_slopes, 0),
    }
    recorded, (W, X) = targets(), _inputs()
    figure, (left, middle, right) = new_figure(3, (8.6, 3.3), sharey=True)
    grids = [
        _grid(left, "Pre-activations Z", "RdBu_r", (-3, 3), "both"),
        _grid(middle, "Post-activations A", "RdBu_r", (-3, 3), "max"),
        _grid(right, "Slopes (dark is flat)", "cividis", (0, 1), "neither"),
    ]
    left.set(ylabel="neuron", yticks=range(1, NEURONS + 1), ylim=(NEURONS + 0.5, 0.5))

    def update(name: str, size: float, bias: float) -> str:
        activation, both_slopes, part = activations[name]
        both = layer(size * W, np.full((NEURONS, 1), bias), X.copy(), activation)
        Z, A = np.array(both, float).reshape(2, NEURONS, EXAMPLES)
        slopes = np.array(both_slopes(Z.copy())[part], float).reshape(Z.shape)
        for grid, values in zip(grids, (Z, A, slopes), strict=True):
            grid.set_array(values)
        flat = saturated(slopes, recorded[name])
        return (
            f"**{flat.mean():.0%}** of the entries are saturated. Neurons that are saturated for "
            f"every example: **{flat.all(axis=1).sum()}** of {NEURONS}."
        )

    controls = {
        "name": choice("activation", [*activations], 200),
        "size": steps("size of the weights", _SIZES, 0.1, 320),
        "bias": slider("every bias", -3.0, 3.0, 0.0, 0.25),
    }
    return Scene(figure, grids, update, controls)


def _grid(ax: Axes, title: str, colours: str, limits: tuple[int, int], beyond: str) -> Any:
    columns, rows = np.arange(1, EXAMPLES + 1), np.arange(1, NEURONS + 1)
    blank = np.zeros((NEURONS, EXAMPLES))
    grid = ax.pcolormesh(columns, rows, blank, cmap=colours, clim=limits)
    ax.set(title=title, xlabel="example", xticks=[1, 4, 8, EXAMPLES])
    ax.figure.colorbar(grid, ax=ax, location="bottom", extend=beyond)
    return grid
