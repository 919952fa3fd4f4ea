"""The widgets of chapter 3: a chord on each loss, descent on each cost, and a hidden saddle."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from labkit.figures import new_figure
from labkit.recorded import recording
from labkit.scene import Scene, slider, steps, widget
from labkit.style import BLUE, GREY, INK, ORANGE, RED
from labkit.unfinished import Function, attempt

CHAPTER = "03_losses"

_TITLES = {"squared": "Squared loss after a sigmoid", "log": "Log loss"}
_ARRIVED = 0.25  # a distance from the minimum that the star covers


@widget(
    "The squared loss and the log loss of one example against its weight, each with a chord. "
    "Wherever the curve rises above the chord, the space between them is shaded."
)
def chord(sigmoid: Function, squared_loss: Function, log_loss_from_scores: Function) -> Scene:
    curves = recording(CHAPTER, "against_score")
    figure, panels = new_figure(2, (8.4, 3.2))
    w, few = np.linspace(-6, 6, 121), np.arange(-5.5, 6)
    own = {"squared": lambda Z, Y: squared_loss(sigmoid(Z), Y)[0], "log": log_loss_from_scores}
    drawn = {}
    for ax, name, top in zip(panels, _TITLES, (0.54, 6.3), strict=True):
        ax.set(title=_TITLES[name], xlabel="weight w", ylabel="loss")
        ax.set(xlim=(-6.3, 6.3), ylim=(-0.05 * top, top))
        drawn[name] = [
            *ax.fill([0], [0], color=ORANGE, lw=0, label="loss above the chord"),
            *ax.plot([], [], color=BLUE, label="loss"),
            *ax.plot([], [], "x", color=RED, mew=1.5, label="your function"),
            *ax.plot([], [], "o-", color=INK, lw=1.2, ms=5, label="chord"),
        ]
    figure.legend(handles=drawn["log"], loc="outside lower center", ncols=4, frameon=False)

    def draw(name: str, ends: np.ndarray, x: float, y: int) -> float:
        """Returns the height of the loss over the chord's midpoint."""
        shade, curve, crosses, line = drawn[name]

        def loss(weights: Any) -> Any:
            return np.interp(weights * x, curves["z"], curves[name][y])

        between, straight = np.linspace([ends[0], loss(ends[0])], [ends[1], loss(ends[1])]).T
        shade.set_xy(np.c_[between, np.maximum(loss(between), straight)])
        curve.set_data(w, loss(w))
        crosses.set_data([], [])
        line.set_data(ends, loss(ends))
        return float(loss(ends.mean()) - loss(ends).mean())

    def draw_own(x: float, y: int) -> None:
        for name, (_, _, crosses, _) in drawn.items():
            losses = own[name](few[None] * x, np.full((1, few.size), float(y)))
            crosses.set_data(few, np.array(losses, float).reshape(few.size))

    def update(w1: float, w2: float, x: float, y: int) -> str:
        gaps = {name: draw(name, np.array([w1, w2]), x, y) for name in drawn}
        _, problem = attempt(lambda: draw_own(x, y), [squared_loss, log_loss_from_scores])
        squared, log = (_side(gap) for gap in gaps.values())
        return f"At the midpoint the squared loss is {squared}, and the log loss {log}. {problem}"

    controls = {
        "w1": slider("end w₁", -6, 6, 0, 0.2, 380),
        "w2": slider("end w₂", -6, 6, 4, 0.2, 380),
        "x": steps("feature x", [-1, -0.5, 0.5, 1], 1, 380),
        "y": slider("label y", 0, 1, 1, 1, 380),
    }
    return Scene(figure, [artist for each in drawn.values() for artist in each], update, controls)


def _side(gap: float) -> str:
    if abs(gap) < 0.0005:
        return "level with its chord"
    return f"**{gap:.3f} above** its chord" if gap > 0 else f"{-gap:.3f} below its chord"


@widget(
    "Contour maps of the squared cost and the log cost over the weight and the bias, each with the "
    "path of gradient descent from the chosen start."
)
def surfaces() -> Scene:
    runs = recording(CHAPTER, "surfaces")
    figure, panels = new_figure(2, (8.4, 3.6))
    levels = {
        "squared": [0.04, 0.055, 0.07, 0.1, 0.15, 0.2, 0.24, 0.26, 0.3, 0.35, 0.4, 0.43],
        "log": [0.3, 0.4, 0.6, 1, 2, 4, 6, 8, 11, 14, 17, 21],
    }
    drawn = {}
    for ax, name in zip(panels, _TITLES, strict=True):
        _draw_map(ax, runs["axis"], runs[name], levels[name])
        ax.set(title=f"{name.capitalize()} cost, and its minimum ★")
        drawn[name] = [
            *ax.plot([], [], color=RED),
            *ax.plot([], [], "o", color="white", mec=INK, ms=7, label="start"),
            *ax.plot([], [], "s", color=RED, mec=INK, ms=5, label=f"after {runs['steps']} steps"),
        ]
    figure.legend(handles=drawn["log"][1:], loc="outside lower center", ncols=2, frameon=False)
    starts = runs["starts"].tolist()

    def draw(name: str, at: tuple[int, int]) -> str:
        path, (line, start, end) = runs[name]["paths"][at], drawn[name]
        line.set_data(*path.T)
        start.set_data(*path[:1].T)
        end.set_data(*path[-1:].T)
        arrived = np.linalg.norm(path[-1] - runs[name]["best"]) < _ARRIVED
        return (
            f"{name.capitalize()} cost: **{'arrived' if arrived else 'not there yet'}**, with "
            f"{runs[name]['right'][at]} of {runs['birds']} penguins right."
        )

    def update(w: float, b: float) -> str:
        return " ".join(draw(name, (starts.index(w), starts.index(b))) for name in drawn)

    controls = {"w": steps("starting w", starts, 0, 380), "b": steps("starting b", starts, 4, 380)}
    return Scene(figure, [artist for each in drawn.values() for artist in each], update, controls)


def _draw_map(ax: Axes, axis: np.ndarray, surface: dict[str, Any], levels: Any) -> None:
    filled = ax.contourf(axis, axis, surface["costs"].T, levels, cmap="Blues", alpha=0.75)
    ax.contour(filled, colors=GREY, linewidths=0.5)
    ax.figure.colorbar(filled, label="cost", format="%g")
    ax.plot(*surface["best"], "*", color=ORANGE, mec=INK, ms=16, mew=0.6)
    ax.set(xlabel="weight w", ylabel="bias b", xticks=range(-8, 9, 4), yticks=range(-8, 9, 4))


@widget(
    "On the left, contours of u squared plus v squared plus r u v, shaded where it is negative, "
    "with a line through the origin. On the right, the function along that line and along an axis."
)
def saddle() -> Scene:
    figure, (left, right) = new_figure(2, (7.6, 3.5))
    left.set(xlim=(-2, 2), ylim=(-2, 2), xlabel="u", ylabel="v", aspect="equal")
    left.set(title="$f = u^2 + v^2 + r\\,uv$, from above", xticks=range(-2, 3), yticks=range(-2, 3))
    right.set(xlim=(-2, 2), ylim=(-4, 6), xlabel="distance along the line", ylabel="f")
    right.set(title="From the side")
    t, around = np.linspace(-2, 2, 41), np.radians(np.arange(0, 360.5, 0.5))
    circle = np.array([np.cos(around), np.sin(around)])
    [on_axis] = right.plot(t, t**2, ":", color=INK, lw=1.5, label="along either axis")
    [below] = left.fill([0], [0], color=ORANGE, alpha=0.5, lw=0, label="f below 0")
    [contours] = left.plot([], [], color=GREY, lw=1)
    [line] = left.plot([], [], color=BLUE)
    [cut] = right.plot([], [], color=BLUE, label="along your line")
    figure.legend(handles=[below, cut, on_axis], loc="outside lower center", ncols=3, frameon=False)

    def update(r: float, angle: int) -> str:
        # f is its value on the unit circle times the distance squared, which gives the contours.
        rim = 1 + r * circle.prod(axis=0)
        below.set_xy((3 * circle * (rim < -1e-9)).T)
        reach = np.where(abs(rim) > 0.01, abs(rim), np.nan) ** -0.5 * circle
        gap = np.full((2, 1), np.nan)
        reach[:, 1:][:, rim[1:] * rim[:-1] < 0] = np.nan  # a contour never crosses f = 0
        contours.set_data(np.hstack([np.c_[reach * f**0.5, gap] for f in (0.5, 1.5, 2.5)]))
        u, v = np.cos(np.radians(angle)), np.sin(np.radians(angle))
        bend = round(1 + r * u * v, 9) + 0.0
        line.set_data([-3 * u, 3 * u], [-3 * v, 3 * v])
        cut.set_data(t, bend * t**2)
        verdict = "curves up" if bend > 0 else "curves down" if bend < 0 else "is flat"
        return (
            f"Along your line f **{verdict}**: its second derivative is {2 * bend:.2f}. "
            "Along either axis it is 2, whatever r is."
        )

    controls = {
        "r": slider("cross term r", -4, 4, 1, 0.25, 350),
        "angle": slider("angle in degrees", 0, 180, 30, 5, 350),
    }
    return Scene(figure, [below, contours, line, cut], update, controls)
