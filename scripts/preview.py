"""Look at a solved chapter: `python -m scripts.preview 05_logistic_regression FOLDER [--lab]`.

Saves every figure, and every widget at both ends of each control, on contact sheets. With --lab the
chapter runs in real JupyterLab under Chromium, and the whole page is saved as well.
"""

import base64
import io
import json
import re
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from PIL import Image

from autograder.cells import FIGURE, text
from labkit.cards import Card
from labkit.scene import Player
from tests import browser


def ends(control: Any) -> list[Any]:
    if hasattr(control, "options"):
        values = [each[1] if isinstance(each, tuple) else each for each in control.options]
        return [values[0], values[-1]]
    return [control.min, control.max]


def without_browser(notebook: Path) -> Iterator[bytes]:
    shell = InteractiveShell.instance()
    for cell in json.loads(notebook.read_bytes())["cells"]:
        if cell["cell_type"] == "code":
            run = shell.run_cell(text(cell))
            run.raise_error()
            if FIGURE in cell["metadata"].get("tags", []):
                yield from _pictures(run.result)


def _pictures(shown: object) -> Iterator[bytes]:
    if isinstance(shown, Card):
        yield from map(base64.b64decode, re.findall(r'base64,([^"]+)', shown.html))
    elif isinstance(shown, Player):
        yield bytes(shown.image.value)
        for name, control in shown.scene.controls.items():
            for control.value in ends(control):  # noqa: B020
                print(f"{name}={control.value}:", re.sub("<[^>]+>", "", shown.caption.value))
                yield bytes(shown.image.value)


def in_jupyterlab(notebook: Path, folder: Path) -> Iterator[bytes]:
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch)
        (home / notebook.name).write_bytes(notebook.read_bytes())
        with browser.jupyterlab(home, home) as address, browser.chromium(1150, 1900) as page:
            browser.open_notebook(page, address, notebook.name)
            browser.run_all(page)
            page.get_by_text("Score so far:").last.wait_for()
            pane = page.locator(".jp-WindowedPanel-outer").last
            for i, top in enumerate(range(0, pane.evaluate("e => e.scrollHeight"), 1700)):
                pane.evaluate(f"e => e.scrollTo(0, {top})")
                page.wait_for_timeout(400)
                page.screenshot(path=folder / f"page-{i:02}.png")
            for widget in page.locator(".labkit-widget").all():
                for _ in browser.drive_to_both_ends(widget):
                    yield widget.screenshot()


def main(chapter: str, folder: str, *options: str) -> None:
    notebook, out = Path("source", chapter, f"{chapter}.ipynb"), Path(folder)
    out.mkdir(parents=True, exist_ok=True)
    shots = in_jupyterlab(notebook, out) if "--lab" in options else without_browser(notebook)
    pictures = [Image.open(io.BytesIO(shot)) for shot in shots]
    for start in range(0, len(pictures), 8):
        sheet = Image.new("RGB", (1820, 1840), "lightgrey")
        for i, picture in enumerate(pictures[start : start + 8]):
            picture.thumbnail((900, 450))
            sheet.paste(picture, (i % 2 * 910, i // 2 * 460))
        sheet.save(out / f"sheet-{start // 8:02}.png")
    print(f"{len(pictures)} pictures in {out}")


if __name__ == "__main__":
    main(*sys.argv[1:])
