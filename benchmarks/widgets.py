"""From a slider's step to the repaint in real JupyterLab, beside `interact` on the same figure."""

import json
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Any

from autograder.cells import FIGURE, ours, text
from autograder.samples import code_cell
from tests import browser

# The usual way: `interact` calls a function that builds and draws the whole figure as a PNG.
# Where building a widget trains models, the figure is kept and only drawn, which favours `interact`.
_PEER = """
import inspect, io, ipywidgets
from IPython.display import Image, display
from labkit.scene import Player

def beside_interact(show, *args, rebuild, **named):
    if not isinstance(ours := show(*args, **named), Player):
        return
    def clone(control):
        names = [n for n in ("options", "min", "max", "step", "value") if hasattr(control, n)]
        return type(control)(**{name: getattr(control, name) for name in names})
    build = inspect.unwrap(show)
    kept = build(*args)
    def draw(**values):
        scene, png = build(*args) if rebuild else kept, io.BytesIO()
        scene.update(**values)
        scene.figure.savefig(png, format="png", bbox_inches="tight")
        display(Image(png.getvalue()))
    peer = ipywidgets.interactive(draw, **{name: clone(c) for name, c in kept.controls.items()})
    peer.add_class("peer-widget")
    display(ours, peer)
"""
_TRAINS_WHEN_BUILT = "06_image_classifier"

# What Jupyter itself takes: the slider only swaps pictures that were made beforehand.
_FLOOR = """
import ipywidgets
from labkit.chapters.sweep import sweep
player, pictures = sweep(), []
for player.scene.controls["rate"].index in range(8):
    pictures.append(player.image.value)
slider, image = ipywidgets.IntSlider(max=7), ipywidgets.Image(value=pictures[0], format="jpeg")
slider.observe(lambda change: setattr(image, "value", pictures[change.new]), "value")
ipywidgets.VBox([slider, image]).add_class("floor-widget")
"""

# Presses an arrow key on the slider, and resolves when the new picture is decoded and ready to paint.
_STEP = """async ([box, key]) => {
  const handle = box.querySelector('.noUi-handle'), started = performance.now();
  const loaded = new Promise(done => {
    box.addEventListener('load', e => done(e.target), {capture: true, once: true});
    setTimeout(done, 1500, null);
  });
  handle.dispatchEvent(new KeyboardEvent('keydown', {key, bubbles: true}));
  const image = await loaded;
  if (!image) return null;
  await image.decode().catch(() => {});
  return performance.now() - started;
}"""

_WATCH = """box => {
  box.addEventListener('load', () => window.painted = performance.now(), true);
  window.painted = 0;
}"""
_AFTER_DRAG = """async () => {
  const stopped = performance.now();
  await new Promise(done => setTimeout(done, 1000));
  return Math.max(0, window.painted - stopped);
}"""


@dataclass(frozen=True)
class WidgetTimes:
    name: str
    ours: float  # median ms for a step
    interact: float
    backlog: float  # ms from the end of a long drag to the last repaint


def _notebook(source: Path) -> dict[str, Any]:
    notebook = json.loads(source.read_bytes())
    cells = [code_cell(_PEER)]
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code" and not {"judges", "checks"} & ours(cell).keys():
            *before, last = text(cell).split("\n")
            if FIGURE in cell["metadata"].get("tags", []) and last.startswith("show."):
                show, _, args = last[:-1].partition("(")
                parts = [show, args, f"rebuild={source.stem != _TRAINS_WHEN_BUILT}"]
                last = f"beside_interact({', '.join(filter(None, parts))})"
            cells.append(code_cell("\n".join([*before, last])))
    return notebook | {"cells": cells, "nbformat_minor": 4}


def _median_step(page: Any, box: Any) -> float:
    box.scroll_into_view_if_needed()
    keys = ["ArrowRight"] * 3 + ["ArrowLeft"] * 3
    times: list[float | None] = []
    box.locator(".noUi-handle").first.press("Home")
    for key in keys * 3:
        page.wait_for_timeout(120 if times else 600)
        times.append(page.evaluate(_STEP, [box.element_handle(), key]))
    return float(median(each for each in times if each))


def _backlog(page: Any, box: Any) -> float:
    box.scroll_into_view_if_needed()
    track = box.locator(".noUi-base").first.bounding_box()
    box.evaluate(_WATCH)
    box.locator(".noUi-handle").first.hover()
    page.mouse.down()
    for end in (1, 0, 1, 0, 1, 0.5):
        page.mouse.move(track["x"] + end * track["width"], track["y"], steps=30)
    late = float(page.evaluate(_AFTER_DRAG))
    page.mouse.up()
    return late


def _run(page: Any, address: str, path: Path, notebook: dict[str, Any]) -> None:
    path.write_text(json.dumps(notebook))
    browser.open_notebook(page, address, path.name)
    browser.run_all(page)


def widget_times(root: Path, chapters: list[str]) -> Iterator[WidgetTimes | float]:
    """The floor in ms, and then each widget."""
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        with browser.jupyterlab(home, home) as address, browser.chromium() as page:
            notebooks = {c: _notebook(root / "source" / c / f"{c}.ipynb") for c in chapters}
            floor = notebooks[chapters[0]] | {"cells": [code_cell(_FLOOR)]}
            _run(page, address, home / "floor.ipynb", floor)
            yield _median_step(page, page.locator(".floor-widget"))
            for chapter, notebook in notebooks.items():
                _run(page, address, home / f"{chapter}.ipynb", notebook)
                page.get_by_text("Score so far:").last.wait_for()
                for cell in page.locator(".jp-CodeCell:has(.labkit-widget)").all():
                    code = cell.locator(".cm-content").inner_text()
                    name = f"{chapter[:2]} `{code.partition('show.')[2].partition(',')[0]}`"
                    mine, peer = cell.locator(".labkit-widget"), cell.locator(".peer-widget")
                    step, late = _median_step(page, mine), _backlog(page, mine)
                    yield WidgetTimes(name, step, _median_step(page, peer), late)
