"""Drawing the plane of two features: labelled points, and the line that some weights define."""

from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.patches import Polygon

from labkit.style import BLUE, INK, ORANGE, RED, SKY

_FAR = 1000  # beyond the edge of every plot
RING: dict[str, Any] = {"marker": "o", "ls": "", "mfc": "none", "mec": RED, "mew": 2}


def plane(ax: Axes, low: float, high: float, **labels: Any) -> None:
    """Equal scales, so that a right angle looks like one."""
    ax.set(xlim=(low, high), ylim=(low, high), aspect="equal", xlabel="$x_1$", ylabel="$x_2$")
    ticks = range(int(np.ceil(low)), int(high) + 1)
    ax.set(xticks=ticks, yticks=ticks, **labels)


def penguin_plane(ax: Axes) -> None:
    ax.set(xlim=(-2.4, 2.6), ylim=(-2, 2.1), aspect="equal", yticks=range(-2, 3))
    ax.set(xlabel="$x_1$ = (bill depth − 17 mm) / 2 mm", ylabel="$x_2$ = (mass − 4.5 kg) / 1 kg")


class Points:
    """Examples, as blue triangles for +1 and orange discs for −1."""

    def __init__(
        self, ax: Axes, names: tuple[str, str] = ("label +1", "label −1"), **look: Any
    ) -> None:
        self.artists = [
            ax.plot([], [], marker, color=colour, label=name, **look)[0]
            for marker, colour, name in zip("^o", (BLUE, ORANGE), names, strict=True)
        ]

    def place(self, X: np.ndarray, Y: np.ndarray) -> None:
        for artist, y in zip(self.artists, (1, -1), strict=True):
            artist.set_data(*X[:, Y[0] == y])


class Boundary:
    """A decision boundary, with shade on its +1 side and the weights as an arrow."""

    def __init__(self, ax: Axes, arrow_scale: float = 0) -> None:
        self._middle = np.array([np.mean(ax.get_xlim()), np.mean(ax.get_ylim())])
        self._scale, head = arrow_scale, np.ptp(ax.get_xlim()) / 28
        self.shade = Polygon([(0, 0)], facecolor=SKY, alpha=0.22, lw=0, label="predicted +1")
        ax.add_artist(self.shade)
        [self.line] = ax.plot([], [], color=INK, lw=1.6, label="boundary")
        self._arrow = ax.arrow(
            0, 0, 0, 0, width=head / 5, head_width=head, length_includes_head=True, fc=INK, lw=0
        )
        self.artists: list[Artist] = [self.shade, self.line, self._arrow]

    def place(self, w: Any, b: float, tail: Any = None) -> None:
        """The arrow starts from the line, near the middle of the plot, unless given a `tail`."""
        w, ends = np.ravel(w), line_ends(w, b)
        self.line.set_data(*ends.T)
        self._arrow.set_visible(bool(w.any() and self._scale))
        self.shade.set_visible(bool(w.any() or b >= 0))
        if not w.any():  # no line: the whole plane is on one side
            self.shade.set_xy(_FAR * np.array([(-1, -1), (-1, 1), (1, 1), (1, -1)]))
            return
        self.shade.set_xy([*ends, *(ends[::-1] + _FAR * w / np.hypot(*w))])
        if tail is None:
            foot, along = ends.mean(axis=0), (ends[1] - ends[0]) / (2 * _FAR)
            tail = foot + along * np.dot(self._middle, along)
        self._arrow.set_data(x=tail[0], y=tail[1], dx=self._scale * w[0], dy=self._scale * w[1])


def line_ends(w: Any, b: float) -> np.ndarray:
    """Two distant points of the boundary, as rows, or none if the weights are all zero."""
    w1, w2 = np.ravel(w)
    length = np.hypot(w1, w2)
    if length == 0:
        return np.empty((0, 2))
    foot, along = -b * np.array([w1, w2]) / length**2, np.array([-w2, w1]) / length
    return np.array([foot - _FAR * along, foot + _FAR * along])
