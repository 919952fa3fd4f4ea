"""Widgets that keep up with a slider.

Drawing a figure from nothing takes over 100 ms, nearly all of it for axes and text. A scene draws
those once and keeps their pixels; each step paints only what moves, and sends a JPEG.
"""

import functools
import io
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import ipywidgets
from matplotlib import style
from matplotlib.artist import Artist
from matplotlib.figure import Figure
from PIL import Image

from labkit import cards
from labkit.style import STYLE
from labkit.unfinished import attempt, sentence_if_unfinished, students_functions


@dataclass(frozen=True)
class Scene:
    figure: Figure
    moving: Sequence[Artist]  # all that `update` changes; painted in this order
    update: Callable[..., str]  # takes the controls' values by name and returns the caption
    controls: dict[str, Any]


class Player(ipywidgets.VBox):
    """Controls above, the scene's picture below them, and then its caption."""

    def __init__(self, scene: Scene, alt: str, functions: list[Any]) -> None:
        self.scene, self._functions = scene, functions
        self._canvas: Any = scene.figure.canvas
        for artist in scene.moving:
            artist.set_animated(True)
        self._background, self._limits = None, None
        width = f"{scene.figure.bbox.width:.0f}px"
        layout = {"width": width, "max_width": "100%", "height": "auto", "object_fit": "contain"}
        self.image = ipywidgets.Image(format="jpeg", layout=layout)
        self.caption = ipywidgets.HTML()
        self._paint(self._update())
        controls = ipywidgets.HBox([*scene.controls.values()], layout={"flex_flow": "row wrap"})
        # The image widget has no alt attribute, and in JupyterLab a tooltip breaks it.
        spoken = ipywidgets.HTML(
            cards.fill("spoken", text=cards.inline(alt)), layout={"height": "0"}
        )
        super().__init__([controls, spoken, self.image, self.caption])
        self.add_class("labkit-widget")
        for control in scene.controls.values():
            control.observe(self._step, "value")

    def _update(self) -> str:
        return self.scene.update(**{name: c.value for name, c in self.scene.controls.items()})

    def _step(self, change: object) -> None:
        caption, sentence = attempt(self._update, self._functions)
        self._paint(sentence or caption)

    def _paint(self, caption: str) -> None:
        figure = self.scene.figure
        limits: Any = [tuple(ax.viewLim.bounds) for ax in figure.axes]
        if limits == self._limits:
            self._canvas.restore_region(self._background)
        else:  # the first step, or `update` has moved an axis
            with style.context(["default", STYLE]):
                self._canvas.draw()
            figure.set_layout_engine("none")
            self._background, self._limits = self._canvas.copy_from_bbox(figure.bbox), limits
        for artist in self.scene.moving:
            figure.draw_artist(artist)
        size, jpeg = self._canvas.get_width_height(), io.BytesIO()
        pixels = Image.frombuffer("RGBX", size, self._canvas.buffer_rgba(), "raw", "RGBX", 0, 1)
        pixels.save(jpeg, "jpeg", quality=92, subsampling=0)
        self.image.value = jpeg.getvalue()
        self.caption.value = cards.fill("caption", text=cards.inline(caption))


def widget(alt: str) -> Callable[[Callable[..., Scene]], Callable[..., Any]]:
    """Turn a function that sets up a scene into one that a notebook cell can end with."""

    def decorate(build: Callable[..., Scene]) -> Callable[..., Any]:
        @sentence_if_unfinished
        @functools.wraps(build)
        def show(*args: Any, **kwargs: Any) -> Player:
            with style.context(["default", STYLE]):
                scene = build(*args, **kwargs)
            return Player(scene, alt, students_functions((*args, *kwargs.values())))

        return show

    return decorate


def _look(description: str, width: int) -> dict[str, Any]:
    return {
        "description": description,
        "style": {"description_width": "initial"},
        "layout": {"width": f"{width}px", "max_width": "100%"},
    }


def slider(
    description: str, low: float, high: float, value: float, step: float, width: int = 290
) -> Any:
    """A slider over evenly spaced numbers: whole ones if `step` is an int."""
    kind = ipywidgets.IntSlider if isinstance(step, int) else ipywidgets.FloatSlider
    return kind(value=value, min=low, max=high, step=step, **_look(description, width))


def steps(description: str, values: Sequence[float], value: float, width: int = 430) -> Any:
    """A slider over the given numbers, such as a logarithmic scale. It starts nearest `value`."""
    options = [(f"{each:,.0f}" if abs(each) >= 1000 else f"{each:.3g}", each) for each in values]
    start = min(values, key=lambda each: abs(each - value))
    return ipywidgets.SelectionSlider(options=options, value=start, **_look(description, width))


def choice(description: str, options: Sequence[str], width: int = 260) -> Any:
    return ipywidgets.Dropdown(options=options, **_look(description, width))
