"""Each activation and its slope: the recorded target, and the student's own over it."""

from functools import cache
from typing import Any

import numpy as np
from matplotlib.collections import PolyCollection
from matplotlib.patches import Patch

from labkit.chapters.activation_targets import (
    GRID,
    KINKS,
    REACH,
    nearest,
    saturated,
    targets,
    with_gaps,
)
from labkit.figures import new_figure
from labkit.scene import Scene, choice, slider, widget
from labkit.style import GREY, INK, ORANGE, RED, SKY
from labkit.unfinished import Function, attempt

Source = tuple[Function, int | None]  # a function, and which of its results if it has two

_SHADE, _HEIGHTS = f"{ORANGE}30", (-1.5, 2.5)


@widget(
    "The chosen activation beside its slope, with a tangent at the chosen z. Stretches where it "
    "is nearly flat are shaded, and your own curves are dashed over the targets."
)
def curves(
    identity_and_sign: Function,
    sigmoid: Function,
    tanh: Function,
    relu: Function,
    hard_tanh: Function,
    smooth_slopes: Function,
    kinked_slopes: Function,
) -> Scene:
    sources: dict[str, list[Source]] = {
        "sigmoid": [(sigmoid, None), (smooth_slopes, 0)],
        "tanh": [(tanh, None), (smooth_slopes, 1)],
        "ReLU": [(relu, None), (kinked_slopes, 0)],
        "hard tanh": [(hard_tanh, None), (kinked_slopes, 1)],
        "identity": [(identity_and_sign, 0)],
        "sign": [(identity_and_sign, 1)],
    }
    recorded = targets()
    figure, (left, right) = new_figure(2, (8.6, 3.5), gridspec_kw={"wspace": 0.06})
    left.set(ylim=_HEIGHTS, ylabel="post-activation a", title="The activation")
    right.set(ylim=(-0.1, 1.15), ylabel="slope da/dz", title="Its slope")
    shades, wanted, own, dots = [], [], [], []
    for ax in (left, right):
        ax.set(xlim=(-REACH, REACH), xlabel="pre-activation z")
        ax.axhline(0, color=GREY, lw=0.6)
        shade = PolyCollection([], facecolors=_SHADE, lw=0, transform=ax.get_xaxis_transform())
        shades.append(ax.add_collection(shade, autolim=False))
        wanted += ax.plot([], [], color=SKY, lw=5, label="target")
        own += ax.plot([], [], "--", color=RED, lw=2, label="yours")
        dots += ax.plot([], [], "o", color=INK)
    [tangent] = left.plot([], [], color=INK, lw=1.2, label="tangent")
    flat = Patch(color=_SHADE, label="saturated: slope at most a tenth of the steepest")
    handles = [wanted[0], own[0], tangent, flat]
    figure.legend(handles=handles, loc="outside lower center", ncols=4, frameon=False)
    own_row = cache(_own_row)

    def update(name: str, z: float) -> str:
        rows = recorded[name]
        for shade, line, own_line, dot, row in zip(shades, wanted, own, dots, rows, strict=True):
            shade.set_verts(_boxes(saturated(rows[1], rows)))
            line.set_data(GRID, with_gaps(row))
            own_line.set_data([], [])
            dot.set_data([z], [row[nearest(z)]])
        problems = []
        for own_line, source in zip(own, sources[name], strict=False):
            row, problem = own_row(*source)
            problems.append(problem)
            if not problem:
                own_line.set_data(GRID, row)
        a, slope = rows[:, nearest(z)]
        if round(z, 2) in KINKS.get(name, []):
            tangent.set_data([], [])
            dots[1].set_data([], [])
            found = "has **no derivative**"
        else:
            tangent.set_data([z - 1.5, z + 1.5], [a - 1.5 * slope, a + 1.5 * slope])
            found = f"has a slope of **{slope:.3g}**"
        problem = next(filter(None, problems), "")
        beyond = "" if _HEIGHTS[0] <= a <= _HEIGHTS[1] else " (off the chart)"
        return f"At z = {z:g}, {name} gives a = {a:.4g}{beyond} and {found}. {problem}"

    controls = {
        "name": choice("activation", [*sources]),
        "z": slider("z", -float(REACH), REACH, 1.0, 0.1, 430),
    }
    return Scene(figure, [*shades, *wanted, *own, tangent, *dots], update, controls)


def _own_row(function: Function, part: int | None) -> tuple[Any, str]:
    def run() -> np.ndarray:
        result = function(GRID.copy())
        row = np.array(result if part is None else result[part], float)
        return with_gaps(row.reshape(GRID.shape))

    return attempt(run, [function])


def _boxes(chosen: np.ndarray) -> list[list[tuple[float, float]]]:
    """A full-height rectangle over each chosen stretch of the grid."""
    edges: Any = np.flatnonzero(np.diff(chosen, prepend=False, append=False)).reshape(-1, 2)
    return [[(low, 0), (low, 1), (high, 1), (high, 0)] for low, high in GRID[edges - [0, 1]]]
