"""Chapter 7's widgets. Both work from the first minute, and add the student's results when they can."""

from functools import cache

import numpy as np
from matplotlib.colors import to_rgba_array

from labkit.chapters.network_problems import (
    CURVES,
    PIXELS,
    PLANES,
    RATE,
    REACH,
    STEPS,
    WIDTHS,
    activations,
    as_layers,
    random_start,
)
from labkit.figures import new_figure
from labkit.recorded import recording
from labkit.scene import Scene, choice, steps, widget
from labkit.style import BLUE, GREEN, GREY, INK, ORANGE, RED
from labkit.unfinished import Function, attempt

UNITS = [1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64]
_OWN_STEPS = 12  # few enough to keep up with the slider, and a third of a logarithmic axis
_CLASS_COLOURS = [BLUE, ORANGE, GREEN]
_TINTS = (255 * to_rgba_array(["#b3d5e8", "#f8e2b3", "#b3e2d5", "#666666"])).astype(np.uint8)
_LEGENDS = {
    "rings": "The classes are three rings of made-up points.",
    "penguins": "x₁ is bill length and x₂ bill depth, rescaled. Circles are Adélie, "
    "triangles Chinstrap and squares Gentoo.",
}


def _dots(curve: str, units: int) -> tuple[np.ndarray, np.ndarray]:
    knots = np.linspace(0, 1, units + 1)
    return knots, CURVES[curve](knots)


@cache
def largest_error(curve: str, units: int) -> float:
    x = np.linspace(0, 1, 20_001)
    return float(np.abs(np.interp(x, *_dots(curve, units)) - CURVES[curve](x)).max())


@widget("A curve with straight pieces that follow it, and the largest error against their number.")
def approximation(join_dots: Function, forward_pass: Function, relu: Function) -> Scene:
    figure, (left, right) = new_figure(2, (9, 3.5), width_ratios=[3, 2])
    [target] = left.plot([], [], color=GREY, lw=6, alpha=0.5, label="target f")
    [pieces] = left.plot([], [], ".-", color=BLUE, ms=8, label="dots joined")
    [own] = left.plot([], [], dashes=(3, 3), color=RED, label="your network")
    left.set(xlim=(-0.02, 1.02), ylim=(-1.2, 1.2), xlabel="input x", ylabel="output")
    left.set(title="The target and its approximation")
    [errors] = right.plot([], [], ".-", color=BLUE, lw=1.3)
    [here] = right.plot([], [], "o", ms=12, mfc="none", mec=INK, mew=1.8)
    right.set(xscale="log", yscale="log", xlim=(0.8, 80), ylim=(0.001, 3), title="Error by width")
    right.set(xlabel="hidden units p", ylabel="largest error")
    right.set_xticks([1, 4, 16, 64], ["1", "4", "16", "64"])
    right.set_yticks([0.001, 0.01, 0.1, 1], ["0.001", "0.01", "0.1", "1"])
    right.minorticks_off()
    right.grid(alpha=0.3)
    figure.legend(loc="outside lower left", ncols=3, frameon=False)
    x = np.linspace(0, 1, 385)  # every knot is one of these

    def draw_own(curve: str, units: int) -> None:
        Zs, _ = forward_pass(*as_layers(join_dots(*_dots(curve, units))), x[None].copy(), relu)
        own.set_data(x, np.array(Zs[-1], float).reshape(x.shape))

    def update(units: int, curve: str) -> str:
        error = largest_error(curve, units)
        y = CURVES[curve](x)
        target.set_data(x, np.where(np.abs(np.gradient(y)) > 0.3, np.nan, y))  # a gap at a jump
        pieces.set_data(*_dots(curve, units))
        errors.set_data(UNITS, [largest_error(curve, each) for each in UNITS])
        here.set_data([units], [error])
        own.set_data([], [])
        _, problem = attempt(lambda: draw_own(curve, units), [join_dots, forward_pass])
        return f"With p = {units} the largest error is **{error:.3g}**. {problem}"

    controls = {"units": steps("hidden units p", UNITS, 4), "curve": choice("target", [*CURVES])}
    return Scene(figure, [target, pieces, own, errors, here], update, controls)


def _map(classes: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """Pixels in pale class colours, with dark borders so that nothing rests on colour alone."""
    grid = np.repeat(classes, lengths).reshape(PIXELS, PIXELS)
    down, across = np.diff(grid, axis=0, append=grid[-1:]), np.diff(grid, append=grid[:, -1:])
    pixels: np.ndarray = _TINTS[np.where(down | across, -1, grid)]
    return pixels


@widget(
    "Points of three classes on a map of the class that a trained network predicts, and the cost "
    "at each step of its training."
)
def boundaries(train_network: Function, relu: Function, kinked_slopes: Function) -> Scene:
    recorded = recording("07_multilayer_networks", "boundaries")
    functions = activations(relu, kinked_slopes)
    figure, (left, right) = new_figure(2, (7.8, 3.7))
    extent = (-REACH, REACH, -REACH, REACH)
    regions = left.imshow([[0]], extent=extent, origin="lower", interpolation="nearest")
    points = [
        left.plot([], [], marker, color=colour, ms=4.5, mec=INK, mew=0.4)[0]
        for marker, colour in zip("o^s", _CLASS_COLOURS, strict=True)
    ]
    left.set(xlabel="feature $x_1$", ylabel="feature $x_2$", title="Predicted class")
    right.axhline(np.log(3), color=INK, lw=0.8, ls=":", label="guessing: ln 3")
    [curve] = right.plot([], [], color=BLUE, label="recorded run")
    [own] = right.plot([], [], "x", color=RED, mew=1.5, label="your first steps")
    right.set(xscale="log", xlim=(0.8, STEPS), ylim=(0, 2.1), title="Cost during training")
    right.set(xlabel="step", ylabel="cost J before the step")
    right.set_xticks([1, 10, 100, 1000], ["1", "10", "100", "1,000"])
    right.legend(loc="upper right")

    def draw_own(plane: str, activation: str, shapes: list[tuple[int, int]]) -> None:
        if activation not in functions:
            return
        X, Y = (array.copy() for array in PLANES[plane]())
        *_, costs = train_network(
            *random_start(shapes), X, Y, *functions[activation], RATE, _OWN_STEPS
        )
        own.set_data(np.arange(_OWN_STEPS) + 1, np.array(costs, float).reshape(_OWN_STEPS))

    def update(width: int, activation: str, plane: str) -> str:
        run, (X, Y) = recorded["runs"][plane, activation, width], PLANES[plane]()
        regions.set_data(_map(run["classes"], run["lengths"]))
        for line, members in zip(points, Y == 1, strict=True):
            line.set_data(*X[:, members])
        curve.set_data(recorded["steps"], run["costs"])
        own.set_data([], [])
        _, problem = attempt(lambda: draw_own(plane, activation, run["shapes"]), [train_network])
        return (
            f"Widths 2 → {width} → 3 with {activation}: **{run['correct']} of {Y.shape[1]}** right, "
            f"at a cost of {run['costs'][-1]:.3f}. {_LEGENDS[plane]} {problem}"
        )

    controls = {
        "width": steps("hidden units", WIDTHS, 2, 320),
        "activation": choice("activation", ["identity", "ReLU", "tanh"], 200),
        "plane": choice("data", [*PLANES], 180),
    }
    return Scene(figure, [regions, *points, curve, own], update, controls)
