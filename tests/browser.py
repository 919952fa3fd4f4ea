"""Real JupyterLab under Chromium."""

import os
import re
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager

import psutil

from tests.courses import PATH

CHROMIUM = (
    os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
)
FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
TOKEN = "sample-token"


@contextmanager
def chromium(width=1300, height=1000):
    """A page that can reach only files and this machine's loopback."""
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)
        context = browser.new_context(viewport={"width": width, "height": height})
        context.route(re.compile(r"^https?://(?!127\.0\.0\.1)"), lambda route: route.abort())
        context.set_default_timeout(60_000)
        yield context.new_page()
        browser.close()


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def end_tree(process):
    """End a process that we started, and whatever it started."""
    family = [psutil.Process(process.pid), *psutil.Process(process.pid).children(recursive=True)]
    for member in family:
        member.kill()
    process.wait()


@contextmanager
def jupyterlab(folder, home, command=("jupyterlab",), dark=False):
    """The address of a JupyterLab that `python -m COMMAND` serves, with its settings in `home`."""
    settings = {
        "notebook-extension/tracker": '{"windowingMode": "none"}',
        "apputils-extension/notification": '{"fetchNews": "false", "checkForUpdates": false}',
        "apputils-extension/themes": f'{{"theme": "JupyterLab {"Dark" if dark else "Light"}"}}',
    }
    for name, content in settings.items():
        path = home / "lab/user-settings/@jupyterlab" / f"{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content)
    port = free_port()
    options = [f"--port={port}", "--ip=127.0.0.1", "--no-browser", "--allow-root"]
    env = {"JUPYTER_TOKEN": TOKEN, "JUPYTER_CONFIG_DIR": str(home), "PATH": PATH}
    env |= {"JUPYTER_RUNTIME_DIR": str(home), "JUPYTER_DATA_DIR": str(home)}
    with (home / "server.log").open("w") as log:
        server = subprocess.Popen(
            [sys.executable, "-m", *command, *options, "--expose-app-in-browser"],
            cwd=folder,
            env=os.environ | env,
            stdout=log,
            stderr=log,
        )
    address = f"http://127.0.0.1:{port}"
    try:
        for _ in range(600):
            assert server.poll() is None, (home / "server.log").read_text()
            try:
                urllib.request.urlopen(f"{address}/api").close()
                break
            except OSError:
                time.sleep(0.2)
        yield address
    finally:
        if server.poll() is None:
            end_tree(server)


def open_notebook(page, address, path):
    page.goto(f"{address}/lab/tree/{path}?token={TOKEN}&reset")
    page.wait_for_function(
        "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status == 'idle'"
    )
    page.evaluate("jupyterapp.shell.collapseLeft()")


def run_all(page):
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")


def picture_of(widget):
    return widget.locator("img.widget-image").get_attribute("src")


def drive_to_both_ends(widget):
    """Put every control of a widget at each of its ends. Yields a name for each position."""
    for i, handle in enumerate(widget.locator(".noUi-handle").all()):
        for key in ("Home", "End"):
            yield from _changed(widget, f"slider{i}-{key}", handle.press, key)
    for i, menu in enumerate(widget.locator("select").all()):
        for index in (menu.locator("option").count() - 1, 0):
            yield from _changed(widget, f"menu{i}-{index}", menu.select_option, index=index)


def _changed(widget, name, act, *args, **kwargs):
    before = picture_of(widget)
    act(*args, **kwargs)
    for _ in range(30):  # a control that is already at this end changes nothing
        if picture_of(widget) != before:
            break
        widget.page.wait_for_timeout(50)
    yield name
