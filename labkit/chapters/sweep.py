"""The learning-rate sweep: recorded runs from the first minute, the student's own over them."""

from collections import deque
from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.ticker import NullFormatter

from labkit.chapters.penguin_descent import RATES, STEPS, penguins, regime
from labkit.figures import new_figure
from labkit.recorded import recording
from labkit.scene import Scene, steps, widget
from labkit.style import BLUE, GREEN, GREY, INK, ORANGE, PURPLE, RED, SKY
from labkit.unfinished import attempt

_REGIMES = {
    "crawling": (SKY, "Every step helps, but 50 of them are not enough."),
    "converging": (GREEN, "It has reached the bottom of the bowl."),
    "oscillating": (ORANGE, "Each step jumps over the minimum, and the next jumps back."),
    "diverging": (PURPLE, "It is thrown higher than where it started."),
}
_OWN_STEPS = (1, 2, 4, 8, STEPS)  # `train` returns only its last point, so each costs a run
_COST_TICKS = [0.3, 0.5, 1, 2, 4, 8]


@widget(
    "Three plots for the chosen learning rate: cost against step, the path of (w, b) on the "
    "contours of the cost, and the final cost for every rate."
)
def sweep(train: Callable[..., Any] | None = None) -> Scene:
    runs = recording("05_logistic_regression", "sweep")
    paths, costs, lowest = runs["paths"], runs["costs"], runs["lowest"]
    names = [regime(path, cost, lowest) for path, cost in zip(paths, costs, strict=True)]
    figure, (left, middle, right) = new_figure(3, (9, 3.6))
    _draw_cost_axes(left, lowest, xlabel="step", title="Cost at each step", xlim=(-1, STEPS + 1))
    _draw_contours(middle, runs)
    _draw_final_costs(right, costs[:, -1], names, lowest)

    faint = [LineCollection([], colors=GREY, linewidths=1, alpha=0.45) for _ in range(2)]
    left.add_collection(faint[0], autolim=False)
    middle.add_collection(faint[1], autolim=False)
    [curve] = left.plot([], [], color=BLUE, label="recorded run")
    [path] = middle.plot([], [], ".-", color=BLUE, lw=1.3, ms=5)
    [here] = right.plot([], [], "o", ms=12, mfc="none", mec=INK, mew=1.8)
    [own_curve] = left.plot([], [], "--", color=RED, lw=1.5, label="your train")
    [own_path] = middle.plot([], [], "x", color=RED, ms=8, mew=2)
    handles = [curve, own_curve] if train else [curve]
    figure.legend(handles=handles, loc="outside lower left", ncols=2, frameon=False)
    earlier: deque[int] = deque(maxlen=4)
    X, Y = penguins()

    def draw_own(train: Callable[..., Any], rate: float) -> str:
        own = [train(X.copy(), Y.copy(), rate, k) for k in _OWN_STEPS]
        points = np.array([(np.ravel(w).item(), np.ravel(b).item()) for w, b, _ in own], float)
        own_costs = np.array(own[-1][2], float).reshape(STEPS)
        own_curve.set_data(np.arange(STEPS), own_costs)
        own_path.set_data(*points.T)
        return "" if np.isfinite(own_costs).all() else "Your curve has gaps where it met ln 0."

    def update(rate: float) -> str:
        i = RATES.index(rate)
        faint[0].set_segments([np.c_[np.arange(STEPS + 1), costs[k]] for k in earlier])
        faint[1].set_segments([paths[k] for k in earlier])
        earlier.append(i)
        curve.set_data(np.arange(STEPS + 1), costs[i])
        path.set_data(*paths[i].T)
        here.set_data([rate], [costs[i, -1]])
        own_curve.set_data([], [])
        own_path.set_data([], [])
        remark, problem = attempt(lambda: draw_own(train, rate), [train]) if train else ("", "")
        return (
            f"α = {rate:g} is **{names[i]}**. {_REGIMES[names[i]][1]} The cost after {STEPS} steps "
            f"is {costs[i, -1]:.3f}; the lowest possible is {lowest:.3f}. {remark or problem}"
        )

    moving = [*faint, curve, path, here, own_curve, own_path]
    return Scene(figure, moving, update, {"rate": steps("learning rate α", RATES, 0.1, 600)})


def _draw_cost_axes(ax: Axes, lowest: float, **labels: Any) -> None:
    ax.set(yscale="log", ylim=(0.27, 16), ylabel="cost J", **labels)
    ax.set_yticks(_COST_TICKS, [f"{tick:g}" for tick in _COST_TICKS])
    ax.yaxis.set_minor_formatter(NullFormatter())
    ax.axhline(lowest, color=INK, lw=0.8, ls=":")


def _draw_contours(ax: Axes, runs: dict[str, Any]) -> None:
    levels = runs["lowest"] + np.array([0.005, 0.02, 0.05, 0.1, 0.2, 0.4, 0.8, 1.6])
    ax.contour(runs["w"], runs["b"], runs["surface"], levels, colors=GREY, linewidths=0.7)
    ax.plot(*runs["best"], "*", color=ORANGE, mec=INK, ms=14, mew=0.6)
    ax.set(xlabel="weight w", ylabel="bias b", title="Path to the minimum ★")
    ax.set(xlim=runs["w"][[0, -1]], ylim=runs["b"][[0, -1]])


def _draw_final_costs(ax: Axes, final: np.ndarray, names: list[str], lowest: float) -> None:
    _draw_cost_axes(ax, lowest, xlabel="learning rate α", title=f"Cost after {STEPS} steps")
    for (name, (colour, _)), marker in zip(_REGIMES.items(), "os^D", strict=True):
        chosen = np.array(names) == name
        ax.plot(np.array(RATES)[chosen], final[chosen], marker, color=colour, ms=4, label=name)
    ax.set(xscale="log", xlim=(0.006, 100), ylim=(0.27, 3.9))
    ax.set_xticks([0.01, 0.1, 1, 10, 100], ["0.01", "0.1", "1", "10", "100"])
    ax.legend(loc="upper left", handletextpad=0.1)
