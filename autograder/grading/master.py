"""The instructor's notebooks, as the slots that a submission is fitted into."""

import hashlib
import json
import re
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

from autograder.cells import FIGURE, Cell, Notebook, digest, marks, ours, text
from autograder.course import SETTINGS, Course
from autograder.errors import UserError
from autograder.files import read_json, write_json

Role = Literal["lesson", "figure", "free", "locked", "check", "answer", "test", "task"]


def defined_names(code: str) -> list[str]:
    return re.findall(r"\n(?:def|class) +(\w+)", f"\n{code}")  # far quicker than with ^


@dataclass(frozen=True)
class Slot:
    role: Role
    cell: Cell  # as it was released
    text: str  # the same, as one string
    solved: str  # with its solution, hidden tests or mark scheme
    grade_id: str
    points: float | None  # None if it earns none
    exercise: str  # for the three cells of an exercise that the judge marks

    @property
    def kind(self) -> str:
        return str(self.cell["cell_type"])

    @property
    def by_hand(self) -> bool:
        return self.points is not None and self.role != "test"

    @property
    def fixed(self) -> bool:
        """Whether the instructor's text replaces whatever the student has."""
        return self.role not in ("answer", "free")


@dataclass(frozen=True)
class Master:
    name: str
    metadata: dict[str, Any]
    slots: tuple[Slot, ...]

    @cached_property
    def exercises(self) -> list[str]:
        return [slot.exercise for slot in self.slots if slot.role == "test" and slot.exercise]

    @cached_property
    def by_grade_id(self) -> dict[str, int]:
        return {slot.grade_id: i for i, slot in enumerate(self.slots) if slot.grade_id}

    @cached_property
    def by_cell_id(self) -> dict[str, int]:
        return {slot.cell["id"]: i for i, slot in enumerate(self.slots) if "id" in slot.cell}

    @cached_property
    def by_text(self) -> dict[str, list[int]]:
        found: dict[str, list[int]] = {}
        for i, slot in enumerate(self.slots):
            found.setdefault(slot.text, []).append(i)
        return found

    @cached_property
    def by_name(self) -> dict[str, int]:
        """The answer cells, by the functions and classes that their stubs define."""
        answers = [
            (i, s) for i, s in enumerate(self.slots) if (s.role, s.kind) == ("answer", "code")
        ]
        return {name: i for i, slot in answers for name in defined_names(slot.text)}

    def answers_in(self, code: str) -> list[int]:
        """The answer cells whose functions `code` defines."""
        return [self.by_name[name] for name in defined_names(code) if name in self.by_name]

    @cached_property
    def released(self) -> dict[str, str]:
        """From the whole text of a cell that has hidden parts, to what students see of it."""
        pairs = ((slot.solved.strip("\n"), slot.text) for slot in self.slots if slot.fixed)
        return {whole: shown for whole, shown in pairs if whole != shown}

    @cached_property
    def fixed_text(self) -> str:
        return "\n".join(slot.text for slot in self.slots if slot.fixed)


def _role(cell: Cell) -> Role:
    flags, code = marks(cell), cell["cell_type"] == "code"
    if flags.get("solution"):
        return "answer"
    if flags.get("task") or flags.get("grade"):
        return "test" if code and flags.get("grade") else "task"
    if not code:
        return "lesson"
    if FIGURE in cell["metadata"].get("tags", []):
        return "figure"
    return "check" if "checks" in ours(cell) else "locked" if flags.get("locked") else "free"


def _master(name: str, source: Notebook, release: Notebook) -> Master:
    solved = {marks(cell).get("grade_id"): text(cell) for cell in source["cells"] if marks(cell)}
    judged = {ours(cell).get("judges") for cell in release["cells"]}
    slots = []
    for cell in release["cells"]:
        flags, grade_id = marks(cell), marks(cell).get("grade_id", "")
        points = float(flags["points"]) if flags.get("grade") or flags.get("task") else None
        exercise = (
            ours(cell).get("judges") or ours(cell).get("checks") or grade_id * (grade_id in judged)
        )
        full = solved[grade_id] if grade_id else text(cell)
        slots.append(
            Slot(_role(cell), cell, text(cell).strip("\n"), full, grade_id, points, exercise)
        )
    return Master(name, release["metadata"], tuple(slots))


def _read(path: Path) -> Notebook:
    try:
        notebook: Notebook = json.loads(path.read_bytes())
        digest(notebook)
    except (ValueError, KeyError, TypeError) as error:
        raise UserError(f"{path} is not a readable notebook: {error}.") from error
    return notebook


def load_masters(course: Course, chapter: str) -> tuple[Master, ...]:
    paths = sorted(course.folder("source", chapter).glob("*.ipynb"))
    masters = tuple(_load(course, chapter, path) for path in paths)
    if not any(slot.points is not None for master in masters for slot in master.slots):
        raise UserError(f"source/{chapter} holds no notebook with a graded cell.")
    return masters


def _load(course: Course, chapter: str, path: Path) -> Master:
    source, released = _read(path), course.folder("release", chapter) / path.name
    if ours(source).get("digest") == digest(source) and released.exists():
        release = _read(released)
        if ours(release) == ours(source) and not course.config.IncludeHeaderFooter:
            return _master(path.stem, source, release)

    # Otherwise nbgrader makes the release. That takes seconds, so it is kept until an input changes.
    inputs = [*path.parent.rglob("*"), *path.parents[1].glob("*.ipynb"), course.root / SETTINGS]
    inputs += [course.root / "autotests.yml", Path(__file__)]
    key = hashlib.sha256(
        b"".join(p.read_bytes() for p in sorted(inputs) if p.is_file())
    ).hexdigest()
    cache = course.state / "cache" / chapter / f"{path.stem}.json"
    if (kept := read_json(cache, {})).get("key") != key:
        import nbformat

        from autograder.authoring.release import generate

        master = _master(path.stem, *generate(course, path.parent, nbformat.read(path, 4)))
        kept = {"key": key, **asdict(master)}
        write_json(cache, kept)
    return Master(kept["name"], kept["metadata"], tuple(Slot(**slot) for slot in kept["slots"]))
