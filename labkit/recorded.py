"""The numbers that `autograder build` recorded for a chapter: visible examples and runs."""

import json
from functools import lru_cache
from pathlib import Path
from typing import Any

from labkit.marking.plain import TRUSTED, decode

INSTALLED = Path(__file__).parent / "examples"


def file_name(chapter: str) -> str:
    return f"{chapter}.examples.json"


def load(chapter: str) -> dict[str, Any]:
    """A course's own recording lies beside the notebook and comes before the installed one."""
    for folder in (Path.cwd(), INSTALLED):
        path = folder / file_name(chapter)
        if path.is_file():
            return _read(path, path.stat().st_mtime_ns)
    raise FileNotFoundError(f"Put {file_name(chapter)} in the same folder as this notebook.")


@lru_cache(maxsize=8)
def _read(path: Path, version: int) -> dict[str, Any]:
    return json.loads(path.read_bytes())


def recording(chapter: str, name: str) -> Any:
    """What the chapter's `RECORDINGS[name]` returned when the course was built."""
    return decode(load(chapter)["recordings"][name], TRUSTED)
