"""The figures and widgets of chapter 4."""

from dataclasses import replace
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from labkit import cards
from labkit.chapters.graph_drawing import Frame, new_board, paint, shapes
from labkit.chapters.graph_examples import FAN_OUT, NEURONS, Example, ladder, sigmoid_chain
from labkit.chapters.graph_stepper import frames, graph_steps, neuron_steps
from labkit.chapters.step_size import step_size
from labkit.figures import label, new_diagram, new_figure, picture
from labkit.style import BLUE, GREEN, GREY, INK, ORANGE, RED
from labkit.unfinished import Function, sentence_if_unfinished

__all__ = [
    "chords",
    "fan_out",
    "fan_out_slopes",
    "graph_steps",
    "layers",
    "nested_sigmoids",
    "neuron",
    "neuron_checked",
    "neuron_slopes",
    "neuron_steps",
    "step_size",
]


def _still(example: Example, frame: Frame) -> Figure:
    figure, board = new_board()
    paint(board, shapes(example, frame))
    return figure


def _with_slopes(key: str) -> Frame:
    last, _ = frames(key)[-1]
    return replace(last, totals={}, active=())


@picture(
    "Three parameters and two features feed the score z, z feeds a, and a and y feed the loss."
)
def neuron() -> Figure:
    example = NEURONS["y = 1"]
    return _still(example, Frame(example.inputs))


@picture("The neuron's graph with its values. The edges carry 2, 3 and 1, then 0.159, then −1.247.")
def neuron_slopes() -> Figure:
    return _still(NEURONS["y = 1"], _with_slopes("y = 1"))


@picture("x and y feed u. Then u and x feed v, and v and u feed f.")
def fan_out() -> Figure:
    return _still(FAN_OUT, Frame())


@picture("The same graph at x = 3 and y = 2, with a local derivative on each of its six edges.")
def fan_out_slopes() -> Figure:
    return _still(FAN_OUT, _with_slopes("fan-out"))


@picture("The curve t cubed and its tangent at 2. The central chord is nearer to parallel with it.")
def chords() -> Figure:
    figure, panels = new_figure(2, (8, 3), sharey=True)
    t = np.linspace(0.8, 3.2, 60)
    kinds = (("One-sided", [2, 3], ORANGE, 19), ("Central", [1, 3], BLUE, 13))
    for ax, (name, ends, colour, slope) in zip(panels, kinds, strict=True):
        ax.plot(t, t**3, color=GREY, label="$f(t) = t^3$")
        ax.plot(t, 12 * t - 16, ":", color=INK, lw=1.5, label="tangent at 2: slope 12")
        ax.plot(ends, np.power(ends, 3), "o-", color=colour, label=f"chord: slope {slope}")
        ax.set(title=f"{name}, with h = 1", xlabel="t", xticks=[1, 2, 3])
        ax.legend(loc="upper left")
    panels[0].set(ylabel="f(t)")
    return figure


@sentence_if_unfinished
def neuron_checked(
    neuron_forward: Function, neuron_backward: Function, gradient_check: Function
) -> cards.Card:
    """The student's gradient check, applied to their own neuron."""
    numbers = [*NEURONS["y = 1"].inputs.values()]
    theta, example = np.array(numbers[:3]), numbers[3:]
    claimed = np.array(neuron_backward(*numbers), float).reshape(3)
    estimate, error = gradient_check(
        lambda t: np.ravel(neuron_forward(*t, *example)[2]).item(), theta, claimed.copy(), 1e-5
    )

    def listed(gradient: Any) -> str:
        return ", ".join(f"{each:.6f}" for each in np.ravel(gradient))

    return cards.note(
        f"Your backward pass gives `{listed(claimed)}`. Nudging your forward pass gives "
        f"`{listed(estimate)}`. The relative error is {np.ravel(error).item():.0e}."
    )


@picture("Ten layers of two nodes between x and f, each joined to both nodes of the next layer.")
def layers() -> Figure:
    figure, ax = new_diagram((9, 2))
    graph, depth = ladder(10), range(1, 11)
    places = {"x": (0.4, 1.15), "f": (8.65, 1.15)}
    places |= {
        f"{row}{k}": (0.4 + 0.75 * k, y) for row, y in (("p", 1.7), ("q", 0.6)) for k in depth
    }

    def join(names: list[str], **look: Any) -> None:
        ax.plot(*np.transpose([places[name] for name in names]), **look)

    for name, (_, parents) in graph.items():
        for parent in parents:
            join([parent, name], color=GREY, lw=1)
    join(["x", *map("{}{}".format, "ppqpqqqppq", depth), "f"], color=RED, lw=3)
    join([*places], ls="", marker="o", ms=21, mfc="white", mec=BLUE, mew=1.3)
    for name in "xf":
        label(ax, places[name], f"${name}$", fontsize=12)
    label(ax, (4.5, 0.18), "Every edge points to the right. One path is marked.")
    return figure


@picture(
    "One, two and three nested sigmoids, and their derivatives. Each is flatter than the last."
)
def nested_sigmoids(graph_forward: Function, graph_backward: Function) -> Figure:
    figure, (left, right) = new_figure(2, (9, 3.1))
    xs = np.linspace(-6, 6, 61)
    for depth, colour, line in ((1, BLUE, "-"), (2, ORANGE, "--"), (3, GREEN, "-.")):
        graph, output = sigmoid_chain(depth), f"s{depth}"
        runs = [graph_forward(graph, {"s0": x}) for x in xs]
        slopes = [graph_backward(graph, values, output)["s0"] for values in runs]
        name = "σ(" * depth + "x" + ")" * depth
        left.plot(xs, np.ravel([values[output] for values in runs]), line, color=colour, label=name)
        right.plot(xs, np.ravel(slopes), line, color=colour)
    left.set(title="From your graph_forward", xlabel="x", ylabel="value")
    right.set(title="From your graph_backward", xlabel="x", ylabel="derivative")
    left.legend(loc="lower right")
    return figure
