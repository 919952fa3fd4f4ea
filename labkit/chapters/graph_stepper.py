"""Stepping forward and then backward through a drawn graph, on recorded numbers."""

from collections.abc import Callable, Iterator
from copy import deepcopy
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from labkit.chapters.graph_drawing import Frame, new_board, number, paint, shapes, title
from labkit.chapters.graph_examples import GRAPHS, NEURONS, Example
from labkit.recorded import recording
from labkit.scene import Scene, choice, slider, widget
from labkit.unfinished import Function, attempt

Ask = Callable[[Function, Example, Frame], dict[str, Any]]  # the student's numbers, by node


def frames(key: str) -> list[tuple[Frame, str]]:
    """Each moment of the two passes through the example called `key`, with its caption."""
    walk = recording("04_computation_graph", "walks")[key]
    return list(_frames((NEURONS | GRAPHS)[key], walk))


def _frames(example: Example, walk: dict[str, Any]) -> Iterator[tuple[Frame, str]]:
    frame = Frame(example.inputs)
    yield frame, "Only the inputs have values."
    for name, value in walk["forward"]:
        arriving = tuple((name, i) for i in range(len(example.graph[name][1])))
        frame = Frame(frame.values | {name: value}, active=arriving)
        yield frame, f"**Forward.** {title(example, name)} = {number(value)}."
    out = example.output
    frame = Frame(frame.values, totals={out: 1.0})
    yield frame, f"**Backward.** Raising {out} by 1 raises {out} by 1, so we start from d{out} = 1."
    for name, i, slope, share, total in walk["backward"]:
        parent = example.graph[name][1][i]
        caption = (
            f"**Backward.** {name} sends to {parent}: d{name} × local derivative = "
            f"{number(frame.totals[name])} × {number(slope)} = {number(share)}."
        )
        if parent in frame.totals:
            caption += f" It is **added** to the {number(frame.totals[parent])} already there."
        slopes, totals = frame.slopes | {(name, i): slope}, frame.totals | {parent: total}
        frame = replace(frame, slopes=slopes, totals=totals, active=((name, i),))
        yield frame, caption


def _remark(function: Function, ask: Ask, example: Example, last: Frame, backward: bool) -> str:
    """How the student's function compares with the finished picture."""
    wanted, prefix = (last.totals, "d") if backward else (last.values, "")

    def compare() -> str:
        for name, theirs in ask(function, deepcopy(example), deepcopy(last)).items():
            own = float(np.ravel(theirs).item())
            if not np.isclose(own, wanted[name], rtol=1e-4, atol=1e-6):
                return (
                    f"Your `{function.__name__}` gives {prefix}{name} = {number(own)}, "
                    f"where this pass ends with {number(wanted[name])}."
                )
        return f"Your `{function.__name__}` agrees with this pass."

    remark, problem = attempt(compare, [function])
    return str(remark or problem)


def _stepper(label: str, examples: dict[str, Example], *passes: tuple[Function, Ask]) -> Scene:
    figure, board = new_board()
    film = {}
    for key, example in examples.items():
        moments = frames(key)
        remark = partial(_remark, example=example, last=moments[-1][0])
        forward, backward = remark(*passes[0], backward=False), remark(*passes[1], backward=True)
        film[key] = [
            (shapes(example, frame), f"{caption} {backward if frame.totals else forward}")
            for frame, caption in moments
        ]

    def update(key: str, step: int) -> str:
        drawn, caption = film[key][step]
        paint(board, drawn)
        return caption

    controls = {
        "step": slider("step", 0, len(moments) - 1, 0, 1, 430),
        "key": choice(label, [*examples]),
    }
    return Scene(figure, [board], update, controls)


def _ask_neuron(*names: str) -> Ask:
    return lambda f, example, _: dict(zip(names, f(*example.inputs.values()), strict=True))


@widget(
    "The neuron's graph. Values appear from left to right, then derivatives from right to left."
)
def neuron_steps(neuron_forward: Function, neuron_backward: Function) -> Scene:
    forward, backward = _ask_neuron("z", "a", "L"), _ask_neuron("w₁", "w₂", "b")
    return _stepper("label", NEURONS, (neuron_forward, forward), (neuron_backward, backward))


@widget("A chosen graph. Values appear node by node, then derivatives are sent back edge by edge.")
def graph_steps(graph_forward: Function, graph_backward: Function) -> Scene:
    return _stepper(
        "graph",
        GRAPHS,
        (graph_forward, lambda f, example, _: f(example.graph, example.inputs)),
        (graph_backward, lambda f, example, last: f(example.graph, last.values, example.output)),
    )
