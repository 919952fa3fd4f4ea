"""Running notebook cells without a kernel: IPython's syntax and magics, and bounded outputs."""

import ast
import base64
import builtins
import io
import linecache
import numbers
import re
import sys
import traceback
from contextlib import suppress
from typing import Any

import numpy as np
from IPython.core.displaypub import DisplayPublisher
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

_IMAGE_BYTES = 2_000_000  # from one cell
_ONE_FUNCTION = re.compile(r"def .*(?:\n(?: .*)?)*")
_DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)


class Outputs:
    """What one cell shows, as [kind, content] pairs, cut at the limit."""

    def __init__(self, characters: int) -> None:
        self.shown: list[list[str]] = []
        self._room, self._image_room = characters, _IMAGE_BYTES

    def text(self, kind: str, text: str) -> None:
        if self._room <= 0:
            return
        kept, self._room = text[: self._room], self._room - len(text)
        kept += "\n[the rest of the output was cut]\n" * (self._room <= 0)
        if self.shown and self.shown[-1][0] == kind != "text/plain":
            self.shown[-1][1] += kept
        else:
            self.shown.append([kind, kept])

    def rich(self, data: dict[str, Any]) -> None:
        image = data.get("image/png", "")
        image = base64.b64encode(image).decode() if isinstance(image, bytes) else image
        if 0 < len(image) <= self._image_room:
            self._image_room -= len(image)
            self.shown.append(["image/png", image])
        elif "text/plain" in data:
            self.text("text/plain", data["text/plain"])


class _Stream(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, outputs: Outputs, kind: str) -> None:
        self._outputs, self._kind = outputs, kind

    def write(self, text: str) -> int:
        self._outputs.text(self._kind, text)
        return len(text)


class _Publisher(DisplayPublisher):
    def publish(self, data: Any, *args: Any, **kwargs: Any) -> None:
        Shell.outputs.rich(data)

    def clear_output(self, wait: bool = False) -> None:
        pass


class Shell(InteractiveShell):
    outputs = Outputs(0)

    def system(self, cmd: str) -> None:
        print("[shell commands are skipped during grading]")

    def getoutput(self, *args: Any, **kwargs: Any) -> list[str]:
        return []

    def enable_matplotlib(self, gui: Any = None) -> tuple[None, str]:
        return None, "inline"  # the environment has chosen this backend already

    def enable_gui(self, gui: Any = None) -> None:
        pass

    def ask_exit(self) -> None:
        raise SystemExit


def start_shell(folder: str, draw: bool) -> Shell:
    config = Config({"HistoryManager": {"enabled": False}})
    shell: Shell = Shell.instance(config=config, ipython_dir=folder, display_pub_class=_Publisher)
    shell.display_formatter.active_types = ["text/plain", *["image/png"] * draw]  # type: ignore[union-attr]
    vars(builtins).update(get_ipython=lambda: shell)
    return shell


def _is_definition(statement: ast.stmt) -> bool:
    """Whether it only names something, without calling on the student's own functions."""
    if isinstance(statement, ast.Assign) and not isinstance(statement.value, ast.Lambda):
        calls = [node for node in ast.walk(statement) if isinstance(node, ast.Call)]
        return all(ast.unparse(call.func).startswith("np.") for call in calls)
    return isinstance(statement, (*_DEFINITIONS, ast.Assign))


def _file_name(source: str) -> str:
    """A name under which tracebacks and `inspect` find the cell's lines."""
    name = f"<cell {len(linecache.cache)}>"
    linecache.cache[name] = (len(source), None, [f"{line}\n" for line in source.split("\n")], name)
    return name


def _parse(shell: Shell, source: str) -> tuple[list[ast.stmt], str]:
    try:
        tree = ast.parse(source)
    except SyntaxError:  # IPython's own syntax, perhaps; translating it is the slower way
        source = shell.transform_cell(source)
        tree = ast.parse(source, "<cell>")
    return tree.body, _file_name(source)


def _run_all(shell: Shell, source: str) -> Any:
    if _ONE_FUNCTION.fullmatch(source):  # as most are; it has no value, so it needs no syntax tree
        with suppress(SyntaxError):
            return exec(compile(source, _file_name(source), "exec"), shell.user_ns)
    statements, name = _parse(shell, source)
    last = statements.pop() if statements and isinstance(statements[-1], ast.Expr) else None
    exec(compile(ast.Module(statements, []), name, "exec"), shell.user_ns)
    if not isinstance(last, ast.Expr):
        return None
    value = eval(compile(ast.Expression(last.value), name, "eval"), shell.user_ns)
    return None if source.rstrip().endswith(";") else value


def _run_definitions(shell: Shell, source: str) -> None:
    try:
        statements, name = _parse(shell, source)
    except SyntaxError:  # it may be in one block only, so try each alone
        if len(blocks := re.split(r"\n(?=\w)", source)) > 1:
            for block in blocks:
                _run_definitions(shell, block)
        return
    for statement in filter(_is_definition, statements):
        with suppress(Exception):
            exec(compile(ast.Module([statement], []), name, "exec"), shell.user_ns)


def _error(error: BaseException) -> list[str]:
    """Its type, its message, and the line of a cell at which it arose."""
    lines = [
        linecache.getline(frame.f_code.co_filename, number or 0).strip()
        for frame, number in traceback.walk_tb(error.__traceback__)
        if frame.f_code.co_filename.startswith("<cell")
    ]
    if isinstance(error, SyntaxError):
        lines.append((error.text or "").strip())
    kind = "MemoryError" if isinstance(error, MemoryError) else type(error).__name__
    return [kind, str(error)[:1000], lines[-1][:300] if lines else ""]


def _as_score(value: Any) -> float | None:
    """The number that a test's result stands for. False is a 0, and True is no number."""
    if isinstance(value, np.ndarray) and value.dtype == bool:
        value = value.all()
    if isinstance(value, np.ndarray) and value.size == 1:
        value = value.item()
    if isinstance(value, bool | np.bool_):
        return None if value else 0.0
    return float(value) if isinstance(value, numbers.Real) else None


def run_cell(shell: Shell, source: str, definitions_only: bool, characters: int) -> dict[str, Any]:
    outputs = Shell.outputs = Outputs(characters)
    sys.stdout, sys.stderr = _Stream(outputs, "stdout"), _Stream(outputs, "stderr")
    sys.stdin = io.StringIO()
    reply: dict[str, Any] = {"shown": outputs.shown, "error": [], "score": None}
    try:
        if definitions_only:
            _run_definitions(shell, source)
        elif (value := _run_all(shell, source)) is not None:
            reply["score"] = _as_score(value)
            outputs.rich(shell.display_formatter.format(value)[0])  # type: ignore[union-attr]
    except BaseException as error:
        reply["error"] = _error(error)
    shell.events.trigger("post_execute")  # matplotlib shows its figures
    Shell.outputs = Outputs(0)
    return reply
