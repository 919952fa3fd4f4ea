"""Writing files so that an interrupted run never leaves half of one."""

import json
from pathlib import Path
from typing import Any


def write_whole(path: Path, content: str | bytes) -> None:
    """Replace `path` in one step, making its folder if needed."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.partial")
    partial.write_bytes(content.encode(errors="replace") if isinstance(content, str) else content)
    partial.replace(path)


def write_json(path: Path, value: object) -> None:
    write_whole(path, json.dumps(value))


def read_json(path: Path, default: Any) -> Any:
    """The value stored at `path`, or `default` if nothing was stored yet."""
    try:
        return json.loads(path.read_bytes())
    except FileNotFoundError:
        return default
