"""A computation graph with numbers on it, drawn as outlines.

Nearly every number changes as a widget steps, and matplotlib's text is slow to paint. So boxes,
arrows and lettering are all paths in one collection.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import numpy as np
from matplotlib.collections import PathCollection
from matplotlib.figure import Figure
from matplotlib.patches import FancyBboxPatch
from matplotlib.path import Path
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D

from labkit.chapters.graph_examples import Example
from labkit.figures import new_diagram
from labkit.style import BLUE, GREY, INK, RED, SKY

Edge = tuple[str, int]  # a node, and a position in its tuple of parents
Shape = tuple[Path, str, str]  # an outline, its fill and its border

_FORMULAS = {
    "add": "{} + {}",
    "sub": "{} − {}",
    "mul": "{} × {}",
    "sigmoid": "σ({})",
    "log": "ln {}",
    "score": "w₁x₁ + w₂x₂ + b",
    "loss": "loss({}, {})",
}
_HEIGHT = 0.74


@dataclass(frozen=True)
class Frame:
    """What is written on a graph at one moment."""

    values: dict[str, float] = field(default_factory=dict)
    slopes: dict[Edge, float] = field(default_factory=dict)
    totals: dict[str, float] = field(default_factory=dict)
    active: tuple[Edge, ...] = ()  # they point backwards once there are totals


def number(value: float) -> str:
    return f"{round(value, 3) + 0.0:g}".replace("-", "−")


def title(example: Example, name: str) -> str:
    operation, parents = example.graph[name]
    return f"{name} = {_FORMULAS[operation].format(*parents)}" if parents else name


def new_board() -> tuple[Figure, PathCollection]:
    figure, ax = new_diagram((9, 3.2))
    board = PathCollection([], linewidths=1.3, snap=False)
    ax.add_collection(board, autolim=False)
    return figure, board


def paint(board: Any, drawn: list[Shape]) -> None:
    paths, fills, borders = zip(*drawn, strict=True)
    board.set_paths(paths)
    board.set_facecolor(fills)
    board.set_edgecolor(borders)


def shapes(example: Example, frame: Frame) -> list[Shape]:
    edges = [(name, i) for name, (_, parents) in example.graph.items() for i in range(len(parents))]
    return [
        *(shape for edge in edges for shape in _edge(example, frame, edge)),
        *(shape for name in example.graph for shape in _node(example, frame, name)),
    ]


@cache
def _lettering(text: str) -> Path:
    """Centred on the origin, in inches."""
    outline = TextPath((0, 0), text, size=11)
    middle = np.asarray(outline.vertices)[:, 0].max() / 2
    return outline.transformed(Affine2D().translate(-middle, -4).scale(1 / 72))


def _text(text: str, at: Any, colour: str) -> Shape:
    outline = _lettering(text)
    return Path(outline.vertices + np.asarray(at), outline.codes), colour, "none"


def _half_size(example: Example, name: str) -> np.ndarray:
    lettering = np.asarray(_lettering(title(example, name)).vertices)
    return np.array([max(0.62, lettering[:, 0].max() + 0.12), _HEIGHT / 2])


def _node(example: Example, frame: Frame, name: str) -> Iterator[Shape]:
    (x, y), (across, up) = example.places[name], _half_size(example, name)
    box = FancyBboxPatch((x - across, y - up), 2 * across, 2 * up, "round,pad=0,rounding_size=0.1")
    colour = SKY if example.graph[name][1] else GREY
    yield box.get_path(), f"{colour}22", colour
    yield _text(title(example, name), (x, y + 0.22 if frame.values else y), INK)
    if name in frame.values:
        yield _text(number(frame.values[name]), (x, y), BLUE)
    if name in frame.totals:
        yield _text(f"d{name} = {number(frame.totals[name])}", (x, y - 0.22), RED)


def _edge(example: Example, frame: Frame, edge: Edge) -> Iterator[Shape]:
    name, i = edge
    parents = example.graph[name][1]
    start, end = np.array(example.places[parents[i]]), np.array(example.places[name])
    along = (end - start) / np.hypot(*(end - start))
    side = np.array([-along[1], along[0]])

    def to_border(node: str) -> Any:
        return along * (0.04 + 1 / np.max(np.abs(along) / _half_size(example, node)))

    start, end = start + to_border(parents[i]), end - to_border(name)
    if parents.count(parents[i]) > 1:
        side = -side if i else side
        start, end = start + 0.13 * side, end + 0.13 * side
    if edge in frame.slopes:
        clear = 0.14 + 0.1 * abs(side[0])  # a number is wider than it is tall
        yield _text(number(frame.slopes[edge]), (start + end) / 2 + clear * side, INK)
    if edge not in frame.active:
        yield _arrow(start, end, 0.009), GREY, "none"
    elif frame.totals:
        yield _arrow(end, start, 0.022), RED, "none"
    else:
        yield _arrow(start, end, 0.022), BLUE, "none"


def _arrow(start: np.ndarray, end: np.ndarray, shaft: float) -> Path:
    length = np.hypot(*(end - start))
    half = [(0, shaft), (length - 0.13, shaft), (length - 0.13, shaft + 0.045)]
    outline = np.array([*half, (length, 0), *[(x, -y) for x, y in half[::-1]], half[0]])
    dx, dy = (end - start) / length
    return Path(start + outline @ [[dx, dy], [-dy, dx]], closed=True)
