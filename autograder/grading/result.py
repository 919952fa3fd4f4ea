"""What grading found in one submission. It is kept beside the autograded notebooks.

It holds nothing that the student may not see.
"""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from autograder.errors import UserError
from autograder.files import read_json

FILE = ".result.json"
FORMAT = 1


@dataclass(frozen=True)
class Item:
    """An exercise, an ordinary test, an answer marked by hand, or an answer that earns nothing."""

    kind: Literal["exercise", "test", "by_hand", "answer"]
    notebook: str
    grade_id: str
    title: str
    points: float | None = None  # None if a person decides, or if it earns none
    max_points: float = 0
    text: str = ""  # the student's, or the visible part of a test
    blank: bool = False
    groups: list[tuple[str, float, bool]] = field(default_factory=list)  # name, points, won
    diagnosis: dict[str, Any] | None = None  # the fields of labkit's Diagnosis
    remarks: list[str] = field(default_factory=list)

    @property
    def comment_id(self) -> str:
        """The cell under which markers write about it."""
        return self.title if self.kind == "exercise" else self.grade_id


@dataclass(frozen=True)
class Result:
    key: str  # a fingerprint of the submission and the tests; "" to grade it again next time
    held: str = ""  # why it could not be graded
    notes: list[str] = field(default_factory=list)  # the repairs
    items: list[Item] = field(default_factory=list)

    def to_json(self) -> dict[str, Any]:
        return {"format": FORMAT, **vars(self), "items": [*map(vars, self.items)]}


def load_result(folder: Path) -> Result | None:
    try:
        stored = read_json(folder / FILE, None)
    except ValueError:  # as after a power cut; grading makes it again
        return None
    if stored is None:
        return None
    if stored.pop("format") > FORMAT:
        raise UserError(f"{folder / FILE} was written by a newer release. Upgrade first-neurons.")
    return Result(**stored | {"items": [Item(**item) for item in stored["items"]]})
