"""Where one student stands in one chapter: what exports, feedback and the report are made from."""

from dataclasses import dataclass, field
from typing import Literal

Status = Literal["graded", "needs_marking", "held", "missing"]


@dataclass(frozen=True)
class Mark:
    """One graded cell."""

    points: float | None  # None while it awaits a person
    max_points: float
    by_hand: bool = False


@dataclass(frozen=True)
class Standing:
    student: str  # the name of their folder in submitted/
    name: str  # for people to read
    status: Status
    score: float | None  # points known so far, less any penalty; None if held or missing
    automatic: float | None  # the same without marks given by hand
    max_score: float
    note: str = ""
    marks: dict[str, Mark] = field(default_factory=dict)  # by grade_id; empty if held or missing
    penalty: float = 0
    lateness: str = ""  # a sentence, if the work was late
