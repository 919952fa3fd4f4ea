"""Finding a chapter's exercises: the installed ones, then the course folder's own."""

import importlib
import importlib.util
import runpy
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from autograder.authoring.declare import Exercise
from autograder.course_code import importing_from, topic


@dataclass(frozen=True)
class Catalogue:
    exercises: dict[str, Exercise]
    recordings: dict[str, Callable[[], Any]]  # numbers that the chapter's widgets need


def load_catalogue(root: Path, chapter: str) -> Catalogue:
    """Every Exercise in the modules. The course's own replaces an installed one of its name."""
    modules, name = [], topic(chapter)
    if name.isidentifier() and importlib.util.find_spec(f"autograder.exercises.{name}"):
        modules.append(vars(importlib.import_module(f"autograder.exercises.{name}")))
    if (own := root / "exercises" / f"{name}.py").is_file():
        with importing_from(root):
            modules.append(runpy.run_path(str(own)))
    values = [value for module in modules for value in module.values()]
    return Catalogue(
        {value.name: value for value in values if isinstance(value, Exercise)},
        {key: make for module in modules for key, make in module.get("RECORDINGS", {}).items()},
    )


def load_reference(root: Path, dotted: str) -> Callable[..., Any]:
    """The function that `activations.sigmoid` names, from the course's reference/ or ours."""
    module, _, name = dotted.rpartition(".")
    package = (
        "reference" if (root / "reference" / f"{module}.py").exists() else "autograder.reference"
    )
    with importing_from(root):
        function: Callable[..., Any] = getattr(importlib.import_module(f"{package}.{module}"), name)
    return function
