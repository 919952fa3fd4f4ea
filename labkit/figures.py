"""Still figures, with alt text, and the pieces that diagrams are drawn from."""

import base64
import functools
import io
from collections.abc import Callable
from html import escape
from typing import Any

from matplotlib import style
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from labkit import cards
from labkit.style import INK, SKY, STYLE
from labkit.unfinished import sentence_if_unfinished

DPI = 96
Point = tuple[float, float]


def new_figure(panels: int = 1, size: Point = (9, 3.4), **subplots: Any) -> tuple[Figure, Any]:
    """A figure that pyplot does not know of, and its panels (one Axes, or an array of them)."""
    figure = Figure(figsize=size, dpi=DPI, layout="constrained")
    FigureCanvasAgg(figure)
    return figure, figure.subplots(ncols=panels, **subplots)


def picture(alt: str) -> Callable[[Callable[..., Figure]], Callable[..., cards.Card | None]]:
    """Turn a function that draws a figure into one that a notebook cell can end with."""

    def decorate(draw: Callable[..., Figure]) -> Callable[..., cards.Card | None]:
        @sentence_if_unfinished
        @functools.wraps(draw)
        def show(*args: Any, **kwargs: Any) -> cards.Card:
            with style.context(["default", STYLE]):
                figure, png = draw(*args, **kwargs), io.BytesIO()
                figure.savefig(png, format="png", dpi=1.5 * DPI)
            data, width = base64.b64encode(png.getvalue()).decode(), figure.get_figwidth() * DPI
            return cards.Card(
                cards.fill("picture", data=data, alt=escape(alt), width=int(width)), alt
            )

        return show

    return decorate


def new_diagram(size: Point) -> tuple[Figure, Axes]:
    """A blank page whose coordinates are inches from its lower left corner."""
    figure = Figure(figsize=size, dpi=DPI)
    FigureCanvasAgg(figure)
    ax = figure.add_axes((0, 0, 1, 1), xlim=(0, size[0]), ylim=(0, size[1]))
    ax.set_axis_off()
    return figure, ax


def label(ax: Axes, at: Point, text: str, **options: Any) -> Any:
    return ax.text(*at, text, **{"ha": "center", "va": "center", "color": INK, **options})


def node(ax: Axes, at: Point, text: str, colour: str = SKY, shape: str = "circle") -> Any:
    """Text in a "circle" or a "round" box."""
    box = {"boxstyle": f"{shape},pad=0.4", "facecolor": f"{colour}55", "edgecolor": colour}
    return label(ax, at, text, bbox=box, fontsize=12)


def arrow(ax: Axes, start: Point, end: Point, colour: str = INK, gap: float = 20) -> Any:
    """An arrow that stops `gap` points short of both ends, to leave room for nodes."""
    look = {"arrowstyle": "-|>", "color": colour, "shrinkA": gap, "shrinkB": gap, "lw": 1.4}
    return ax.annotate("", end, start, arrowprops=look)


def matrix(ax: Axes, centre: Point, shape: tuple[int, int], name: str, colour: str = SKY) -> None:
    """A grid of cells with its name underneath, to show shapes."""
    (rows, columns), side = shape, 0.26
    left, bottom = centre[0] - columns * side / 2, centre[1] - rows * side / 2
    for row in range(rows):
        for column in range(columns):
            corner = (left + column * side, bottom + row * side)
            ax.add_patch(
                Rectangle(corner, side, side, facecolor=f"{colour}66", edgecolor=INK, lw=0.6)
            )
    label(ax, (centre[0], bottom - 0.1), name, va="top")
